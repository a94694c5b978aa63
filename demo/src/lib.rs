//! A level for `controller-fsm`, and the flag-based controller that it replaces.
//!
//! [`sim`] knows nothing of how it is shown.

pub mod clips;
pub mod flags;
pub mod sim;
pub mod tour;

#[cfg(doctest)]
mod manual;
