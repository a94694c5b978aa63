//! The dash's directions, charges, buffer and jump cancel.

use controller_fsm::{Contacts, Input};

use crate::rig::{assert_close, rigs};

#[test]
fn a_dash_covers_the_same_distance_in_each_direction_that_is_allowed() {
    let slant = 3.0 * std::f32::consts::FRAC_1_SQRT_2;
    let aims = [
        ("", [[3.0, 0.0]; 3]),
        ("<", [[-3.0, 0.0]; 3]),
        ("^", [[3.0, 0.0], [0.0, 3.0], [0.0, 3.0]]),
        ("v", [[3.0, 0.0], [0.0, -3.0], [0.0, -3.0]]),
        (">^", [[3.0, 0.0], [3.0, 0.0], [slant, slant]]),
        (">v", [[3.0, 0.0], [3.0, 0.0], [slant, -slant]]),
        ("<^", [[-3.0, 0.0], [-3.0, 0.0], [-slant, slant]]),
        ("<v", [[-3.0, 0.0], [-3.0, 0.0], [-slant, -slant]]),
    ];
    for (column, directions) in [2, 4, 8].into_iter().enumerate() {
        for rig in rigs(&format!("dash.directions = {directions}")) {
            for (keys, expected) in aims {
                let moved = rig.after(&format!("A AD{keys} A*0.3s")).moved_in("Dashing");
                assert_close(moved.x, expected[column][0]);
                assert_close(moved.y, expected[column][1]);
            }
        }
    }
}

#[test]
fn a_stick_aims_at_the_nearest_direction() {
    for rig in rigs("dash.directions = 8") {
        for (x, y, signs) in [(1.0, 0.4, [1, 0]), (0.5, 0.25, [1, 1]), (-0.3, -0.9, [0, -1])] {
            let input = Input::new().with_axis(x).with_axis_y(y).with_dash(true);
            let velocity = rig.controller.clone().step(rig.dt, input, Contacts::AIR).velocity;
            assert_eq!([velocity.x, velocity.y].map(|part| (part as i32).signum()), signs);
        }
    }
}

#[test]
fn an_upward_dash_leaves_the_ground_spends_a_charge_and_ends_with_no_rise() {
    for mut rig in rigs("dash = { directions = 4, charges = 1 }") {
        rig.play("GD^ G A*0.5s");
        assert_eq!(rig.story(), "dash Dashing, dash-ended Fall");
        assert!(rig.steps.iter().all(|step| !step.grounded && !step.events.landed()));
        assert_close(rig.highest(), 3.0);
        assert_eq!(rig.controller.dashes_left(), Some(0));
    }
}

#[test]
fn a_dash_aimed_into_the_floor_goes_along_it() {
    for rig in rigs("dash.directions = 8") {
        for keys in ["GDv", "GDv>"] {
            let moved = rig.after(&format!("{keys} G*0.3s")).moved_in("Dashing");
            assert_close(moved.x, 3.0);
            assert_eq!(moved.y, 0.0);
        }
    }
}

#[test]
fn charges_count_dashes_in_the_air_and_the_ground_gives_them_back() {
    for mut rig in rigs("dash = { charges = 2, cooldown = 0 }") {
        let left = ["A", "AD A*0.2s", "AD A*0.2s", "AD", "G", "GD G*0.2s"]
            .map(|script| (rig.play(script), rig.controller.dashes_left().unwrap()).1);
        assert_eq!(left, [2, 1, 0, 0, 2, 2]);
        assert_eq!(rig.refusals(), ["no dash: no charges left until the ground"]);
    }
    assert_eq!(rigs("").next().unwrap().controller.dashes_left(), None);
}

#[test]
fn without_in_air_a_dash_starts_only_on_the_ground_but_may_leave_it() {
    for rig in rigs("dash.in_air = false") {
        assert_eq!(rig.after("G AD").refusals(), ["no dash: not allowed in the air"]);
        assert_close(rig.after("A GD A*0.3s").moved_in("Dashing").x, 3.0);
    }
}

#[test]
fn a_jump_cancels_a_dash_and_keeps_its_speed_while_the_direction_is_held() {
    for mut rig in rigs("dash.jump_cancel = true") {
        rig.play("GD> G> GP>");
        assert_eq!(rig.story(), "dash Dashing, dash-jump Jump");
        let held = rig.after("A>*0.6s");
        assert_close(held.moved_in("Jump").x, 20.0 * 0.4);
        assert_close(held.highest(), 3.0);
        assert_eq!(held.after("G>*0.2s").last().velocity.x, 8.0);
        assert_eq!(rig.after("A*0.4s").last().velocity.x, 0.0);
        assert!(rig.after("AD>").refusals()[0].starts_with("no dash: cooling down"));
    }
}

#[test]
fn a_dash_jumps_speed_does_not_come_back_once_it_is_lost() {
    for rig in rigs("dash.jump_cancel = true") {
        assert_eq!(rig.after("GD> GP> A*0.4s A>*0.5s").last().velocity.x, 8.0);
    }
}

#[test]
fn a_dash_is_cancelled_in_the_coyote_window_and_not_after_it() {
    for rig in rigs("dash = { jump_cancel = true, duration = 0.5 }\njump.air_jumps = 1") {
        assert_eq!(rig.after("GD A AP").story(), "dash Dashing, dash-jump Jump");
        let late = rig.after("GD A*0.1s AP A*0.2s");
        assert_eq!(late.story(), "dash Dashing");
        assert_eq!(late.refusals(), ["no jump: in the middle of a dash"]);
    }
}

#[test]
fn an_early_dash_press_waits_for_exactly_the_buffers_time() {
    for rig in rigs("dash = { buffer_time = 0.1, in_air = false }") {
        let wait = (0.1 / rig.dt).round() as usize - 1;
        let in_time = rig.after(&format!("A AD A*{wait} G"));
        assert_eq!((in_time.last().events.dashed(), in_time.refusals()), (true, vec![]));
        let late = rig.after("A AD A*0.1s G");
        assert_eq!(late.story(), "walked-off Fall, landed Idle");
        assert_eq!(late.refusals(), ["no dash: not allowed in the air"]);
    }
}

#[test]
fn a_waiting_dash_starts_as_the_cooldown_ends_and_is_aimed_then() {
    for mut rig in rigs("dash = { buffer_time = 0.2, duration = 0.1 }") {
        rig.play("GD> G*0.3s GD>");
        assert_eq!(rig.play("G<").path(), "Grounded/Run");
        assert_eq!(rig.until_change("G<").velocity.x, -20.0);
        assert_close((rig.steps.len() - 1) as f32 * rig.dt, 0.5);
    }
}

#[test]
fn a_waiting_dash_that_comes_to_nothing_says_why() {
    for mut rig in rigs("dash = { buffer_time = 0.1, duration = 0.3, charges = 1 }") {
        assert_eq!(rig.after("GD GD G*0.2s").refusals(), ["no dash: in the middle of a dash"]);
        assert_eq!(rig.after("GD GD GD").refusals(), ["no dash: replaced by a newer press"]);
        assert!(rig.after("GD G*0.3s GD G*0.2s").refusals()[0].contains("cooling down"));
        let spent = rig.after("A AD A*1s AD A*0.1s G");
        assert_eq!(spent.refusals(), ["no dash: no charges left until the ground"]);

        rig.play("GD GD");
        rig.controller.launch([0.0, 5.0]);
        assert_eq!(rig.after("A*1s").refusals(), ["no dash: cancelled by the game"]);
    }
}
