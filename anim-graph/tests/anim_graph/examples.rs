//! The three bugs of a flag-based controller, as `docs/examples` has them.

use anim_graph::{Checker, Report, Rule, Severity, check};

use crate::command::Folder;

fn example(name: &str) -> String {
    format!("{}/../docs/examples/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Each fault as `rule state`, once its trace is seen to end on a wrong clip.
fn caught(name: &str) -> Vec<String> {
    let setup = Checker::new().open(example(name)).unwrap();
    let faults = setup.findings().iter().filter(|finding| finding.severity > Severity::Note);
    let told = faults.map(|finding| {
        let mut follower = setup.follower().unwrap();
        let steps = finding.trace.as_ref().unwrap().replay().unwrap();
        let last = steps.map(|(cue, step)| follower.follow(&cue.tick, &step)).last().unwrap();
        assert!(last.is_wrong, "{finding:#?}");
        format!("{} {}", finding.rule, finding.state.as_ref().unwrap())
    });
    told.collect()
}

#[test]
fn forgiven_jumps_and_ledges_lack_transitions() {
    assert_eq!(
        caught("1-no-way-into-jump.anim.toml"),
        ["missing-transition Idle", "missing-transition Run", "missing-transition Fall"]
    );
}

#[test]
fn parameters_written_before_the_step_flash_idle() {
    let faults = caught("2-idle-flash.anim.toml");
    assert!(faults.contains(&"clip-flash Idle".to_owned()), "{faults:?}");

    let read = |name| std::fs::read_to_string(example(name)).unwrap();
    let mended =
        read("anim-graph.toml").replace("before", "after").replace("ground_contact", "grounded");
    let folder = Folder::new()
        .with("2-idle-flash.anim.toml", read("2-idle-flash.anim.toml"))
        .with("anim-graph.toml", mended);
    assert_eq!(folder.faults(), crate::command::NONE);
}

#[test]
fn a_trigger_that_is_not_taken_goes_stale() {
    assert!(caught("3-stale-trigger.anim.toml").contains(&"stale-trigger Idle".to_owned()));
}

#[test]
fn the_mended_graph_passes() {
    let report: Report = check(example("mended.anim.toml"));
    report.assert_clean();
    assert!(report.findings().iter().all(|finding| finding.rule != Rule::NoBinding));
}

#[test]
#[should_panic(expected = "Run keeps playing when you run off a ledge")]
fn a_games_own_test_fails_with_the_report() {
    check(example("1-no-way-into-jump.anim.toml")).assert_clean();
}
