//! The simulation: a level, its collisions, and a character in it.

mod game;
mod level;
mod world;

pub use game::{Game, Moment};
pub use level::{BODY_SIZE, Block, Material, SPAWN, blocks};
pub use world::{Body, World};
