//! The two controllers side by side: alike in ordinary play, and apart on the original's faults.

use controller_fsm::{Config, Contacts, Controller, Input, InputLatch};
use demo::flags::FlagController;
use demo::tour::Tour;

struct Pair {
    flags: FlagController,
    machine: Controller,
    latch: InputLatch,
    tick: usize,
    /// The ticks on which each jumped: the flags, then the machine.
    jumps: (Vec<usize>, Vec<usize>),
}

impl Pair {
    fn new() -> Self {
        let config = Config::default();
        let machine = Controller::new(config).unwrap();
        Self {
            flags: FlagController::new(config),
            machine,
            latch: InputLatch::default(),
            tick: 0,
            jumps: Default::default(),
        }
    }

    fn frame(&mut self, dt: f32, input: Input) {
        self.flags.update(dt, input);
        self.latch.record(input);
    }

    fn step(&mut self, dt: f32, contacts: Contacts) {
        self.jumps.0.extend(self.flags.fixed_update(dt, contacts).then_some(self.tick));
        self.jumps.1.extend(
            self.machine.step(dt, self.latch.take(), contacts).events.jumped().then_some(self.tick),
        );
        self.tick += 1;
    }

    /// A frame and a step for each letter: `G` ground, `A` air, in lower case with jump pressed.
    fn play(mut self, hz: f32, script: &str) -> Self {
        for letter in script.chars() {
            self.frame(1.0 / hz, Input::new().with_jump(letter.is_lowercase(), true));
            self.step(1.0 / hz, Contacts::AIR.with_ground(letter.eq_ignore_ascii_case(&'G')));
        }
        self
    }
}

#[test]
fn in_ordinary_play_both_jump_on_the_same_ticks() {
    let mut pair = Pair::new();
    for entry in Tour::play().unwrap().entries {
        let tick = entry.played.cue.tick;
        pair.frame(tick.dt, tick.input);
        pair.step(tick.dt, tick.contacts);
    }
    assert_eq!(pair.jumps.0, pair.jumps.1);
    assert_eq!(pair.jumps.0.len(), 4);
}

#[test]
fn the_flags_refill_coyote_after_take_off() {
    assert_eq!(Pair::new().play(60.0, "gGAa").jumps, (vec![0, 3], vec![0]));
}

#[test]
fn the_flags_drain_the_buffer_in_the_frame_that_fills_it() {
    assert_eq!(Pair::new().play(30.0, "AaAAG").jumps, (vec![], vec![4]));
    assert_eq!(Pair::new().play(10.0, "g").jumps, (vec![], vec![0]));
}

#[test]
fn the_flags_timers_run_on_two_clocks() {
    let with_frame_time = |frame_time| {
        let mut pair = Pair::new().play(50.0, "A");
        pair.frame(frame_time, Input::new().press_jump());
        pair.step(0.02, Contacts::AIR);
        pair.play(50.0, "AAG").jumps
    };
    assert_eq!(with_frame_time(0.01), (vec![4], vec![4]));
    assert_eq!(with_frame_time(0.05), (vec![], vec![4]));
}

#[test]
fn the_flags_coyote_window_is_a_tick_short_at_50_hz() {
    assert_eq!(Pair::new().play(50.0, "GAAAa").jumps, (vec![4], vec![4]));
    assert_eq!(Pair::new().play(50.0, "GAAAAa").jumps, (vec![], vec![5]));
}

#[test]
fn the_flags_publish_ground_with_an_upward_speed() {
    let flags = Pair::new().play(60.0, "g").flags.parameters();
    assert!(flags.is_grounded && flags.velocity_y > 0.0);
    let signals =
        Pair::new().machine.step(0.02, Input::new().press_jump(), Contacts::GROUND).signals();
    assert!(!signals.grounded && signals.velocity_y > 0.0);
}

#[test]
fn the_flags_fire_a_press_made_while_paused() {
    let mut pair = Pair::new();
    pair.frame(0.0, Input::new().press_jump());
    pair.machine.step(0.0, pair.latch.take(), Contacts::GROUND);
    assert_eq!(pair.play(60.0, "G").jumps, (vec![0], vec![]));
}
