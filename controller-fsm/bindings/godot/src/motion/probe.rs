//! Questions to the physics world, which move nothing.

use godot::classes::{
    CharacterBody2D, KinematicCollision2D, PhysicsDirectSpaceState2D,
    PhysicsPointQueryParameters2D, PhysicsRayQueryParameters2D,
};
use godot::prelude::*;

use super::shapes;

/// Godot's own allowance on `floor_max_angle`, in radians.
const ANGLE_SLACK: f32 = 0.01;

pub(super) struct Probe {
    pub(super) body: Gd<CharacterBody2D>,
    hit: Gd<KinematicCollision2D>,
}

impl Probe {
    pub(super) fn new(body: Gd<CharacterBody2D>) -> Self {
        Self { body, hit: KinematicCollision2D::new_gd() }
    }

    /// The box around the body, in the world.
    pub(super) fn bounds(&self) -> Rect2 {
        let Rect2 { position, size } = shapes::bounds(&self.body);
        Rect2::new(position + self.body.get_global_position(), size)
    }

    /// How near counts as touching. Godot keeps a body up to its safe margin away from a surface.
    pub(super) fn reach(&self) -> f32 {
        self.body.get_safe_margin() * 2.0 + 0.05
    }

    /// The normal of what would stop `motion`, if the body were first moved by `offset`.
    pub(super) fn cast(&self, offset: Vector2, motion: Vector2) -> Option<Vector2> {
        let from = self.body.get_global_transform().translated(offset);
        let margin = self.body.get_safe_margin();
        let mut body = self.body.clone();
        let stopped = body.test_move_ex(from, motion).collision(&self.hit).safe_margin(margin);
        stopped.done().then(|| self.hit.get_normal())
    }

    pub(super) fn is_floor(&self, normal: Vector2) -> bool {
        -normal.y >= (self.body.get_floor_max_angle() + ANGLE_SLACK).cos()
    }

    pub(super) fn has_floor_within(&self, distance: f32) -> bool {
        self.cast(Vector2::ZERO, Vector2::DOWN * distance).is_some_and(|up| self.is_floor(up))
    }

    /// `side` is -1 or 1.
    pub(super) fn has_wall(&self, side: f32) -> bool {
        self.cast(Vector2::ZERO, Vector2::RIGHT * side * self.reach()).is_some_and(|normal| {
            normal.x * side < 0.0 && !self.is_floor(normal) && !self.is_floor(-normal)
        })
    }

    /// How far to sink from `offset` to be let through the floor, or `None` if any of it is solid.
    ///
    /// A one-way shape lets go of a body that is deeper than its margin. Trying depths works for tiles
    /// and polygons too, and needs no exception that would have to be undone later.
    pub(super) fn depth_through_floor(&self, offset: Vector2) -> Option<f32> {
        let (most, margin) = (self.bounds().size.y / 2.0, self.body.get_safe_margin());
        let is_free = |depth: &f32| {
            let from = self.body.get_global_transform().translated(offset + Vector2::DOWN * *depth);
            let mut body = self.body.clone();
            let test = body.test_move_ex(from, Vector2::DOWN * self.reach());
            !test.safe_margin(margin).recovery_as_collision(true).done()
        };
        let depths = [1.5, 3.0, 6.0, 12.0, 24.0, 48.0];
        depths.into_iter().take_while(|&depth| depth <= most).find(is_free)
    }

    /// Whether another body, or if `areas` is set an area, on one of `layers` covers `point`.
    pub(super) fn covers(&self, point: Vector2, layers: u32, areas: bool) -> bool {
        let mut query = PhysicsPointQueryParameters2D::new_gd();
        query.set_position(point);
        query.set_collision_mask(layers);
        query.set_collide_with_areas(areas);
        query.set_exclude(&array![self.body.get_rid()]);
        self.space().is_some_and(|mut space| {
            !space.intersect_point_ex(&query).max_results(1).done().is_empty()
        })
    }

    /// Where a ray first meets a floor that the body collides with.
    pub(super) fn floor_on_ray(&self, from: Vector2, to: Vector2) -> Option<Vector2> {
        let mut query = PhysicsRayQueryParameters2D::create(from, to)?;
        query.set_collision_mask(self.body.get_collision_mask());
        query.set_exclude(&array![self.body.get_rid()]);
        let hit = self.space()?.intersect_ray(&query);
        let vector = |key: &str| hit.get(key)?.try_to::<Vector2>().ok();
        vector("position").filter(|_| vector("normal").is_some_and(|up| self.is_floor(up)))
    }

    fn space(&self) -> Option<Gd<PhysicsDirectSpaceState2D>> {
        self.body.get_world_2d()?.get_direct_space_state()
    }
}
