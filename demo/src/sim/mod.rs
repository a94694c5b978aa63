//! The simulation: a level of tiles, and a character in it.

mod game;
pub mod level;
pub mod lift;
#[rustfmt::skip] // It would put the rows of a small map on one line.
pub mod rooms;

pub use game::{BODY_HEIGHT, Game, PlayedTick};
