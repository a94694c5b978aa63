//! `anim-graph.toml`, and `init`.

use crate::command::{Folder, NONE, Run, unity_fixtures};
use crate::sketch::sketched;

const FILE: &str = "no-run-to-fall.controller";

fn with(settings: &str) -> Folder {
    unity_fixtures(&[FILE]).with("anim-graph.toml", settings)
}

fn allowing(state: &str, file: &str) -> Folder {
    with(&format!(
        "[[allow]]\nrule = 'missing-transition'\nfile = '{file}'\nstate = '{state}'\nreason = 'no ledges'"
    ))
}

#[test]
fn a_rule_can_be_raised_lowered_or_turned_off() {
    let at = |level: &str| with(&format!("rules.missing-transition = '{level}'"));
    assert_eq!(at("error").findings(), ["error missing-transition Run"]);
    assert_eq!((at("note").run("check").status, at("note").findings().len()), (0, 1));
    assert!(at("off").run("check").stdout.contains("suppressed  1 finding of rules turned off"));
}

#[test]
fn an_allowance_silences_its_finding_and_is_reported_once_stale() {
    assert_eq!(allowing("Run", FILE).findings(), NONE);
    assert_eq!(
        allowing("Run", "*.controller").run("check --format json").json()["allowed"][0]["reason"],
        "no ledges"
    );
    assert_eq!(
        allowing("Idle", FILE).findings(),
        ["note stale-setting -", "warning missing-transition Run"]
    );
    assert_eq!(
        allowing("Run", "Moved.controller").findings(),
        ["note stale-setting -", "warning missing-transition Run"]
    );
    let elsewhere = allowing("Run", FILE).with("other.anim.toml", "states = ['A']");
    assert!(!elsewhere.run("check other.anim.toml").stdout.contains("stale"));
}

#[test]
fn an_excluded_file_is_checked_only_if_named() {
    let folder = with("exclude = ['Vendor/']").with("Vendor/x.controller", "junk");
    assert_eq!(folder.run("check").status, 1);
    assert_eq!(folder.run("check Vendor/x.controller").status, 2);
}

#[test]
fn bad_settings_are_refused_with_their_place() {
    let binding = |rest: &str| format!("[[binding]]\nfile = '{FILE}'\n{rest}");
    for (settings, complaint) in [
        (
            "[rules]\ndead-ends = 'off'".to_owned(),
            "anim-graph.toml:2:1: there is no rule `dead-ends`",
        ),
        ("[[allow]]\nrule = 'dead-end'".to_owned(), "missing field `reason`"),
        ("tolerance = -1".to_owned(), "tolerance must be"),
        (binding("layer = 'Top'"), "3:9: there is no layer `Top`"),
        (binding("frames_per_step = 0"), "frames_per_step must be"),
        (binding("parameters.Sped = 'speed'"), "there is no parameter `Sped`"),
        (binding("parameters.Speed = 'sped'"), "there is no signal `sped`"),
        (binding("states.Run = 'Sprint'"), "there is no name `Sprint`"),
    ] {
        with(&settings).run("check").assert_refused(complaint);
    }
}

#[test]
fn init_declares_the_guess_and_keeps_what_was_there() {
    let folder = with("# mine\ntolerance = 0.1");
    assert_eq!(folder.run(&format!("init {FILE}")).status, 0);
    let written = folder.read("anim-graph.toml");
    insta::assert_snapshot!(written);
    assert_eq!(folder.findings(), ["error missing-transition Run"]);
    folder.run(&format!("init {FILE}")).assert_refused("has a binding for this file already");
    assert_eq!(folder.read("anim-graph.toml"), written);
}

#[test]
fn init_writes_a_path_that_matches_wherever_the_graph_is() {
    let graph = crate::command::fixture("schema-1/player.anim.toml");
    for (from, file) in [("", "{x/a.anim.toml"), ("tools", "../{x/a.anim.toml")] {
        let folder = Folder::new().with("{x/a.anim.toml", &graph).with("tools/keep", "");
        let run =
            |words: &[&str]| Run::of(folder.command().current_dir(folder.path(from)).args(words));
        assert_eq!(run(&["init", file]).status, 0);
        let written = std::fs::read_to_string(folder.path(from).join("anim-graph.toml")).unwrap();
        assert!(written.contains(&format!("file = \"{file}\"")), "{written}");
        let report = run(&["check", file, "--format=json"]).json();
        assert_eq!(report["files"][0]["bindings"][0]["declared"], true, "{report:#}");
    }
}

#[test]
fn init_adds_no_second_binding_for_a_layer_that_cannot_be_played() {
    let grouped = crate::scene::scene(crate::godot_files::FIRST_DRAFT)
        .replace("transitions = [", "state_machine_type = 2\ntransitions = [");
    let folder = Folder::new().with("a.tscn", grouped);
    assert_eq!(folder.run("init a.tscn").status, 0);
    folder.run("init a.tscn").assert_refused("has a binding for this file already");
}

#[test]
fn an_option_that_would_do_nothing_is_refused() {
    Folder::new().run("replay t.json --controller c.toml").assert_refused("--graph");
    Folder::new().run("draw --settings s.toml").assert_refused("<FILE>");
}

#[test]
fn a_declared_binding_checks_a_graph_whose_names_say_nothing() {
    let folder =
        sketched("P:int\nA B C\nA -> B : P==1\nB C -> A : P==0\nA -> C : P==2\nC -> B : P==1");
    assert_eq!(folder.faults(), NONE);
    let settings = "[[binding]]\nfile = 'Sketch.controller'\nparameters.P = '(state == Run) + 2 * !grounded'\n\
                    states = { A = 'Idle', B = 'Run', C = ['Airborne'] }";
    let faults = folder.with("anim-graph.toml", settings).faults();
    assert!(
        !faults.is_empty() && faults.iter().all(|fault| fault == "error missing-transition B"),
        "{faults:?}"
    );
}
