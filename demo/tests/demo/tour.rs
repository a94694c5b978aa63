use std::process::Command;

use controller_fsm::State;
use demo::tour::Tour;

fn run_demo(log: &str) -> (String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_demo"));
    let output = command.arg("--tour").env("RUST_LOG", log).output().unwrap();
    assert!(output.status.success());
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_printed_tour() {
    let (tour, log) = run_demo("");
    assert_eq!(log, "");
    for cause in ["coyote-jump", "buffered-jump"] {
        assert!(tour.lines().any(|line| line.contains(cause) && line.contains("WRONG")), "{tour}");
    }
    insta::assert_snapshot!(tour);
}

#[test]
fn rust_log_shows_the_tours_own_steps_and_not_the_proofs() {
    let (_, log) = run_demo("controller_fsm=debug");
    assert_eq!(log.matches("cause=coyote-jump").count(), 1);
}

#[test]
fn it_visits_five_states_a_moving_platform_and_a_spring() {
    let entries = Tour::play().unwrap().entries;
    for state in [State::Idle, State::Run, State::Jump, State::Fall, State::Dashing] {
        assert!(entries.iter().any(|entry| entry.played.step.state == state), "{state}");
    }
    let cues = || entries.iter().map(|entry| entry.played.cue);
    assert!(cues().any(|cue| cue.tick.contacts.ground_velocity.x > 0.0));
    assert!(cues().any(|cue| cue.launch.is_some()));
    assert!(entries.last().unwrap().body.feet().y == 8.0);
}
