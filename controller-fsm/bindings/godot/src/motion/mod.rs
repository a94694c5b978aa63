//! Moves the body by each step, and finds what it touches afterwards.

mod ladder;
mod ledge;
mod probe;
pub(crate) mod shapes;
mod slide;

use controller_fsm::{Config, Contacts, Input, State, Step};
use godot::classes::CharacterBody2D;
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use crate::units;
use ladder::Ladders;
use probe::Probe;

/// The body, and the properties that change how it collides.
pub(crate) struct Collider {
    probe: Probe,
    config: Config,
    crouch_shape: Option<Gd<Node>>,
    ladder_mask: u32,
}

impl Collider {
    pub(crate) fn new(
        body: Gd<CharacterBody2D>,
        config: Config,
        crouch_shape: Option<Gd<Node>>,
        ladder_mask: u32,
    ) -> Self {
        Self { probe: Probe::new(body), config, crouch_shape, ladder_mask }
    }

    fn body(&self) -> Gd<CharacterBody2D> {
        self.probe.body.clone()
    }

    fn ladders(&self) -> Option<Ladders<'_>> {
        let layers = self.ladder_mask;
        (self.config.ladder.enabled && layers != 0)
            .then_some(Ladders { probe: &self.probe, layers })
    }

    fn has_room_to_stand(&self) -> bool {
        let body = &self.probe.body;
        let standing = shapes::standing_bounds(body, self.crouch_shape.as_ref());
        let rise = shapes::bounds(body).position.y - standing.position.y;
        rise <= 0.0 || self.probe.cast(Vector2::ZERO, Vector2::UP * rise).is_none()
    }

    fn set_crouched(&self, crouched: bool) {
        if let Some(shape) = &self.crouch_shape {
            shapes::set_crouched(&mut self.body(), shape, crouched);
        }
    }
}

/// Where the body was left, as far as Godot's own record of its floor is concerned.
#[derive(Clone, Copy, Default)]
enum Placement {
    #[default]
    Unknown,
    /// By `load_state`, which also gave the contacts.
    Loaded,
    /// By the last tick, at this global position.
    Moved(Vector2),
}

/// What the body touched after its last move.
///
/// It is kept, and not found as a tick begins, because by then a platform has moved away from the feet.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Motion {
    ground: bool,
    ground_near: bool,
    /// With y down.
    ground_velocity: [f32; 2],
    landing: bool,
    ceiling: bool,
    wall_left: bool,
    wall_right: bool,
    at_ladder: bool,
    above_ladder: bool,
    /// How far below the top of the body the corner is.
    ledge: Option<f32>,
    crouched: bool,
    #[serde(skip)]
    placement: Placement,
}

impl Motion {
    pub(crate) fn loaded(self) -> Self {
        Self { placement: Placement::Loaded, ..self }
    }

    pub(crate) fn forget_place(&mut self) {
        self.placement = Placement::Unknown;
    }

    /// Catches up with a body that is new, loaded, or was put somewhere else by the game.
    pub(crate) fn begin_tick(&mut self, collider: &Collider) {
        let (probe, mut body) = (&collider.probe, collider.body());
        collider.set_crouched(self.crouched);
        // A game that only nudges the body, as for wind, must not shake it off its platform.
        let is_near =
            |to| body.get_global_position().distance_to(to) <= probe.bounds().size.y / 2.0;
        match self.placement {
            Placement::Moved(to) if to == body.get_global_position() || is_near(to) => {}
            Placement::Loaded => {
                slide::find_floor_again(&mut body, if self.ground { 1.0 } else { 0.0 });
            }
            Placement::Moved(_) | Placement::Unknown => {
                slide::find_floor_again(&mut body, 1.0);
                *self = Self { crouched: self.crouched, ..Self::default() };
                self.sense(collider, false);
            }
        }
    }

    /// Drops through the floor if it is one-way, and then gives the speed at which that floor sinks.
    pub(crate) fn drop_through(&mut self, collider: &Collider, dt: f32) -> Option<f32> {
        let carried = self.ground_velocity() * dt;
        let depth = self.ground.then(|| collider.probe.depth_through_floor(carried))??;
        slide::sink(&mut collider.body(), carried + Vector2::DOWN * depth);
        (self.ground, self.landing) = (false, false);
        Some(self.ground_velocity().y.max(0.0))
    }

    fn ground_velocity(&self) -> Vector2 {
        Vector2::from_array(self.ground_velocity)
    }

