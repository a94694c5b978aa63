//! The C ABI. `include/controller_fsm.h` is generated from it.
//!
//! Handles are opaque, config values are set by name, and each struct starts with its own size, so all
//! three can grow without breaking a compiled caller.

#![allow(unsafe_code)]

mod config;
mod constants;
mod controller;
mod names;
mod pointers;
mod remaining;
mod saving;
mod status;
mod structs;

pub use config::*;
pub use constants::*;
pub use controller::*;
pub use names::*;
pub use remaining::*;
pub use saving::*;
pub use status::*;
pub use structs::*;
