//! Text to graph, and back.

#[cfg(feature = "toml")]
pub(crate) mod toml;
#[cfg(feature = "check")]
pub(crate) mod unity;
