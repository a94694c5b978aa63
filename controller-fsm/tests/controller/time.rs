use controller_fsm::{Contacts, Controller, Input, InputLatch, State, Timer};

use crate::rig::{RATES, Rig};

fn last_forgiven_ticks(hz: u16, window: f32) -> [usize; 2] {
    let jumps = |script: String| {
        let mut rig = Rig::tuned(|config| {
            config.jump.coyote_time = window;
            config.jump.buffer_time = window;
        });
        rig = rig.at(hz);
        rig.play(&script).events.jumped()
    };
    let coyote = (0..).take_while(|n| jumps(format!("G A*{n} AP"))).count();
    let buffer = (0..).take_while(|n| jumps(format!("A AP A*{n} G"))).count();
    [coyote, buffer]
}

#[test]
fn the_default_windows_last_a_tenth_of_a_second() {
    for (hz, ticks) in RATES.into_iter().zip([3, 5, 6, 12, 14, 24]) {
        assert_eq!(last_forgiven_ticks(hz, 0.1), [ticks; 2], "{hz} Hz");
    }
}

#[test]
fn float_residue_never_decides_the_last_tick() {
    for hz in 10..=250 {
        for millis in [0, 1, 50, 80, 125, 150, 200, 300] {
            let exact = usize::from(hz) * millis / 1000;
            let ticks = last_forgiven_ticks(hz, millis as f32 / 1000.0);
            assert_eq!(ticks, [exact; 2], "{millis} ms at {hz} Hz");
        }
    }
}

#[test]
fn a_pause_changes_nothing_and_stores_no_press() {
    for dt in [0.0, -1.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let mut rig = Rig::new();
        let last = rig.play("G>*3");
        let before = rig.controller.clone();
        let paused =
            rig.controller.step(dt, Input::new().press_jump().with_dash(true), Contacts::AIR);
        assert_eq!(rig.controller, before);
        assert_eq!(paused.signals(), last.signals());
        assert_eq!(paused.displacement, Default::default());
        assert_eq!(rig.play("G>").state, State::Run);
    }
}

#[test]
fn a_hitch_is_clamped() {
    let step = |dt| Rig::new().controller.step(dt, Input::new().press_jump(), Contacts::GROUND);
    assert_eq!(step(30.0), step(Controller::MAX_DT));
    assert_eq!(step(30.0).state, State::Jump);
}

#[test]
fn timers_report_the_time_left() {
    let mut rig = Rig::new().at(50);
    assert_eq!(rig.controller.time_left(Timer::Coyote), None);
    rig.play("G A");
    assert!((rig.controller.time_left(Timer::Coyote).unwrap() - 0.06).abs() < 1e-6);
    rig.play("A*5");
    assert_eq!(rig.controller.time_left(Timer::Coyote), None);
}

#[test]
fn the_latch_hands_two_presses_to_two_steps_unless_cleared() {
    let mut latch = InputLatch::default();
    latch.record(Input::new().with_dash(true));
    latch.record(Input::new().with_dash(true).with_axis(-1.0));
    let mut cleared = latch;
    cleared.clear();
    assert_eq!([(); 3].map(|()| latch.take().dash_pressed), [true, true, false]);
    assert_eq!(cleared.take(), Input::new().with_axis(-1.0));
}
