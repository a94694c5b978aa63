//! Platforms that are not on the grid.

use super::rect::{Rect, Scale};
use crate::vec2::Vec2;

/// A box that the game moves. Make the list anew for each step, with each where it now is.
///
/// One with a non-finite number, or with no size, is not there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform {
    pub(super) corner: Vec2,
    pub(super) size: Vec2,
    pub(super) moved: Vec2,
    pub(super) velocity: Vec2,
    pub(super) is_solid: bool,
}

impl Platform {
    /// One that holds a body only from above. `corner` is its bottom left.
    pub fn one_way(corner: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self {
            corner: corner.into(),
            size: size.into(),
            moved: Vec2::ZERO,
            velocity: Vec2::ZERO,
            is_solid: false,
        }
    }

    /// One that blocks from every side, pushes a body, and can crush it.
    pub fn solid(corner: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self { is_solid: true, ..Self::one_way(corner, size) }
    }

    /// Says that it came here by `displacement` in the last `dt` seconds. It carries a body as far.
    #[must_use]
    pub fn moved_by(self, displacement: impl Into<Vec2>, dt: f32) -> Self {
        let moved: Vec2 = displacement.into().tamed();
        Self { moved, velocity: Vec2::new(moved.x / dt, moved.y / dt).tamed(), ..self }
    }

    #[inline]
    pub(super) fn rect(&self, scale: Scale) -> Option<Rect> {
        let (left, bottom) = (scale.whole(self.corner.x), scale.whole(self.corner.y));
        let (width, height) = (scale.whole(self.size.x), scale.whole(self.size.y));
        let is_there =
            self.corner.x.is_finite() && self.corner.y.is_finite() && width > 0 && height > 0;
        is_there.then_some(Rect { left, bottom, right: left + width, top: bottom + height })
    }
}
