//! Our own formats: `*.anim.toml`, and a controller's config.

mod additions;
mod config;
mod document;
#[cfg(feature = "check")]
mod edit;
mod graph;
mod names;
mod scope;
mod state_signal;
mod write;

pub(crate) use config::config;
pub use config::{read_config, read_config_with_moves};
#[cfg(feature = "check")]
pub(crate) use edit::edit;
pub(crate) use graph::read;
pub(crate) use write::{key, quoted};
