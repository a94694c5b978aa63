//! `prove FILE`, on a user's graph.

use anim_graph::{Checker, Rule, Verdict, prove_graph};
use serde_json::Value;

use crate::command::{Folder, NONE, copy_of, unity_fixtures};
use crate::mend_formats::first_bug_in_godot;
use crate::optional_moves::{BUILT_IN, ROLL};

const FIRST_BUG: &str = include_str!("../../../docs/examples/1-no-way-into-jump.anim.toml");
const MENDED: &str = include_str!("../../../docs/examples/mended.anim.toml");

#[track_caller]
fn prove(folder: &Folder, arguments: &str, verdict: &str) -> Value {
    let run = folder.run(&format!("prove {arguments} --format json"));
    let proof = run.json();
    assert_eq!(proof["verdict"], verdict, "{}", folder.run(&format!("prove {arguments}")).stdout);
    assert_eq!(run.status, i32::from(verdict != "proved"));
    assert_eq!(proof["findings"].as_array().unwrap().is_empty(), verdict != "refuted");
    proof
}

/// The path of the one graph that a check of the folder plays.
fn players_file(folder: &Folder) -> String {
    let report = folder.run("check --format json").json();
    let mut files = report["files"].as_array().unwrap().iter();
    files.find(|file| file["bindings"][0].is_object()).unwrap()["path"].as_str().unwrap().to_owned()
}

#[test]
fn the_first_bug_is_refuted_then_mended_then_proved_in_each_format() {
    let unity = copy_of("unity-projects/article-coyote-jump-stays-in-fall");
    for folder in [unity, first_bug_in_godot(), Folder::new().with("a.anim.toml", FIRST_BUG)] {
        let file = players_file(&folder);
        let proof = prove(&folder, &file, "refuted");
        let mut findings = proof["findings"].as_array().unwrap().iter();
        let stuck = findings.find(|one| one["state"] == "Fall").unwrap();
        assert_eq!(stuck["expected"], "Airborne/Jump");

        let folder = folder.with("trace.json", stuck["trace"].to_string());
        let last_tick = || {
            let run = folder.run(&format!("replay trace.json --graph {file}"));
            run.stdout.lines().last().unwrap().to_owned()
        };
        assert!(last_tick().contains("Fall"), "{}", last_tick());

        folder.mend();
        let proof = prove(&folder, &file, "proved");
        assert!(proof["discrete_states"].as_u64().unwrap() > 0);
        assert!(!last_tick().contains("Fall"), "{}", last_tick());
    }
}

#[test]
fn each_export_is_proved() {
    for controller in [String::new(), format!("{BUILT_IN}{ROLL}")] {
        for (target, file) in
            [("unity", "p.controller"), ("godot", "p.tres"), ("toml", "p.anim.toml")]
        {
            let folder = Folder::new().with("c.toml", &controller);
            folder.run(&format!("export --to {target} -o {file} --controller c.toml"));
            let proof = prove(&folder, &format!("{file} --controller c.toml"), "proved");
            let played = proof["assumptions"].to_string();
            let has = |name| played.contains(name) != controller.is_empty();
            assert!(has("WallSlide") && has("Roll") && !played.contains("Off, since"), "{played}");
        }
    }
}

#[test]
fn a_proof_states_its_binding_and_what_it_assumed() {
    let folder = Folder::new().with("a.anim.toml", MENDED);
    insta::assert_snapshot!(folder.run("prove a.anim.toml").stdout);
}

#[test]
fn a_graph_that_is_no_players_is_undecided_with_the_cause() {
    let door = "states = ['Shut', 'Open']\nparameters = { near = 'bool' }\n\
                transitions = [{ from = 'Shut', to = 'Open', when = 'near' }]";
    let proof = prove(&Folder::new().with("a.anim.toml", door), "a.anim.toml", "undecided");
    assert!(proof["gaps"][0].as_str().unwrap().contains("no layer is a player's"), "{proof}");
}

#[test]
fn a_move_whose_clip_has_no_way_in_is_not_proved() {
    let text: String =
        MENDED.split_inclusive('\n').filter(|line| !line.contains("to = \"Fall\"")).collect();
    let folder = Folder::new().with("a.anim.toml", text);
    let proof = prove(&folder, "a.anim.toml", "undecided");
    assert!(proof["gaps"][0].as_str().unwrap().contains("nothing leads to Fall"), "{proof}");
    folder.mend();
    prove(&folder, "a.anim.toml", "proved");
}

#[test]
fn a_fault_that_the_settings_allow_still_refutes() {
    let folder = unity_fixtures(&["no-fall-to-jump.controller"])
        .with("anim-graph.toml", "[rules]\nmissing-transition = 'off'");
    assert_eq!(folder.faults(), NONE);
    prove(&folder, "no-fall-to-jump.controller", "refuted");
}

#[test]
fn what_holds_no_graph_is_refused() {
    let folder = Folder::new().with("a.anim.toml", "states = [");
    folder.run("prove a.anim.toml").assert_refused("a.anim.toml:1");
    folder.run("prove gone.controller").assert_refused("gone.controller: cannot be read");
    folder.run("prove .").assert_refused("this is not a .controller");
}

#[test]
fn a_games_own_test_can_prove_its_graph() {
    let folder = Folder::new().with("good.anim.toml", MENDED).with("bad.anim.toml", FIRST_BUG);
    prove_graph(folder.path("good.anim.toml")).unwrap().assert_proved();
    let proof = Checker::new().prove(folder.path("bad.anim.toml")).unwrap();
    assert_eq!(proof.verdict(), Verdict::Refuted);
    assert!(proof.findings().iter().all(|one| one.rule == Rule::MissingTransition));
}

#[test]
#[should_panic(expected = "Fall keeps playing when you jump")]
fn a_refuted_graph_fails_that_test_with_the_report() {
    let folder = Folder::new().with("a.anim.toml", FIRST_BUG);
    prove_graph(folder.path("a.anim.toml")).unwrap().assert_proved();
}
