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

    /// A vector from its parts.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Zeroes a non-finite part, and bounds the rest so that no later sum can overflow.
    pub(crate) fn tamed(self) -> Self {
        const LIMIT: f32 = 1e15;
        let tame = |part: f32| if part.is_finite() { part.clamp(-LIMIT, LIMIT) } else { 0.0 };
        Self::new(tame(self.x), tame(self.y))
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
