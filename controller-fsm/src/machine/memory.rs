//! The machine's shared storage, and the upkeep that opens every tick.

use super::turn::{Turn, Urge};
use super::{Fact, Facts, Leaf};
use crate::event::Happening;
use crate::set::Set;
use crate::{Cause, Timer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Memory {
    pub(crate) running: Set<Timer>,
    pub(crate) air_jumps_used: u8,
}

impl Memory {
    /// Brings the timers up to date, then works out whether anything outranks the current state.
    #[inline]
    pub(super) fn begin_turn(&mut self, leaf: Leaf, facts: &Facts, turn: &mut Turn) {
        turn.from = leaf;
        self.expire_timers(facts, turn);
        self.feel_for_ground(facts, turn);
        if facts.orders.any() {
            self.obey(facts, turn);
        } else if facts.has(Fact::JumpPressed) {
            if self.running.has(Timer::Buffer) {
                turn.decision.happened.add(Happening::BufferReplaced);
            }
            self.start(Timer::Buffer, turn);
        }
        turn.urge = self.urge(facts, turn);
    }

    /// A timer whose length is zero is reported as started, but never runs.
    #[inline]
    pub(super) fn start(&mut self, timer: Timer, turn: &mut Turn) {
        turn.decision.started.add(timer);
        if turn.abilities.timers.has(timer) {
            self.running.add(timer);
        }
    }

    /// Returns whether a press was waiting.
    #[inline]
    pub(super) fn shut_windows(&mut self, turn: &mut Turn) -> bool {
        turn.decision.happened.add(Happening::WindowsShut);
        self.running.remove(Timer::Coyote);
        self.running.remove(Timer::WallCoyote);
        self.running.remove(Timer::Buffer)
    }

    #[inline]
    fn expire_timers(&mut self, facts: &Facts, turn: &mut Turn) {
        let before = self.running;
        self.running = before.without(facts.expired);
        let lapsed = before.without(self.running);
        if lapsed.has(Timer::Buffer) {
            turn.decision.happened.add(Happening::BufferLapsed);
        }
        if lapsed.has(Timer::Dash) {
            self.end_dash(turn);
        }
    }

    #[inline]
    fn end_dash(&mut self, turn: &mut Turn) {
        turn.decision.happened.add(Happening::DashEnded);
        self.start(Timer::Cooldown, turn);
    }

    #[inline]
    fn feel_for_ground(&mut self, facts: &Facts, turn: &mut Turn) {
        let orders = facts.orders;
        // A level launch ends the rise, and a reset or a resume makes it a thing of the past.
        let starts_afresh = orders.reset || orders.push.is_some_and(|push| !push.is_launch());
        let rise_ended = starts_afresh || orders.push.is_some_and(|push| !push.is_upward());
        turn.rising = matches!(turn.from, Leaf::Jump { .. })
            && !(facts.has(Fact::RiseOver) || facts.has(Fact::Ceiling) || rise_ended);
        turn.ground = facts.has(Fact::Ground) && !turn.rising;
        if turn.ground {
            self.air_jumps_used = 0;
            self.running.remove(Timer::WallCoyote);
            self.running.remove(Timer::SteeringLock);
            self.start(Timer::Coyote, turn);
            if !turn.from.grounded() && !starts_afresh {
                turn.decision.happened.add(Happening::Landed);
            }
        } else if facts.has(Fact::AtWall) {
            self.start(Timer::WallCoyote, turn);
        }
    }

    #[inline]
    fn obey(&mut self, facts: &Facts, turn: &mut Turn) {
        if self.shut_windows(turn) {
            turn.decision.happened.add(Happening::BufferCancelled);
        }
        if facts.orders.take_over() && self.running.remove(Timer::Dash) {
            self.end_dash(turn);
        }
        if facts.orders.take_over() {
            self.running.remove(Timer::SteeringLock);
        }
        if facts.orders.reset {
            *self = Self::default();
        }
    }

    #[inline]
    fn urge(&self, facts: &Facts, turn: &Turn) -> Option<Urge> {
        if facts.orders.take_over() {
            Some(Urge::Obey)
        } else if self.running.has(Timer::Dash) {
            None
        } else if facts.has(Fact::DashPressed)
            && turn.abilities.timers.has(Timer::Dash)
            && !self.running.has(Timer::Cooldown)
        {
            Some(Urge::Dash)
        } else if self.running.has(Timer::Buffer)
            || (facts.has(Fact::JumpPressed) && !facts.orders.shut_windows)
        {
            self.way_to_jump(facts, turn).map(Urge::Jump)
        } else {
            None
        }
    }

    #[inline]
    fn way_to_jump(&self, facts: &Facts, turn: &Turn) -> Option<Cause> {
        let waits_for_landing =
            facts.has(Fact::GroundNear) && !turn.rising && self.running.has(Timer::Buffer);
        if turn.ground {
            Some(if facts.has(Fact::JumpPressed) { Cause::Jump } else { Cause::BufferedJump })
        } else if self.running.has(Timer::Coyote) {
            Some(Cause::CoyoteJump)
        } else if waits_for_landing {
            None
        } else if facts.has(Fact::AtWall) {
            Some(Cause::WallJump)
        } else if self.running.has(Timer::WallCoyote) {
            Some(Cause::WallCoyoteJump)
        } else if self.air_jumps_used < turn.abilities.air_jumps {
            Some(Cause::AirJump)
        } else {
            None
        }
    }
}
