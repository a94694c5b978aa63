//! The body's collision shapes: how far they extend, and which are on.

use godot::classes::{CharacterBody2D, CollisionPolygon2D, CollisionShape2D};
use godot::prelude::*;

/// The box around the shapes that are on, along the world's axes and relative to the body's position.
pub(crate) fn bounds(body: &Gd<CharacterBody2D>) -> Rect2 {
    bounds_of(body, |owner| !body.is_shape_owner_disabled(owner))
}

/// The same for the shapes of a body that stands, whether or not it does now.
pub(crate) fn standing_bounds(
    body: &Gd<CharacterBody2D>,
    crouch_shape: Option<&Gd<Node>>,
) -> Rect2 {
    bounds_of(body, |owner| is_standing_shape(body, owner, crouch_shape))
}

/// Turns on either `crouch_shape` or the other shapes. Their nodes keep the user's `disabled`.
pub(super) fn set_crouched(
    body: &mut Gd<CharacterBody2D>,
    crouch_shape: &Gd<Node>,
    crouched: bool,
) {
    for owner in owners(body) {
        let on = match crouched {
            true => node_of(body, owner).as_ref() == Some(crouch_shape),
            false => is_standing_shape(body, owner, Some(crouch_shape)),
        };
        if body.is_shape_owner_disabled(owner) == on {
            body.shape_owner_set_disabled(owner, !on);
        }
    }
}

fn owners(body: &Gd<CharacterBody2D>) -> Vec<u32> {
    body.clone().get_shape_owners().as_slice().iter().map(|&owner| owner as u32).collect()
}

fn node_of(body: &Gd<CharacterBody2D>, owner: u32) -> Option<Gd<Node>> {
    body.shape_owner_get_owner(owner)?.try_cast().ok()
}

fn is_standing_shape(body: &Gd<CharacterBody2D>, owner: u32, crouch: Option<&Gd<Node>>) -> bool {
    let Some(node) = node_of(body, owner) else { return true };
    if Some(&node) == crouch {
        return false;
    }
    match node.try_cast::<CollisionShape2D>() {
        Ok(shape) => !shape.is_disabled(),
        Err(node) => !node.try_cast::<CollisionPolygon2D>().is_ok_and(|shape| shape.is_disabled()),
    }
}

fn bounds_of(body: &Gd<CharacterBody2D>, counts: impl Fn(u32) -> bool) -> Rect2 {
    let to_world = Transform2D { origin: Vector2::ZERO, ..body.get_global_transform() };
    let boxes = owners(body).into_iter().filter(|&owner| counts(owner)).flat_map(|owner| {
        let transform = to_world * body.shape_owner_get_transform(owner);
        (0..body.shape_owner_get_shape_count(owner))
            .filter_map(move |index| body.shape_owner_get_shape(owner, index))
            .map(move |shape| transform * shape.get_rect())
    });
    boxes.reduce(Rect2::merge).unwrap_or_default()
}
