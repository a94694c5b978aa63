//! The host's controls.

use controller_fsm::Cause::{Launch, Reset, Resume};
use controller_fsm::State::{Dashing, Fall, Idle, Jump, Run};
use controller_fsm::{Config, Contacts, Input, Timer, Vec2};

use crate::rig::{Rig, assert_close, change, events};

#[test]
fn an_upward_launch_gives_jump_without_a_jumped_event_and_is_never_cut() {
    let mut rig = Rig::new();
    rig.controller.launch([0.0, 15.0]);
    let step = rig.play("GTD");
    assert_eq!(change(step), Some((Idle, Jump, Launch)));
    let cancelled = ["no jump: cancelled by the game", "no dash: cancelled by the game"];
    assert_eq!(events(step), ["launched", cancelled[0], cancelled[1]]);
    assert_close(rig.peak(), 3.0);
}

#[test]
fn contacts_decide_after_any_other_launch() {
    for (keys, state) in [("G", Idle), ("G>", Run), ("A", Fall)] {
        let mut rig = Rig::new();
        rig.play("GP");
        rig.controller.launch([-30.0, 0.0]);
        let step = rig.play(keys);
        assert_eq!(change(step), Some((Jump, state, Launch)));
        assert!(step.velocity.x < -25.0);
    }
}

#[test]
fn a_launch_ends_a_dash_and_shuts_both_windows() {
    let mut rig = Rig::new();
    rig.play("GD GP");
    rig.controller.launch([0.0, -5.0]);
    assert_eq!(change(rig.play("A")), Some((Dashing, Fall, Launch)));
    assert!(rig.controller.time_left(Timer::Cooldown).is_some());
    rig.play("AR AP");
    assert_eq!(rig.jumps(), 0);
}

#[test]
fn a_control_waits_out_a_pause() {
    let mut rig = Rig::new();
    rig.controller.launch([0.0, 9.0]);
    assert_eq!(rig.controller.step(0.0, Input::new(), Contacts::GROUND).state, Idle);
    assert_eq!(rig.play("G").state, Jump);
}

#[test]
fn a_non_finite_launch_counts_as_zero() {
    let mut rig = Rig::new();
    rig.controller.launch([f32::NAN, f32::INFINITY]);
    let step = rig.play("G");
    assert_eq!((step.state, step.velocity), (Idle, Vec2::ZERO));
}

#[test]
fn a_reset_forgets_everything_and_cancels_an_earlier_launch() {
    let mut rig = Rig::tuned(|config| config.jump.air_jumps = 1);
    rig.play("A< AP< AD<");
    rig.controller.launch([5.0, 5.0]);
    rig.controller.reset();
    let step = rig.play("G");
    assert_eq!(change(step), Some((Dashing, Idle, Reset)));
    assert_eq!((step.velocity, step.facing, step.events.landed()), (Vec2::ZERO, 1.0, false));
    assert!(Timer::ALL.iter().all(|&timer| rig.controller.time_left(timer).is_none()));
    assert_eq!(rig.controller.air_jumps_left(), 1);
}

#[test]
fn resuming_takes_the_velocity_and_reports_no_landing() {
    let mut rig = Rig::new();
    rig.play("A*10 AP");
    rig.controller.resume([8.0, 0.0]);
    let step = rig.play("G>");
    assert_eq!(change(step), Some((Fall, Run, Resume)));
    assert_eq!(step.velocity.x, 8.0);
    assert_eq!((rig.landings(), rig.jumps()), (0, 0));
}

#[test]
fn shutting_the_windows_drops_through_a_platform_without_a_jump() {
    let mut rig = Rig::new();
    rig.play("G G");
    rig.controller.shut_windows();
    rig.play("GT AP A*10");
    assert_eq!(rig.jumps(), 0);
}

#[test]
fn a_new_config_applies_in_mid_jump_and_a_bad_one_is_not_taken() {
    let mut rig = Rig::new();
    rig.play("GT");
    let mut config = Config::default();
    config.jump.air_jumps = 1;
    config.jump.height = 5.0;
    rig.controller.set_config(config).unwrap();
    config.run.speed = -1.0;
    assert!(rig.controller.set_config(config).is_err());
    rig.play("AP");
    assert_close(rig.peak(), 5.0);
}

#[test]
fn turning_the_dash_off_ends_one_under_way() {
    let mut rig = Rig::new();
    rig.play("GD");
    let mut config = Config::default();
    config.dash.enabled = false;
    rig.controller.set_config(config).unwrap();
    assert_eq!(rig.play("G").state, Idle);
}
