use controller_fsm::Cause::{
    Apex, CoyoteJump, Landed, WallCoyoteJump, WallGrabbed, WallJump, WallReleased,
};
use controller_fsm::State::{Fall, Jump, Run, WallSlide};

use crate::rig::{RATES, Rig, assert_close, cause, change};

fn climber() -> Rig {
    Rig::tuned(|config| (config.wall.slide, config.wall.jump) = (true, true))
}

#[test]
fn holding_into_a_wall_slows_a_fall_until_it_is_left_or_the_ground_comes() {
    let mut rig = climber();
    assert_eq!(rig.play("A*30 A]").state, Fall);
    let grab = rig.play("A>]");
    assert_eq!((change(grab), grab.velocity.y), (Some((Fall, WallSlide, WallGrabbed)), -3.0));
    assert_eq!(change(rig.play("A]")), Some((WallSlide, Fall, WallReleased)));
    assert_eq!(change(rig.play("A>] G>]")), Some((WallSlide, Run, Landed)));
}

#[test]
fn a_rise_along_a_wall_is_not_slowed_and_ends_in_the_slide() {
    let mut rig = climber();
    rig.play("GP>]");
    assert_eq!(change(rig.until_change("A>]")), Some((Jump, WallSlide, Apex)));
    assert_eq!(rig.steps.len(), 25);
}

#[test]
fn each_move_has_its_own_switch() {
    assert_eq!(Rig::new().play("A A>] AP>]").state, Fall);
    assert_eq!(Rig::tuned(|config| config.wall.slide = true).play("A A>] AP>]").state, WallSlide);
    let mut only_jumps = Rig::tuned(|config| config.wall.jump = true);
    assert_eq!(only_jumps.play("A A>]").state, Fall);
    assert_eq!(cause(only_jumps.play("AP>]")), Some(WallJump));
}

#[test]
fn a_wall_jump_pushes_away_and_ignores_steering_for_a_moment() {
    let mut rig = climber();
    let locked = rig.play("A A>] AP>] A>*8");
    assert_eq!((locked.velocity.x, locked.facing), (-8.0, -1.0));
    assert!(rig.play("A>").velocity.x > -8.0);
    assert_close(rig.peak(), 3.0);
}

#[test]
fn the_walls_coyote_window_is_exact_and_remembers_the_side() {
    for (hz, ticks) in RATES.into_iter().zip([3, 5, 6, 12, 14, 24]) {
        let press_after = |wait: usize| climber().at(hz).play(&format!("A A<[ A*{wait} AP"));
        assert_eq!(
            (cause(press_after(ticks - 1)), press_after(ticks - 1).velocity.x),
            (Some(WallCoyoteJump), 8.0)
        );
        assert_eq!(cause(press_after(ticks)), None);
    }
}

#[test]
fn a_probe_that_still_overlaps_gives_no_second_jump_but_the_far_wall_does() {
    let mut rig = climber();
    rig.play("A A>] AT] AT] A*8");
    assert_eq!(rig.jumps(), 1);
    assert_eq!(climber().play("A A>] AT] A AT[").velocity.x, 8.0);
}

#[test]
fn the_ground_outranks_a_wall_which_spends_no_air_jump_and_takes_a_buffered_press() {
    assert_eq!(cause(climber().play("G AP]")), Some(CoyoteJump));
    let mut rig = Rig::tuned(|config| (config.wall.jump, config.jump.air_jumps) = (true, 1));
    rig.play("A AP]");
    assert_eq!(rig.controller.air_jumps_left(), 1);
    assert_eq!(cause(climber().play("A AP A A]")), Some(WallJump));
}
