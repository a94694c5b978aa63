//! Dashing

use super::turn::Turn;
use super::{Facts, Outcome};
use crate::Cause;
use crate::event::Happening;

#[inline]
pub(super) fn dashing(grounded: &mut bool, facts: &Facts, turn: &mut Turn) -> Outcome {
    if turn.decision.happened.has(Happening::DashEnded) {
        return turn.go(turn.resting_leaf(facts), Cause::DashEnded);
    }
    *grounded = turn.ground;
    Outcome::Handled
}
