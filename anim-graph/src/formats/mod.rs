//! Text to graph, and back.

#[cfg(feature = "toml")]
pub(crate) mod toml;
