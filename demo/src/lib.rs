//! A level for `controller-fsm`, and a flag-based controller to compare it with.
//!
//! [`sim`] and [`session`] know nothing of how they are shown.

pub mod clips;
pub mod flags;
pub mod presets;
pub mod session;
pub mod sim;
pub mod tour;
pub mod workbench;

#[cfg(doctest)]
mod manual;
