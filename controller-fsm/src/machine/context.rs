//! What the handlers share during one tick, and what they hand back.

use super::{Fact, FactSource, Facts, Leaf, Orders, Outcome};
use crate::config::Config;
use crate::event::EventKind;
use crate::moves::dash::DashAbility;
use crate::moves::own::Moves;
use crate::moves::{crouch, wall};
use crate::set::Set;
use crate::state::{Cause, State};
use crate::timer::Timer;

/// The discrete part of a config.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Abilities {
    /// The timers whose length is not zero.
    pub(crate) timers: Set<Timer>,
    pub(crate) air_jumps: bool,
    pub(crate) dash: DashAbility,
    pub(crate) wall_slide: bool,
    pub(crate) wall_jump: bool,
    pub(crate) climb: bool,
    pub(crate) climb_tires: bool,
    pub(crate) crouch: bool,
    pub(crate) ladder: bool,
    pub(crate) ledge: bool,
}

impl Abilities {
    pub(crate) fn new(config: &Config) -> Self {
        Self {
            timers: Set::matching(Timer::ALL, |timer| timer.length(config) > 0.0),
            air_jumps: config.jump.air_jumps > 0,
            dash: DashAbility::new(&config.dash),
            wall_slide: config.wall.slide,
            wall_jump: config.wall.jump,
            climb: config.wall.climb,
            climb_tires: config.wall.stamina > 0.0,
            crouch: config.crouch.enabled,
            ladder: config.ladder.enabled,
            ledge: config.ledge.enabled,
        }
    }

    pub(crate) fn enables(self, state: State, moves: &Moves) -> bool {
        match state {
            State::Idle | State::Run | State::Jump | State::Fall => true,
            State::Dashing => self.dash.enabled,
            State::WallSlide => self.wall_slide,
            State::Climb => self.climb,
            State::Crouch => self.crouch,
            State::Ladder => self.ladder,
            State::Ledge => self.ledge,
            State::Own => !moves.is_empty(),
        }
    }

    #[inline(always)]
    pub(crate) fn grabs(self) -> bool {
        self.timers.has(Timer::Regrab)
    }
}

/// The machine's account of one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Decision {
    /// Why the state changed, if it did.
    pub(crate) cause: Option<Cause>,
    /// The ground report, unless a rise overrules it.
    pub(crate) ground: bool,
    pub(crate) started: Set<Timer>,
    pub(crate) events: Set<EventKind>,
}

pub(crate) struct TickContext<'a, F> {
    pub(crate) facts: &'a mut F,
    pub(crate) orders: Orders,
    pub(crate) abilities: Abilities,
    pub(crate) moves: &'a Moves,
    /// The state in which the tick began.
    pub(crate) from: Leaf,
    /// The character is going up, so ground that is reported is only a probe that still overlaps.
    pub(crate) rising: bool,
    /// The dash or the game's own move has come to its end, so anything may follow it on this tick.
    pub(crate) over: bool,
    pub(crate) decision: Decision,
}

impl<'a, F: FactSource> TickContext<'a, F> {
    #[inline(always)]
    pub(super) fn new(
        from: Leaf,
        facts: &'a mut F,
        orders: Orders,
        abilities: Abilities,
        moves: &'a Moves,
    ) -> Self {
        let decision = Decision::default();
        Self { facts, orders, abilities, moves, from, rising: false, over: false, decision }
    }

    #[inline(always)]
    pub(crate) fn is(&mut self, fact: Fact) -> bool {
        self.facts.all_built_in(1 << fact as u8)
    }

    #[inline(always)]
    pub(crate) fn are(&mut self, facts: &[Fact]) -> bool {
        self.facts.all_built_in(Facts::of(facts).built_in)
    }

    #[inline(always)]
    pub(crate) fn ground(&self) -> bool {
        self.decision.ground
    }

    /// Whether there is upward speed, and nothing above to stop it.
    #[inline(always)]
    pub(crate) fn still_rises(&mut self) -> bool {
        !(self.is(Fact::RiseOver) || self.is(Fact::Ceiling))
    }

    #[inline(always)]
    pub(crate) fn report(&mut self, event: EventKind) {
        self.decision.events.add(event);
    }

    /// The only way that a handler changes state, so that no change lacks a cause.
    #[inline(always)]
    pub(crate) fn go(&mut self, leaf: Leaf, cause: Cause) -> Outcome {
        self.decision.cause = Some(cause);
        Outcome::Transition(leaf)
    }

    #[inline(always)]
    pub(crate) fn go_to_rest(&mut self, cause: Cause) -> Outcome {
        let leaf = self.resting_leaf();
        self.go(leaf, cause)
    }

    /// Where contacts and the held direction put a character that is doing nothing else.
    #[inline]
    pub(crate) fn resting_leaf(&mut self) -> Leaf {
        if !self.ground() {
            if wall::slides(self) { Leaf::WallSlide } else { Leaf::Fall }
        } else if crouch::wanted(self) {
            Leaf::Crouch
        } else if self.is(Fact::DirectionHeld) {
            Leaf::Run
        } else {
            Leaf::Idle
        }
    }
}
