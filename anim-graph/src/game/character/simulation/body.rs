//! The character's body. There is no level: the ground is under it whenever it is said to be.

use super::value::Vector;
use crate::source::Span;

/// Slower than this, in units a second, a body is not said to move.
pub(crate) const SLOWEST: f64 = 0.5;
/// From a ray's start to the ground, as a character controller's skin leaves it.
const SKIN: f64 = 0.015;
/// A script that lifts the body this far has left the ground.
const CLEARANCE: f64 = 0.05;
/// Unity's own step, over which a force of one call acts, and its default friction.
const FORCE_TIME: f64 = 0.02;
const FRICTION: f64 = 0.4;

#[derive(Clone, Default)]
pub(super) struct Body {
    pub(super) is_dynamic: bool,
    pub(super) mass: f64,
    pub(super) gravity_scale: f64,
    pub(super) position: Vector,
    pub(super) velocity: Vector,
    force: Vector,
    /// How far the scripts themselves have moved it in this tick.
    pub(super) moved: Vector,
    pub(super) is_on_ground: bool,
    /// As of the last collision callback.
    pub(super) was_on_ground: bool,
    /// From the ground, while it is on it.
    pub(super) gap: f64,
    /// The gap that it keeps when it stands, which it finds before any key is held.
    resting_gap: f64,
    pub(super) has_settled: bool,
    /// Where the last probe for the ground began.
    pub(super) probed_from: Vector,
    /// The statement that last sent it upward.
    pub(super) launched_at: Option<Span>,
}

impl Body {
    pub(super) fn set_ground(&mut self, is_there: bool) {
        (self.is_on_ground, self.gap) = (is_there, self.resting_gap.max(SKIN));
    }

    /// Every collider is taken for a unit square.
    pub(super) fn feet(&self) -> Vector {
        self.position + Vector::new(0.0, -0.5)
    }

    pub(super) fn set_velocity(&mut self, velocity: Vector, place: Span) {
        let velocity = velocity.or(self.velocity);
        if velocity.y > self.velocity.y.max(0.0) + SLOWEST {
            self.launched_at = Some(place);
        }
        self.velocity = velocity;
    }

    pub(super) fn push(&mut self, force: Vector, is_impulse: bool, place: Span) {
        let change = force.or(Vector::default()) * self.mass.recip();
        if is_impulse {
            return self.set_velocity(self.velocity + change, place);
        }
        self.force = self.force + change * FORCE_TIME;
        if change.y * FORCE_TIME > SLOWEST {
            self.launched_at = Some(place);
        }
    }

    pub(super) fn move_by(&mut self, offset: Vector) {
        let mut offset = offset.or(Vector::default());
        if self.is_on_ground {
            offset.y = offset.y.max(-self.gap);
            self.gap += offset.y;
            self.resting_gap = if self.has_settled { self.resting_gap } else { self.gap };
            self.is_on_ground = self.gap < self.resting_gap.max(SKIN) + CLEARANCE;
        }
        (self.position, self.moved) = (self.position + offset, self.moved + offset);
    }

    /// With what forces are about to add, and what the scripts moved it by in a tick of `dt`.
    pub(super) fn motion(&self, dt: f64) -> Vector {
        let scripted =
            Vector::new(self.moved.x, if self.is_on_ground { 0.0 } else { self.moved.y });
        self.velocity + self.force + scripted * dt.recip()
    }

    pub(super) fn step(&mut self, gravity: f64, dt: f64) {
        let pull = if self.is_dynamic { gravity * self.gravity_scale * dt } else { 0.0 };
        let is_pushed = self.force.x != 0.0;
        self.velocity = self.velocity + std::mem::take(&mut self.force) + Vector::new(0.0, pull);
        self.is_on_ground &= self.velocity.y <= SLOWEST;
        if self.is_on_ground {
            let lost =
                if is_pushed { 0.0 } else { (FRICTION * pull.abs()).min(self.velocity.x.abs()) };
            self.velocity = Vector::new(self.velocity.x - lost.copysign(self.velocity.x), 0.0);
        }
        self.position = self.position + self.velocity * dt;
    }
}
