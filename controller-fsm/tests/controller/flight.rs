//! The hang at the apex, the fast fall, moving ground, and landing while rising.

use crate::rig::{assert_close, events, rigs};

const HANG: &str = "jump = { apex_gravity_scale = 0.5, apex_speed = 3 }";

#[test]
fn with_a_hang_a_held_jump_still_reaches_its_height_and_a_tap_its_min_height() {
    for (scale, speed) in [(0.5, 3.0), (0.05, 2.0), (0.9, 0.0), (0.3, 1000.0)] {
        for rig in rigs(&format!("jump = {{ apex_gravity_scale = {scale}, apex_speed = {speed} }}"))
        {
            assert_close(rig.after("GP").peak(), 3.0);
            assert_close(rig.after("GT").peak(), 0.75);
        }
    }
}

#[test]
fn gravity_is_lighter_on_both_sides_of_the_apex_only_while_jump_is_held() {
    for mut rig in rigs(HANG) {
        rig.play("GP");
        rig.until_change("A");
        let rise: Vec<f32> = rig.steps.iter().map(|step| step.velocity.y).collect();
        let slow = rise.iter().position(|&speed| speed < 3.0).unwrap();
        assert_close((rise[slow] - rise[slow + 1]) / rig.dt, 37.5 * 0.5);

        let gravity = |keys| (rig.last().velocity.y - rig.after(keys).last().velocity.y) / rig.dt;
        assert_close(rig.last().velocity.y / rig.dt, -56.25 * 0.5);
        assert_close(gravity("A"), 56.25 * 0.5);
        assert_close(gravity("AR"), 56.25);
    }
}

#[test]
fn letting_go_at_any_moment_never_passes_the_height() {
    for rig in rigs(HANG) {
        for ticks in 0..(0.5 / rig.dt) as usize {
            let height = rig.after(&format!("GP A*{ticks} AR*0.5s")).highest();
            assert!((0.749..=3.003).contains(&height), "{height} after {ticks} ticks");
        }
    }
}

#[test]
fn a_launch_and_a_walk_off_an_edge_do_not_hang() {
    for mut rig in rigs(HANG) {
        assert_close(rig.after("G A*0.1s").last().velocity.y, -5.625);
        rig.controller.launch([0.0, 15.0]);
        rig.play("AP A*1s");
        assert_close(rig.seconds_in("Jump"), 0.4);
    }
}

#[test]
fn holding_down_raises_the_terminal_speed_until_it_is_let_go() {
    for (mut rig, off) in rigs("fall.fast_speed = 30").zip(rigs("")) {
        assert_eq!(rig.play("Av*1s").velocity.y, -30.0);
        assert_close(rig.mark().after("Av*1s").moved_in("Fall").y, -30.0);
        assert_eq!(rig.play("A*0.2s").velocity.y, -22.0);
        assert_close(rig.after("GPv Av*0.5s").moved_in("Jump").y, 3.0);
        assert_eq!(off.after("Av*1s").last().velocity.y, -22.0);
    }
}

#[test]
fn a_jump_adds_the_grounds_upward_speed_and_never_its_downward() {
    let height = |speed: f32| speed * speed / 75.0;
    for mut rig in rigs("jump.lift_time = 0.1") {
        rig.ground_velocity = [0.0, 5.0].into();
        assert_close(rig.after("GP").peak(), height(15.0 + 5.0));
        assert_close(rig.after("GT").peak(), height(7.5 + 5.0));
        rig.ground_velocity = [0.0, -5.0].into();
        assert_close(rig.after("GP").peak(), 3.0);
    }
}

#[test]
fn the_lift_outlasts_the_grounds_movement_by_exactly_its_time() {
    for (mut rig, mut off) in rigs("jump.lift_time = 0.1").zip(rigs("")) {
        (rig.ground_velocity, off.ground_velocity) = ([-4.0, 0.0].into(), [-4.0, 0.0].into());
        assert_eq!(off.play("GP").velocity.x, 0.0);
        rig.play("G");
        rig.ground_velocity = [0.0, 0.0].into();
        let wait = (0.1 / rig.dt).round() as usize - 1;
        assert_eq!(rig.after(&format!("G*{wait} GP")).last().velocity.x, -4.0);
        assert_eq!(rig.after(&format!("A*{wait} AP")).last().velocity.x, -4.0);
        assert_eq!(rig.after("G*0.1s GP").last().velocity.x, 0.0);
    }
}

#[test]
fn steering_adds_to_the_lift_and_landing_on_the_platform_does_not_skid() {
    for mut rig in rigs("jump.lift_time = 0.1") {
        rig.ground_velocity = [5.0, 0.0].into();
        assert_eq!(rig.after("G>*0.2s GP> A>*0.5s").last().velocity.x, 13.0);
        assert_eq!(rig.after("GP A*0.5s G").last().displacement.x, 0.0);
        assert_eq!(rig.after("GP A*0.5s A] A").last().velocity.x, 0.0);
    }
}

#[test]
fn a_landing_ends_a_rise_that_a_ground_probe_does_not() {
    for mut rig in rigs("jump.air_jumps = 1") {
        rig.play("G>*0.2s GP> A> AP> A>");
        assert_eq!(rig.mark().after("G>*0.1s").story(), "");
        assert_eq!(rig.after("LP>").story(), "jump Jump");

        let step = rig.play("L>");
        assert_eq!((rig.story(), events(step)), ("landed Run".into(), vec!["landed".into()]));
        assert_eq!((step.velocity, step.grounded), ([8.0, 0.0].into(), true));
        assert_eq!(rig.controller.air_jumps_left(), 1);
    }
}
