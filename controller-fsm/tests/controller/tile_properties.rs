//! What holds for a body in any map, at any speed. The geometry here is worked out afresh, in floats.

use controller_fsm::tiles::{Body, BodyConfig, Outcome, Platform, Tile};
use controller_fsm::{Config, Controller, Field, Input, Unit};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const SIDE: usize = 12;
/// More than `f32` loses at these distances, and far less than a pixel.
const MARGIN: f32 = 1e-4;

/// A room, whose wall is one tile thick with nothing outside it.
#[derive(Clone, Debug)]
struct Room(Vec<Tile>);

impl Room {
    fn tile(&self, column: i32, row: i32) -> Tile {
        let inside = |place: i32| (0..SIDE as i32).contains(&place);
        let near = |place: i32| (-1..=SIDE as i32).contains(&place);
        match (inside(column) && inside(row), near(column) && near(row)) {
            // The start is kept free.
            _ if (5..8).contains(&column) && (5..8).contains(&row) => Tile::Empty,
            (true, _) => self.0[row as usize * SIDE + column as usize],
            (_, true) => Tile::Solid,
            _ => Tile::Empty,
        }
    }

    /// Whether anything solid, or with `one_way` any platform, lies in the box.
    fn blocks(&self, [left, right]: [f32; 2], [bottom, top]: [f32; 2], one_way: bool) -> bool {
        let cells = |from: f32, to: f32| from.floor() as i32..=to.floor() as i32;
        cells(bottom, top).flat_map(|row| cells(left, right).map(move |column| (column, row))).any(
            |(column, row)| {
                let height =
                    |[a, b]: [f32; 2], x: f32| a + (b - a) * (x - column as f32).clamp(0.0, 1.0);
                match self.tile(column, row) {
                    Tile::Solid => true,
                    Tile::Slope(a, b) => {
                        a + b > 0.0
                            && bottom < row as f32 + height([a, b], left).max(height([a, b], right))
                    }
                    Tile::Empty => false,
                    _ => one_way,
                }
            },
        )
    }

    fn assert_holds(&self, body: &Body) -> Result<(), TestCaseError> {
        let (across, upward) = span(body, MARGIN);
        prop_assert!(!self.blocks(across, upward, false), "inside a tile: {:?}", body);
        prop_assert!(
            [across, upward].as_flattened().iter().all(|&side| side > 0.0 && side < SIDE as f32),
            "out of the room"
        );
        prop_assert!(matches!(body.outcome(), Outcome::Moved | Outcome::Crushed));
        Ok(())
    }
}

/// The body's box, made smaller by `margin` on every side.
fn span(body: &Body, margin: f32) -> ([f32; 2], [f32; 2]) {
    let (feet, size) = (body.feet(), body.size());
    (
        [feet.x - size.x / 2.0 + margin, feet.x + size.x / 2.0 - margin],
        [feet.y + margin, feet.y + size.y - margin],
    )
}

fn room() -> impl Strategy<Value = Room> {
    let height = || select(vec![0.0, 0.25, 0.5, 1.0]);
    let tile = prop_oneof![
        14 => Just(Tile::Empty),
        3 => Just(Tile::Solid),
        1 => Just(Tile::OneWay),
        1 => Just(Tile::Ladder),
        3 => (height(), height()).prop_map(|(left, right)| Tile::Slope(left, right)),
    ];
    prop::collection::vec(tile, SIDE * SIDE).prop_map(Room)
}

fn body() -> impl Strategy<Value = Body> {
    let side = || select(vec![0.02_f32, 0.6, 1.0, 2.3]);
    (side(), side()).prop_map(|(width, height)| {
        let mut config = BodyConfig::default();
        (config.width, config.height, config.crouch_height) =
            (width, height, (height / 2.0).max(0.02));
        Body::new(config, [6.5, 5.0]).unwrap()
    })
}

fn length() -> impl Strategy<Value = f32> {
    prop_oneof![
        12 => -0.5..0.5_f32,
        4 => -20.0..20.0_f32,
        4 => Just(0.0),
        1 => select(vec![1e-9, 300.0, -300.0, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN]),
    ]
}

