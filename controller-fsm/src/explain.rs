//! Turns the machine's account of a tick into events: adds the amounts, and says why a press failed.

use crate::clock::Clock;
use crate::event::Happening;
use crate::machine::{Fact, Facts};
use crate::set::Set;
use crate::{Config, Events, Refusal, State, Step, Timer};

/// A press later than this after the coyote window was not aimed at the ledge.
const NEAR_MISS: f64 = 0.25;

/// The tick as the machine left it, with the clock and velocity as they were before.
pub(crate) struct Account<'a> {
    pub(crate) facts: &'a Facts,
    pub(crate) happened: Set<Happening>,
    pub(crate) from: State,
    pub(crate) running: Set<Timer>,
    pub(crate) upward_speed: f32,
    pub(crate) clock: &'a Clock,
    pub(crate) config: &'a Config,
}

impl Account<'_> {
    pub(crate) fn events(&self) -> Events {
        let landed = self.happened.has(Happening::Landed);
        Events {
            happened: self.happened,
            landing_speed: if landed && self.upward_speed < 0.0 { -self.upward_speed } else { 0.0 },
            buffered_jump_refused: self.buffered_jump_refusal(),
            jump_refused: self.jump_refusal(),
            dash_refused: self.dash_refusal(),
        }
    }

    fn buffered_jump_refusal(&self) -> Option<Refusal> {
        if self.happened.has(Happening::BufferLapsed) {
            Some(self.missed(self.from == State::Dashing, self.clock.age(Timer::Buffer)))
        } else if self.happened.has(Happening::BufferReplaced) {
            Some(Refusal::Replaced)
        } else {
            self.happened.has(Happening::BufferCancelled).then_some(Refusal::Cancelled)
        }
    }

    fn jump_refusal(&self) -> Option<Refusal> {
        let spent = self.happened.has(Happening::Jumped);
        if !self.facts.has(Fact::JumpPressed) || spent || self.running.has(Timer::Buffer) {
            None
        } else if self.facts.orders.any() {
            Some(Refusal::Cancelled)
        } else {
            Some(self.missed(self.running.has(Timer::Dash), 0.0))
        }
    }

    fn missed(&self, dashing: bool, press_age: f64) -> Refusal {
        let window = f64::from(self.config.jump.coyote_time);
        let late = self.clock.age(Timer::Coyote) - press_age - window;
        if dashing {
            Refusal::Dashing
        } else if late > 0.0 && late <= NEAR_MISS {
            Refusal::TooLate { by: late as f32 }
        } else {
            Refusal::NoGround
        }
    }

    fn dash_refusal(&self) -> Option<Refusal> {
        if !self.facts.has(Fact::DashPressed) || self.happened.has(Happening::Dashed) {
            return None;
        }
        Some(if !self.config.dash.enabled {
            Refusal::Disabled
        } else if self.facts.orders.take_over() {
            Refusal::Cancelled
        } else if self.running.has(Timer::Dash) {
            Refusal::Dashing
        } else if self.happened.has(Happening::DashEnded) {
            Refusal::CoolingDown { left: self.config.dash.cooldown }
        } else {
            Refusal::CoolingDown { left: self.clock.left(Timer::Cooldown, self.config) }
        })
    }
}

#[inline]
pub(crate) fn trace(step: &Step) {
    if tracing::enabled!(target: "controller_fsm", tracing::Level::DEBUG) {
        emit(step);
    }
}

#[cold]
fn emit(step: &Step) {
    for event in step.events {
        tracing::debug!(target: "controller_fsm", state = %step.state, "{event}");
    }
    if let Some(change) = step.transition {
        tracing::debug!(target: "controller_fsm", from = %change.from, to = %change.to, cause = %change.cause, "transition");
    }
}
