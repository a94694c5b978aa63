//! Collision, on rapier's character controller. This is the host's half of the bargain.

use controller_fsm::{Contacts, Step, Vec2};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::{
    Collider, ColliderBuilder, ColliderHandle, Cuboid, PhysicsWorld, Pose, QueryFilter,
    QueryPipeline, Vector,
};

use super::{BODY_SIZE, Block, Material, blocks};

/// The gap that rapier keeps around the body.
const SKIN: f32 = 0.01;
/// How far past the skin a surface still counts as touched.
const TOUCH: f32 = 0.02;
/// Ground within this is about to be landed on.
const NEAR: f32 = 0.6;

/// Where the character is, and what it touches there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// The middle of its soles.
    pub feet: Vec2,
    /// What to tell the controller.
    pub contacts: Contacts,
    /// What it stands on.
    pub floor: Option<Material>,
}

/// The level's colliders. It keeps nothing about the character, so any run can use it at any time.
pub struct World {
    physics: PhysicsWorld,
    blocks: Vec<(Block, ColliderHandle)>,
}

impl Default for World {
    fn default() -> Self {
        let mut physics = PhysicsWorld::new();
        let blocks = blocks().into_iter().enumerate().filter_map(|(index, block)| {
            let corners = block.corners.iter().map(|corner| Vector::new(corner.x, corner.y));
            let collider =
                ColliderBuilder::convex_polyline(corners.collect())?.user_data(index as u128);
            Some((block, physics.insert_collider(collider, None)))
        });
        Self { blocks: blocks.collect(), physics }
    }
}

impl World {
    /// A body standing with its feet at this place.
    pub fn place(&mut self, feet: Vec2, time: f64) -> Body {
        self.set_time(time);
        self.feel(Vector::new(feet.x, feet.y + BODY_SIZE.y / 2.0 + SKIN), false)
    }

    /// Moves a body by a step that ran from `time[0]` to `time[1]`. While `dropping`, it passes
    /// through one-way platforms.
    pub fn slide(&mut self, body: Body, step: &Step, time: [f64; 2], dropping: bool) -> Body {
        self.set_time(time[1]);
        let mut wanted = Vector::new(step.displacement.x, step.displacement.y);
        if step.grounded && body.floor == Some(Material::Moving) {
            wanted.x += self
                .blocks
                .iter()
                .map(|(block, _)| block.shift(time[1]) - block.shift(time[0]))
                .sum::<f32>();
        }
        let mover = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            // rapier's own snap skips a move that began uphill, which is every move over a crest.
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        };
        let mut centre = Vector::new(body.feet.x, body.feet.y + BODY_SIZE.y / 2.0);
        self.query(centre, dropping, |queries| {
            let dt = (time[1] - time[0]) as f32;
            centre += mover
                .move_shape(dt, queries, &shape(), &Pose::from_translation(centre), wanted, |_| {})
                .translation;
            // Without this, running downhill is a string of small falls.
            if step.grounded {
                centre.y -= cast(queries, centre, -Vector::Y, wanted.x.abs() + TOUCH)
                    .map_or(0.0, |(_, gap)| gap);
            }
        });
        self.feel(centre, dropping)
    }

    fn set_time(&mut self, time: f64) {
        for (block, handle) in
            self.blocks.iter().filter(|(block, _)| block.material == Material::Moving)
        {
            self.physics.colliders[*handle].set_translation(Vector::new(block.shift(time), 0.0));
        }
        self.physics.detect_collisions(&(), &());
    }

    fn block(&self, collider: &Collider) -> &Block {
        &self.blocks[collider.user_data as usize].0
    }

    /// Queries the blocks that are solid to a body at `centre`.
    fn query<T>(
        &self,
        centre: Vector,
        dropping: bool,
        ask: impl FnOnce(&QueryPipeline<'_>) -> T,
    ) -> T {
        let solid = |_, collider: &Collider| match self.block(collider) {
            Block { material: Material::Solid, .. } => true,
            // A spring is a marked stretch of the floor that it is sunk in.
            Block { material: Material::Spring, .. } => false,
            platform => !dropping && centre.y - BODY_SIZE.y / 2.0 >= platform.top(),
        };
        ask(&self.physics.query_pipeline_with_filter(QueryFilter::new().predicate(&solid)))
    }

    fn feel(&self, centre: Vector, dropping: bool) -> Body {
        let feet = Vec2::new(centre.x, centre.y - BODY_SIZE.y / 2.0);
        self.query(centre, dropping, |queries| {
            let touches = |direction| cast(queries, centre, direction, TOUCH).is_some();
            let below = cast(queries, centre, -Vector::Y, NEAR);
            let floor = below.filter(|&(_, gap)| gap <= TOUCH).map(|(handle, _)| {
                let on_spring = self.blocks.iter().any(|(block, _)| {
                    block.material == Material::Spring
                        && (block.corners[0].x..block.corners[1].x).contains(&feet.x)
                        && (feet.y - block.top()).abs() < 0.1
                });
                if on_spring {
                    Material::Spring
                } else {
                    self.block(&self.physics.colliders[handle]).material
                }
            });
            let contacts = Contacts::AIR
                .with_ground(floor.is_some())
                .with_ground_near(below.is_some() && floor.is_none())
                .with_ceiling(touches(Vector::Y))
                .with_walls(touches(-Vector::X), touches(Vector::X));
            Body { feet, contacts, floor }
        })
    }
}

fn shape() -> Cuboid {
    Cuboid::new(Vector::new(BODY_SIZE.x, BODY_SIZE.y) / 2.0)
}

/// The surface that faces a move in `direction`, and the gap to it. A slope is a floor, not a wall.
fn cast(
    queries: &QueryPipeline<'_>,
    centre: Vector,
    direction: Vector,
    reach: f32,
) -> Option<(ColliderHandle, f32)> {
    let options = ShapeCastOptions {
        // Short of the skin, so that the surfaces alongside are not hit.
        target_distance: SKIN / 2.0,
        max_time_of_impact: reach + SKIN / 2.0,
        stop_at_penetration: false,
        compute_impact_geometry_on_penetration: true,
    };
    let (handle, hit) =
        queries.cast_shape(&Pose::from_translation(centre), direction, &shape(), options)?;
    (hit.normal1.dot(direction) < -0.7).then_some((handle, hit.time_of_impact - SKIN * 0.6))
}
