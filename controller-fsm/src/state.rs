use core::fmt;

use serde::{Deserialize, Serialize};

/// What the character is doing. Displays and serialises as its path, such as `Airborne/Jump`.
/// `state as i32` is its number in the exports and in C, and never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum State {
    /// On the ground with no direction held.
    #[serde(rename = "Grounded/Idle")]
    Idle,
    /// On the ground with a direction held.
    #[serde(rename = "Grounded/Run")]
    Run,
    /// Rising, after a jump or an upward launch.
    #[serde(rename = "Airborne/Jump")]
    Jump,
    /// In the air and not rising.
    #[serde(rename = "Airborne/Fall")]
    Fall,
    /// Moving level at the dash's speed, on the ground or off it.
    Dashing,
    /// Sliding down a wall, with the direction held into it. Off unless `wall.slide` is set.
    #[serde(rename = "Airborne/WallSlide")]
    WallSlide,
}

impl State {
    /// Every state. New ones are only ever appended.
    pub const ALL: &[Self] =
        &[Self::Idle, Self::Run, Self::Jump, Self::Fall, Self::Dashing, Self::WallSlide];

    /// The name under its superstate, such as `Airborne/Jump`.
    pub const fn path(self) -> &'static str {
        match self {
            Self::Idle => "Grounded/Idle",
            Self::Run => "Grounded/Run",
            Self::Jump => "Airborne/Jump",
            Self::Fall => "Airborne/Fall",
            Self::Dashing => "Dashing",
            Self::WallSlide => "Airborne/WallSlide",
        }
    }

    /// The name alone, such as `Jump`.
    pub fn name(self) -> &'static str {
        self.path().rsplit_once('/').map_or(self.path(), |(_, name)| name)
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.path())
    }
}

/// Why the state changed. Displays and serialises in kebab case, such as `coyote-jump`. New
/// causes are only ever appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// A direction is now held.
    Move,
    /// No direction is held any more.
    Stop,
    /// A press on the ground.
    Jump,
    /// A press soon after leaving the ground. Reported also when the buffer held that press.
    CoyoteJump,
    /// An earlier press, kept until there was ground to jump from.
    BufferedJump,
    /// A press that spent one of the air jumps.
    AirJump,
    /// The ground is gone.
    WalkedOff,
    /// The rise ran out.
    Apex,
    /// A ceiling ended the rise.
    Ceiling,
    /// The ground is back.
    Landed,
    /// A dash press.
    Dash,
    /// The dash covered its distance.
    DashEnded,
    /// The host called [`launch`](crate::Controller::launch).
    Launch,
    /// The host called [`resume`](crate::Controller::resume).
    Resume,
    /// The host called [`reset`](crate::Controller::reset).
    Reset,
    /// The direction is held into a wall.
    WallGrabbed,
    /// The wall ended, or the direction is no longer held into it.
    WallReleased,
    /// A press at a wall.
    WallJump,
    /// A press soon after leaving a wall.
    WallCoyoteJump,
}

impl Cause {
    /// The name used in traces and drawings.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Stop => "stop",
            Self::Jump => "jump",
            Self::CoyoteJump => "coyote-jump",
            Self::BufferedJump => "buffered-jump",
            Self::AirJump => "air-jump",
            Self::WalkedOff => "walked-off",
            Self::Apex => "apex",
            Self::Ceiling => "ceiling",
            Self::Landed => "landed",
            Self::Dash => "dash",
            Self::DashEnded => "dash-ended",
            Self::Launch => "launch",
            Self::Resume => "resume",
            Self::Reset => "reset",
            Self::WallGrabbed => "wall-grabbed",
            Self::WallReleased => "wall-released",
            Self::WallJump => "wall-jump",
            Self::WallCoyoteJump => "wall-coyote-jump",
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Cause {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// One change of state. `from` and `to` are equal when a state is entered again, as in an air jump
/// during a rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Transition {
    /// The state left.
    pub from: State,
    /// The state entered.
    pub to: State,
    /// Why.
    pub cause: Cause,
}
