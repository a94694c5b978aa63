//! One tick: floats to facts, the machine, then motion.

use alloc::boxed::Box;

use crate::clock::Clock;
use crate::event::EventKind;
use crate::explain::{self, EventBuilder};
use crate::machine::{Decision, Fact, Facts, Leaf, Machine, Memory, Orders};
use crate::motion::{Conditions, Motion};
use crate::moves::own::OwnState;
use crate::moves::{dash, wall};
use crate::tuning::Tuning;
use crate::{Contacts, Events, Input, Step, Timer, Vec2};

/// All that a step changes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RunningState {
    pub(crate) machine: Machine<Facts>,
    pub(crate) orders: Orders,
    pub(crate) clock: Clock,
    pub(crate) motion: Motion,
    /// `None` unless the game has moves of its own.
    pub(crate) own: Option<Box<OwnState>>,
}

// Three cache lines, which is what a crowd of characters costs to step or to roll back.
const _: () = assert!(size_of::<RunningState>() <= 192);

impl RunningState {
    pub(crate) fn new(tuning: &Tuning) -> Self {
        Self {
            machine: Machine::at(Leaf::Idle, Memory::default()),
            orders: Orders::NONE,
            clock: Clock::NEW,
            motion: Motion::at_rest(),
            own: (!tuning.moves.is_empty()).then(|| Box::new(OwnState::new(tuning.moves.clone()))),
        }
    }

    #[inline(always)]
    pub(crate) fn step(
        &mut self,
        dt: f32,
        input: &Input,
        contacts: &Contacts,
        tuning: &Tuning,
    ) -> Step {
        let from = self.machine.leaf();
        let orders = self.take_orders(input.jump_held, tuning);
        let mut facts = self.feel(input, contacts, tuning);
        let decision = self.machine.decide(&mut facts, orders, tuning.abilities, &tuning.moves);

        let eventful = decision.cause.is_some()
            || !decision.events.is_empty()
            || input.jump_pressed
            || input.dash_pressed
            || facts.pressed != 0
            || self.own.as_ref().is_some_and(|own| own.has_waiting_press());
        if eventful {
            return self.eventful_step(dt, input, contacts, &facts, orders, from, decision, tuning);
        }
        if decision.ground {
            self.touch_ground(contacts, tuning);
        }
        self.clock.restart(decision.started);
        let displacement = self.pass(dt, input, contacts, tuning);
        Step { displacement, ..self.standstill(tuning) }
    }

    #[inline(always)]
    pub(crate) fn take_orders(&mut self, jump_held: bool, tuning: &Tuning) -> Orders {
        if self.motion.impulse != Vec2::ZERO && !self.orders.take_over() {
            self.motion.take_impulse(self.machine.leaf(), jump_held, tuning);
        }
        self.orders.take()
    }

    /// The facts that the player's keys and the level have no say in.
    #[inline(always)]
    pub(crate) fn measure(&self, tuning: &Tuning) -> Facts {
        let (motion, config) = (&self.motion, &tuning.config);
        let expired = self.clock.expired(self.machine.memory().running, &tuning.deadlines);
        let facts = Facts::expiry_of(expired)
            .with(Fact::RiseOver, motion.velocity.y <= 0.0)
            .with(Fact::TurnedUpward, motion.velocity.y > 0.0)
            .with(Fact::AirJumpLeft, u32::from(motion.used.air_jumps) < config.jump.air_jumps);
        if !tuning.reads_every_fact {
            return facts;
        }
        let own = self.own.as_ref().map(|own| own.measure(self.machine.leaf()));
        (facts | own.unwrap_or_default())
            .with(Fact::DashLeft, u32::from(motion.used.dashes) < config.dash.charges)
            .with(Fact::StaminaLeft, motion.used.stamina <= tuning.stamina_deadline())
    }

    #[inline(always)]
    fn feel(&mut self, input: &Input, contacts: &Contacts, tuning: &Tuning) -> Facts {
        self.motion.axis = input.steering();
        let mut facts = self
            .measure(tuning)
            .with(Fact::Ground, contacts.ground | contacts.landing)
            .with(Fact::RiseOver, contacts.landing)
            .with(Fact::GroundNear, contacts.ground_near)
            .with(Fact::Ceiling, contacts.ceiling)
            .with(Fact::DirectionHeld, self.motion.axis != 0.0)
            .with(Fact::JumpPressed, input.jump_pressed)
            .with(Fact::DashPressed, input.dash_pressed);
        if contacts.wall_left | contacts.wall_right {
            facts.built_in |= wall::feel(&mut self.motion, *contacts, &tuning.config.wall).built_in;
        }
        if !tuning.reads_every_fact {
            return facts;
        }
        let up = input.steering_y();
        facts.pressed |= input.buttons_pressed;
        Facts { held: input.buttons_held, sensors: contacts.sensors, ..facts }
            .with(Fact::Ladder, contacts.ladder)
            .with(Fact::Ledge, contacts.ledge)
            .with(Fact::JumpHeld, input.jump_held)
            .with(Fact::Up, up > 0.0)
            .with(Fact::Down, up < 0.0)
            .with(
                Fact::AimsUp,
                dash::aim(tuning.config.dash.directions, self.motion.axis, up).y > 0.0,
            )
    }

