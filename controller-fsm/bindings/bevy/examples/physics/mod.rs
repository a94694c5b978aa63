//! The glue to avian2d: probes in, velocity out.

use avian2d::prelude::*;
use bevy::prelude::*;
use controller_fsm_bevy::controller_fsm::{Contacts, Controller};
use controller_fsm_bevy::{
    Character, CharacterContacts, ControllerPlugin, ControllerSystems, LastStep,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), ControllerPlugin::default())).add_systems(
        FixedUpdate,
        (sense.in_set(ControllerSystems::Sense), drive.in_set(ControllerSystems::Move)),
    );
}

/// A body 0.6 wide and 1 tall, which only the controller moves.
pub fn character(controller: Controller) -> impl Bundle {
    let slippery = Friction::ZERO.with_combine_rule(CoefficientCombine::Min);
    (
        Character(controller),
        RigidBody::Dynamic,
        Collider::rectangle(0.6, 1.0),
        GravityScale(0.0),
        LockedAxes::ROTATION_LOCKED,
        slippery,
    )
}

pub fn block(area: Rect) -> impl Bundle {
    (
        RigidBody::Static,
        Collider::rectangle(area.width(), area.height()),
        Transform::from_translation(area.center().extend(0.0)),
    )
}

fn sense(space: SpatialQuery, mut characters: Query<(Entity, &Position, &mut CharacterContacts)>) {
    for (entity, position, mut contacts) in &mut characters {
        let others = SpatialQueryFilter::from_excluded_entities([entity]);
        let touches = |[x, y]: [f32; 2], [width, height]: [f32; 2]| {
            !space
                .shape_intersections(
                    &Collider::rectangle(width, height),
                    position.0 + vec2(x, y),
                    0.0,
                    &others,
                )
                .is_empty()
        };
        let (flat, upright) = ([0.56, 0.06], [0.06, 0.8]);
        contacts.0 = Contacts::AIR
            .with_ground(touches([0.0, -0.5], flat))
            .with_ceiling(touches([0.0, 0.5], flat))
            .with_walls(touches([-0.3, 0.0], upright), touches([0.3, 0.0], upright));
    }
}

fn drive(time: Res<Time>, mut characters: Query<(&LastStep, &mut LinearVelocity)>) {
    for (last, mut velocity) in &mut characters {
        velocity.0 = last.map_or(Vec2::ZERO, |step| Vec2::from_array(step.displacement.into()))
            / time.delta_secs();
    }
}
