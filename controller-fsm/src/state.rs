use core::fmt;

use serde::{Deserialize, Serialize};

use crate::move_id::MoveId;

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
    /// Moving at the dash's speed, on the ground or off it.
    Dashing,
    /// Sliding down a wall, with the direction held into it. Off unless `wall.slide` is set.
    #[serde(rename = "Airborne/WallSlide")]
    WallSlide,
    /// Holding on to a wall, with grab held. Off unless `wall.climb` is set.
    #[serde(rename = "Airborne/Climb")]
    Climb,
    /// On the ground with down held, or with no room to stand. Off unless `crouch.enabled` is set.
    #[serde(rename = "Grounded/Crouch")]
    Crouch,
    /// On a ladder. Off unless `ladder.enabled` is set.
    Ladder,
    /// Hanging from a ledge. Off unless `ledge.enabled` is set.
    #[serde(rename = "Airborne/Ledge")]
    Ledge,
    /// In one of the game's own moves. A [`MoveId`] beside it says which, and has its number.
    Own = 100,
}

impl State {
    /// Every built-in state, which leaves out [`Own`](Self::Own). New ones are only ever appended.
    pub const ALL: &[Self] = &[
        Self::Idle,
        Self::Run,
        Self::Jump,
        Self::Fall,
        Self::Dashing,
        Self::WallSlide,
        Self::Climb,
        Self::Crouch,
        Self::Ladder,
        Self::Ledge,
    ];

    /// The name under its superstate, such as `Airborne/Jump`.
    pub const fn path(self) -> &'static str {
        match self {
            Self::Idle => "Grounded/Idle",
            Self::Run => "Grounded/Run",
            Self::Jump => "Airborne/Jump",
            Self::Fall => "Airborne/Fall",
            Self::Dashing => "Dashing",
            Self::WallSlide => "Airborne/WallSlide",
            Self::Climb => "Airborne/Climb",
            Self::Crouch => "Grounded/Crouch",
            Self::Ladder => "Ladder",
            Self::Ledge => "Airborne/Ledge",
            Self::Own => "Own",
        }
    }

    /// The path of the game's own move if there is one, or else of this state.
    pub(crate) fn path_with(self, own_move: Option<&MoveId>) -> &str {
        own_move.map_or(self.path(), MoveId::path)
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
    /// The host called [`launch`](crate::Controller::launch), or an
    /// [`impulse`](crate::Controller::impulse) turned the character upward.
    Launch,
    /// The host called [`resume`](crate::Controller::resume).
    Resume,
    /// The host called [`reset`](crate::Controller::reset).
    Reset,
    /// The direction is held into a wall.
    WallGrabbed,
    /// The wall ended, or the direction or grab is no longer held.
    WallReleased,
    /// A press at a wall.
    WallJump,
    /// A press soon after leaving a wall.
    WallCoyoteJump,
    /// A press that ended a dash, with `dash.jump_cancel`.
    DashJump,
    /// Grab is held at a wall.
    Climb,
    /// Stamina ran out.
    Exhausted,
    /// Down is held on the ground.
    Crouch,
    /// Down is let go, and there is room to stand.
    Stand,
    /// Up or down is held at a ladder.
    LadderGrabbed,
    /// The ladder ended.
    LadderLeft,
    /// A press on a ladder.
    LadderJump,
    /// A ledge came within reach.
    LedgeGrabbed,
    /// Up is held at a ledge.
    LedgeClimbed,
    /// Down is held, or the ledge is gone.
    LedgeDropped,
    /// A press while hanging from a ledge.
    LedgeJump,
    /// One of the game's own moves began.
    MoveStarted,
    /// One of the game's own moves ran its time, or what kept it going stopped.
    MoveEnded,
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
            Self::DashJump => "dash-jump",
            Self::Climb => "climb",
            Self::Exhausted => "exhausted",
            Self::Crouch => "crouch",
            Self::Stand => "stand",
            Self::LadderGrabbed => "ladder-grabbed",
            Self::LadderLeft => "ladder-left",
            Self::LadderJump => "ladder-jump",
            Self::LedgeGrabbed => "ledge-grabbed",
            Self::LedgeClimbed => "ledge-climbed",
            Self::LedgeDropped => "ledge-dropped",
            Self::LedgeJump => "ledge-jump",
            Self::MoveStarted => "move-started",
            Self::MoveEnded => "move-ended",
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
    /// Which move was left, when `from` is [`State::Own`].
    pub from_move: Option<MoveId>,
    /// Which move was entered, when `to` is [`State::Own`].
    pub to_move: Option<MoveId>,
}

impl Transition {
    /// The path of the state or the game's own move that was left.
    pub fn from_path(&self) -> &str {
        self.from.path_with(self.from_move.as_ref())
    }

    /// The path of the state or the game's own move that was entered.
    pub fn to_path(&self) -> &str {
        self.to.path_with(self.to_move.as_ref())
    }
}

impl MoveId {
    /// Its number in the exports and in C: 100 for the first move listed, then 101, and so on.
    pub fn number(&self) -> i32 {
        State::Own as i32 + i32::from(self.index)
    }
}
