//! Plays scenarios written as strings.

use controller_fsm::{Cause, Config, Contacts, Controller, Event, Input, State, Step};

pub(crate) const RATES: [u16; 6] = [30, 50, 60, 120, 144, 240];

pub(crate) struct Rig {
    pub(crate) controller: Controller,
    pub(crate) dt: f32,
    pub(crate) steps: Vec<Step>,
    jump_held: bool,
}

impl Rig {
    pub(crate) fn new() -> Self {
        Self::tuned(|_| {})
    }

    pub(crate) fn tuned(tune: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::default();
        tune(&mut config);
        let controller = Controller::new(config).unwrap();
        Self { controller, dt: 1.0 / 60.0, steps: Vec::new(), jump_held: false }
    }

    pub(crate) fn at(self, hz: u16) -> Self {
        Self { dt: 1.0 / f32::from(hz), ..self }
    }

    /// Plays a word a tick, and returns the last step. `A*3` is `A A A`.
    ///
    /// Contacts: `G` ground, `A` air, `N` ground near, `C` ceiling, `[` and `]` walls.
    /// Keys: `P` press and hold jump, `R` release it, `T` tap it, `D` dash, `<` and `>` steer.
    pub(crate) fn play(&mut self, script: &str) -> Step {
        for word in script.split_whitespace() {
            let (keys, times) = word.split_once('*').unwrap_or((word, "1"));
            for _ in 0..times.parse().unwrap() {
                self.tick(keys);
            }
        }
        *self.steps.last().unwrap()
    }

    fn tick(&mut self, keys: &str) {
        let has = |key| keys.contains(key);
        self.jump_held = (self.jump_held || has('P')) && !has('R') && !has('T');
        let input = Input::new()
            .with_axis(f32::from(has('>')) - f32::from(has('<')))
            .with_jump(has('P') || has('T'), self.jump_held)
            .with_dash(has('D'));
        let contacts = Contacts::AIR
            .with_ground(has('G'))
            .with_ground_near(has('N'))
            .with_ceiling(has('C'))
            .with_walls(has('['), has(']'));
        self.steps.push(self.controller.step(self.dt, input, contacts));
    }

    /// Plays `keys` until the state changes, and returns that step.
    pub(crate) fn until_change(&mut self, keys: &str) -> Step {
        (0..100_000).map(|_| self.play(keys)).find(|step| step.transition.is_some()).unwrap()
    }

    /// Finishes the rise, and returns the height gained since the last take-off.
    pub(crate) fn peak(&mut self) -> f32 {
        assert_eq!(self.until_change("A").state, State::Fall);
        let take_off = self.steps.iter().rposition(|step| {
            step.events.jumped() || step.events.iter().any(|e| e == Event::Launched)
        });
        self.steps[take_off.unwrap()..].iter().map(|step| step.displacement.y.max(0.0)).sum()
    }

    pub(crate) fn jumps(&self) -> usize {
        self.steps.iter().filter(|step| step.events.jumped()).count()
    }

    pub(crate) fn landings(&self) -> usize {
        self.steps.iter().filter(|step| step.events.landed()).count()
    }

    /// Every refusal so far, in words.
    pub(crate) fn refusals(&self) -> Vec<String> {
        let events = self.steps.iter().flat_map(|step| step.events);
        events
            .filter(|event| matches!(event, Event::JumpRefused(_) | Event::DashRefused(_)))
            .map(|event| event.to_string())
            .collect()
    }
}

pub(crate) fn change(step: Step) -> Option<(State, State, Cause)> {
    step.transition.map(|change| (change.from, change.to, change.cause))
}

pub(crate) fn cause(step: Step) -> Option<Cause> {
    step.transition.map(|change| change.cause)
}

pub(crate) fn events(step: Step) -> Vec<String> {
    step.events.iter().map(|event| event.to_string()).collect()
}

#[track_caller]
pub(crate) fn assert_close(actual: f32, expected: f32) {
    assert!((actual - expected).abs() <= expected.abs() * 1e-3, "{actual} is not {expected}");
}
