//! Hostile names, and places that cannot be written to.

use std::fs;

use serde_json::json;

use crate::command::{Folder, Run};

const NAME: &str = "\u{1b}[2J\n::error::<b>\"'\u{202e}\u{9b}";

/// The name is that of a state, a parameter's value, a clip and the file.
fn hostile() -> (Folder, String) {
    let name = json!(NAME);
    let graph = format!(
        "states = [{{ name = {name}, clip = {name} }}, 'B']\n\
         transitions = [{{ from = {name}, to = 'B', when = 'grounded && !grounded' }}]\n\
         parameters = {{ {name} = [{name}] }}"
    );
    let file = format!("{}.anim.toml", if cfg!(unix) { NAME } else { "a" });
    (Folder::new().with(&file, graph).with("t.json", r#"{"ticks": [{}]}"#), file)
}

#[test]
fn a_hostile_name_stays_text_in_every_output() {
    for command in [
        "check --notes",
        "check --format github",
        "check --format json",
        "check --format markdown",
        "check --format sarif",
        "draw",
        "draw --format dot",
        "draw --format mermaid",
        "draw --layer none",
        "replay t.json --graph",
        "replay t.json --format json --graph",
        "init",
    ] {
        let (folder, file) = hostile();
        let mut coloured = folder.command();
        coloured.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
        let run = Run::of(coloured.args(command.split(' ')).arg(file));
        let written = fs::read_to_string(folder.path("anim-graph.toml")).unwrap_or_default();
        let text = [run.stdout, run.stderr, written].join("\n");
        assert!(text.contains("2J") && !text.contains("\u{1b}[2J"), "{command}: {text}");
        assert!(!text.contains(['\u{202e}', '\u{9b}']), "{command}: {text:?}");
        let is_command = |line: &str| line.trim_start().starts_with("::error::");
        assert!(!text.lines().any(is_command), "{command}: {text}");
    }
}

#[test]
fn a_hostile_name_comes_back_whole_from_json_and_from_init() {
    let (folder, file) = hostile();
    assert_eq!(Run::of(folder.command().args(["init", &file])).status, 0);
    let report = folder.run("check --format json").json();
    assert_eq!(report["files"][0]["bindings"][0]["declared"], true, "{report:#}");
    assert!(report["findings"].as_array().unwrap().iter().any(|one| one["state"] == NAME));
}

const PRINTING: [&str; 8] = [
    "prove",
    "check",
    "check --format sarif",
    "draw",
    "explain --all",
    "export --to toml",
    "replay t.json",
    "completions bash",
];

fn with_input() -> Folder {
    Folder::new().with("a.anim.toml", "states = ['A']").with("t.json", r#"{"ticks": [{}]}"#)
}

#[test]
fn a_closed_pipe_is_no_error() {
    for command in PRINTING {
        let (_, closed) = std::io::pipe().unwrap();
        let folder = with_input();
        let mut silenced = folder.command();
        silenced.stderr(closed.try_clone().unwrap()).stdout(closed);
        assert_eq!(Run::of(silenced.args(command.split(' '))).status, 0, "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_leaves_no_half_written_file() {
    for command in PRINTING {
        let run = with_input().run_after("exec >/dev/full", command);
        run.assert_refused("cannot write the output: No space left");
    }
    // A limit on a file's size fails a write part of the way, as a full disk does.
    let mine = "# mine\n".repeat(100);
    let folder = with_input().with("old.svg", &mine).with("anim-graph.toml", &mine);
    for command in
        ["draw -o old.svg --force", "export --to unity -o new.controller", "init a.anim.toml"]
    {
        folder
            .run_after("trap '' XFSZ && ulimit -f 1", command)
            .assert_refused("cannot be written");
    }
    assert_eq!([folder.read("old.svg"), folder.read("anim-graph.toml")], [&*mine; 2]);
    assert_eq!(folder.path("").read_dir().unwrap().count(), 4);
}

#[test]
#[cfg(unix)]
fn a_loop_of_links_is_named_and_left_alone() {
    let folder = with_input();
    for name in ["loop.controller", "loop.svg"] {
        std::os::unix::fs::symlink(name, folder.path(name)).unwrap();
    }
    folder.run("check").assert_refused("loop.controller: cannot be read");
    folder.run("draw loop.controller").assert_refused("loop.controller: cannot be read");
    folder.run("draw -o loop.svg").assert_refused("already exists");
    folder.run("draw -o loop.svg/in.svg").assert_refused("cannot be written");
    assert!(folder.path("loop.svg").is_symlink());
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Folder::new().run(&format!("completions {shell}")).stdout;
        assert!(script.contains("replay") && script.contains("settings"), "{shell}");
    }
}

#[test]
#[ignore = "needs bash"]
fn bash_completes_a_rule() {
    let tab = "COMP_WORDS=(anim-graph explain de) COMP_CWORD=2\n\
               _anim__graph anim-graph de explain; echo ${COMPREPLY[@]}";
    let script = Folder::new().run("completions bash").stdout + tab;
    assert_eq!(
        Run::of(std::process::Command::new("bash").args(["-c", &script])).stdout,
        "dead-end\n"
    );
}
