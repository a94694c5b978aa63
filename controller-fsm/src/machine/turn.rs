//! One tick's scratch space: what the handlers share, and what they hand back.

use super::{Abilities, Fact, Facts, Leaf, Outcome};
use crate::event::Happening;
use crate::set::Set;
use crate::{Cause, Timer};

/// A sudden change of velocity, for `motion` to carry out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Jump,
    WallJump,
    StopRising,
    /// Take the velocity that the host gave, or none after a bare reset.
    Obey,
    Dash,
}

/// Something that outranks every state's own business. statig asks the leaf first, so the leaves
/// and their parents defer while there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Urge {
    Obey,
    Dash,
    Jump(Cause),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Decision {
    pub(crate) command: Option<Command>,
    pub(crate) started: Set<Timer>,
    pub(crate) happened: Set<Happening>,
}

#[derive(Debug)]
pub(crate) struct Turn {
    pub(super) abilities: Abilities,
    pub(super) from: Leaf,
    /// The ground report, unless a rise overrules it.
    pub(super) ground: bool,
    pub(super) rising: bool,
    pub(super) urge: Option<Urge>,
    pub(super) cause: Option<Cause>,
    pub(super) decision: Decision,
}

impl Turn {
    #[inline]
    pub(super) fn new(abilities: Abilities) -> Self {
        Self {
            abilities,
            from: Leaf::Idle,
            ground: false,
            rising: false,
            urge: None,
            cause: None,
            decision: Decision::default(),
        }
    }

    /// The only way that a handler changes state, so that no change lacks a cause.
    #[inline]
    pub(super) fn go(&mut self, leaf: Leaf, cause: Cause) -> Outcome {
        self.cause = Some(cause);
        Outcome::Transition(leaf)
    }

    /// Where contacts and the held direction put a character that is not rising or dashing.
    #[inline]
    pub(super) fn resting_leaf(&self, facts: &Facts) -> Leaf {
        match (self.ground, facts.has(Fact::DirectionHeld)) {
            (false, _) if facts.has(Fact::PushingWall) => Leaf::WallSlide,
            (false, _) => Leaf::Fall,
            (true, false) => Leaf::Idle,
            (true, true) => Leaf::Run,
        }
    }
}
