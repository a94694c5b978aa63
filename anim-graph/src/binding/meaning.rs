//! What a parameter's name says that it holds. The whole name must match, so `IsGroundSlamming` is
//! not ground and `VerticalAxis` is not a speed.

use crate::graph::{Kind, Parameter, Signal};
use crate::text::{listed, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Ground,
    Air,
    Moving,
    Still,
    Jumping,
    Rising,
    Falling,
    Dashing,
    Landing,
    /// Upward speed, or downward in an engine whose y points down.
    Vertical,
    /// Speed across, or how far the direction is held.
    Across,
}

use Meaning::{
    Across, Air, Dashing, Falling, Ground, Jumping, Landing, Moving, Rising, Still, Vertical,
};

pub(super) const AIRBORNE: &str = "state == Airborne";
/// Words that say nothing of what is held.
const FILLER: &str = "is b m f the has do start started player character char hero anim animator current get parent owner self body rb param bool trigger trig";

const FLAGS: &[(Meaning, &str)] = &[
    (
        Ground,
        "ground grounded onground ontheground onfloor floor floored groundcheck touchingground onland",
    ),
    (Air, "air inair onair airborne airborn midair inmidair"),
    (
        Moving,
        "move moving movement run running walk walking moves moveinput direction dir inputdir inputdirection movedirection",
    ),
    (Still, "idle idling still stand standing stop stopped"),
    (Jumping, "jump jumping jumped injump onjump takeoff"),
    (Rising, "rise rising jumpup jumpingup goingup ascending"),
    (Falling, "fall falling freefall jumpdown fallingdown goingdown descending"),
    (Dashing, "dash dashing dashed ondash"),
    (Landing, "land landed landing"),
];

const SPEED: &str = "speed spd velocity vel v move movement motion airspeed linearvelocity";

impl Meaning {
    /// With whether the name is negated, as in `not_moving`.
    pub(super) fn of(parameter: &Parameter) -> Option<(Self, bool)> {
        if let Some(signal) = parameter.signal {
            return Self::of_signal(signal).map(|meaning| (meaning, false));
        }
        // A nested machine's conditions carry its path, and an expression may reach through other nodes.
        let name = parameter.name.rsplit('/').next().unwrap_or_default();
        let mut tails =
            [name].into_iter().chain(name.match_indices('.').map(|(at, _)| &name[at + 1..]));
        tails
            .find_map(|tail| Self::of_name(tail, &parameter.kind))
            .filter(|_| !name.contains(['<', '>', '=', '+', '*']))
    }

    fn of_name(name: &str, kind: &Kind) -> Option<(Self, bool)> {
        let mut words = words(name);
        words.retain(|word| !listed(FILLER, word));
        let negated = words.len() > 1 && listed("not no", &words[0]);
        let words = &words[usize::from(negated)..];
        let folded = words.concat();
        let meaning = match kind {
            Kind::Bool | Kind::Trigger => {
                let known = |name: &str| FLAGS.iter().find(|(_, names)| listed(names, name));
                known(&folded)
                    .or_else(|| known(folded.strip_prefix("is")?))
                    .map(|&(meaning, _)| meaning)
            }
            Kind::Float | Kind::Int => Self::of_number(&folded),
            Kind::Choice(_) => None,
        };
        meaning.map(|meaning| (meaning, negated))
    }

    fn of_number(name: &str) -> Option<Self> {
        let along = |axes: &str, nouns: &str| {
            let rest = |axis| name.strip_prefix(axis).into_iter().chain(name.strip_suffix(axis));
            axes.split(' ').flat_map(rest).any(|rest| listed(nouns, rest))
        };
        // `MoveY` is a stick in a top-down game, far more often than a speed.
        if along("y v vert vertical", SPEED) && !listed("movey ymove", name)
            || listed("jumpvelocity airspeed", name)
        {
            Some(Vertical)
        } else if along("x h hor horizontal abs absx xabs run walk move movement ground", SPEED)
            || along("x h horizontal move", "input axis dir direction")
            || listed(
                "speed velocity move movement horizontal run walk direction dir velocitylength",
                name,
            )
        {
            Some(Across)
        } else {
            None
        }
    }

    fn of_signal(signal: Signal) -> Option<Self> {
        match signal {
            Signal::Grounded => Some(Ground),
            Signal::VelocityY => Some(Vertical),
            Signal::VelocityX | Signal::Speed => Some(Across),
            Signal::Dashing | Signal::Dashed => Some(Dashing),
            Signal::Jumped => Some(Jumping),
            Signal::Landed => Some(Landing),
            Signal::State | Signal::Entered => None,
        }
    }

    /// What a flag with this meaning may be fed, likeliest first.
    pub(super) fn flag_readings(self, is_trigger: bool) -> &'static [&'static str] {
        match (self, is_trigger) {
            (Ground, false) => &["grounded"],
            (Air, false) => &["!grounded"],
            (Moving, false) => &["speed > 0", "state == Run"],
            (Still, false) => &["state == Idle", "speed == 0"],
            (Jumping, false) => &["state == Jump", AIRBORNE, "in_jump", "jumped"],
            (Rising, false) => &["state == Jump"],
            (Falling, false) => &["state == Fall", AIRBORNE, "state == Fall && !in_jump"],
            (Dashing, false) => &["dashing", "dashed"],
            (Landing, false) => &["grounded", "landed"],
            (Jumping, true) => &["jumped"],
            (Dashing, true) => &["dashed"],
            (Landing | Ground, true) => &["landed && !jumped"],
            _ => &[],
        }
    }
}
