use crate::{Events, State, Transition, Vec2};

/// The end of one tick. All of it agrees: Jump never has a downward speed, Fall never an upward
/// one, and the take-off tick is not grounded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The state that the tick was spent in.
    pub state: State,
    /// The tick's one change of state, if it made one.
    pub transition: Option<Transition>,
    /// How far to move the body. It is the exact integral over the tick, so use it rather than
    /// `velocity × dt`, which would make heights depend on the tick rate.
    pub displacement: Vec2,
    /// The velocity at the end of the tick.
    pub velocity: Vec2,
    /// Whether the character stands, runs or dashes on the ground.
    pub grounded: bool,
    /// The direction held, from -1 to 1.
    pub axis: f32,
    /// The way faced: -1 for left, 1 for right.
    pub facing: f32,
    /// What happened.
    pub events: Events,
}

impl Step {
    /// The values that drive animation.
    #[inline]
    pub fn signals(&self) -> Signals {
        Signals {
            state: self.state,
            grounded: self.grounded,
            velocity_x: self.velocity.x,
            velocity_y: self.velocity.y,
            speed: self.axis.abs(),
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
    /// Whether the character is on the ground.
    pub grounded: bool,
    /// Rightward speed.
    pub velocity_x: f32,
    /// Upward speed.
    pub velocity_y: f32,
    /// How far the direction is held, from 0 to 1. Unlike `velocity_x`, it agrees with Run and Idle
    /// while braking and against a wall.
    pub speed: f32,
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
