//! The level: the rooms side by side. Up is +y, and a tile is one unit.

use std::sync::LazyLock;

use controller_fsm::Vec2;
use controller_fsm::tiles::Tile;

use super::lift::Lift;
use super::rooms::{self, Room};

/// The row of the roof.
const ROOF: i32 = 40;

/// What one square of the level holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// Only a tile, which may be empty.
    Plain(Tile),
    /// A floor that launches the character.
    Spring,
    /// Reports the sensor `water`.
    Water,
    /// Reports `hurt`.
    Spikes,
    /// Reports `dead`.
    Lava,
    /// Reports `hit`, from up to a tile away.
    Target,
    /// Marks the far side of a room's obstacle.
    Flag,
}

impl Cell {
    fn of(symbol: u8) -> Self {
        match symbol {
            b'#' => Self::Plain(Tile::Solid),
            b'-' => Self::Plain(Tile::OneWay),
            b'H' => Self::Plain(Tile::Ladder),
            b'/' => Self::Plain(Tile::SLOPE_UP),
            b'`' => Self::Plain(Tile::SLOPE_DOWN),
            b'a' => Self::Plain(Tile::Slope(0.0, 0.5)),
            b'b' => Self::Plain(Tile::Slope(0.5, 1.0)),
            b'c' => Self::Plain(Tile::Slope(1.0, 0.5)),
            b'd' => Self::Plain(Tile::Slope(0.5, 0.0)),
            b'S' => Self::Spring,
            b'~' => Self::Water,
            b'^' => Self::Spikes,
            b'!' => Self::Lava,
            b'O' => Self::Target,
            b'F' => Self::Flag,
            _ => Self::Plain(Tile::Empty),
        }
    }
}

/// A room in its place in the level.
#[derive(Debug)]
pub struct PlacedRoom {
    /// What it holds.
    pub room: &'static Room,
    /// Its first column.
    pub left: i32,
}

static PLACED: LazyLock<Vec<PlacedRoom>> = LazyLock::new(|| {
    let lefts = rooms::ALL.iter().scan(0, |left, room| {
        Some(PlacedRoom { room, left: std::mem::replace(left, *left + room.width()) })
    });
    lefts.collect()
});

impl PlacedRoom {
    /// A point of the room as a point of the level.
    pub fn at(&self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        Vec2::new(self.left as f32 + point.x, point.y)
    }

    /// Where the feet start.
    pub fn start(&self) -> Vec2 {
        self.find(b'@').unwrap_or(self.at([0.5, 2.0]))
    }

    /// The foot of its flag, if it has one.
    pub fn flag(&self) -> Option<Vec2> {
        self.find(b'F')
    }

    fn find(&self, wanted: u8) -> Option<Vec2> {
        self.room.map.iter().rev().enumerate().find_map(|(row, line)| {
            let column = line.bytes().position(|symbol| symbol == wanted)?;
            Some(self.at([column as f32 + 0.5, row as f32]))
        })
    }
}

/// Every room, left to right.
pub fn rooms() -> &'static [PlacedRoom] {
    &PLACED
}

/// The room that holds `x`, or else the nearest.
pub fn room_at(x: f32) -> &'static PlacedRoom {
    &PLACED[PLACED.partition_point(|placed| placed.left as f32 <= x).saturating_sub(1)]
}

/// Where a room is.
pub fn place_of(room: &Room) -> &'static PlacedRoom {
    PLACED.iter().find(|placed| placed.room == room).unwrap_or(&PLACED[0])
}

/// The number of columns.
pub fn width() -> i32 {
    PLACED.last().map_or(0, |last| last.left + last.room.width())
}

/// What a square holds. All is solid around the level.
pub fn cell(column: i32, row: i32) -> Cell {
    if !(0..width()).contains(&column) || !(0..ROOF).contains(&row) {
        return Cell::Plain(Tile::Solid);
    }
    let PlacedRoom { room, left } = room_at(column as f32);
    let line = room.map.iter().rev().nth(row as usize);
    Cell::of(*line.and_then(|line| line.as_bytes().get((column - left) as usize)).unwrap_or(&b' '))
}

/// How a square collides.
pub fn tile(column: i32, row: i32) -> Tile {
    match cell(column, row) {
        Cell::Plain(tile) => tile,
        Cell::Spring => Tile::Solid,
        _ => Tile::Empty,
    }
}

/// Every moving platform, in its place in the level.
pub fn lifts() -> impl Iterator<Item = Lift> {
    PLACED.iter().filter_map(|placed| {
        placed.room.lift.map(|lift| Lift { home: placed.at(lift.home), ..lift })
    })
}
