//! A flag-based controller, kept for comparison with its faults intact.

mod animation;
mod controller;

pub use animation::{FIRST_DRAFT, FlagCharacter};
pub use controller::{FlagController, Parameters};
