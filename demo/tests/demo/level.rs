use controller_fsm::{Config, Input, State};
use demo::sim::{Game, Material, World};

struct Run {
    world: World,
    game: Game,
    dt: f32,
}

impl Run {
    fn at(feet: [f32; 2], hz: u8) -> Self {
        let mut world = World::default();
        let mut game = Game::new(&mut world, Config::default()).unwrap();
        game.body = world.place(feet.into(), 0.0);
        Self { world, game, dt: 1.0 / f32::from(hz) }
    }

    fn hold(&mut self, input: Input, seconds: f32) -> Vec<State> {
        let ticks = (seconds / self.dt).round().max(1.0) as usize;
        let mut tick =
            |_| self.game.play(&mut self.world, self.game.cue(self.dt, input)).unwrap().step.state;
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
                    (run.game.body.feet.x - start).abs() > 14.0,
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
        let mut run = Run::at([2.0, 2.0], hz);
        assert_eq!(run.hold(Input::new().with_axis(-1.0), 1.0), [State::Run]);
        assert!(run.game.body.contacts.wall_left && run.game.controller.velocity().x == 0.0);
        run.hold(Input::new().with_axis(-1.0).press_jump(), 0.0);
        run.hold(Input::new().with_axis(-1.0).with_jump(false, true), 0.4);
        assert!((run.game.body.feet.y - 5.0).abs() < 0.1, "{hz} Hz: {:?}", run.game.body);
    }
}

#[test]
fn with_walls_on_the_body_slides_and_jumps_off() {
    for hz in RATES {
        let (mut run, mut config) = (Run::at([0.5, 9.0], hz), Config::default());
        (config.wall.slide, config.wall.jump) = (true, true);
        run.game.controller.set_config(config).unwrap();
        assert_eq!(
            run.hold(Input::new().with_axis(-1.0), 0.6),
            [State::Fall, State::WallSlide],
            "{hz} Hz"
        );
        run.hold(Input::new().with_axis(-1.0).press_jump(), 0.0);
        assert_eq!(run.hold(Input::new().with_jump(false, true), 0.3), [State::Jump]);
        assert!(run.game.body.feet.x > 1.5, "{hz} Hz: {:?}", run.game.body);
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
        assert_eq!(run.game.body.floor, Some(Material::OneWay));
        let mut drop = run.game.cue(run.dt, Input::new().press_jump());
        drop.shut_windows = true;
        run.game.play(&mut run.world, drop).unwrap();
        assert_eq!(run.hold(Input::new(), 1.0), [State::Fall, State::Idle]);
        assert_eq!(run.game.body.floor, Some(Material::Solid));
    }
}

#[test]
fn the_moving_platform_carries_an_idle_body() {
    for hz in RATES {
        let mut run = Run::at([50.5, 4.4], hz);
        assert_eq!(run.hold(Input::new(), 2.5), [State::Idle]);
        assert!((run.game.body.feet.x - 55.5).abs() < 0.02, "{hz} Hz: {:?}", run.game.body);
    }
}
