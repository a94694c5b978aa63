//! Airborne { Jump, Fall, WallSlide }

use super::turn::{Command, Turn};
use super::{Fact, Facts, Leaf, Outcome};
use crate::Cause;

#[inline]
pub(super) fn jump(facts: &Facts, turn: &mut Turn) -> Outcome {
    if turn.rising || turn.ground {
        return Outcome::Super;
    }
    turn.decision.command = Some(Command::StopRising);
    turn.go(
        turn.resting_leaf(facts),
        if facts.has(Fact::Ceiling) { Cause::Ceiling } else { Cause::Apex },
    )
}

#[inline]
pub(super) fn fall(facts: &Facts, turn: &mut Turn) -> Outcome {
    if facts.has(Fact::PushingWall) && !turn.ground {
        turn.go(Leaf::WallSlide, Cause::WallGrabbed)
    } else {
        Outcome::Super
    }
}

#[inline]
pub(super) fn wall_slide(facts: &Facts, turn: &mut Turn) -> Outcome {
    if facts.has(Fact::PushingWall) || turn.ground {
        Outcome::Super
    } else {
        turn.go(Leaf::Fall, Cause::WallReleased)
    }
}

#[inline]
pub(super) fn airborne(facts: &Facts, turn: &mut Turn) -> Outcome {
    if turn.ground { turn.go(turn.resting_leaf(facts), Cause::Landed) } else { Outcome::Handled }
}
