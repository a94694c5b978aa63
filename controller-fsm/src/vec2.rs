use serde::{Deserialize, Serialize};

/// A velocity or a displacement. Right is +x and up is +y. Serialises as `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 2]", into = "[f32; 2]")]
pub struct Vec2 {
    /// Rightward part.
    pub x: f32,
    /// Upward part.
    pub y: f32,
}

impl Vec2 {
    /// No movement.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub(crate) const FORWARD: Self = Self::new(1.0, 0.0);
    /// The bound on a speed that others are added to, so that the sum is still tame.
    pub(crate) const CARRIED_LIMIT: f32 = 1e12;

    /// A vector from its parts.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Zeroes a non-finite part, and bounds the rest so that no later sum can overflow.
    pub(crate) fn tamed(self) -> Self {
        self.within(1e15)
    }

    pub(crate) fn within(self, limit: f32) -> Self {
        let tame = |part: f32| if part.is_finite() { part.clamp(-limit, limit) } else { 0.0 };
        Self::new(tame(self.x), tame(self.y))
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y).tamed()
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}
