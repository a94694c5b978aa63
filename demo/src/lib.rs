//! A level for `controller-fsm`, and a flag-based controller to compare it with.
//!
//! [`sim`] and [`session`] know nothing of how they are shown. The library starts no thread and reads
//! no clock, so that it also runs in a browser.

pub mod clips;
mod disk;
pub mod flags;
pub mod lessons;
pub mod presets;
pub mod recipes;
pub mod script;
pub mod session;
pub mod sim;
pub mod tour;
pub mod workbench;

#[cfg(doctest)]
mod manual;