    pub(crate) fn contacts(&self, input: &Input) -> Contacts {
        // On the ground a ladder is offered only the way that it leads, or it would show for one tick.
        let going_down = self.ground && input.axis_y < 0.0;
        Contacts::AIR
            .with_ground(self.ground)
            .with_ground_near(self.ground_near)
            .with_ground_velocity(units::from_godot(self.ground_velocity()))
            .with_landing(self.landing)
            .with_ceiling(self.ceiling)
            .with_walls(self.wall_left, self.wall_right)
            .with_ladder(if going_down { self.above_ladder } else { self.at_ladder })
            .with_ledge(self.ledge.is_some())
    }

    /// Moves the body by `step`, which took `dt` seconds.
    pub(crate) fn advance(&mut self, collider: &Collider, step: &Step, dt: f32) {
        let (probe, config, mut body) = (&collider.probe, &collider.config, collider.body());
        self.crouched = step.crouched || (self.crouched && !collider.has_room_to_stand());
        collider.set_crouched(self.crouched);

        let ladders = collider.ladders().filter(|_| step.state == State::Ladder);
        if let Some(ladders) = ladders.as_ref().filter(|_| step.transition.is_some()) {
            ladders.centre_body();
        }
        let (motion, before) = (self.motion(step, probe.reach()), body.get_global_position());
        slide::slide(&mut body, motion, dt, step.grounded);
        self.landing = slide::was_stopped_by_floor(&mut body, motion / dt);
        let mut ceiling = body.is_on_ceiling();
        match &ladders {
            Some(ladders) if motion.y < 0.0 => {
                ceiling |= ladders.stop_at_top(-motion.y);
                self.landing = body.is_on_floor();
            }
            Some(ladders) if motion.y > 0.0 => {
                if let Some(depth) = ladders.way_down() {
                    slide::sink(&mut body, Vector2::DOWN * depth);
                    self.landing = false;
                }
            }
            Some(_) => ceiling |= self.ceiling,
            None => {}
        }

        self.sense(collider, ladders.is_some());
        self.ceiling |= ceiling;
        // No farther than the fall covers while a press waits, so that the press is never lost.
        let waited = -step.velocity.y * config.jump.buffer_time / 2.0;
        let near = waited.min(probe.bounds().size.y / 4.0);
        self.ground_near = !self.ground && near > 0.0 && probe.has_floor_within(near);
        let fallen = body.get_global_position().y - before.y;
        self.ledge = (config.ledge.enabled && !self.ground && self.has_wall(step.facing))
            .then(|| ledge::find(probe, step.facing, fallen))
            .flatten();

        body.set_velocity(units::to_godot(step.velocity));
        self.placement = Placement::Moved(body.get_global_position());
    }

    /// The step's displacement, and what keeps the body on its wall or its ledge.
    fn motion(&self, step: &Step, reach: f32) -> Vector2 {
        let mut motion = units::to_godot(step.displacement);
        let side = match step.state {
            State::Climb | State::Ledge => step.facing,
            State::Ladder => 0.0,
            _ => step.axis,
        };
        // The controller stops at a wall, but Godot sees one only when it is pushed against.
        if motion.x == 0.0 && self.has_wall(side) {
            motion.x = side.signum() * reach;
        }
        if let (State::Ledge, Some(corner)) = (step.state, self.ledge) {
            motion.y = corner;
        }
        motion
    }

    fn has_wall(&self, side: f32) -> bool {
        (side < 0.0 && self.wall_left) || (side > 0.0 && self.wall_right)
    }

    /// The contacts that depend only on where the body is.
    fn sense(&mut self, collider: &Collider, on_ladder: bool) {
        let (probe, body) = (&collider.probe, &collider.probe.body);
        self.ground = body.is_on_floor();
        let carried = if self.ground { body.get_platform_velocity() } else { Vector2::ZERO };
        self.ground_velocity = carried.to_array();
        self.ceiling = self.crouched && !collider.has_room_to_stand();
        (self.wall_left, self.wall_right) = (probe.has_wall(-1.0), probe.has_wall(1.0));

        let (ladders, hanging) = (collider.ladders(), on_ladder && !self.ground);
        self.at_ladder = (ladders.as_ref())
            .is_some_and(|ladders| ladders.at_middle() || (hanging && ladders.under_feet()));
        self.above_ladder = ladders.is_some_and(|ladders| ladders.way_down().is_some());
    }
}
