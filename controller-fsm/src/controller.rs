use serde::{Deserialize, Serialize};

use crate::clock::{Clock, Deadlines};
use crate::event::Happening;
use crate::explain::{self, Account};
use crate::machine::{Abilities, Facts, Leaf, Machine, Memory, Orders, Push};
use crate::motion::{Conditions, Motion, Physics};
use crate::snapshot::Snapshot;
use crate::{Config, ConfigError, Contacts, Events, Input, Model, State, Step, Timer, Vec2};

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

/// All that a step changes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Live {
    pub(crate) machine: Machine,
    pub(crate) orders: Orders,
    pub(crate) clock: Clock,
    pub(crate) motion: Motion,
}

/// A valid config and what follows from it.
#[derive(Clone, Debug, PartialEq)]
struct Tuning {
    config: Config,
    abilities: Abilities,
    deadlines: Deadlines,
    physics: Physics,
}

impl Tuning {
    fn new(config: Config) -> Result<Self, ConfigError> {
        config.validate()?;
        Ok(Self {
            config,
            abilities: Abilities::new(&config),
            deadlines: Deadlines::new(&config),
            physics: Physics::new(&config),
        })
    }
}

impl Controller {
    /// The longest step, in seconds. A longer `dt`, such as a hitch, counts as this.
    pub const MAX_DT: f32 = 0.1;

    /// A character that is Idle, faces right, and has both windows shut.
    ///
    /// # Errors
    /// Names the first field of `config` that is out of range.
    pub fn new(config: Config) -> Result<Self, ConfigError> {
        let live = Live {
            machine: Machine::at(Leaf::Idle, Memory::default()),
            orders: Orders::default(),
            clock: Clock::NEW,
            motion: Motion::AT_REST,
        };
        Ok(Self { live, tuning: Tuning::new(config)? })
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
        if !(dt > 0.0 && dt.is_finite()) {
            return self.live.standstill();
        }
        let Self { live, tuning } = self;
        live.motion.axis = input.steering();
        let facts = live.facts(input, contacts, tuning);
        let from = live.machine.leaf().state();
        let (decision, transition) = live.machine.decide(&facts, tuning.abilities);

        let eventful = decision.happened.any() || input.jump_pressed || input.dash_pressed;
        let events = if eventful {
            let account = Account {
                facts: &facts,
                happened: decision.happened,
                from,
                running: live.machine.memory().running,
                upward_speed: live.motion.velocity.y,
                clock: &live.clock,
                config: &tuning.config,
            };
            account.events()
        } else {
            Events::default()
        };
        live.clock.restart(decision.started);
        if decision.happened.has(Happening::WindowsShut) {
            live.clock.forget(Timer::Coyote);
        }

        let now = Conditions {
            dt: dt.min(Self::MAX_DT),
            leaf: live.machine.leaf(),
            jump_held: input.jump_held,
            steering_locked: live.machine.memory().running.contains(Timer::SteeringLock),
            contacts,
            dash_age: live.clock.age(Timer::Dash),
            config: &tuning.config,
            physics: &tuning.physics,
        };
        live.motion.carry_out(decision, facts.orders, &now);
        let displacement = live.motion.advance(&now);
        live.clock.advance(now.dt);

        let step = Step { transition, displacement, events, ..live.standstill() };
        if eventful || transition.is_some() {
            explain::trace(&step);
        }
        step
    }

    /// Sets the velocity in the next step, for a spring or knockback. It shuts both windows, ends a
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
        self.live.orders = Orders::RESET;
        self.live.motion.ordered_velocity = Vec2::ZERO;
    }

    /// Shuts both windows in the next step and drops that step's jump press, so that "down and
    /// jump" can drop through a platform without jumping.
    pub fn shut_windows(&mut self) {
        self.live.orders.shut_windows = true;
    }

    /// Uses `config` from the next step on, even in mid-jump. Velocity and timers carry over.
    ///
    /// # Errors
    /// Names the first field that is out of range, and keeps the old config.
    pub fn set_config(&mut self, config: Config) -> Result<(), ConfigError> {
        self.tuning = Tuning::new(config)?;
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
        let running = self.live.machine.memory().running.contains(timer);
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
        self.live.orders.push = Some(kind(velocity));
        self.live.motion.ordered_velocity = velocity.tamed();
    }
}

impl Live {
    #[inline]
    fn facts(&mut self, input: Input, contacts: Contacts, tuning: &Tuning) -> Facts {
        Facts {
            direction_held: self.motion.axis != 0.0,
            jump_pressed: input.jump_pressed,
            dash_pressed: input.dash_pressed,
            ground: contacts.ground,
            ground_near: contacts.ground_near,
            ceiling: contacts.ceiling,
            pushing_wall: tuning.abilities.wall_slide && contacts.blocks(self.motion.axis),
            at_wall: tuning.abilities.wall_jump && self.motion.feel_for_wall(contacts),
            rise_over: self.motion.velocity.y <= 0.0,
            expired: self.clock.expired(&tuning.deadlines),
            orders: core::mem::take(&mut self.orders),
        }
    }

    /// The present, as a step in which nothing happened.
    #[inline]
    fn standstill(&self) -> Step {
        let leaf = self.machine.leaf();
        Step {
            state: leaf.state(),
            transition: None,
            displacement: Vec2::ZERO,
            velocity: self.motion.velocity,
            grounded: leaf.grounded(),
            axis: self.motion.axis,
            facing: self.motion.facing,
            events: Events::default(),
        }
    }
}
