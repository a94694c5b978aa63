//! Moves a box through a tile map, and says what it touches. Needs the feature `tiles`.
//!
//! ```
//! use controller_fsm::tiles::{Body, BodyConfig, Tile};
//! use controller_fsm::{Config, Controller, Input};
//!
//! let tile_at = |column, row| if row < 0 || column > 3 { Tile::Solid } else { Tile::Empty };
//! let mut player = Controller::new(Config::default())?;
//! let mut body = Body::new(BodyConfig::default(), [0.5, 2.0])?;
//!
//! let input = Input::new().with_axis(1.0);
//! for _ in 0..60 {
//!     let step = player.step(1.0 / 60.0, input, body.contacts());
//!     body.follow(&step, input, tile_at, &[]);
//! }
//! assert!(body.contacts().ground && body.contacts().wall_right);
//! # Ok::<(), controller_fsm::ConfigError>(())
//! ```
//!
//! Inside, every length is a whole number of 2⁻²⁰ tiles. So a body rests exactly on a floor
//! however far it is from the origin, and gives the same bits on every target.

mod advance;
mod body;
mod carry;
mod config;
mod platform;
mod rect;
mod sense;
mod state;
mod sweep;
mod tile;
mod world;

pub use body::Body;
pub use config::BodyConfig;
pub use platform::Platform;
pub use state::Outcome;
pub use tile::Tile;
