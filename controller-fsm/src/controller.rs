use serde::{Deserialize, Serialize};

use crate::live::Live;
use crate::machine::{Orders, Push};
use crate::snapshot::Snapshot;
use crate::tuning::Tuning;
use crate::{Config, ConfigError, Contacts, Input, Model, State, Step, Timer, Vec2};

/// One character.
///
/// Clone it to save it for rollback. With serde it round-trips through a versioned snapshot, config
/// included, and continues bit for bit. (`serde_json` needs its `float_roundtrip` feature for that.)
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Snapshot", try_from = "Snapshot")]
pub struct Controller {
    pub(crate) live: Live,
    tuning: Tuning,
}

impl Controller {
    /// The longest step, in seconds. A longer `dt`, such as a hitch, counts as this.
    pub const MAX_DT: f32 = 0.1;

    /// A character that is Idle, faces right, and has every window shut.
    ///
    /// # Errors
    /// Names the first field of `config` that is out of range.
    pub fn new(config: Config) -> Result<Self, ConfigError> {
        Ok(Self { live: Live::new(), tuning: Tuning::new(config)? })
    }

    /// Lets `dt` seconds pass. This is the only way that they do, and it never allocates.
    ///
    /// Within the tick:
    /// 1. Timers that have run out stop, and ground refills the coyote window and the air jumps.
    /// 2. At most one change of state is made. The host's controls come first, then a dash, then a
    ///    jump, then contacts and the direction held.
    /// 3. The character moves for `dt` in the resulting state.
    ///
    /// A zero, negative or non-finite `dt` is a pause: nothing changes, and presses are dropped.
    #[inline]
    pub fn step(&mut self, dt: f32, input: Input, contacts: Contacts) -> Step {
        if dt > 0.0 && dt <= Self::MAX_DT {
            self.live.step(dt, input, contacts, &self.tuning)
        } else {
            self.hitch_or_pause(dt, input, contacts)
        }
    }

    #[cold]
    fn hitch_or_pause(&mut self, dt: f32, input: Input, contacts: Contacts) -> Step {
        if dt > 0.0 && dt.is_finite() {
            self.step(Self::MAX_DT, input, contacts)
        } else {
            self.live.standstill()
        }
    }

    /// Sets the velocity in the next step, for a spring or knockback. It shuts every window, ends a
    /// dash, outranks that step's presses, and is never cut short by letting go of jump.
    ///
    /// Upward it gives Jump, with no `jumped` event; otherwise contacts decide the state. A
    /// non-finite part counts as zero.
    pub fn launch(&mut self, velocity: impl Into<Vec2>) {
        self.push(Push::launch, velocity.into());
    }

    /// Takes over again in the next step, after the game has moved the character itself (a ladder,
    /// a cutscene). It is a [`launch`](Self::launch) that reports no launch and no landing.
    pub fn resume(&mut self, velocity: impl Into<Vec2>) {
        self.push(Push::resume, velocity.into());
    }

    /// Starts afresh in the next step, for a respawn: at rest, facing right, with no timer running
    /// and the air jumps refilled. Contacts decide the state. It cancels an earlier launch.
    pub fn reset(&mut self) {
        self.live.order(Orders::RESET);
        self.live.motion.ordered_velocity = Vec2::ZERO;
    }

    /// Shuts every window in the next step and drops that step's jump press, so that "down and
    /// jump" can drop through a platform without jumping.
    pub fn shut_windows(&mut self) {
        self.live.order(Orders::SHUT_WINDOWS);
    }

    /// Uses `config` from the next step on, even in mid-jump. Velocity and timers carry over.
    ///
    /// # Errors
    /// Names the first field that is out of range, and keeps the old config.
    pub fn set_config(&mut self, config: Config) -> Result<(), ConfigError> {
        self.tuning = Tuning::new(config)?;
        self.live.lull = None;
        Ok(())
    }

    /// The config in use.
    pub fn config(&self) -> &Config {
        &self.tuning.config
    }

    /// The state at the end of the last step.
    pub fn state(&self) -> State {
        self.live.machine.leaf().state()
    }

    /// The velocity at the end of the last step.
    pub fn velocity(&self) -> Vec2 {
        self.live.motion.velocity
    }

    /// The seconds that `timer` has left as the next step begins, or `None` if it is not running.
    pub fn time_left(&self, timer: Timer) -> Option<f32> {
        let running = self.live.machine.memory().running.has(timer);
        running.then(|| self.live.clock.left(timer, self.config()))
    }

    /// How many air jumps remain before the next landing.
    pub fn air_jumps_left(&self) -> u32 {
        let used = self.live.machine.memory().air_jumps_used;
        self.config().jump.air_jumps.saturating_sub(used.into())
    }

    /// This controller without its floats.
    pub fn model(&self) -> Model {
        Model::of(&self.live.machine, self.live.orders, self.tuning.abilities)
    }

    fn push(&mut self, kind: fn(Vec2) -> Push, velocity: Vec2) {
        self.live.order(Orders::push(kind(velocity)));
        self.live.motion.ordered_velocity = velocity.tamed();
    }
}
