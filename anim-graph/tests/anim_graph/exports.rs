use crate::command::{Folder, NONE};

const EXPORTS: [(&str, &str); 4] =
    [("unity", "p.controller"), ("godot", "p.tres"), ("godot", "p.tscn"), ("toml", "p.anim.toml")];

/// The text once for each of its transitions, with that one deleted.
fn each_without_one(text: &str) -> Vec<String> {
    let starts = ["  - {fileID: ", "  { from = "];
    let lines = text
        .split_inclusive('\n')
        .filter(|line| starts.iter().any(|start| line.starts_with(start)));
    let list = text.lines().find_map(|line| line.strip_prefix("transitions = [\"")).unwrap_or("");
    let triples = list
        .trim_end_matches(']')
        .split("), \"")
        .filter(|triple| !triple.is_empty())
        .map(|triple| format!("\"{})", triple.trim_end_matches(')')));
    let without = |part: String| text.replacen(&format!("{part}, "), "", 1).replacen(&part, "", 1);
    lines.map(str::to_owned).chain(triples).map(without).collect()
}

#[test]
fn each_passes_the_check_and_fails_it_with_any_transition_deleted() {
    for (target, file) in EXPORTS {
        let folder = Folder::new();
        let run = folder.run(&format!("export --to {target} -o {file}"));
        assert!(
            run.status == 0 && run.stdout.contains("step") | run.stdout.contains("FixedUpdate"),
            "{run:?}"
        );
        assert_eq!(folder.findings(), NONE, "{file}");
        assert!(folder.run("check --format json").json()["files"][0]["bindings"][0]["parameters"]["state"].is_string());

        let mutants = each_without_one(&folder.read(file));
        assert!(mutants.len() >= 20, "{file}");
        let folder = mutants.iter().enumerate().fold(Folder::new(), |folder, (index, text)| {
            folder.with(&format!("{index}.{file}"), text)
        });
        let report = folder.run("check --format json").json();
        for index in 0..mutants.len() {
            let mut findings = report["findings"].as_array().unwrap().iter();
            assert!(
                findings.any(
                    |one| one["path"] == format!("{index}.{file}") && one["severity"] != "note"
                ),
                "{index}.{file}"
            );
        }
    }
}

#[test]
fn an_export_is_the_same_each_time_and_replaces_nothing_unasked() {
    for (target, file) in [EXPORTS[0], EXPORTS[1], EXPORTS[3]] {
        let folder = Folder::new().with(file, "mine").with("c.toml", "dash.enabled = false");
        folder.run(&format!("export --to {target} -o {file}")).assert_refused("already exists");
        assert_eq!(folder.read(file), "mine");
        folder
            .run(&format!("export --to {target} -o x.cs"))
            .assert_refused("this extension is not");
        folder.run(&format!("export --to {target} -o {file} --force --controller c.toml"));
        let printed = folder.run(&format!("export --to {target} --controller c.toml"));
        assert_eq!(printed.stdout, folder.read(file));
        assert_eq!(folder.findings(), NONE);
        insta::assert_snapshot!(
            target,
            format!(
                "{}\n{}",
                printed.stderr,
                printed.stdout.lines().take(24).collect::<Vec<_>>().join("\n")
            )
        );
    }
}
