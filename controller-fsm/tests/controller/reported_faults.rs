//! Faults that players reported in other controllers. Each comment names the public report.

use controller_fsm::{Cause, Contacts, Input, InputLatch, State};

use crate::rig::{Rig, assert_close, change, rigs};

// Brackeys/2D-Character-Controller, pull request 3
#[test]
fn a_probe_that_overlaps_after_take_off_gives_no_second_jump() {
    let mut rig = Rig::new();
    rig.play("GP G G AR AP A*10");
    assert_eq!((rig.jumps(), rig.landings()), (1, 0));
}

// 4ian/GDevelop 7676
#[test]
fn a_jump_off_a_slope_leaves_no_second_one() {
    let mut rig = Rig::new();
    rig.play("G>*20 GP> G> A> A> AR> AP> A>*10");
    assert_eq!(rig.jumps(), 1);
}

// uheartbeast/Heart-Platformer-Godot-4 1
#[test]
fn a_coyote_jump_is_one_jump_of_the_usual_height() {
    let mut rig = Rig::new();
    rig.play("G A AP");
    assert_close(rig.peak(), 3.0);
    assert_eq!(rig.jumps(), 1);
}

// Ev01/PlatformerController2D 2
#[test]
fn with_coyote_off_there_is_no_mid_air_jump() {
    let no_coyote = || Rig::tuned(|config| config.jump.coyote_time = 0.0);
    assert_eq!(no_coyote().play("G AP").state, State::Fall);
    assert_eq!(no_coyote().play("G GP").state, State::Jump);
}

// Matthew-J-Spencer/Ultimate-2D-Controller 21
#[test]
fn a_zeroed_timer_does_not_read_as_a_press() {
    let mut rig = Rig::new();
    rig.play("A A A G G");
    assert_eq!(rig.jumps(), 0);
}

// Noah-Erz/Ultimate-Platformer-Controller-2D 6
#[test]
fn a_release_before_a_buffered_jump_is_not_missed() {
    let mut rig = Rig::new();
    assert!(rig.play("A*20 AP AR A G").events.jumped());
    assert_close(rig.peak(), 0.75);
}

// SuperTux/supertux 1656
#[test]
fn a_buffered_press_does_not_weaken_a_spring() {
    let mut rig = Rig::new();
    rig.play("A*20 AP A");
    rig.controller.launch([0.0, 30.0]);
    rig.play("G GR G");
    assert_close(rig.peak(), 12.0);
    assert_eq!(rig.jumps(), 0);
}

// bevyengine/bevy 6183
#[test]
fn a_press_is_neither_lost_nor_doubled_between_frames_and_steps() {
    for steps_in_the_frame in [0, 3] {
        let mut player = Rig::tuned(|config| config.jump.air_jumps = 5).controller;
        let mut latch = InputLatch::default();
        let mut jumps = 0;
        for (pressed, steps) in [(false, 1), (true, steps_in_the_frame), (false, 1), (false, 2)] {
            latch.record(Input::new().with_jump(pressed, pressed));
            for _ in 0..steps {
                jumps +=
                    u8::from(player.step(0.02, latch.take(), Contacts::GROUND).events.jumped());
            }
        }
        assert_eq!(jumps, 1);
    }
}

// godotengine/godot 73339
#[test]
fn a_tap_inside_one_tick_does_not_vanish() {
    let mut rig = Rig::new();
    rig.play("GT");
    assert_close(rig.peak(), 0.75);
}

// 4ian/GDevelop, pull request 3408
#[test]
fn height_does_not_depend_on_the_frame_rate() {
    for hz in [30, 60, 144, 240] {
        let mut rig = Rig::new().at(hz);
        rig.play("GP");
        assert_close(rig.peak(), 3.0);
    }
}

// britzl/platypus 17
#[test]
fn a_one_way_platform_does_not_catch_a_rising_body() {
    let mut rig = Rig::new();
    rig.play("GP A*4 GR GP G A*30");
    assert_eq!((rig.jumps(), rig.landings()), (1, 0));
}

// studio-heart-engine/joyspring 11
#[test]
fn a_dash_shorter_than_a_tick_still_moves() {
    let step = Rig::tuned(|config| config.dash.duration = 0.01).play("GD");
    assert_eq!(step.state, State::Dashing);
    assert_close(step.displacement.x, 20.0 * 0.01);
}

// Redux-Team/Legacy_SM63Redux, pull request 144
#[test]
fn a_forgiven_jump_signals_jump_on_its_own_tick() {
    for script in ["G A AP", "A*20 AP A G"] {
        let signals = Rig::new().play(script).signals();
        assert!(signals.jumped && !signals.grounded && signals.velocity_y > 0.0);
        assert_eq!(signals.state, State::Jump);
    }
}

// gdquest-demos/godot-platformer-2d 118
#[test]
fn landing_does_not_pass_through_idle() {
    let step = Rig::new().play("A>*30 G>");
    assert_eq!(change(step), Some((State::Fall, State::Run, Cause::Landed)));
    assert_eq!(step.velocity.x, 8.0);
}

// ZQuestClassic/ZQuestClassic, pull request 1409
#[test]
fn a_coyote_jump_does_not_spend_the_air_jump() {
    let mut rig = Rig::tuned(|config| config.jump.air_jumps = 1);
    rig.play("G A A AP A*6 AR A*9 AP");
    assert_eq!(rig.jumps(), 2);
}

// idanarye/bevy-tnua 116
#[test]
fn fast_presses_give_no_third_jump() {
    let mut rig = Rig::tuned(|config| config.jump.air_jumps = 1);
    rig.play(&format!("GP {}", "AR AP ".repeat(30)));
    assert_eq!(rig.jumps(), 2);
}

// chrismaltby/gb-studio 2019
#[test]
fn a_wall_does_not_open_the_coyote_window() {
    let mut rig = Rig::new();
    rig.play("G A*60 A>] AP A*10");
    assert_eq!(rig.jumps(), 0);
}

#[test]
fn dashes_in_the_air_run_out() {
    for rig in rigs("dash.charges = 1") {
        let rig = rig.after("A AD A*1s AD");
        assert_eq!(rig.refusals(), ["no dash: no charges left until the ground"]);
        assert_eq!(rig.last().state, controller_fsm::State::Fall);
    }
}

#[test]
fn one_wall_is_not_climbed_by_jumping_off_it_again_and_again() {
    let script = "A A>] ".to_owned() + &"AP>] A>*0.5s ".repeat(5);
    let files = ["wall.jump = true", "wall = { jump = true, alternate = true }"];
    for (free, limited) in rigs(files[0]).zip(rigs(files[1])) {
        assert!(free.after(&script).highest() > 12.0);
        assert!(limited.after(&script).highest() <= 3.0);
    }
}

#[test]
fn a_jump_from_a_moving_platform_keeps_the_platforms_speed() {
    for mut rig in rigs("jump.lift_time = 0.1") {
        rig.ground_velocity = [5.0, 0.0].into();
        rig.play("G GP A*0.7s");
        assert_close(rig.moved_in("Jump").x, 5.0 * 0.4);
        assert_eq!(rig.last().velocity.x, 5.0);
    }
}
