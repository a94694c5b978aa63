//! The plugin in an app with no window.

mod ledge;
mod moves;
#[path = "../../examples/physics/mod.rs"]
mod physics;
