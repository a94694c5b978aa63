//! Text to graph, and back.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "check")]
pub(crate) mod clip;
#[cfg(feature = "check")]
pub(crate) mod godot;
#[cfg(feature = "check")]
mod list;
#[cfg(feature = "check")]
mod new_id;
#[cfg(feature = "check")]
pub(crate) mod saved;
#[cfg(feature = "toml")]
pub(crate) mod toml;
#[cfg(feature = "check")]
pub(crate) mod unity;
