//! `impulse` and `refill`.

use controller_fsm::Timer;

use crate::rig::{EVERY_MOVE, assert_close, events, rigs};

#[test]
fn impulses_add_to_the_velocity_and_to_each_other() {
    for mut rig in rigs("run.air_control = 0") {
        rig.play("G>*0.2s A*0.2s");
        let calm = rig.mark().after("A").last().velocity;
        rig.controller.impulse([2.0, 1.0]);
        rig.controller.impulse([1.0, f32::NAN]);
        let step = rig.play("A");
        assert_close(step.velocity.x, calm.x + 3.0);
        assert_close(step.velocity.y, calm.y + 1.0);
        assert_eq!((step.transition, step.events.is_empty()), (None, true));
    }
}

#[test]
fn an_impulse_keeps_the_windows_and_the_presses_that_a_launch_would_drop() {
    for rig in rigs("") {
        for (before, then, story) in
            [("G A", "AP", "coyote-jump Jump"), ("A AP", "G", "buffered-jump Jump")]
        {
            let mut rig = rig.after(before);
            rig.controller.impulse([-5.0, 0.0]);
            assert_eq!(rig.mark().after(then).story(), story);
        }
    }
}

#[test]
fn an_impulse_that_turns_the_character_upward_is_a_launch_that_is_never_cut() {
    for mut rig in rigs("") {
        rig.play("G");
        rig.controller.impulse([0.0, 15.0]);
        assert_eq!(events(rig.play("G")), ["launched"]);
        assert_eq!(rig.story(), "launch Jump");
        assert_eq!(rig.controller.time_left(Timer::Coyote), None);
        assert_close(rig.peak(), 3.0);
    }
}

#[test]
fn an_impulse_adds_to_a_rise_or_ends_it() {
    for mut rig in rigs("") {
        let speed = rig.play("GT").velocity.y;
        let mut down = rig.mark().clone();
        rig.controller.impulse([0.0, 10.0]);
        assert_close(rig.after("A*1s").highest(), (speed + 10.0).powi(2) / 75.0);
        down.controller.impulse([0.0, -20.0]);
        assert_close(down.play("A").velocity.y, speed - 20.0 - 56.25 * rig.dt);
        assert_eq!(down.story(), "apex Fall");
    }
}

#[test]
fn an_impulse_does_nothing_while_the_velocity_is_fixed() {
    for rig in rigs(EVERY_MOVE) {
        for keys in ["AD", "AH^", "AE]", "A]+grab"] {
            let (calm, mut pushed) = (rig.after(keys), rig.after(keys));
            pushed.controller.impulse([9.0, 9.0]);
            let script = format!("{keys} A*0.5s");
            assert_eq!(pushed.after(&script).steps, calm.after(&script).steps, "{keys}");
        }
    }
}

#[test]
fn a_later_launch_cancels_an_impulse_and_an_earlier_one_delays_it() {
    for mut rig in rigs("run.air_control = 0") {
        let mut delayed = rig.clone();
        rig.controller.impulse([3.0, 0.0]);
        rig.controller.launch([1.0, 9.0]);
        assert_eq!(rig.play("A A").velocity.x, 1.0);
        delayed.controller.launch([1.0, 9.0]);
        delayed.controller.impulse([3.0, 0.0]);
        assert_eq!([(); 2].map(|()| delayed.play("A").velocity.x), [1.0, 4.0]);
    }
}

#[test]
fn a_refill_gives_back_every_charge_and_changes_no_state() {
    let flip = r#"moves = [{ name = "Flip", from = ["Airborne"], button = "flip", lasts = 0.1, charges = 1 }]"#;
    for mut rig in rigs(&format!("{EVERY_MOVE}{flip}")) {
        rig.play("A AP AD A*0.6s A+flip A*0.2s A]+grab*0.6s A*0.2s");
        let left = |player: &controller_fsm::Controller| {
            (player.air_jumps_left(), player.dashes_left(), player.stamina_left())
        };
        assert_eq!(left(&rig.controller), (0, Some(0), Some(0.0)));
        assert_eq!(rig.mark().after("A+flip").story(), "");
        rig.controller.refill();
        assert_eq!(left(&rig.controller), (1, Some(1), Some(0.5)));
        assert_eq!(rig.after("A A+flip").story(), "move-started Flip");
    }
}
