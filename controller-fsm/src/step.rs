use crate::event::Events;
use crate::move_id::MoveId;
use crate::state::{State, Transition};
use crate::vec2::Vec2;

/// The end of one tick. All of it agrees: Jump never has a downward speed, Fall never an upward
/// one, and the take-off tick is not grounded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The state that the tick was spent in.
    pub state: State,
    /// Which move it was, when `state` is [`State::Own`].
    pub own_move: Option<MoveId>,
    /// The tick's one change of state, if it made one.
    pub transition: Option<Transition>,
    /// How far to move the body. It is the exact integral over the tick, so use it rather than
    /// `velocity × dt`, which would make heights depend on the tick rate.
    pub displacement: Vec2,
    /// The velocity at the end of the tick.
    pub velocity: Vec2,
    /// Whether the character stands, runs or dashes on the ground.
    pub grounded: bool,
    /// Whether it is low: in Crouch, or in a dash or a move that began there.
    pub crouched: bool,
    /// The direction held, from -1 to 1.
    pub axis: f32,
    /// The way faced: -1 for left, 1 for right.
    pub facing: f32,
    /// What happened.
    pub events: Events,
}

impl Step {
    /// The path of the state or the game's own move, such as `Airborne/Jump` or `Roll`.
    pub fn path(&self) -> &str {
        self.state.path_with(self.own_move.as_ref())
    }

    /// The values that drive animation.
    #[inline]
    pub fn signals(&self) -> Signals {
        Signals {
            state: self.state,
            own_move: self.own_move,
            grounded: self.grounded,
            velocity_x: self.velocity.x,
            velocity_y: self.velocity.y,
            speed: self.axis.abs(),
            facing: self.facing,
            dashing: self.state == State::Dashing,
            entered: self.transition.is_some(),
            jumped: self.events.jumped(),
            landed: self.events.landed(),
            dashed: self.events.dashed(),
        }
    }
}

/// What an animator needs from a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Signals {
    /// The controller's state.
    pub state: State,
    /// Which move it is in, when `state` is [`State::Own`].
    pub own_move: Option<MoveId>,
    /// Whether the character is on the ground.
    pub grounded: bool,
    /// Rightward speed.
    pub velocity_x: f32,
    /// Upward speed.
    pub velocity_y: f32,
    /// How far the direction is held, from 0 to 1. Unlike `velocity_x`, it agrees with Run and Idle
    /// while braking and against a wall.
    pub speed: f32,
    /// The way faced: -1 for left, 1 for right.
    pub facing: f32,
    /// Whether the state is Dashing.
    pub dashing: bool,
    /// Whether the state was entered, or entered again, on this tick.
    pub entered: bool,
    /// Whether a jump began on this tick.
    pub jumped: bool,
    /// Whether the character touched down on this tick.
    pub landed: bool,
    /// Whether a dash began on this tick.
    pub dashed: bool,
}

impl Signals {
    /// See [`Step::path`].
    pub fn path(&self) -> &str {
        self.state.path_with(self.own_move.as_ref())
    }
}
