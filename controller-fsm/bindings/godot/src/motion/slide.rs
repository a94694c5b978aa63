//! Moves the body through `move_and_slide`, so that `is_on_floor` and the rest keep their meaning.

use godot::classes::CharacterBody2D;
use godot::prelude::*;

/// Moves by `motion` over `dt` seconds. A `grounded` body follows the floor down a slope.
pub(super) fn slide(body: &mut Gd<CharacterBody2D>, motion: Vector2, dt: f32, grounded: bool) {
    let snap = body.get_floor_snap_length();
    if grounded {
        // The limit keeps a very steep `floor_max_angle` from pulling the body off every edge.
        let steepest = body.get_floor_max_angle().min(75f32.to_radians()).tan();
        body.set_floor_snap_length(snap.max(motion.x.abs() * steepest + 1.0));
    }
    body.set_velocity(motion / dt);
    body.move_and_slide();
    body.set_floor_snap_length(snap);
}

/// Whether a floor got in the way of the last slide, as opposed to being merely touched.
pub(super) fn was_stopped_by_floor(body: &mut Gd<CharacterBody2D>, velocity: Vector2) -> bool {
    body.is_on_floor()
        && (velocity - body.get_platform_velocity()).dot(body.get_floor_normal()) < 0.0
}

/// Puts the body on a floor that is at most `distance` below it, if there is one.
pub(super) fn snap_to_floor(body: &mut Gd<CharacterBody2D>, distance: f32) {
    let snap = body.get_floor_snap_length();
    body.set_floor_snap_length(distance);
    body.apply_floor_snap();
    body.set_floor_snap_length(snap);
}

/// Makes Godot forget the floor and the platform of a body that is now somewhere else, and find any
/// floor within `distance` below it. Neither has a setter.
pub(super) fn find_floor_again(body: &mut Gd<CharacterBody2D>, distance: f32) {
    let (position, velocity) = (body.get_position(), body.get_velocity());
    let (floors, walls) = (body.get_platform_floor_layers(), body.get_platform_wall_layers());
    let snap = body.get_floor_snap_length();
    body.set_platform_floor_layers(0);
    body.set_platform_wall_layers(0);
    body.set_floor_snap_length(0.0);
    body.set_velocity(Vector2::ZERO);
    body.move_and_slide();
    snap_to_floor(body, distance);

    body.set_platform_floor_layers(floors);
    body.set_platform_wall_layers(walls);
    body.set_floor_snap_length(snap);
    body.set_velocity(velocity);
    body.set_position(position);
}

/// Puts the body `offset` away, whatever is between.
pub(super) fn sink(body: &mut Gd<CharacterBody2D>, offset: Vector2) {
    body.global_translate(offset);
    find_floor_again(body, 0.0);
}
