//! Finds the top corner of a wall.

use godot::prelude::*;

use super::probe::Probe;

/// How far below the top of the body the corner on `side` is, if the last move passed it or ended near.
/// That move went `fallen` pixels down. A fast fall would skip a probe at the hands alone.
pub(super) fn find(probe: &Probe, side: f32, fallen: f32) -> Option<f32> {
    let bounds = probe.bounds();
    let (top, slack) = (bounds.position.y, bounds.size.y / 16.0);
    let x = bounds.center().x + side * (bounds.size.x / 2.0 + probe.reach() + 1.0);
    let high = Vector2::new(x, top - fallen.max(0.0) - slack);
    let low = Vector2::new(x, top - fallen.min(0.0) + slack);
    let corner = probe.floor_on_ray(high, low)?;
    // A ray that starts in one tile meets the top of the next, inside the wall.
    let is_seam = probe.covers(corner + Vector2::UP, probe.body.get_collision_mask(), false);
    (!is_seam).then_some(corner.y - top)
}
