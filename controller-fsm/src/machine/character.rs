//! The root superstate: what can start from any state.

use super::turn::{Command, Turn, Urge};
use super::{Facts, Leaf, Memory, Outcome};
use crate::event::Happening;
use crate::{Cause, Timer};

#[inline]
pub(super) fn character(memory: &mut Memory, facts: &Facts, turn: &mut Turn) -> Outcome {
    match turn.urge {
        None => Outcome::Handled,
        Some(Urge::Obey) => obey(facts, turn),
        Some(Urge::Dash) => {
            memory.running.remove(Timer::SteeringLock);
            memory.start(Timer::Dash, turn);
            turn.decision.command = Some(Command::Dash);
            turn.decision.happened.add(Happening::Dashed);
            turn.go(Leaf::Dashing { grounded: turn.ground }, Cause::Dash)
        }
        Some(Urge::Jump(cause)) => {
            memory.shut_windows(turn);
            memory.air_jumps_used += u8::from(cause == Cause::AirJump);
            let off_a_wall = matches!(cause, Cause::WallJump | Cause::WallCoyoteJump);
            if off_a_wall {
                memory.start(Timer::SteeringLock, turn);
            }
            turn.decision.command =
                Some(if off_a_wall { Command::WallJump } else { Command::Jump });
            turn.decision.happened.add(Happening::Jumped);
            turn.go(Leaf::Jump { cuttable: true }, cause)
        }
    }
}

#[inline]
fn obey(facts: &Facts, turn: &mut Turn) -> Outcome {
    turn.decision.command = Some(Command::Obey);
    let cause = match facts.orders.push {
        Some(push) if push.is_launch() => {
            turn.decision.happened.add(Happening::Launched);
            Cause::Launch
        }
        Some(_) => Cause::Resume,
        None => Cause::Reset,
    };
    if facts.orders.push.is_some_and(|push| push.is_upward()) {
        return turn.go(Leaf::Jump { cuttable: false }, cause);
    }
    match turn.resting_leaf(facts) {
        leaf if leaf == turn.from => Outcome::Handled,
        leaf => turn.go(leaf, cause),
    }
}
