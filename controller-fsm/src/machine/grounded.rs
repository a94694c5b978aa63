//! Grounded { Idle, Run }

use super::turn::Turn;
use super::{Fact, Facts, Leaf, Outcome};
use crate::Cause;

#[inline]
pub(super) fn idle(facts: &Facts, turn: &mut Turn) -> Outcome {
    if turn.ground && facts.has(Fact::DirectionHeld) {
        turn.go(Leaf::Run, Cause::Move)
    } else {
        Outcome::Super
    }
}

#[inline]
pub(super) fn run(facts: &Facts, turn: &mut Turn) -> Outcome {
    if turn.ground && !facts.has(Fact::DirectionHeld) {
        turn.go(Leaf::Idle, Cause::Stop)
    } else {
        Outcome::Super
    }
}

#[inline]
pub(super) fn grounded(turn: &mut Turn) -> Outcome {
    if turn.ground { Outcome::Handled } else { turn.go(Leaf::Fall, Cause::WalkedOff) }
}
