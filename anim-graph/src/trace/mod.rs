//! Recorded runs: what was pressed and touched on each tick.

mod stored;
mod story;

use controller_fsm::{
    Config, ConfigError, ConfigWithMoves, Contacts, Controller, Input, Moves, Step, Tick, Vec2,
};
use serde::{Deserialize, Serialize};

/// Everything that the host gives the controller for one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// The step's arguments.
    pub tick: Tick,
    /// A new config. This and the other controls apply before the step, in the order listed.
    pub config: Option<Config>,
    /// See [`Controller::reset`].
    pub reset: bool,
    /// See [`Controller::shut_windows`].
    pub shut_windows: bool,
    /// See [`Controller::resume`].
    pub resume: Option<Vec2>,
    /// See [`Controller::launch`].
    pub launch: Option<Vec2>,
    /// See [`Controller::impulse`].
    pub impulse: Option<Vec2>,
    /// See [`Controller::refill`].
    pub refill: bool,
}

impl Cue {
    pub(crate) const NOTHING: Self = Self::new(Tick::new(0.0, Input::new(), Contacts::AIR));

    /// A step with no use of the host's controls.
    pub const fn new(tick: Tick) -> Self {
        Self {
            tick,
            config: None,
            reset: false,
            shut_windows: false,
            resume: None,
            launch: None,
            impulse: None,
            refill: false,
        }
    }

    /// Applies the controls, and steps.
    ///
    /// # Errors
    /// If the cue's config is out of range. The controller is then untouched.
    pub fn play(&self, controller: &mut Controller) -> Result<Step, ConfigError> {
        self.give_controls(controller)?;
        Ok(controller.step(self.tick.dt, self.tick.input, self.tick.contacts))
    }

    pub(crate) fn presses(&self) -> bool {
        let input = self.tick.input;
        input.jump_pressed || input.dash_pressed || input.buttons_pressed != 0
    }

    pub(crate) fn give_controls(&self, controller: &mut Controller) -> Result<(), ConfigError> {
        if let Some(config) = self.config {
            controller.set_config(config)?;
        }
        if self.reset {
            controller.reset();
        }
        if self.shut_windows {
            controller.shut_windows();
        }
        if let Some(velocity) = self.resume {
            controller.resume(velocity);
        }
        if let Some(velocity) = self.launch {
            controller.launch(velocity);
        }
        if let Some(velocity) = self.impulse {
            controller.impulse(velocity);
        }
        if self.refill {
            controller.refill();
        }
        Ok(())
    }
}

/// A run that a new controller repeats exactly. With serde it is the JSON that `replay` reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "stored::StoredTrace", try_from = "stored::StoredTrace")]
pub struct Trace {
    config: Config,
    moves: Moves,
    /// Each cue, and how many times in a row it is given.
    runs: Vec<(Cue, u32)>,
}

impl Trace {
    /// A trace of these cues, for a controller that starts with `config`. Nothing is checked until it
    /// is replayed, or stored and read again.
    pub fn new(config: Config, cues: impl IntoIterator<Item = Cue>) -> Self {
        let mut runs = Vec::new();
        for cue in cues {
            push_run(&mut runs, cue, 1);
        }
        Self { config, moves: Moves::default(), runs }
    }

    /// The same trace, for a controller that has these moves of the game's own.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// The game's own moves that its controller has.
    pub fn own_moves(&self) -> &Moves {
        &self.moves
    }

    /// The config that it starts with.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// A cue for each tick.
    pub fn cues(&self) -> impl Iterator<Item = &Cue> {
        self.runs.iter().flat_map(|(cue, times)| std::iter::repeat_n(cue, *times as usize))
    }

    /// Runs it on a new controller, and gives each cue with its step.
    ///
    /// # Errors
    /// If a config in it is out of range.
    pub fn replay(&self) -> Result<impl Iterator<Item = (&Cue, Step)>, ConfigError> {
        let mut controller = ConfigWithMoves::new(self.config, self.moves.clone()).controller()?;
        self.runs
            .iter()
            .filter_map(|(cue, _)| cue.config)
            .try_for_each(|config| config.validate())?;
        Ok(self.cues().map_while(move |cue| Some((cue, cue.play(&mut controller).ok()?))))
    }
}

fn push_run<T: PartialEq>(runs: &mut Vec<(T, u32)>, item: T, times: u32) {
    match runs.last_mut() {
        _ if times == 0 => {}
        Some((last, count)) if *last == item && *count <= u32::MAX - times => *count += times,
        _ => runs.push((item, times)),
    }
}
