//! Traces in words.

use std::fmt;

use controller_fsm::{Cause, Moves, State, Transition};

use super::{Cue, Trace};
use crate::text::{join, last_name};

impl Cue {
    pub(crate) fn touching(&self, moves: &Moves) -> String {
        let contacts = self.tick.contacts;
        let footing = match (contacts.ground, contacts.ground_near) {
            _ if contacts.landing => "landing",
            (true, _) => "ground",
            (false, true) => "near ground",
            (false, false) => "air",
        };
        let others = [
            (contacts.ceiling, "ceiling"),
            (contacts.wall_left, "wall left"),
            (contacts.wall_right, "wall right"),
            (contacts.ladder, "ladder"),
            (contacts.ledge, "ledge"),
            (contacts.ground_velocity != Default::default(), "moving ground"),
        ];
        let sensors = moves.sensors().filter(|(sensor, _)| contacts.sensors & sensor.bit() != 0);
        join(
            [footing].into_iter().chain(those_on(others)).chain(sensors.map(|(_, name)| name)),
            ", ",
        )
    }

    pub(crate) fn doing(&self, moves: &Moves) -> String {
        let input = self.tick.input;
        let keys = those_on([
            (input.axis < 0.0, "left"),
            (input.axis > 0.0, "right"),
            (input.axis_y > 0.0, "up"),
            (input.axis_y < 0.0, "down"),
            (input.jump_pressed && input.jump_held, "press jump"),
            (input.jump_pressed && !input.jump_held, "tap jump"),
            (!input.jump_pressed && input.jump_held, "hold jump"),
            (input.dash_pressed, "dash"),
            (self.config.is_some(), "new config"),
            (self.reset, "reset"),
            (self.shut_windows, "shut windows"),
            (self.refill, "refill"),
        ]);
        let buttons = moves.buttons().filter_map(|(button, name)| {
            match [input.buttons_pressed, input.buttons_held].map(|bits| bits & button.bit() != 0) {
                [true, true] => Some(format!("press {name}")),
                [true, false] => Some(format!("tap {name}")),
                [false, true] => Some(format!("hold {name}")),
                [false, false] => None,
            }
        });
        let pushes = [("resume", self.resume), ("launch", self.launch), ("impulse", self.impulse)]
            .into_iter()
            .filter_map(|(name, velocity)| velocity.map(|v| format!("{name}({}, {})", v.x, v.y)));
        join(keys.map(str::to_owned).chain(buttons).chain(pushes), ", ")
    }
}

fn those_on<const N: usize>(items: [(bool, &str); N]) -> impl Iterator<Item = &str> {
    items.into_iter().filter_map(|(on, name)| on.then_some(name))
}

/// One line, such as `ground → air ×3 → air, press jump`.
impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.runs.iter().map(|(cue, times)| {
            let parts = [cue.touching(&self.moves), cue.doing(&self.moves)];
            let mut words = join(parts.iter().filter(|part| !part.is_empty()), ", ");
            if cue.tick.dt != 1.0 / 60.0 {
                words += &format!(" for {} s", cue.tick.dt);
            }
            if *times > 1 { format!("{words} ×{times}") } else { words }
        });
        f.write_str(&join(runs, " → "))
    }
}

impl Trace {
    /// What the player does, one phrase for each change of state.
    pub(crate) fn moves(&self) -> Vec<String> {
        let steps = self.replay().into_iter().flatten();
        steps.filter_map(|(_, step)| Some(phrase(step.transition?, step.axis != 0.0))).collect()
    }

    pub(crate) fn last_direction(&self) -> Option<&'static str> {
        let axis = self.runs.last()?.0.tick.input.axis;
        those_on([(axis < 0.0, "left"), (axis > 0.0, "right")]).next()
    }

    /// Completes "when you …".
    pub(crate) fn last_move(&self) -> String {
        // Right is tried first, so left is there only if it matters.
        let is_left = self.last_direction() == Some("left");
        format!(
            "{}{}",
            self.moves().last().map_or("stand still", String::as_str),
            if is_left { " (holding left)" } else { "" }
        )
    }
}

