//! Our own formats: `*.anim.toml`, and a controller's config.

mod additions;
mod config;
mod document;
mod graph;
mod names;
mod scope;
mod state_signal;
mod write;

pub(crate) use config::config;
pub use config::{read_config, read_config_with_moves};
pub(crate) use graph::read;
pub(crate) use write::{key, quoted};
