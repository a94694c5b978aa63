//! What a box touches.

use super::Tile;
use super::rect::{Rect, TILE, cell};
use super::sweep::Slide;
use super::world::World;
use crate::vec2::Vec2;

impl<F: Fn(i32, i32) -> Tile> World<'_, F> {
    /// The body moved flush against a wall, if there is one within `reach` in `direction`.
    #[inline]
    pub(super) fn against_wall(&self, mut body: Rect, direction: i64, reach: i64) -> Option<Rect> {
        // Most of the time there is nothing there at all, which is quicker to see.
        let ahead = body.swept((reach + 1) * direction);
        let columns = [body.front(direction).1, ahead.moved(-direction, 0).front(direction).1];
        let is_empty = |row| {
            self.tile(columns[0], row) == Tile::Empty
                && (columns[0] == columns[1] || self.tile(columns[1], row) == Tile::Empty)
        };
        if self.platforms.is_empty() && body.rows().all(is_empty) {
            return None;
        }
        (!self.slide(&mut body, (reach + 1) * direction, Slide::PLAIN)).then_some(body)
    }

    /// The velocity of a platform that the body stands on.
    pub(super) fn ground_velocity(&self, body: Rect) -> Vec2 {
        let mut below =
            self.platforms().filter(|(_, rect)| rect.shares_x(body) && rect.top == body.bottom);
        below
            .find(|(platform, _)| platform.velocity != Vec2::ZERO)
            .map_or(Vec2::ZERO, |(platform, _)| platform.velocity)
    }

    /// The height of a wall's top corner between `low` and `high`, for a body that is flush against it.
    pub(super) fn ledge(&self, body: Rect, direction: i64, low: i64, high: i64) -> Option<i64> {
        let (edge, column) = body.front(direction);
        let has_room = |row: i64| self.tile(column, row + 1).solid_part().is_none();
        let mut tops = (cell(low - 1)..=cell(high))
            .rev()
            .filter_map(|row| self.surface(column, row, edge, edge).filter(|_| has_room(row)));
        tops.find(|top| (low..=high).contains(top) && *top > body.bottom)
    }

    /// Whether the middle of the body is in front of a ladder.
    #[inline]
    pub(super) fn at_ladder(&self, body: Rect) -> bool {
        body.rows().any(|row| self.tile(cell(body.middle()), row) == Tile::Ladder)
    }

    /// Whether a ladder goes on below the body's feet.
    pub(super) fn ladder_below(&self, body: Rect) -> bool {
        self.tile(cell(body.middle()), cell(body.bottom - 1)) == Tile::Ladder
    }

    /// How much of a climb of `y` the ladder has room for. At its top, the feet stop on it.
    pub(super) fn ladder_left(&self, body: Rect, y: i64) -> i64 {
        let is_ladder = |row: i64| self.tile(cell(body.middle()), row) == Tile::Ladder;
        let mut rows = cell(body.bottom)..cell(body.bottom + y);
        rows.find(|&row| is_ladder(row) && !is_ladder(row + 1))
            .map_or(y, |row| (row + 1) * TILE - body.bottom)
    }
}
