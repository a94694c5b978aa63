use std::fmt::Write;

use anim_graph::{Cue, Trace, Verdict, prove_controller};
use controller_fsm::{Config, State, Step};

use crate::command::Folder;

fn last_step(witness: &serde_json::Value) -> Step {
    let trace: Trace = serde_json::from_value(witness.clone()).unwrap();
    trace.replay().unwrap().last().unwrap().1
}

#[test]
fn the_graph_and_its_causes() {
    let run = Folder::new().run("prove");
    assert_eq!(run.status, 0);
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn the_graph_with_walls() {
    insta::assert_snapshot!(
        Folder::new()
            .with("c.toml", "wall = { slide = true, jump = true }")
            .run("prove --controller c.toml")
            .stdout
    );
}

#[test]
fn the_witnesses() {
    let proof = prove_controller(&Config::default()).unwrap();
    let told = |cues: &Option<Vec<Cue>>| Trace::new(Config::default(), cues.clone().unwrap());
    let mut text = String::new();
    for state in proof.states() {
        writeln!(
            text,
            "{}\n  there: {}\n  back:  {}",
            state.name,
            told(&state.witness),
            told(&state.way_back)
        )
        .unwrap();
    }
    for edge in proof
        .transitions()
        .iter()
        .filter(|edge| !["launch", "resume", "reset"].contains(&edge.cause))
    {
        writeln!(text, "{} → {} ({})\n  {}", edge.from, edge.to, edge.cause, told(&edge.witness))
            .unwrap();
    }
    insta::assert_snapshot!(text);
}

#[test]
fn every_printed_witness_replays_whatever_the_config() {
    for config in [
        "",
        "jump.air_jumps = 3",
        "wall = { slide = true, jump = true }\njump.air_jumps = 1",
        "wall = { jump = true, coyote_time = 0, lock_time = 0 }",
        "jump = { coyote_time = 0, buffer_time = 0 }\ndash.cooldown = 0",
        "jump = { coyote_time = 0.001, buffer_time = 0.002, air_jumps = 1 }",
        "jump = { coyote_time = 5, buffer_time = 4, time_to_apex = 9, air_jumps = 1 }",
        "jump = { time_to_apex = 0.001, min_height = 3 }\ndash.duration = 0.001",
        "jump.buffer_time = 0.001\ndash = { duration = 10, cooldown = 3600 }",
        "jump = { height = 1e9, min_height = 1e9 }\ndash.duration = 0.5",
    ] {
        let proof = Folder::new()
            .with("c.toml", config)
            .run("prove --format json --controller c.toml")
            .json();
        assert_eq!(proof["verdict"], "proved", "{config}: {}", proof["gaps"]);
        for state in proof["states"].as_array().unwrap() {
            assert_eq!(state["name"], last_step(&state["witness"]).state.path());
            assert_eq!(last_step(&state["way_back"]).state, State::Idle);
        }
        for edge in proof["transitions"].as_array().unwrap() {
            let change = last_step(&edge["witness"]).transition.unwrap();
            let taken = [change.from.path(), change.to.path(), change.cause.name()];
            assert_eq!(taken, ["from", "to", "cause"].map(|key| edge[key].as_str().unwrap()));
        }
    }
}

#[test]
fn what_the_config_turns_off_leaves_the_graph() {
    let config = toml::from_str("dash.enabled = false\njump.coyote_time = 0").unwrap();
    let proof = prove_controller(&config).unwrap();
    assert_eq!(proof.verdict(), Verdict::Proved);
    assert!(proof.states_off().contains(&"Dashing".to_owned()));
    assert!(
        proof.transitions().iter().all(|edge| edge.cause != "coyote-jump" && edge.to != "Dashing")
    );
}

#[test]
fn a_bad_config_is_refused_with_its_place() {
    for (config, complaint) in [
        (
            "[run]\nspeed = 1\n[jump]\nheight = -2",
            "c.toml:4:10: jump.height is -2, but must be from",
        ),
        ("[jump]\ncoyote = 1", "c.toml:2:1: unknown field `coyote`"),
        ("[jump]\nheight = nan", "jump.height is NaN"),
        ("[dash]\nenabled = \"no\"", "c.toml:2:11: invalid type"),
        ("schema = 9", "schema 9 is unknown"),
    ] {
        Folder::new()
            .with("c.toml", config)
            .run("prove --controller c.toml")
            .assert_refused(complaint);
    }
    Folder::new().run("prove --controller none.toml").assert_refused("none.toml: cannot be read");
}
