//! A move through a small level: `tiles` against rapier's character controller.

use std::hint::black_box;

use controller_fsm::tiles::{Body, BodyConfig, Platform, Tile};
use controller_fsm::{Input, Step};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::{
    Collider, ColliderBuilder, Cuboid, PhysicsWorld, Pose, QueryFilter, Vector,
};

use crate::level::{BODY_SIZE, Block, Material, SPAWN, blocks};
use crate::step::nanoseconds_each;
use crate::{characters, compare, play};

const DT: f32 = 1.0 / 60.0;
const TICKS: usize = 20_000;
/// The level lies between -6 and 82 across, and -6 and 46 upward.
const FIRST_CELL: i32 = -6;
const SIDE: i32 = 88;

pub(crate) fn run() {
    let blocks = blocks();
    let (grid, platforms) = as_tiles(&blocks);
    let tile_at = |column: i32, row: i32| {
        let index = (row - FIRST_CELL) * SIDE + column - FIRST_CELL;
        grid.get(index as usize).copied().unwrap_or(Tile::Solid)
    };
    let moves = record(tile_at, &platforms);

    let mut physics = PhysicsWorld::new();
    for (index, block) in blocks.iter().enumerate() {
        let corners = block.corners.iter().map(|corner| Vector::new(corner.x, corner.y));
        let collider =
            ColliderBuilder::convex_polyline(corners.collect()).expect("a block is convex");
        physics.insert_collider(collider.user_data(index as u128), None);
    }
    physics.detect_collisions(&(), &());

    let with_tiles = || {
        for &(mut body, step, input) in &moves {
            black_box(body.follow(&step, input, tile_at, &platforms));
        }
    };
    let with_rapier = |probes| {
        [nanoseconds_each(TICKS, || {
            moves
                .iter()
                .for_each(|(body, step, _)| move_in_rapier(&physics, &blocks, body, step, probes))
        })]
    };
    let [[tiles], [with_contacts], [alone]] = compare(
        11,
        [&mut || [nanoseconds_each(TICKS, with_tiles)], &mut || with_rapier(true), &mut || {
            with_rapier(false)
        }],
    );
    for (what, rapier) in [("move and contacts", with_contacts), ("move alone", alone)] {
        println!(
            "tiles: {:.1}x as fast as rapier's {what} ({tiles:.0} ns, {rapier:.0} ns)",
            rapier / tiles
        );
    }
}

/// With `probes`, it goes on to find the ground, the ceiling and the walls, as `follow` always does.
fn move_in_rapier(
    physics: &PhysicsWorld,
    blocks: &[Block],
    body: &Body,
    step: &Step,
    probes: bool,
) {
    const SKIN: f32 = 0.01;
    let mover = KinematicCharacterController {
        offset: CharacterLength::Absolute(SKIN),
        ..KinematicCharacterController::default()
    };
    let feet = body.feet();
    let blocks_body = |_, collider: &Collider| {
        let block = &blocks[collider.user_data as usize];
        block.material == Material::Solid || feet.y >= block.corners[2].y
    };
    let queries = physics.query_pipeline_with_filter(QueryFilter::new().predicate(&blocks_body));
    let shape = Cuboid::new(Vector::new(BODY_SIZE.x, BODY_SIZE.y) / 2.0);
    let centre = Pose::from_translation(Vector::new(feet.x, feet.y + BODY_SIZE.y / 2.0 + SKIN));
    let wanted = Vector::new(step.displacement.x, step.displacement.y);
    let moved =
        black_box(mover.move_shape(DT, &queries, &shape, &centre, wanted, |_| {}).translation);
    let centre = Pose::from_translation(centre.translation + moved);
    for direction in [-Vector::Y, Vector::Y, -Vector::X, Vector::X].into_iter().filter(|_| probes) {
        black_box(queries.cast_shape(
            &centre,
            direction,
            &shape,
            ShapeCastOptions::with_max_time_of_impact(3.0 * SKIN),
        ));
    }
}

/// Each block whose corners lie on the grid becomes tiles, and each other a platform.
fn as_tiles(blocks: &[Block]) -> (Vec<Tile>, Vec<Platform>) {
    let (mut grid, mut platforms) = (vec![Tile::Empty; (SIDE * SIDE) as usize], Vec::new());
    for Block { material, corners } in blocks {
        let [low_left, low_right, high_right, high_left] = *corners;
        if corners.iter().any(|corner| corner.x.fract() != 0.0 || corner.y.fract() != 0.0) {
            let make =
                if *material == Material::Solid { Platform::solid } else { Platform::one_way };
            platforms.push(make(low_left, [high_right.x - low_left.x, high_right.y - low_left.y]));
            continue;
        }
        // `min` passes over the NaN that an upright side gives.
        let share = |x: f32| {
            1_f32
                .min((x - low_left.x) / (high_left.x - low_left.x))
                .min((low_right.x - x) / (low_right.x - high_right.x))
        };
        for column in low_left.x as i32..low_right.x as i32 {
            for row in low_left.y as i32..high_left.y as i32 {
                let height = |x: i32| {
                    (low_left.y + share(x as f32) * (high_left.y - low_left.y) - row as f32)
                        .clamp(0.0, 1.0)
                };
                grid[((row - FIRST_CELL) * SIDE + column - FIRST_CELL) as usize] =
                    match [column, column + 1].map(height) {
                        [1.0, 1.0] => Tile::Solid,
                        [left, right] => Tile::Slope(left, right),
                    };
            }
        }
    }
    (grid, platforms)
}

/// Ordinary play, started again every two seconds from another place along the level.
fn record(
    tile_at: impl Fn(i32, i32) -> Tile + Copy,
    platforms: &[Platform],
) -> Vec<(Body, Step, Input)> {
    let (mut player, mut config) = (characters::default(), BodyConfig::default());
    (config.width, config.height) = (BODY_SIZE.x, BODY_SIZE.y);
    let mut body = Body::new(config, SPAWN).expect("the size is in range");
    let ticks = play::record(player.clone(), TICKS, 1.0).into_iter().enumerate();
    let moves = ticks.map(|(index, tick)| {
        if index % 120 == 0 {
            body.place([1.0 + (index / 120 % 61) as f32, 5.0]);
        }
        let (before, step) = (body, player.step(DT, tick.input, body.contacts()));
        body.follow(&step, tick.input, tile_at, platforms);
        (before, step, tick.input)
    });
    moves.collect()
}
