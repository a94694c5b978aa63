//! A clip whose speed follows a formula.

use anim_graph::{Animator, Clip, Clips, Graph, Playback};
use controller_fsm::{Config, Contacts, Controller, Input};
use proptest::prelude::*;

use crate::clip_events::told;
use crate::command::Folder;
use crate::random_play::seeded;

fn text(formula: &str) -> String {
    format!(
        "speeds.a = '{formula}'
        states = ['A', 'B']
        transitions = [{{ from = 'A', to = 'B', at_end = true }}, {{ from = 'A', to = 'B', when = 'go' }}]
        parameters = {{ rate = 1.0, go = 'bool' }}
        clips = {{ a = {{ frames = 100, duration = 0.1, playback = 'once' }}, b.duration = 1 }}
        events.a.hit = 3"
    )
}

fn playing(formula: &str, rate: f32) -> Animator {
    let mut animator = Animator::new(Graph::from_toml(&text(formula)).unwrap());
    animator.set("rate", rate).unwrap();
    animator
}

#[test]
fn a_formula_is_worked_out() {
    for (formula, frame) in [
        ("2", 20),
        ("-rate", 40),
        ("abs(rate) / 8", 5),
        ("1 - rate * 0.5 + 1", 40),
        ("max(0.2, rate)", 2),
        ("min(3, rate * rate)", 30),
    ] {
        assert_eq!(playing(formula, -4.0).advance(1.0).frame, frame, "{formula}");
    }
}

#[test]
fn a_senseless_speed_holds_the_frame_but_no_transition() {
    for rate in [0.0, -1.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let mut animator = playing("rate", 1.0);
        animator.advance(0.25);
        animator.set("rate", rate).unwrap();
        assert_eq!(told(animator.advance(5.0)), "a 2");
        let mut resumed = animator.clone();
        resumed.set("rate", 1.0).unwrap();
        assert_eq!(told(resumed.advance(0.05)), "a 3 hit");
        animator.set("go", true).unwrap();
        assert_eq!(animator.advance(0.01).state, "B");
    }
    assert_eq!(playing("rate * rate", f32::MAX).advance(f32::MAX).ended, Some("a"));
}

#[test]
fn a_run_cycle_takes_a_step_for_each_stretch_of_ground() {
    for axis in [0.4, -1.0] {
        let mut player = Controller::new(Config::default()).unwrap();
        let clip = Clip::new(Playback::Loop, [0.5; 2]).unwrap();
        let names = ["idle", "run", "jump", "fall", "dashing"].into_iter();
        let clips = names.fold(Clips::new(), |clips, name| clips.with(name, clip.clone()));
        let graph = Graph::for_character(&player).with_speed("run", "abs(velocity_x) / 2").unwrap();
        let graph = graph.with_clips(clips).unwrap().with_event("run", 1, "step").unwrap();
        let (mut animator, mut distance, mut steps) = (Animator::new(graph), 0.0, 0);
        for _ in 0..500 {
            let step = player.step(0.02, Input::new().with_axis(axis), Contacts::GROUND);
            distance += step.displacement.x.abs();
            steps += animator.update(0.02, step.signals()).events().count();
        }
        assert!(steps > 5 && (distance / 2.0 - steps as f32).abs() < 1.0, "{distance} {steps}");
    }
}

#[test]
fn a_bad_formula_is_refused_with_its_line() {
    for (formula, cause) in [
        ("raet", "there is no parameter or signal `raet`"),
        ("go", "`go` is a bool, not a number"),
        ("rate > 1", "`rate > 1` is too much"),
        ("min(rate)", "`min(rate)` is too much"),
        ("rate *", "in this speed"),
    ] {
        let error = Graph::from_toml(&text(formula)).unwrap_err();
        assert!(error.reason().contains(cause) && error.line() == Some(1), "{error}");
    }
    let error = Graph::from_toml(&text("1")).unwrap().with_speed("c", "1").unwrap_err();
    assert_eq!(error.reason(), "there is no played clip `c`; expected one of: a, b");
}

#[test]
fn a_parameter_that_only_a_speed_reads_is_used() {
    let is_unused = |formula| {
        let run = Folder::new().with("p.anim.toml", text(formula)).run("check --format json");
        run.stdout.contains("unused-parameter")
    };
    assert!(is_unused("1") && !is_unused("rate"));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_faster_clip_plays_as_it_would_in_longer_updates(
        updates in prop::collection::vec((1..32u8, 0..5u8), 1..60),
    ) {
        let (mut paced, mut plain) = (playing("rate", 1.0), playing("1", 1.0));
        for (ticks, rate) in updates {
            let (dt, rate) = (f32::from(ticks) / 64.0, f32::from(rate) / 2.0 + 0.5);
            paced.set("rate", rate).unwrap();
            let shown = paced.advance(dt);
            prop_assert_eq!(shown, plain.advance(dt * rate));
            if shown.entered {
                break;
            }
        }
    }
}
