//! Each key of an own move, from TOML and from the builder alike.

use controller_fsm::{Controller, Move, State};

use crate::rig::{Rig, assert_close, read, rigs, rigs_with};

/// A move on the button `x` that lasts 0.3 s, with more keys.
#[track_caller]
fn act(config: &str, keys: &str, build: fn(Move) -> Move) -> impl Iterator<Item = Rig> + use<> {
    let keys = format!(r#"name = "Act", from = ["Any"], button = "x", lasts = 0.3, {keys}"#);
    rigs_with(config, &keys, build(Move::new("Act").from(["Any"]).on("x").lasts(0.3)))
}

fn starts(rig: &Rig, script: &str) -> bool {
    rig.after(script).last().transition.is_some_and(|change| change.to == State::Own)
}

#[test]
fn a_move_lasts_its_time_and_moves_as_usual() {
    for (rig, plain) in act("", "", |act| act).zip(rigs("")) {
        let (own, usual) = (rig.after("G>+x G>*0.5s"), plain.after("G> G>*0.5s"));
        assert_eq!(own.story(), "move-started Act, move-ended Run");
        assert_close(own.seconds_in("Act"), 0.3);
        assert!(own.steps.iter().zip(&usual.steps).all(|(a, b)| a.displacement == b.displacement));
        assert_close(rig.after("GP A+x A*0.6s").highest(), 3.0);
        let id = own.steps[0].own_move.unwrap();
        assert_eq!((own.steps[0].state, id.number(), id.path()), (State::Own, 100, "Act"));
    }
}

#[test]
fn from_names_the_only_states_that_it_starts_in() {
    let keys = r#"name = "Roll", from = ["Grounded", "Fall"], button = "x", lasts = 0.3"#;
    for rig in rigs_with("", keys, Move::new("Roll").from(["Grounded", "Fall"]).on("x").lasts(0.3))
    {
        assert!(["G", "G>", "A"].iter().all(|place| starts(&rig, &format!("{place} {place}+x"))));
        for (place, why) in [
            ("GP", "it cannot start now"),
            ("GD", "in the middle of a dash"),
            ("G+x G", "in the middle of a move"),
        ] {
            assert_eq!(rig.after(&format!("{place} A+x")).refusals(), [format!("no move: {why}")]);
        }
    }
}

#[test]
fn buffer_keeps_a_press_for_exactly_its_time() {
    for rig in act("", "buffer = 0.2, ground = true", |act| act.buffer(0.2).ground(true)) {
        let wait = (0.2 / rig.dt).round() as usize - 1;
        assert!(starts(&rig, &format!("A A+x A*{wait} G")));
        assert_eq!(rig.after("A A+x A*0.2s G").refusals(), ["no move: it cannot start now"]);
        assert_eq!(rig.after("A A+x A A+x").refusals(), ["no move: replaced by a newer press"]);
        let mut launched = rig.after("A A+x");
        launched.controller.launch([0.0, -1.0]);
        assert_eq!(launched.after("A G").refusals(), ["no move: cancelled by the game"]);
    }
}

#[test]
fn held_released_sensor_and_ground_are_all_needed() {
    let keys =
        r#"held = ["up", "sideways", "y"], released = "jump", sensor = "near", ground = false"#;
    let build =
        |act: Move| act.held(["up", "sideways", "y"]).released("jump").sensor("near").ground(false);
    for rig in act("", keys, build) {
        assert!(starts(&rig, "A^<+x+y!near"));
        for short in [
            "A<+x+y!near",
            "A^+x+y!near",
            "A^<+x!near",
            "A^<+y!near",
            "A^<+x+y",
            "AP^<+x+y!near",
            "G^<+x+y!near",
        ] {
            assert!(!starts(&rig, short), "{short}");
        }
    }
}

#[test]
fn while_held_and_while_sensor_start_it_and_either_ends_it() {
    let keys = r#"name = "Push", from = ["Grounded"], while_held = "x", while_sensor = "crate""#;
    let push = Move::new("Push").from(["Grounded"]).while_held("x").while_sensor("crate");
    for mut rig in rigs_with("", keys, push) {
        rig.play("G+x G G!crate G+x!crate*2s");
        assert_close(rig.seconds_in("Push"), 2.0);
        for keys in ["G+x", "G!crate"] {
            assert_eq!(rig.after(keys).story(), "move-started Push, move-ended Idle");
        }
    }
}

#[test]
fn after_is_the_earliest_that_a_move_follows_another() {
    let keys = r#"name = "Jab", from = ["Idle", "Jab"], button = "x", after = 0.2, lasts = 0.4"#;
    for rig in
        rigs_with("", keys, Move::new("Jab").from(["Idle", "Jab"]).on("x").after(0.2).lasts(0.4))
    {
        let wait = (0.2 / rig.dt).round() as usize - 1;
        assert!(starts(&rig, &format!("G+x G*{wait} G+x")));
        assert!(!starts(&rig, &format!("G+x G*{} G+x", wait - 1)));
    }
}

#[test]
fn a_final_move_outlasts_a_resume() {
    let keys = r#"name = "Won", from = ["Any"], sensor = "goal", final = true"#;
    for mut rig in rigs_with("", keys, Move::new("Won").from(["Any"]).sensor("goal").final_state())
    {
        rig.play("G!goal");
        rig.controller.resume([0.0, 9.0]);
        assert_eq!(rig.after("G*1s").story(), "move-started Won");
        assert!(rig.controller.own_moves().is_final("Won"));
    }
}

#[test]
fn cancel_and_cancel_after_say_what_cuts_it_short_and_when() {
    let keys = r#"cancel = ["dash"], cancel_after = 0.2"#;
    for rig in act("", keys, |act| act.cancel(["dash"]).cancel_after(0.2)) {
        let dashed = rig.after("G+x GD*0.3s");
        assert_eq!(dashed.story(), "move-started Act, dash Dashing");
        assert_close(dashed.seconds_in("Act"), 0.2);
        assert_close(rig.after("G+x GP*0.5s").seconds_in("Act"), 0.3);
    }
}

#[test]
fn charges_last_until_the_ground() {
    for mut rig in act("", "charges = 2", |act| act.charges(2)) {
        rig.play("A+x A*0.4s A+x A*0.4s A+x");
        assert_close(rig.seconds_in("Act"), 0.6);
        assert_eq!(rig.refusals(), ["no move: no charges left until the ground"]);
        assert!(starts(&rig, "A G+x") && starts(&rig, "G A A+x"));
    }
}

#[test]
fn a_cooldown_runs_from_the_moves_end_and_a_reset_clears_it() {
    for mut rig in act("", "cooldown = 0.5", |act| act.cooldown(0.5)) {
        rig.play("G+x");
        let wait = |seconds: f32| format!("G*{} G+x", (seconds / rig.dt).round() as usize - 1);
        assert_eq!(rig.after(&wait(0.6)).refusals(), ["no move: cooling down for 200 ms"]);
        assert!(starts(&rig, &wait(0.8)) && !starts(&rig, &wait(0.8 - rig.dt)));
        rig.controller.reset();
        assert!(starts(&rig, "G G+x"));
    }
}

#[test]
fn refill_gives_back_air_jumps_and_dashes() {
    for rig in act("jump.air_jumps = 1\ndash.charges = 1", "refill = true", Move::refill) {
        let player = rig.after("A AP AD A+x").controller;
        assert_eq!((player.air_jumps_left(), player.dashes_left()), (1, Some(1)));
    }
}

#[test]
fn velocity_covers_its_distance_even_when_the_time_is_no_whole_number_of_ticks() {
    for lasts in [0.01, 0.25, 0.3] {
        let keys = format!(
            r#"name = "Act", from = ["Any"], button = "x", lasts = {lasts}, velocity = [12, 4]"#
        );
        let built = Move::new("Act").from(["Any"]).on("x").lasts(lasts).velocity(12.0, 4.0);
        for rig in rigs_with("", &keys, built) {
            let rig = rig.after("G<+x G>*2 A>*0.5s");
            assert_close(rig.moved_in("Act").x, -12.0 * lasts);
            assert_close(rig.highest(), 4.0 * lasts);
            assert!(
                rig.steps.iter().all(|step| step.own_move.is_some() || step.velocity.x >= -8.0)
            );
        }
    }
}

#[test]
fn launch_sets_off_forward_and_without_steering_keeps_that_speed() {
    for rig in act("", "launch = [5, 15], steer = false", |act| act.launch(5.0, 15.0).no_steering())
    {
        let rig = rig.after("G< G>+x A>*1s");
        assert_close(rig.moved_in("Act").x, -5.0 * 0.3);
        assert_close(rig.highest(), 3.0);
        assert_eq!(rig.story(), "move Run, move-started Act, move-ended Jump, apex Fall");
    }
}

#[test]
fn height_is_reached_whatever_jump_does_and_leaves_no_coyote_jump() {
    for rig in act("", r#"height = 5, cancel = ["jump"]"#, |act| act.height(5.0).cancel(["jump"])) {
        let rig = rig.after("G>*0.2s G>+x G>T A>*1s");
        assert_close(rig.highest(), 5.0);
        assert_close(rig.moved_in("Act").x, 8.0 * 0.3);
        assert_eq!(rig.jumps(), 0);
    }
}

#[test]
fn speed_replaces_the_top_speed() {
    for rig in act("", "speed = 12", |act| act.speed(12.0)) {
        assert_eq!(rig.after("G<+x G<*0.2s").last().velocity.x, -12.0);
    }
}

#[test]
fn gravity_scale_acts_up_and_down_and_in_a_jump_that_hangs() {
    let build = |act: Move| act.gravity_scale(0.5);
    for rig in act("", "gravity_scale = 0.5", build) {
        assert_close(rig.after("A+x*0.2s").last().velocity.y, -56.25 * 0.5 * 0.2);
    }
    for config in ["", "jump.apex_gravity_scale = 0.5"] {
        for mut rig in act(config, "gravity_scale = 0.5", build) {
            let speed = rig.play("GP").velocity.y;
            let lost = |keys| speed - rig.after(keys).last().velocity.y;
            assert_close(lost("A+x*0.2s"), lost("A*0.2s") * 0.5);
        }
    }
}

#[test]
fn fall_speed_caps_a_fall_at_once_and_outranks_the_fast_fall() {
    for rig in act("fall.fast_speed = 30", "fall_speed = 1", |act| act.fall_speed(1.0)) {
        assert_close(rig.after("Av*1s Av+x*0.5s").moved_in("Act").y, -0.3);
    }
}

#[test]
fn vertical_speed_follows_up_and_down_with_no_gravity() {
    for rig in act("", "vertical_speed = 6", |act| act.vertical_speed(6.0)) {
        let speeds = ["A^", "A", "Av", "A^C"]
            .map(|keys| rig.after(&format!("{keys}+x*0.2s")).last().velocity.y);
        assert_eq!(speeds, [6.0, 0.0, -6.0, 0.0]);
    }
}

#[test]
fn scaled_moves_play_the_same_in_other_units() {
    let file = read(&crate::rig::everything());
    let moves = file.moves.iter().map(|one| one.clone().scaled(16.0));
    let pixels = Rig::of(Controller::with_moves(file.config.scaled(16.0), moves).unwrap());
    let script = "GPv GR A*30 A>+glide*20 A+pound A*20 G G!hurt A*30 A^>!water*20";
    let (units, pixels) = (Rig::of(file.controller().unwrap()).after(script), pixels.after(script));
    assert_eq!(units.story(), pixels.story());
    for (small, large) in units.steps.iter().zip(&pixels.steps) {
        assert_close(large.displacement.x, small.displacement.x * 16.0);
        assert_close(large.displacement.y, small.displacement.y * 16.0);
    }
}
