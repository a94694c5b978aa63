use controller_fsm::Cause::{BufferedJump, CoyoteJump, Dash, DashEnded};
use controller_fsm::State::{Dashing, Fall, Jump};

use crate::rig::{RATES, Rig, assert_close, cause, change, events};

#[test]
fn a_dash_covers_speed_times_duration_at_any_rate() {
    for hz in RATES {
        for duration in [0.01, 0.1, 0.15, 0.333] {
            let mut rig = Rig::tuned(|config| config.dash.duration = duration).at(hz);
            rig.play("AD");
            assert_eq!(change(rig.until_change("A")), Some((Dashing, Fall, DashEnded)));
            let dash = &rig.steps[..rig.steps.len() - 1];
            assert_close(dash.iter().map(|step| step.displacement.x).sum(), 20.0 * duration);
            assert!(
                dash.iter().all(|step| step.displacement.x > 1e-3 && step.displacement.y == 0.0)
            );
        }
    }
}

#[test]
fn it_goes_the_way_held_or_else_the_way_faced() {
    assert_eq!(Rig::new().play("GD").velocity.x, 20.0);
    assert_eq!(Rig::new().play("G< G GD").velocity.x, -20.0);
    assert_eq!(Rig::new().play("G< GD> G<").velocity.x, 20.0);
}

#[test]
fn it_ends_with_the_same_velocity_whatever_came_before() {
    let exits = ["A>", "A<*90", "GP A"].map(|before| {
        let mut rig = Rig::new();
        rig.play(&format!("{before} AD>"));
        rig.until_change("A").velocity
    });
    assert_eq!(exits, [exits[0]; 3]);
}

#[test]
fn the_cooldown_starts_as_the_dash_ends_and_a_press_is_not_buffered() {
    let mut rig = Rig::new();
    assert_eq!(cause(rig.play("GD G*9")), Some(DashEnded));
    assert_eq!(events(rig.play("G*22 GD")), ["no dash: cooling down for 17 ms"]);
    let mut waiting = Rig::new();
    waiting.controller = rig.controller.clone();
    assert_eq!(cause(waiting.play("G")), None);
    assert_eq!(cause(rig.play("GD")), Some(Dash));
}

#[test]
fn with_no_cooldown_dashes_chain_but_do_not_overlap() {
    let mut rig = Rig::tuned(|config| config.dash.cooldown = 0.0);
    assert_eq!(events(rig.play("GD*9")), ["no dash: in the middle of a dash"]);
    assert_eq!(change(rig.play("GD")), Some((Dashing, Dashing, Dash)));
}

#[test]
fn a_dash_beats_a_jump_and_a_disabled_one_does_not() {
    assert_eq!(Rig::new().play("GPD").state, Dashing);
    let step = Rig::tuned(|config| config.dash.enabled = false).play("GPD");
    assert_eq!(events(step), ["jumped", "no dash: turned off in the config"]);
}

#[test]
fn a_press_still_buffered_as_it_ends_jumps_directly() {
    assert_eq!(change(Rig::new().play("GD G*5 GP G*3")), Some((Dashing, Jump, BufferedJump)));
    assert_eq!(change(Rig::new().play("AD G*5 AP A*3")), Some((Dashing, Jump, CoyoteJump)));
    assert_eq!(change(Rig::new().play("GD A*5 AP A*3")), Some((Dashing, Fall, DashEnded)));
}

#[test]
fn a_dash_that_meets_the_ground_lands_once() {
    let mut rig = Rig::new();
    assert!(!rig.play("A AD").grounded);
    assert!(rig.play("G").grounded);
    rig.play("G*20");
    assert_eq!(rig.landings(), 1);
}
