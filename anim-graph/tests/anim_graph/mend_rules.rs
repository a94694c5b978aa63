//! Which remedy each rule gets, and where the author's intent is open and it gets none.

use serde_json::Value;

use crate::command::{NONE, copy_of, unity_fixtures};
use crate::help::player;
use crate::sketch::sketched;

/// The changes that leave a sketch with no fault.
#[track_caller]
fn mended(sketch: &str) -> Vec<String> {
    let folder = sketched(sketch);
    let changes = folder.mend();
    assert_eq!(folder.faults(), NONE, "{changes:#?}");
    changes
}

#[track_caller]
fn assert_left_alone(sketch: &str, rule: &str) {
    let folder = sketched(sketch);
    let (text, report) =
        (folder.read("Sketch.controller"), folder.run("check --format json").json());
    let mut findings = report["findings"].as_array().unwrap().iter();
    let finding =
        findings.find(|one| one["rule"] == rule && one["severity"] != "note").expect(sketch);
    assert!(finding["fix"].is_null() && finding["help"] != "", "{finding:#}");
    assert_eq!((folder.mend(), folder.read("Sketch.controller")), (Vec::new(), text));
}

#[test]
fn each_planted_fault_of_the_six_rules_is_mended() {
    for name in [
        "first-draft",
        "no-fall-to-jump",
        "no-run-to-fall",
        "hurt-is-no-excuse",
        "no-landing-at-the-apex",
        "fall-waits-for-exit-time",
        "landing-through-idle",
        "any-state-restart",
        "no-condition-no-exit-time",
        "shadowed",
    ] {
        let folder = unity_fixtures(&[&format!("{name}.controller")]);
        assert!(!folder.mend().is_empty(), "{name}");
        assert_eq!(folder.faults(), NONE, "{name}");
    }
}

#[test]
fn a_new_transition_has_the_conditions_and_the_blend_of_its_siblings() {
    let jumps = "Idle Run -> Jump : VelocityY>0.1 !Hurt blend=0.05";
    let sketch = player(&["Idle -> Jump", "Run -> Jump", "Fall -> Jump"], jumps);
    assert_eq!(
        mended(&sketch.replacen(":bool", ":bool Hurt:bool", 1)),
        ["add Fall → Jump, with Transition Duration 0.05 s, Has Exit Time off \
          and the Conditions VelocityY Greater 0.1, Hurt false"]
    );
}

#[test]
fn one_transition_from_any_state_is_preferred_unless_it_could_cut_a_clip_short() {
    let sketch = player(&["Idle -> Fall", "Run -> Fall", "Jump -> Fall"], "");
    let changes = mended(&sketch);
    assert!(
        matches!(&changes[..], [only] if only.starts_with("add Any State → Fall")),
        "{changes:#?}"
    );
    let with_attack =
        sketch.replacen(":bool", ":bool Hit:trigger", 1).replace("Jump Fall", "Jump Fall Attack")
            + "\nIdle -> Attack : Hit\nAttack -> Idle : exit=1";
    let changes = mended(&with_attack).concat();
    let is_added = |from| changes.contains(&format!("add {from} → Fall"));
    assert!(
        ["Idle", "Run", "Jump"].into_iter().all(is_added) && !is_added("Any State"),
        "{changes}"
    );
}

#[test]
fn a_spare_state_for_a_move_is_given_no_way_in() {
    let sketch =
        player(&[], "OldFall -> Idle : Grounded").replace("Jump Fall", "Jump Fall OldFall");
    assert_left_alone(&sketch, "unreachable-state");
}

#[test]
fn long_blends_are_shortened_only_between_moves() {
    let blended: String = player(&[], "Idle -> Attack : Hit\nAttack -> Idle : exit=1")
        .replacen(":bool", ":bool Hit:trigger", 1)
        .replace("Jump Fall", "Jump Fall Attack")
        .lines()
        .map(|line| format!("{line}{}\n", if line.contains("->") { " blend=0.25" } else { "" }))
        .collect();
    let changes = mended(&blended).concat();
    assert!(
        changes.starts_with("set Transition Duration to") && !changes.contains("Attack"),
        "{changes}"
    );
}

#[test]
fn a_transition_with_no_condition_gets_what_its_author_most_likely_meant() {
    for (rest, change) in [
        (
            "Idle -> Slash : Hit\nSlash -> Idle",
            "turn on Has Exit Time, with an Exit Time of 1, on Slash → Idle",
        ),
        ("Idle -> Slash : Held\nSlash -> Idle", "give Slash → Idle the Conditions Held false"),
        ("Idle -> Slash\nSlash -> Idle : exit=1", "give Idle → Slash the Conditions Slash"),
        (
            "Idle -> Slash : Hit\nIdle -> Slash\nSlash -> Idle : exit=1",
            "delete Idle → Slash (`always`)",
        ),
    ] {
        assert_eq!(
            mended(&format!("Hit:trigger Held:bool Slash:trigger\nIdle Slash\n{rest}")),
            [change]
        );
    }
}

#[test]
fn there_is_no_edit_where_the_intent_is_open() {
    assert_left_alone(
        "X:bool\nIdle Slash\nIdle -> Slash\nSlash -> Idle : exit=1",
        "ignored-transition",
    );
    assert_left_alone("X:bool\nIdle Death\nIdle -> Death : X\nDeath -> Idle", "ignored-transition");
    assert_left_alone(
        "X:bool\nA B C\nA -> B : X\nA -> C : X\nB C -> A : !X",
        "shadowed-transition",
    );
}

#[test]
fn a_remedy_that_would_raise_another_fault_is_not_offered() {
    assert_left_alone("X:bool\nA B\nAny -> B : X self\nB -> A : X", "restart-loop");
}

#[test]
fn what_is_allowed_or_turned_off_is_not_mended() {
    for settings in
        ["[rules]\nrestart-loop = 'off'", "[[allow]]\nrule = 'restart-loop'\nreason = 'it shakes'"]
    {
        let folder =
            unity_fixtures(&["any-state-restart.controller"]).with("anim-graph.toml", settings);
        assert_eq!(folder.mend(), NONE, "{settings}");
    }
}

#[test]
fn a_fault_in_a_script_is_shown_at_its_line_and_not_edited() {
    for (project, rule, change, line) in [
        ("article-written-before-jump", "clip-flash", "move this line", ".Set"),
        ("article-stale-trigger", "stale-trigger", "delete this line", ".SetTrigger"),
    ] {
        let folder = copy_of(&format!("unity-projects/{project}"));
        let report = folder.run("check --format json").json();
        let finding =
            report["findings"].as_array().unwrap().iter().find(|one| one["rule"] == rule).unwrap();
        let is_change = |one: &&Value| one["label"].as_str().unwrap().contains(change);
        let place = finding["related"].as_array().unwrap().iter().find(is_change).expect(project);
        let (path, number) = (place["path"].as_str().unwrap(), place["line"].as_u64().unwrap());
        let script = folder.read(path);
        assert!(script.lines().nth(number as usize - 1).unwrap().contains(line), "{place}");
        folder.mend();
        assert!(finding["fix"].is_null() && folder.read(path) == script, "{finding:#}");
    }
}

#[test]
fn the_drawing_dashes_what_the_remedy_adds() {
    let drawn = unity_fixtures(&["landing-through-idle.controller"])
        .run("draw landing-through-idle.controller --format dot");
    let dashed: Vec<_> = drawn.stdout.lines().filter(|line| line.contains("dashed")).collect();
    assert!(matches!(dashed[..], [only] if only.contains("n3 -> n1")), "{}", drawn.stdout);
}