fn platforms() -> impl Strategy<Value = Vec<Platform>> {
    let place = || prop_oneof![9 => 0.0..12.0_f32, 1 => length()];
    let one = (
        [place(), place()],
        (place(), length()).prop_map(<[f32; 2]>::from),
        [length(), length()],
        any::<bool>(),
    )
        .prop_map(|(corner, size, moved, is_solid)| {
            let make = if is_solid { Platform::solid } else { Platform::one_way };
            make(corner, size).moved_by(moved, moved[0])
        });
    prop::collection::vec(one, 0..3)
}

fn everything_on() -> Controller {
    let mut config = Config::default();
    for field in Field::ALL.iter().filter(|field| field.unit() == Unit::Switch) {
        field.set(&mut config, 1.0).unwrap();
    }
    (config.dash.directions, config.jump.air_jumps, config.jump.lift_time) = (8, 3, 0.1);
    Controller::new(config).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 256, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_is_never_inside_a_tile_or_through_a_wall(room in room(), mut body in body(), moves in prop::collection::vec(([length(), length()], platforms()), 1..60)) {
        for (displacement, platforms) in moves {
            let contacts = body.move_by(displacement, |column, row| room.tile(column, row), &platforms);
            room.assert_holds(&body)?;
            prop_assert!(contacts.ground_velocity.x.is_finite() && contacts.ground_velocity.y.is_finite());
        }
    }

    /// Nothing holds it where there is room, and its contacts are true.
    #[test]
    fn it_is_never_stuck(room in room(), mut body in body(), moves in prop::collection::vec([length(), length()], 1..60)) {
        let tile_at = |column, row| room.tile(column, row);
        for displacement in moves {
            let contacts = body.move_by(displacement, tile_at, &[]);
            let ([left, right], [bottom, top]) = span(&body, MARGIN);
            let ([wide_left, wide_right], [wide_bottom, wide_top]) = span(&body, -MARGIN);
            let ways = [
                ([-0.2, 0.0], room.blocks([left - 0.201, left], [bottom, wide_top], false), contacts.wall_left),
                ([0.2, 0.0], room.blocks([right, right + 0.201], [bottom, wide_top], false), contacts.wall_right),
                ([0.0, 0.2], room.blocks([wide_left, wide_right], [top, top + 0.201], false), contacts.ceiling),
                ([0.0, -0.2], room.blocks([wide_left, wide_right], [wide_bottom - 0.2, bottom], true), contacts.ground),
            ];
            for ([x, y], blocked, touching) in ways {
                let mut moved = body;
                moved.move_by([x, y], tile_at, &[]);
                let gone = (moved.feet().x - body.feet().x) * x + (moved.feet().y - body.feet().y) * y;
                prop_assert!(blocked || (gone > 0.0399 && !touching), "{:?} by {:?}", body, [x, y]);
            }
        }
    }

    #[test]
    fn the_controller_plays_in_it_without_allocating(room in room(), mut body in body(), keys in prop::collection::vec((-1..=1_i8, -1..=1_i8, any::<[bool; 3]>(), 1..30_u8), 1..60)) {
        let mut player = everything_on();
        for (across, up, [jump, dash, grab], ticks) in keys {
            for tick in 0..ticks {
                let mut input = Input::new().with_axis(across.into()).with_axis_y(up.into()).with_jump(jump && tick == 0, jump).with_dash(dash && tick == 3);
                input.buttons_held = grab.into();
                let used = allocation_counter::measure(|| {
                    let step = player.step(1.0 / 60.0, input, body.contacts());
                    body.follow(&step, input, |column, row| room.tile(column, row), &[]);
                });
                prop_assert_eq!(used.count_total, 0);
                room.assert_holds(&body)?;
            }
        }
    }
}

#[test]
fn nothing_breaks_at_the_edge_of_the_world() {
    let mut body = Body::new(BodyConfig::default(), [f32::MAX, f32::MIN]).unwrap();
    body.move_by([f32::MAX, f32::MIN], |_, _| Tile::Slope(f32::NAN, f32::NEG_INFINITY), &[]);
    assert_eq!(<[f32; 2]>::from(body.feet()), [2_f32.powi(30), -(2_f32.powi(30))]);
    body.place([f32::NAN, 3.0]);
    assert_eq!(<[f32; 2]>::from(body.feet()), [2_f32.powi(30), 3.0]);
}
