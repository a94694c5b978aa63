use controller_fsm::Cause::{AirJump, Apex, BufferedJump, Ceiling, CoyoteJump, Landed, WalkedOff};
use controller_fsm::State::{Fall, Idle, Jump};
use controller_fsm::{Cause, Event};

use crate::rig::{RATES, Rig, assert_close, cause, change, events};

fn double_jumper() -> Rig {
    Rig::tuned(|config| config.jump.air_jumps = 1)
}

#[test]
fn both_heights_hold_at_every_rate() {
    for hz in RATES {
        for time_to_apex in [0.05, 0.2, 0.37, 1.0] {
            for (script, height) in [("GP", 3.0), ("GT", 0.75)] {
                let mut rig = Rig::tuned(|config| config.jump.time_to_apex = time_to_apex).at(hz);
                rig.play(script);
                assert_close(rig.peak(), height);
            }
        }
    }
}

#[test]
fn a_held_jump_rises_for_time_to_apex() {
    for hz in [30, 50, 60, 120, 240] {
        let mut rig = Rig::new().at(hz);
        rig.play("GP");
        assert_eq!(cause(rig.until_change("A")), Some(Apex));
        assert_eq!(rig.steps.len() - 1, usize::from(hz) * 2 / 5);
    }
}

#[test]
fn holding_longer_never_jumps_lower() {
    let peaks = (0..20).map(|held| {
        let mut rig = Rig::new();
        rig.play(&format!("GP A*{held} AR"));
        rig.peak()
    });
    let peaks: Vec<f32> = peaks.collect();
    assert!(peaks.windows(2).all(|pair| pair[0] <= pair[1]), "{peaks:?}");
    assert!(peaks[0] < 1.1 && peaks[19] > 2.99);
}

#[test]
fn holding_does_not_repeat() {
    let mut rig = Rig::new();
    rig.play("GP G*200");
    assert_eq!((rig.jumps(), rig.landings()), (1, 1));
}

#[test]
fn each_kind_of_jump_names_its_cause() {
    assert_eq!(change(Rig::new().play("GP")), Some((Idle, Jump, Cause::Jump)));
    assert_eq!(change(Rig::new().play("G AP")), Some((Idle, Jump, CoyoteJump)));
    assert_eq!(change(Rig::new().play("A AP G")), Some((Fall, Jump, BufferedJump)));
    assert_eq!(change(double_jumper().play("GT AP")), Some((Jump, Jump, AirJump)));
}

#[test]
fn a_buffered_jump_lands_and_then_jumps() {
    assert_eq!(events(Rig::new().play("A AP G")), ["landed", "jumped"]);
}

#[test]
fn a_landing_reports_the_speed_of_the_fall() {
    let landing = Rig::new().play("A*100 G").events.iter().next();
    assert!(matches!(landing, Some(Event::Landed { speed: 22.0, .. })));
}

#[test]
fn ground_on_the_tick_the_rise_ends_lands_directly() {
    let mut rig = Rig::new();
    rig.play("GP");
    assert_eq!(change(rig.until_change("G")), Some((Jump, Idle, Landed)));
}

#[test]
fn a_ceiling_ends_a_rise_but_not_the_take_off() {
    let mut rig = Rig::new();
    assert_eq!(rig.play("GPC").state, Jump);
    let bump = rig.play("AC");
    assert_eq!(change(bump), Some((Jump, Fall, Ceiling)));
    assert!(bump.displacement.y < 0.0);
    assert_eq!(change(Rig::new().play("GPC GC")), Some((Jump, Idle, Landed)));
}

#[test]
fn a_new_controller_has_no_coyote_window_and_reports_no_landing() {
    assert_eq!(change(Rig::new().play("AP")), Some((Idle, Fall, WalkedOff)));
    assert!(Rig::new().play("G").events.is_empty());
}

#[test]
fn an_air_jump_sets_the_speed_whatever_it_was() {
    for script in ["GP AR AP", "A*100 AP"] {
        let mut rig = double_jumper();
        rig.play(script);
        assert_close(rig.peak(), 3.0);
    }
}

#[test]
fn ground_refills_air_jumps_except_while_rising() {
    let mut rig = double_jumper();
    rig.play("A AP G G");
    assert_eq!(rig.controller.air_jumps_left(), 0);
    rig.play("A*40 G");
    assert_eq!(rig.controller.air_jumps_left(), 1);
}

#[test]
fn near_the_ground_a_press_waits_for_the_landing() {
    assert_eq!(cause(double_jumper().play("A NP N G")), Some(BufferedJump));
    assert_eq!(cause(double_jumper().play("A NP N A")), Some(AirJump));
    assert_eq!(cause(double_jumper().play("GT NP")), Some(AirJump), "no landing is coming");
    let mut no_buffer = Rig::tuned(|config| {
        config.jump.air_jumps = 1;
        config.jump.buffer_time = 0.0;
    });
    assert_eq!(cause(no_buffer.play("A NP")), Some(AirJump), "the press cannot wait");
}

#[test]
fn a_press_that_comes_to_nothing_says_why() {
    let refusals = |script| {
        let mut rig = Rig::new();
        rig.play(script);
        rig.refusals()
    };
    assert_eq!(refusals("G A*6 AP A*10"), ["no jump: too late by 17 ms"]);
    assert_eq!(refusals("G A*60 AP A*10"), ["no jump: no ground came in time"]);
    assert_eq!(refusals("GT A*7 AP A*10"), ["no jump: no ground came in time"]);
    assert_eq!(refusals("A AT AT G"), ["no jump: replaced by a newer press"]);
    assert_eq!(refusals("GD GP G*20"), ["no jump: in the middle of a dash"]);
}

#[test]
fn without_a_buffer_the_refusal_comes_at_once() {
    let step = Rig::tuned(|config| config.jump.buffer_time = 0.0).play("G A*7 AP");
    assert_eq!(events(step), ["no jump: too late by 33 ms"]);
}
