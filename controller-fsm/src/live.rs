//! One tick: floats to facts, the machine, then motion.

use crate::clock::Clock;
use crate::event::Happening;
use crate::explain::{self, Account};
use crate::machine::{Abilities, Fact, Facts, Leaf, Machine, Memory, Orders};
use crate::motion::{Conditions, Motion};
use crate::set::Set;
use crate::tuning::Tuning;
use crate::{Contacts, Events, Input, Step, Timer, Vec2};

/// All that a step changes.
#[derive(Clone, Debug)]
pub(crate) struct Live {
    pub(crate) machine: Machine,
    pub(crate) orders: Orders,
    pub(crate) clock: Clock,
    pub(crate) motion: Motion,
    /// Whatever changes the orders or the tuning must end it.
    pub(crate) lull: Option<Lull>,
}

// Two cache lines, which is what a crowd of characters costs to step or to roll back.
const _: () = assert!(size_of::<Live>() <= 128);

/// Facts to which the machine answered with nothing but a restart of these timers. It is a pure
/// function, so while the facts stay the same, as they do on most ticks, it need not be asked again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lull {
    holding: Set<Fact>,
    restarts: Set<Timer>,
}

/// A lull saves work and changes no result, so it is no part of equality.
impl PartialEq for Live {
    fn eq(&self, other: &Self) -> bool {
        let Self { machine, orders, clock, motion, lull: _ } = self;
        (machine, orders, clock, motion)
            == (&other.machine, &other.orders, &other.clock, &other.motion)
    }
}

impl Live {
    pub(crate) fn new() -> Self {
        Self {
            machine: Machine::at(Leaf::Idle, Memory::default()),
            orders: Orders::default(),
            clock: Clock::NEW,
            motion: Motion::AT_REST,
            lull: None,
        }
    }

    pub(crate) fn order(&mut self, orders: Orders) {
        (self.orders, self.lull) = (self.orders.then(orders), None);
    }

    #[inline(always)]
    pub(crate) fn step(
        &mut self,
        dt: f32,
        input: Input,
        contacts: Contacts,
        tuning: &Tuning,
    ) -> Step {
        self.motion.axis = input.steering();
        let holding = self.holding(input, contacts, tuning);
        let expired = self.clock.expired(self.machine.memory().running, &tuning.deadlines);
        match self.lull {
            Some(lull) if lull.holding == holding && expired.is_empty() => {
                let displacement = self.pass(dt, lull.restarts, input, contacts, tuning);
                Step { displacement, ..self.standstill() }
            }
            _ => self.step_machine(dt, holding, input, contacts, tuning),
        }
    }

    #[inline(never)]
    fn step_machine(
        &mut self,
        dt: f32,
        holding: Set<Fact>,
        input: Input,
        contacts: Contacts,
        tuning: &Tuning,
    ) -> Step {
        let orders = core::mem::take(&mut self.orders);
        let expired = self.clock.expired(self.machine.memory().running, &tuning.deadlines);
        let facts = Facts { holding, expired, orders };
        let before = (self.machine.leaf(), self.machine.memory());
        let (decision, transition) = self.machine.decide(&facts, tuning.abilities);

        let eventful = !decision.happened.is_empty() || input.jump_pressed || input.dash_pressed;
        let events = if eventful {
            let account = Account {
                facts: &facts,
                happened: decision.happened,
                from: before.0.state(),
                running: self.machine.memory().running,
                upward_speed: self.motion.velocity.y,
                clock: &self.clock,
                config: &tuning.config,
            };
            account.events()
        } else {
            Events::default()
        };
        let is_lull = !eventful
            && expired.is_empty()
            && transition.is_none()
            && before == (self.machine.leaf(), self.machine.memory());
        self.lull = is_lull.then_some(Lull { holding, restarts: decision.started });

        let mut started = decision.started;
        if decision.happened.has(Happening::WindowsShut) {
            started.remove(Timer::Coyote);
            self.clock.forget(Timer::Coyote);
        }
        self.motion.carry_out(decision, orders, tuning);
        let displacement = self.pass(dt, started, input, contacts, tuning);

        let step = Step { transition, displacement, events, ..self.standstill() };
        if eventful || transition.is_some() {
            explain::trace(&step);
        }
        step
    }

    #[inline(always)]
    fn holding(&mut self, input: Input, contacts: Contacts, tuning: &Tuning) -> Set<Fact> {
        let holding = Set::EMPTY
            .with(Fact::Ground, contacts.ground)
            .with(Fact::DirectionHeld, self.motion.axis != 0.0)
            .with(Fact::JumpPressed, input.jump_pressed)
            .with(Fact::DashPressed, input.dash_pressed)
            .with(Fact::RiseOver, self.motion.velocity.y <= 0.0)
            .with(Fact::Ceiling, contacts.ceiling)
            .with(Fact::GroundNear, contacts.ground_near);
        if !(contacts.wall_left || contacts.wall_right) {
            return holding;
        }
        let Abilities { wall_slide, wall_jump, .. } = tuning.abilities;
        holding
            .with(Fact::PushingWall, wall_slide && contacts.blocks(self.motion.axis))
            .with(Fact::AtWall, wall_jump && self.motion.feel_for_wall(contacts))
    }

    /// Lets `dt` pass in the present state, and returns the displacement.
    #[inline(always)]
    fn pass(
        &mut self,
        dt: f32,
        started: Set<Timer>,
        input: Input,
        contacts: Contacts,
        tuning: &Tuning,
    ) -> Vec2 {
        self.clock.restart(started);
        let displacement = self.motion.advance(&Conditions {
            dt,
            leaf: self.machine.leaf(),
            jump_held: input.jump_held,
            steering_locked: self.machine.memory().running.has(Timer::SteeringLock),
            contacts,
            dash_age: self.clock.age(Timer::Dash),
            config: &tuning.config,
            physics: &tuning.physics,
        });
        self.clock.advance(dt);
        displacement
    }

    /// The present, as a step in which nothing happened.
    #[inline]
    pub(crate) fn standstill(&self) -> Step {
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
