//! Airborne { Jump, Fall }

use super::turn::{Command, Turn};
use super::{Facts, Leaf, Outcome};
use crate::Cause;

#[inline]
pub(super) fn jump(facts: &Facts, turn: &mut Turn) -> Outcome {
    if turn.rising || turn.ground {
        return Outcome::Super;
    }
    turn.decision.command = Some(Command::StopRising);
    turn.go(Leaf::Fall, if facts.ceiling { Cause::Ceiling } else { Cause::Apex })
}

#[inline]
pub(super) fn airborne(facts: &Facts, turn: &mut Turn) -> Outcome {
    if turn.ground { turn.go(turn.resting_leaf(facts), Cause::Landed) } else { Outcome::Handled }
}
