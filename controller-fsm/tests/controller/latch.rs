use controller_fsm::{Button, Contacts, Input, InputLatch};

use crate::rig::{recipe, rigs};

#[test]
fn each_press_of_a_button_reaches_one_step_whatever_the_frame_rate() {
    for rig in rigs(&recipe("combo")) {
        for fps in [24, 60, 500] {
            let (mut rig, mut latch, mut stepped) = (rig.clone(), InputLatch::default(), 0.0);
            let attack = rig.controller.own_moves().button("attack").unwrap();
            for frame in 0..fps {
                let tap = frame == 0 || frame == fps / 8;
                latch.record(Input::new().with_button(attack, tap, false));
                while stepped + rig.dt <= frame as f32 / fps as f32 {
                    stepped += rig.dt;
                    rig.steps.push(rig.controller.step(rig.dt, latch.take(), Contacts::GROUND));
                }
            }
            assert_eq!(rig.story(), "move-started Hit1, move-started Hit2, move-ended Idle");
            assert_eq!(rig.refusals(), [""; 0]);
        }
    }
}

#[test]
fn presses_queue_by_button_and_levels_are_the_latest() {
    let rig = rigs(&recipe("combo")).next().unwrap();
    let (attack, grab) = (rig.controller.own_moves().button("attack").unwrap(), Button::GRAB);
    let mut latch = InputLatch::default();
    latch.record(Input::new().press(attack));
    latch.record(Input::new().with_button(attack, true, false).press(grab).with_axis_y(-1.0));
    let mut cleared = latch;
    cleared.clear();

    let held = Input::new().with_button(grab, false, true).with_axis_y(-1.0);
    let again = held.with_button(attack, true, false);
    assert_eq!([(); 3].map(|()| latch.take()), [again.press(grab), again, held]);
    assert_eq!(cleared.take(), held);
}