    /// The rest of a step that has something to report or to carry out.
    #[inline(never)]
    #[expect(clippy::too_many_arguments, reason = "a struct would be built on the usual path too")]
    fn eventful_step(
        &mut self,
        dt: f32,
        input: &Input,
        contacts: &Contacts,
        facts: &Facts,
        orders: Orders,
        from: Leaf,
        mut decision: Decision,
        tuning: &Tuning,
    ) -> Step {
        let to = self.machine.leaf();
        let builder = EventBuilder {
            facts,
            contacts,
            orders,
            decision,
            from,
            to,
            running: self.machine.memory().running,
            motion: &self.motion,
            clock: &self.clock,
            config: &tuning.config,
            moves: &tuning.moves,
        };
        let mut events = builder.events();
        if let Some(own) = &mut self.own {
            events.move_refused = own.answer_presses(input, &builder).or(events.move_refused);
        }

        if decision.ground {
            self.touch_ground(contacts, tuning);
        }
        if decision.cause.is_some() || decision.events.has(EventKind::Obeyed) {
            self.motion.carry_out(decision, (from, to), input, tuning);
            if let Some(own) = &mut self.own {
                own.change_state(from, to);
            }
        }
        if orders.take_over() {
            self.finish_orders(orders, tuning);
        }
        if decision.events.has(EventKind::CoyoteShut) {
            decision.started.remove(Timer::Coyote);
            self.clock.forget(Timer::Coyote);
        }
        self.clock.restart(decision.started);

        let displacement = self.pass(dt, input, contacts, tuning);
        let transition = decision.cause.map(|cause| tuning.moves.transition(from, to, cause));
        let step = Step { transition, displacement, events, ..self.standstill(tuning) };
        explain::trace(&step);
        step
    }

    #[inline(always)]
    fn touch_ground(&mut self, contacts: &Contacts, tuning: &Tuning) {
        self.motion.touch_ground(contacts, tuning);
        if let Some(own) = &mut self.own {
            own.refill();
        }
    }

    #[cold]
    fn finish_orders(&mut self, orders: Orders, tuning: &Tuning) {
        // A final move ignores a launch, so its velocity may be left over.
        self.motion.ordered_velocity = Vec2::ZERO;
        if orders.reset {
            let Motion { velocity, impulse, axis, wall_side, .. } = self.motion;
            self.motion = Motion { velocity, impulse, axis, wall_side, ..Motion::at_rest() };
            if let Some(own) = &mut self.own {
                **own = OwnState::new(tuning.moves.clone());
            }
        }
    }

    /// Lets `dt` pass in the present state, and returns the displacement.
    #[inline(always)]
    fn pass(&mut self, dt: f32, input: &Input, contacts: &Contacts, tuning: &Tuning) -> Vec2 {
        let displacement = self.motion.advance(&Conditions {
            dt,
            leaf: self.machine.leaf(),
            input,
            contacts,
            steering_locked: self.machine.memory().running.has(Timer::SteeringLock),
            clock: &self.clock,
            own: self.own.as_deref(),
            config: &tuning.config,
            physics: &tuning.physics,
        });
        self.clock.advance(dt);
        self.motion.lift.age += f64::from(dt);
        if let Some(own) = &mut self.own {
            own.advance(dt);
        }
        displacement
    }

    /// The present, as a step in which nothing happened.
    #[inline(always)]
    pub(crate) fn standstill(&self, tuning: &Tuning) -> Step {
        let leaf = self.machine.leaf();
        Step {
            state: leaf.state(),
            own_move: tuning.moves.id_of(leaf),
            transition: None,
            displacement: Vec2::ZERO,
            velocity: self.motion.velocity,
            grounded: leaf.grounded(),
            crouched: leaf.crouched(),
            axis: self.motion.axis,
            facing: self.motion.facing,
            events: Events::default(),
        }
    }
}
