use std::sync::mpsc;

use super::Checker;
use crate::check::Report;
use crate::files::Files;
use crate::rules::Rule;
use crate::unity_text::{animator, asset, object, script, yaml};

/// Idle, Run, Jump and Fall, with no transitions.
const CONTROLLER: &str =
    include_str!("../../tests/fixtures/unity/clean-played-from-code.controller");

fn checker(plays: &str, others: &[(&str, &str)]) -> Checker {
    let code = "class Hero : MonoBehaviour { public string clip; void Update() { \
                var a = GetComponent<Animator>(); a.Play(\"Run\"); a.Play(\"Jump\"); a.Play(clip); } }";
    let scene = yaml(&[
        object(1, "Hero", 0),
        animator(3, 1, "Hero.controller"),
        script(4, 1, "Hero.cs", &format!("  clip: {plays}\n")),
    ]);
    let game = [("Hero.controller", CONTROLLER), ("Hero.cs", code), ("Level.unity", &scene)];
    let game: Vec<_> = game.iter().flat_map(|(name, text)| asset(name, text)).collect();
    let all = game.iter().map(|(path, text)| (&**path, &**text)).chain(others.iter().copied());
    let files = Files::in_memory(all.map(|(path, text)| (path, text.as_bytes())));
    Checker::reading(files)
}

fn unreachable(report: &Report) -> Vec<&str> {
    let found = report.findings.iter().filter(|finding| finding.rule == Rule::UnreachableState);
    found.filter_map(|finding| finding.state.as_deref()).collect()
}

#[test]
fn a_whole_project_is_checked_from_memory() {
    let report = checker("Fall", &[]).check(["."]);
    assert!(report.is_complete() && unreachable(&report).is_empty(), "{report}");
    let report = checker("Idle", &[]).check(["."]);
    assert_eq!(unreachable(&report), ["Fall"], "{report}");

    let others = [
        ("anim-graph.toml", "rules.unreachable-state = 'off'"),
        (".gitignore", "Old/"),
        ("Assets/Old/a.controller", "junk"),
    ];
    let report = checker("Idle", &others).check(["."]);
    assert!(report.is_complete() && report.turned_off == 1, "{report}");
}

#[test]
fn progress_is_told_for_each_file_of_each_stage() {
    let (sender, told) = mpsc::channel();
    checker("Fall", &[("Assets/Other.cs", "")])
        .with_progress(move |now| sender.send((now.stage, now.done, now.total)).unwrap())
        .check(["."]);
    let files = [1, 2, 3].map(|done| ("reading scenes, prefabs and scripts", done, 3));
    let expected = [&files[..], &[("following scripts", 0, 0), ("checking graphs", 1, 1)]].concat();
    assert_eq!(Vec::from_iter(told), expected);
}