fn phrase(change: Transition, steering: bool) -> String {
    let (from, to) = (last_name(change.from_path()), last_name(change.to_path()));
    match (change.cause, change.from) {
        (Cause::MoveStarted, State::Own) if from == to => format!("start {to} again"),
        (Cause::MoveStarted, State::Own) => format!("go from {from} into {to}"),
        (Cause::MoveStarted, State::Jump | State::Fall) => format!("start {to} in the air"),
        (Cause::MoveStarted, _) => format!("start {to}"),
        (Cause::MoveEnded, _) => match change.to {
            State::Jump => format!("end {from} while rising"),
            State::Fall => format!("end {from} in the air"),
            _ if steering => format!("end {from} holding a direction"),
            _ => format!("end {from}"),
        },
        (Cause::Jump | Cause::BufferedJump, State::Own) => format!("jump out of {from}"),
        (Cause::Dash, State::Own) => format!("dash out of {from}"),
        (Cause::Landed, State::Own) => format!("land during {from}"),
        (Cause::WalkedOff, State::Own) => format!("leave the ground during {from}"),
        _ => built_in_phrase(change, steering).to_owned(),
    }
}

fn built_in_phrase(change: Transition, steering: bool) -> &'static str {
    match (change.cause, change.from) {
        (Cause::Move, _) => "start to run",
        (Cause::Stop, _) => "stop running",
        (Cause::Jump | Cause::BufferedJump, State::Dashing) => "jump out of a dash",
        (Cause::Jump, State::Fall | State::Jump) => "jump just as you land",
        (Cause::Jump, State::Run) => "jump from a run",
        (Cause::Jump, State::Crouch) => "jump from a crouch",
        (Cause::Jump, _) => "jump",
        (Cause::CoyoteJump, _) => "jump just after leaving a ledge",
        (Cause::BufferedJump, _) => "press jump just before landing",
        (Cause::AirJump, _) => "jump again in the air",
        (Cause::WalkedOff, State::Run) => "run off a ledge",
        (Cause::WalkedOff, State::Crouch) => "crawl off a ledge",
        (Cause::WalkedOff, _) => "lose the ground while standing",
        (Cause::Ceiling, _) => "jump into a ceiling",
        (Cause::Apex, _) => "pass the top of a jump",
        (Cause::Landed, State::Jump) => "land on a ledge at the top of a jump",
        (Cause::Landed, State::WallSlide | State::Climb) => "come down a wall to the ground",
        (Cause::Landed, State::Ladder) => "come down a ladder to the ground",
        (Cause::Landed, _) if steering => "land holding a direction",
        (Cause::Landed, _) => "land",
        (Cause::Dash, State::Jump | State::Fall) => "dash in the air",
        (Cause::Dash, _) => "dash",
        (Cause::DashEnded, _) if change.to == State::Fall => "end a dash in the air",
        (Cause::DashEnded, _) if steering => "end a dash holding a direction",
        (Cause::DashEnded, _) => "end a dash",
        (Cause::DashJump, _) => "jump out of a dash",
        (Cause::WallGrabbed, _) => "slide down a wall",
        (Cause::WallReleased, _) => "let go of a wall",
        (Cause::WallJump, _) => "jump off a wall",
        (Cause::WallCoyoteJump, _) => "jump just after leaving a wall",
        (Cause::Climb, _) => "grab a wall",
        (Cause::Exhausted, _) => "run out of stamina on a wall",
        (Cause::Crouch, _) => "crouch",
        (Cause::Stand, _) => "stand up",
        (Cause::LadderGrabbed, _) => "get on a ladder",
        (Cause::LadderLeft, _) => "come off a ladder",
        (Cause::LadderJump, _) => "jump off a ladder",
        (Cause::LedgeGrabbed, _) => "catch a ledge",
        (Cause::LedgeClimbed, _) => "climb up from a ledge",
        (Cause::LedgeDropped, _) => "drop from a ledge",
        (Cause::LedgeJump, _) => "jump from a hang",
        (other, _) => other.name(),
    }
}
