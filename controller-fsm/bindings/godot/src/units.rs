//! Godot counts in pixels with y down, and the controller has y up.

use controller_fsm::Vec2;
use godot::builtin::Vector2;

/// The default tuning suits a character this many pixels tall.
pub(crate) const PIXELS_PER_UNIT: f32 = 32.0;

pub(crate) fn to_godot(vector: Vec2) -> Vector2 {
    // A subtraction, because negating zero would show as -0.
    Vector2::new(vector.x, 0.0 - vector.y)
}

pub(crate) fn from_godot(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, 0.0 - vector.y)
}
