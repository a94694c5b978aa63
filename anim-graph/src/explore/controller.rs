//! The controller and its model as machines to search.

use std::hash::Hash;

use controller_fsm::{
    Config, ConfigError, Contacts, Controller, Drive, Input, Model, Situation, State, Tick, Timer,
    Vec2,
};

use super::{Declared, Machine, Proof, prove};
use crate::Cue;

/// Seconds.
const LONG_WAIT: f32 = 0.5;

/// Derives the controller's graph under `config`, and proves it.
///
/// # Errors
/// Names the first field of `config` that is out of range.
pub fn prove_controller(config: &Config) -> Result<Proof<Cue>, ConfigError> {
    let controller = Controller::new(*config)?;
    Ok(prove(controller.model(), controller))
}

/// What a [`Machine`] of your own needs from the controller or model inside it.
pub trait Probe: Drive {
    /// See [`Machine::Key`].
    type Key: Eq + Hash;

    /// The ticks to try next, plainest first. For a model, that is every one there is.
    fn ticks(&self) -> Vec<Self::Tick>;
    /// This controller's share of [`Machine::key`].
    fn fingerprint(&self) -> Self::Key;
}

impl Probe for Model {
    type Key = Self;

    fn ticks(&self) -> Vec<Situation> {
        self.situations().collect()
    }

    fn fingerprint(&self) -> Self {
        self.clone()
    }
}

/// A controller as far as it affects what happens next. Of the speed across, only its direction does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    model: Model,
    time_left: [Option<u32>; Timer::ALL.len()],
    rising_speed: u32,
    leaving_wall: bool,
}

impl Probe for Controller {
    type Key = Fingerprint;

    fn ticks(&self) -> Vec<Tick> {
        let wall = &self.config().wall;
        let mut switches: Vec<u32> =
            (0..1 << if wall.slide || wall.jump { 7 } else { 6 }).collect();
        switches.sort_by_key(|bits| bits.count_ones());
        let lengths = tick_lengths(self);
        let ticks = switches.into_iter().flat_map(|bits| {
            let [air, right, jump, dash, ceiling, near, wall] =
                std::array::from_fn(|n| bits >> n & 1 != 0);
            let input = Input::new().with_axis(right.into()).with_jump(jump, jump).with_dash(dash);
            let contacts = Contacts::AIR
                .with_ground(!air)
                .with_ceiling(ceiling)
                .with_ground_near(near)
                .with_walls(false, wall);
            lengths.iter().map(move |&dt| Tick::new(dt, input, contacts))
        });
        ticks.collect()
    }

    fn fingerprint(&self) -> Fingerprint {
        let left = |timer| match self.time_left(timer)? {
            // No short witness waits out a long cooldown, so its exact length would only add nodes.
            left if timer == Timer::Cooldown => Some(left.min(LONG_WAIT)),
            left => Some(left),
        };
        Fingerprint {
            model: self.model(),
            leaving_wall: self.velocity().x < 0.0,
            time_left: std::array::from_fn(|index| left(Timer::ALL[index]).map(f32::to_bits)),
            rising_speed: if self.state() == State::Jump { self.velocity().y.to_bits() } else { 0 },
        }
    }
}

/// 60 Hz where that will do. Long waits are crossed in long ticks, and a timer too short to span
/// three ticks is also tried with ticks to match.
fn tick_lengths(controller: &Controller) -> Vec<f32> {
    const USUAL: f32 = 1.0 / 60.0;
    let config = controller.config();
    let waiting = |timer| controller.time_left(timer).is_some_and(|left| left > LONG_WAIT);
    if waiting(Timer::Dash) {
        return vec![Controller::MAX_DT];
    }
    let mut lengths = vec![USUAL];
    let slow_rise = controller.state() == State::Jump && config.jump.time_to_apex > LONG_WAIT;
    if slow_rise || Timer::ALL.iter().any(|&timer| timer != Timer::Cooldown && waiting(timer)) {
        lengths.push(Controller::MAX_DT);
    }
    let short = Timer::ALL
        .iter()
        .map(|timer| timer.length(config) / 3.0)
        .filter(|&dt| dt > 0.0 && dt < USUAL);
    // In a dash, a short window only matters just before the end, so go straight there.
    let dash_left = controller.time_left(Timer::Dash).unwrap_or(0.0);
    lengths.extend(
        short.min_by(f32::total_cmp).map(|dt| (dash_left - dt / 2.0).clamp(dt, Controller::MAX_DT)),
    );
    lengths
}

impl Machine for Model {
    type Move = Situation;
    type Key = Self;

    fn declared(&self) -> Vec<Declared> {
        Declared::of_controller(self, "")
    }

    fn path(&self) -> String {
        self.state().to_string()
    }

    fn key(&self) -> Self {
        self.fingerprint()
    }

    /// One situation for each distinct result.
    fn moves(&self) -> Vec<Situation> {
        let mut results = rustc_hash::FxHashSet::default();
        let distinct =
            self.successors().filter(|next| results.insert((next.transition, next.model.clone())));
        distinct.map(|next| next.situation).collect()
    }

    fn apply(&mut self, situation: &Situation) -> Option<&'static str> {
        self.advance(situation).transition.map(|change| change.cause.name())
    }
}

impl Machine for Controller {
    type Move = Cue;
    type Key = Fingerprint;

    fn declared(&self) -> Vec<Declared> {
        Declared::of_controller(self, "")
    }

    fn path(&self) -> String {
        self.state().to_string()
    }

    fn key(&self) -> Fingerprint {
        self.fingerprint()
    }

    fn moves(&self) -> Vec<Cue> {
        let plain: Vec<Cue> = self.ticks().into_iter().map(Cue::new).collect();
        // So gentle that the rise is over in a tick.
        let jump = &self.config().jump;
        let nudge = Vec2::new(
            0.0,
            2_f32.powi((jump.height / jump.time_to_apex.powi(2) / 60.0).log2().floor() as i32),
        );
        let unpressed = plain
            .iter()
            .filter(|cue| !(cue.tick.input.jump_pressed || cue.tick.input.dash_pressed));
        let hosted = unpressed.flat_map(|&cue| {
            [
                Cue { launch: Some(nudge), ..cue },
                Cue { launch: Some(Vec2::ZERO), ..cue },
                Cue { resume: Some(nudge), ..cue },
                Cue { resume: Some(Vec2::ZERO), ..cue },
                Cue { reset: true, ..cue },
                Cue { shut_windows: true, ..cue },
            ]
        });
        plain.iter().copied().chain(hosted).collect()
    }

    fn apply(&mut self, cue: &Cue) -> Option<&'static str> {
        cue.play(self).ok()?.transition.map(|change| change.cause.name())
    }
}
