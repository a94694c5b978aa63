//! Whole-number geometry.

use core::ops::Range;

const SHIFT: u32 = 20;
/// The side of a tile.
pub(super) const TILE: i64 = 1 << SHIFT;
/// The farthest that anything can be from the origin. Its column and row then fit an `i32`.
pub(super) const EDGE_OF_WORLD: i64 = TILE << 30;
/// The longest move, which bounds the work in one.
pub(super) const LONGEST_MOVE: i64 = 4096 * TILE;

/// The column or row that holds `place`.
#[inline]
pub(super) fn cell(place: i64) -> i64 {
    place >> SHIFT
}

/// Turns the host's lengths into whole numbers, and back.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    per_length: f64,
    per_whole: f64,
}

impl Scale {
    #[inline]
    pub(super) fn new(tile_size: f32) -> Self {
        Self {
            per_length: TILE as f64 / f64::from(tile_size),
            per_whole: f64::from(tile_size) / TILE as f64,
        }
    }

    /// A non-finite length is zero.
    #[inline]
    pub(super) fn whole(self, length: f32) -> i64 {
        let exact = if length.is_finite() { f64::from(length) * self.per_length } else { 0.0 };
        ((exact + 0.5_f64.copysign(exact)) as i64).clamp(-EDGE_OF_WORLD, EDGE_OF_WORLD)
    }

    #[inline]
    pub(super) fn exact_length(self, whole: i64) -> f64 {
        whole as f64 * self.per_whole
    }
}

/// Two that only touch do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub(super) left: i64,
    pub(super) right: i64,
    pub(super) bottom: i64,
    pub(super) top: i64,
}

impl Rect {
    #[inline]
    pub(super) fn moved(self, x: i64, y: i64) -> Self {
        Self {
            left: self.left + x,
            right: self.right + x,
            bottom: self.bottom + y,
            top: self.top + y,
        }
    }

    /// All that it passes over in moving across by `x`.
    #[inline]
    pub(super) fn swept(self, x: i64) -> Self {
        Self { left: self.left + x.min(0), right: self.right + x.max(0), ..self }
    }

    #[inline]
    pub(super) fn middle(self) -> i64 {
        self.left + (self.right - self.left) / 2
    }

    #[inline]
    pub(super) fn columns(self) -> Range<i64> {
        cell(self.left)..cell(self.right - 1) + 1
    }

    #[inline]
    pub(super) fn rows(self) -> Range<i64> {
        cell(self.bottom)..cell(self.top - 1) + 1
    }

    /// Its side that faces `direction`, and the column that lies just past it.
    #[inline]
    pub(super) fn front(self, direction: i64) -> (i64, i64) {
        if direction > 0 {
            (self.right, cell(self.right))
        } else {
            (self.left, cell(self.left - 1))
        }
    }

    /// Whether one is above the other, or they overlap.
    #[inline]
    pub(super) fn shares_x(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right
    }

    #[inline]
    pub(super) fn shares_y(self, other: Self) -> bool {
        self.bottom < other.top && other.bottom < self.top
    }

    /// How far ahead `other` starts, to the right or the left. Negative if it is not wholly ahead.
    #[inline]
    pub(super) fn gap_to(self, other: Self, direction: i64) -> i64 {
        if direction > 0 { other.left - self.right } else { self.left - other.right }
    }
}
