//! Questions about the map and the platforms.

use super::rect::{Rect, Scale, TILE, cell};
use super::{Platform, Tile};

pub(super) struct World<'a, F> {
    pub(super) tile_at: F,
    pub(super) platforms: &'a [Platform],
    pub(super) scale: Scale,
    /// The platform that is moving the body, and so is not in its way.
    pub(super) moving_platform: Option<usize>,
    /// The body is on a ladder, so the top of one does not hold it.
    pub(super) climbing: bool,
}

impl<F: Fn(i32, i32) -> Tile> World<'_, F> {
    #[inline]
    pub(super) fn tile(&self, column: i64, row: i64) -> Tile {
        (self.tile_at)(column as i32, row as i32)
    }

    #[inline]
    pub(super) fn platforms(&self) -> impl Iterator<Item = (&Platform, Rect)> {
        let others = self
            .platforms
            .iter()
            .enumerate()
            .filter(|(index, _)| Some(*index) != self.moving_platform);
        others.filter_map(|(_, platform)| Some((platform, platform.rect(self.scale)?)))
    }

    #[inline]
    pub(super) fn solid_platforms(&self) -> impl Iterator<Item = Rect> {
        self.platforms().filter(|(platform, _)| platform.is_solid).map(|(_, rect)| rect)
    }

    pub(super) fn is_in_platform(&self, body: Rect) -> bool {
        self.solid_platforms().any(|rect| rect.shares_x(body) && rect.shares_y(body))
    }

    /// The highest point of a tile's solid part between `left` and `right`.
    #[inline]
    pub(super) fn surface(&self, column: i64, row: i64, left: i64, right: i64) -> Option<i64> {
        surface_of(self.tile(column, row), column, row, left, right)
    }

    /// The highest point of the tiles that `body` is inside, if there are any.
    #[inline]
    pub(super) fn top_of_overlap(&self, body: Rect) -> Option<i64> {
        let mut highest = None;
        for row in body.rows() {
            for column in body.columns() {
                highest = highest.max(self.surface(column, row, body.left, body.right));
            }
        }
        highest.filter(|&top| top > body.bottom)
    }

    /// How far `body` can go down, up to `limit`.
    #[inline]
    pub(super) fn room_below(&self, body: Rect, limit: i64) -> i64 {
        let mut floor = body.bottom - limit;
        let mut row = cell(body.bottom);
        while (row + 1) * TILE > floor {
            for column in body.columns() {
                let top = match self.tile(column, row) {
                    Tile::Empty => continue,
                    Tile::Solid | Tile::OneWay => Some((row + 1) * TILE),
                    Tile::Ladder if self.climbing || self.tile(column, row + 1) == Tile::Ladder => {
                        None
                    }
                    Tile::Ladder => Some((row + 1) * TILE),
                    tile => surface_of(tile, column, row, body.left, body.right),
                };
                floor = top.filter(|&top| top <= body.bottom).map_or(floor, |top| floor.max(top));
            }
            row -= 1;
        }
        let below =
            self.platforms().filter(|(_, rect)| rect.shares_x(body) && rect.top <= body.bottom);
        body.bottom - below.fold(floor, |floor, (_, rect)| floor.max(rect.top))
    }

    /// How far `body` can go up, up to `limit`.
    #[inline]
    pub(super) fn room_above(&self, body: Rect, limit: i64) -> i64 {
        let mut rows = cell(body.top - 1) + 1..cell(body.top + limit - 1) + 1;
        let blocks =
            |&row: &i64| body.columns().any(|column| self.tile(column, row).solid_part().is_some());
        let ceiling = rows.find(blocks).map_or(body.top + limit, |row| row * TILE);
        let above =
            self.solid_platforms().filter(|rect| rect.shares_x(body) && rect.bottom >= body.top);
        above.fold(ceiling, |ceiling, rect| ceiling.min(rect.bottom)) - body.top
    }

    /// The top of the tiles whose side is flush against the front of `body`, if there are any.
    #[inline]
    pub(super) fn top_of_wall(&self, body: Rect, direction: i64) -> Option<i64> {
        let (edge, column) = body.front(direction);
        let tops = body.rows().filter_map(|row| self.surface(column, row, edge, edge));
        tops.max().filter(|&top| top > body.bottom)
    }
}

#[inline]
fn surface_of(tile: Tile, column: i64, row: i64, left: i64, right: i64) -> Option<i64> {
    match tile {
        Tile::Empty => return None,
        Tile::Solid => return Some((row + 1) * TILE),
        _ => {}
    }
    let solid = tile.solid_part()?;
    Some(
        row * TILE
            + solid.height_at(left - column * TILE).max(solid.height_at(right - column * TILE)),
    )
}
