use controller_fsm::{Config, ConfigWithMoves, Input, State};
use demo::sim::Game;
use demo::sim::level::{self, Cell};

struct Run {
    game: Game,
    dt: f32,
}

impl Run {
    fn at(feet: [f32; 2], hz: u8) -> Self {
        let game = Game::new(&ConfigWithMoves::default(), feet.into()).unwrap();
        Self { game, dt: 1.0 / f32::from(hz) }
    }

    fn hold(&mut self, input: Input, seconds: f32) -> Vec<State> {
        let ticks = (seconds / self.dt).round().max(1.0) as usize;
        let mut tick = |_| self.game.play(self.game.cue(self.dt, input)).unwrap().step.state;
        let mut states: Vec<_> = (0..ticks).map(&mut tick).collect();
        states.dedup();
        states
    }
}

const RATES: [u8; 5] = [30, 50, 60, 144, 240];

// prime31/CharacterController2D 109
#[test]
fn ground_contact_does_not_flicker_on_slopes() {
    for hz in RATES {
        for offset in [0.0, 0.037, 0.11, 0.19] {
            for (start, axis) in [(22.0, 1.0), (38.0, -1.0)] {
                let mut run = Run::at([start + offset, 2.0], hz);
                assert_eq!(run.hold(Input::new().with_axis(axis), 2.1), [State::Run], "{hz} Hz");
                assert!(
                    (run.game.body.feet().x - start).abs() > 14.0,
                    "{hz} Hz: {:?}",
                    run.game.body
                );
            }
        }
    }
}

#[test]
fn a_wall_stops_the_body_and_is_reported() {
    for hz in RATES {
        let mut run = Run::at([2.0, 3.0], hz);
        assert_eq!(run.hold(Input::new().with_axis(-1.0), 1.0), [State::Run]);
        assert!(run.game.body.contacts().wall_left && run.game.controller.velocity().x == 0.0);
        run.hold(Input::new().with_axis(-1.0).press_jump(), 0.0);
        run.hold(Input::new().with_axis(-1.0).with_jump(false, true), 0.4);
        assert!((run.game.body.feet().y - 6.0).abs() < 0.1, "{hz} Hz: {:?}", run.game.body);
    }
}

#[test]
fn with_walls_on_the_body_slides_and_jumps_off() {
    for hz in RATES {
        let (mut run, mut config) = (Run::at([0.5, 12.0], hz), Config::default());
        run.hold(Input::new(), 0.0);
        (config.wall.slide, config.wall.jump) = (true, true);
        run.game.controller.set_config(config).unwrap();
        assert_eq!(
            run.hold(Input::new().with_axis(-1.0), 0.6),
            [State::Fall, State::WallSlide],
            "{hz} Hz"
        );
        run.hold(Input::new().with_axis(-1.0).press_jump(), 0.0);
        assert_eq!(run.hold(Input::new().with_jump(false, true), 0.3), [State::Jump]);
        assert!(run.game.body.feet().x > 1.5, "{hz} Hz: {:?}", run.game.body);
    }
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_dropped_from() {
    for hz in RATES {
        let mut run = Run::at([46.0, 2.0], hz);
        run.hold(Input::new().press_jump(), 0.0);
        assert_eq!(
            run.hold(Input::new().with_jump(false, true), 1.0),
            [State::Jump, State::Fall, State::Idle]
        );
        assert_eq!(run.game.body.feet().y, 4.0);
        assert_eq!(run.hold(Input::new().with_axis_y(-1.0).press_jump(), 0.0), [State::Fall]);
        assert_eq!(run.hold(Input::new(), 1.0), [State::Fall, State::Idle]);
        assert_eq!(run.game.body.feet().y, 2.0);
        assert_eq!(run.hold(Input::new().with_axis_y(-1.0).press_jump(), 0.0), [State::Jump]);
    }
}

#[test]
fn the_moving_platform_carries_an_idle_body() {
    for hz in RATES {
        let mut run = Run::at([50.5, 4.0], hz);
        assert_eq!(run.hold(Input::new(), 2.5), [State::Idle]);
        assert!((run.game.body.feet().x - 55.5).abs() < 0.02, "{hz} Hz: {:?}", run.game.body);
    }
}

#[test]
fn the_first_gap_is_too_wide_for_any_jump_but_a_coyote_jump() {
    let right = Input::new().with_axis(1.0);
    let crosses = |coyote_time, ticks: u8| {
        let (mut run, mut config) = (Run::at([3.5, 3.0], 60), Config::default());
        config.jump.coyote_time = coyote_time;
        run.game.controller.set_config(config).unwrap();
        run.hold(right, f32::from(ticks) / 60.0);
        run.hold(right.press_jump(), 0.0);
        run.hold(right.with_jump(false, true), 1.5);
        run.game.body.feet().x > 17.0
    };
    // Any later, and the press is buffered for the floor of the pit.
    assert_eq!((40..63).filter(|&ticks| crosses(0.0, ticks)).count(), 0);
    assert!((40..63).filter(|&ticks| crosses(0.1, ticks)).count() >= 4);
}

#[test]
fn each_room_starts_on_the_ground_and_is_as_wide_as_its_floor() {
    for placed in level::rooms() {
        let (map, start) = (placed.room.map, placed.start());
        assert_eq!(map.concat().matches('@').count(), 1, "{map:#?}");
        assert!(map.iter().all(|row| row.len() <= map[map.len() - 1].len()), "{map:#?}");
        let below = level::cell(start.x as i32, start.y as i32 - 1);
        assert_eq!(below, Cell::Plain(controller_fsm::tiles::Tile::Solid), "{map:#?}");
    }
}
