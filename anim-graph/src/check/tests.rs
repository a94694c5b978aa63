use std::sync::Mutex;

use super::Checker;
use crate::files::Files;
use crate::progress::Stage;
use crate::unity_text::{animator, asset, object, script, yaml};
use crate::{Report, Rule};

/// Idle, Run, Jump and Fall, with no transitions.
const CONTROLLER: &str =
    include_str!("../../tests/fixtures/unity/clean-played-from-code.controller");

fn check(plays: &str, others: &[(&str, &str)], progress: crate::progress::Progress<'_>) -> Report {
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
    Checker::reading(files).check_with_progress(["."], progress)
}

fn unreachable(report: &Report) -> Vec<&str> {
    let found = report.findings.iter().filter(|finding| finding.rule == Rule::UnreachableState);
    found.filter_map(|finding| finding.state.as_deref()).collect()
}

#[test]
fn a_whole_project_is_checked_from_memory() {
    let report = check("Fall", &[], &|_, _| {});
    assert!(report.is_complete() && unreachable(&report).is_empty(), "{report}");
    let report = check("Idle", &[], &|_, _| {});
    assert_eq!(unreachable(&report), ["Fall"], "{report}");

    let others = [
        ("anim-graph.toml", "rules.unreachable-state = 'off'"),
        (".gitignore", "Old/"),
        ("Assets/Old/a.controller", "junk"),
    ];
    let report = check("Idle", &others, &|_, _| {});
    assert!(report.is_complete() && report.turned_off == 1, "{report}");
}

#[test]
fn progress_is_told_for_each_file_of_each_stage() {
    let told = Mutex::new(Vec::new());
    check("Fall", &[("Assets/Other.cs", "")], &|stage, total| {
        told.lock().unwrap().push((stage, total))
    });
    let expected = [&[(Stage::Files, 3); 3][..], &[(Stage::Uses, 0), (Stage::Graphs, 1)]].concat();
    assert_eq!(told.into_inner().unwrap(), expected);
}
