use super::rect::{Scale, TILE};

/// What one cell of the map holds. Column 0 and row 0 start at the origin, and rows count upward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    #[default]
    Empty,
    /// Blocks from every side. Its top corners are ledges, where there is room above.
    Solid,
    /// Only its top holds a body, and only from above.
    OneWay,
    /// A ladder. The top of its last tile is a one-way platform, which down climbs through.
    Ladder,
    /// Solid from the bottom of the cell up to a straight floor. The two numbers are that floor's
    /// heights at the left and the right, from 0 to 1: `Slope(0.0, 0.5)` is gentle.
    Slope(f32, f32),
}

impl Tile {
    /// Rises to the right at 45°.
    pub const SLOPE_UP: Self = Self::Slope(0.0, 1.0);
    /// Falls to the right at 45°.
    pub const SLOPE_DOWN: Self = Self::Slope(1.0, 0.0);

    /// `None` if no part of it is solid.
    #[inline]
    pub(super) fn solid_part(self) -> Option<SolidPart> {
        match self {
            Self::Solid => Some(SolidPart { left: TILE, right: TILE }),
            Self::Slope(left, right) => {
                let [left, right] =
                    [left, right].map(|side| Scale::new(1.0).whole(side).clamp(0, TILE));
                (left + right > 0).then_some(SolidPart { left, right })
            }
            Self::Empty | Self::OneWay | Self::Ladder => None,
        }
    }
}

/// The heights of a tile's two sides.
#[derive(Clone, Copy)]
pub(super) struct SolidPart {
    left: i64,
    right: i64,
}

impl SolidPart {
    /// Its height at `x` from the cell's left side, or at the nearer side.
    #[inline]
    pub(super) fn height_at(self, x: i64) -> i64 {
        self.left + (self.right - self.left) * x.clamp(0, TILE) / TILE
    }
}
