use crate::command::{Folder, NONE};
use crate::optional_moves::{BUILT_IN, ROLL, recipes};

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

/// Some are reserved in a format, and some differ only in what a format cannot hold.
pub(crate) const ODD_NAMES: &str =
    "Combo/Hit1,Wall Run,Wall-Run,wall_run,翻滚,Élan,élan,Start,End,End_,Exit,null,not,lock,Pi,Hop";

pub(crate) fn own_moves(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let each = names.into_iter().enumerate().map(|(index, name)| {
        format!("[[moves]]\nname = '{name}'\nfrom = ['Grounded', 'Fall']\nbutton = 'b{index}'\nlasts = 0.2\n")
    });
    each.collect()
}

/// Exports it, and checks that every state was played and shown. Gives the lines printed.
#[track_caller]
fn export_and_check(controller: &str, target: &str, file: &str) -> String {
    let folder = Folder::new().with("c.toml", controller);
    let printed = folder.run(&format!("export --to {target} -o {file} --controller c.toml")).stdout;
    let report = folder.run("check --controller c.toml --format json").json();
    let binding = &report["files"][0]["bindings"][0];
    assert_eq!(report["findings"], serde_json::json!([]), "{file}");
    assert_eq!(binding["never_shown"], serde_json::json!([]), "{file}: {report}");
    assert!(binding["without_clip"].is_null() && binding["never_played"].is_null(), "{binding}");
    printed
}

#[test]
fn every_move_and_recipe_is_exported_and_passes_the_check() {
    for (target, file) in EXPORTS {
        export_and_check(&format!("{BUILT_IN}{}", recipes()), target, file);
    }
}

#[test]
fn the_most_moves_that_a_game_can_have_meet_no_limit() {
    let names = (0..controller_fsm::Moves::MAX).map(|index| format!("Move{index}"));
    let controller = format!("{BUILT_IN}{}", own_moves(names));
    for (target, file) in [EXPORTS[0], EXPORTS[1], EXPORTS[3]] {
        export_and_check(&controller, target, file);
    }
}

#[test]
fn any_name_is_safe_in_each_format() {
    let controller = own_moves(ODD_NAMES.split(','));
    let printed = EXPORTS.map(|(target, file)| export_and_check(&controller, target, file));
    insta::assert_snapshot!(printed[..2].join("\n"));
}

#[test]
fn an_export_without_its_way_into_an_own_move_fails_the_check() {
    for (target, file) in EXPORTS {
        let folder = Folder::new().with("c.toml", ROLL);
        folder.run(&format!("export --to {target} -o {file} --controller c.toml"));
        // The fifth is the last from Idle, after Godot's first from Start.
        let mutant =
            each_without_one(&folder.read(file)).remove(4 + usize::from(target == "godot"));
        let run = folder.with(file, mutant).run("check --controller c.toml");
        assert!(run.stdout.contains("Idle keeps playing when you start Roll"), "{run:?}");
    }
}
