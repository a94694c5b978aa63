//! Turns the machine's account of a tick into events: adds the amounts, and says why a press failed.

use crate::clock::Clock;
use crate::config::Config;
use crate::event::{EventKind, Events, Refusal};
use crate::input::Contacts;
use crate::machine::{Decision, Fact, Facts, Leaf, Orders};
use crate::motion::Motion;
use crate::moves::own::Moves;
use crate::moves::{climb, crouch, dash, own, wall};
use crate::set::Set;
use crate::state::{Cause, Transition};
use crate::timer::Timer;

/// A press later than this after the coyote window was not aimed at the ledge.
const NEAR_MISS: f64 = 0.25;

/// The tick as the machine left it, with the clock and the motion as they were before.
pub(crate) struct EventBuilder<'a> {
    pub(crate) facts: &'a Facts,
    pub(crate) contacts: &'a Contacts,
    pub(crate) orders: Orders,
    pub(crate) decision: Decision,
    pub(crate) from: Leaf,
    pub(crate) to: Leaf,
    pub(crate) running: Set<Timer>,
    pub(crate) motion: &'a Motion,
    pub(crate) clock: &'a Clock,
    pub(crate) config: &'a Config,
    pub(crate) moves: &'a Moves,
}

impl EventBuilder<'_> {
    #[inline]
    pub(crate) fn events(&self) -> Events {
        let falling = -self.motion.velocity.y;
        Events {
            kinds: self.decision.events,
            landing_speed: if self.has(EventKind::Landed) && falling > 0.0 { falling } else { 0.0 },
            buffered_jump_refused: self.buffered_jump_refusal(),
            buffered_dash_refused: self.buffered_dash_refusal(),
            jump_refused: self.jump_refusal(),
            dash_refused: self.dash_refusal(),
            move_refused: climb::refusal(self),
        }
    }

    #[inline]
    fn has(&self, kind: EventKind) -> bool {
        self.decision.events.has(kind)
    }

    #[inline]
    fn buffered_jump_refusal(&self) -> Option<Refusal> {
        if self.has(EventKind::BufferLapsed) {
            let dashing = matches!(self.from, Leaf::Dashing { .. });
            Some(self.missed(dashing, self.clock.age(Timer::Buffer)))
        } else if self.has(EventKind::BufferReplaced) {
            Some(Refusal::Replaced)
        } else {
            self.has(EventKind::BufferCancelled).then_some(Refusal::Cancelled)
        }
    }

    #[inline]
    fn jump_refusal(&self) -> Option<Refusal> {
        let spent = self.has(EventKind::Jumped) || self.has(EventKind::JumpStartedMove);
        if !self.facts.has(Fact::JumpPressed) || spent || self.running.has(Timer::Buffer) {
            None
        } else if self.orders.cancel_presses() {
            Some(Refusal::Cancelled)
        } else if self.decision.cause == Some(Cause::MoveStarted) {
            Some(Refusal::Busy)
        } else {
            Some(self.missed(self.running.has(Timer::Dash), 0.0))
        }
    }

    fn missed(&self, dashing: bool, press_age: f64) -> Refusal {
        let window = f64::from(self.config.jump.coyote_time);
        let late = self.clock.age(Timer::Coyote) - press_age - window;
        if dashing {
            Refusal::Dashing
        } else if own::was_busy(self) {
            Refusal::Busy
        } else if let Some(why) = crouch::jump_refusal(self).or(wall::jump_refusal(self)) {
            why
        } else if late > 0.0 && late <= NEAR_MISS {
            Refusal::TooLate { by: late as f32 }
        } else {
            Refusal::NoGround
        }
    }

    #[inline]
    fn buffered_dash_refusal(&self) -> Option<Refusal> {
        if self.has(EventKind::DashBufferLapsed) {
            Some(dash::late_refusal(self))
        } else if self.has(EventKind::DashBufferCancelled) {
            Some(Refusal::Cancelled)
        } else {
            self.has(EventKind::DashBufferReplaced).then_some(Refusal::Replaced)
        }
    }

    #[inline]
    fn dash_refusal(&self) -> Option<Refusal> {
        let spent = self.has(EventKind::Dashed) || self.has(EventKind::DashStartedMove);
        let waits = self.decision.started.has(Timer::DashBuffer);
        (self.facts.has(Fact::DashPressed) && !spent && !waits).then(|| dash::refusal(self))
    }
}

#[inline]
pub(crate) fn is_traced() -> bool {
    tracing::enabled!(target: "controller_fsm", tracing::Level::DEBUG)
}

#[cold]
pub(crate) fn trace(state: &str, events: Events, transition: Option<Transition>) {
    for event in events {
        tracing::debug!(target: "controller_fsm", state = %state, "{event}");
    }
    if let Some(change) = transition {
        tracing::debug!(target: "controller_fsm", from = %change.from_path(), to = %change.to_path(), cause = %change.cause, "transition");
    }
}
