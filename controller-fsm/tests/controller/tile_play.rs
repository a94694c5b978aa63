//! The real controller in small tile maps.

use controller_fsm::tiles::{Body, BodyConfig, Outcome, Platform, Tile};
use controller_fsm::{Button, Cause, Config, Controller, Input, State, Step, Vec2};

const RATES: [u16; 3] = [30, 60, 240];
const RIGHT: Input = Input::new().with_axis(1.0);
const UP: Input = Input::new().with_axis_y(1.0);
const DOWN: Input = Input::new().with_axis_y(-1.0);
const NOTHING: Input = Input::new();
const HOLD_JUMP: Input = Input::new().with_jump(false, true);

/// Rows from the top. Below them all is solid.
fn tile(rows: &[&str], column: i32, row: i32) -> Tile {
    let line =
        rows.iter().rev().nth(row as usize).and_then(|line| line.as_bytes().get(column as usize));
    match line {
        Some(b'#') => Tile::Solid,
        Some(b'-') => Tile::OneWay,
        Some(b'H') => Tile::Ladder,
        Some(b'/') => Tile::SLOPE_UP,
        Some(b'\\') => Tile::SLOPE_DOWN,
        Some(b'a') => Tile::Slope(0.0, 0.5),
        Some(b'b') => Tile::Slope(0.5, 1.0),
        _ if row < 0 => Tile::Solid,
        _ => Tile::Empty,
    }
}

struct Game {
    map: &'static [&'static str],
    player: Controller,
    body: Body,
    dt: f32,
    time: f32,
    /// A platform's corner at the start, its velocity, and whether it is solid. It is 2 by 0.5.
    platform: Option<([f32; 2], [f32; 2], bool)>,
    steps: Vec<Step>,
}

fn at_each_rate(map: &'static [&'static str], feet: [f32; 2], config: &str, test: impl Fn(Game)) {
    for hz in RATES {
        let player = Controller::new(toml::from_str::<Config>(config).unwrap()).unwrap();
        let body = Body::new(BodyConfig::default(), feet).unwrap();
        println!("at {hz} Hz");
        test(Game {
            map,
            player,
            body,
            dt: 1.0 / f32::from(hz),
            time: 0.0,
            platform: None,
            steps: Vec::new(),
        });
    }
}

impl Game {
    fn tick(&mut self, input: Input) -> Step {
        let step = self.player.step(self.dt, input, self.body.contacts());
        self.time += self.dt;
        let platform = self.platform.map(|([x, y], [across, up], is_solid)| {
            let (corner, size) = ([x + across * self.time, y + up * self.time], [2.0, 0.5]);
            let platform = if is_solid {
                Platform::solid(corner, size)
            } else {
                Platform::one_way(corner, size)
            };
            platform.moved_by([across * self.dt, up * self.dt], self.dt)
        });
        self.body.follow(
            &step,
            input,
            |column, row| tile(self.map, column, row),
            platform.as_slice(),
        );
        self.steps.push(step);
        assert!(self.time < 60.0, "held up at {:?}", self.feet());
        step
    }

    fn hold(&mut self, input: Input, seconds: f32) -> &mut Self {
        for _ in 0..(seconds / self.dt).round() as u32 {
            self.tick(input);
        }
        self
    }

    fn states(&self) -> Vec<State> {
        let mut states: Vec<_> = self.steps.iter().map(|step| step.state).collect();
        states.dedup();
        states
    }

    fn feet(&self) -> [f32; 2] {
        self.body.feet().into()
    }
}

#[test]
fn a_run_stays_a_run_over_hills_at_any_speed() {
    let hills = &[
        r"       /\        ab#\    ",
        r"  /\  /##\/\   ab####\   ",
        r"#########################################",
    ];
    for config in ["", "run = { speed = 60, acceleration = 1e6, turning = 1e6 }"] {
        at_each_rate(hills, [0.5, 1.0], config, |mut game| {
            let mut highest = 0_f32;
            while game.feet()[0] < 30.0 {
                game.tick(RIGHT);
                highest = highest.max(game.feet()[1]);
            }
            while game.feet()[0] > 3.0 {
                game.tick(Input::new().with_axis(-1.0));
            }
            assert_eq!((game.states(), highest > 2.5), (vec![State::Run], true));
        });
    }
}

#[test]
fn a_fast_jump_up_a_slope_lands() {
    let slope = &["       /#", "      /##", "     /###", "    /####", "   /#####", "  /######"];
    at_each_rate(slope, [0.5, 0.0], "run = { speed = 25, acceleration = 1e6 }", |mut game| {
        game.tick(RIGHT.press_jump());
        game.hold(RIGHT.with_jump(false, true), 0.2);
        assert_eq!(game.states(), [State::Jump, State::Run]);
    });
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_dropped_through() {
    at_each_rate(&["--", "  "], [1.0, 0.0], "", |mut game| {
        let drop = |game: &mut Game| {
            game.body.drop_through(|column, row| tile(game.map, column, row), &[])
        };
        assert!(!drop(&mut game), "the floor is solid");
        game.tick(NOTHING.press_jump());
        assert_eq!(game.hold(HOLD_JUMP, 1.0).feet(), [1.0, 2.0]);
        assert!(drop(&mut game));
        assert_eq!(game.hold(NOTHING, 1.0).feet(), [1.0, 0.0]);
    });
}

#[test]
fn a_jump_that_clips_a_corner_is_nudged_around_it() {
    for (x, clears) in [(1.1, true), (1.0, false)] {
        at_each_rate(&["# ", "  ", "  "], [x, 0.0], "", |mut game| {
            game.tick(NOTHING.press_jump());
            let [x_now, y] = game.hold(HOLD_JUMP, 0.37).feet();
            assert_eq!((y > 2.9, x_now == 1.3125), (clears, clears), "from {x}");
        });
    }
}

#[test]
fn a_dash_that_clips_a_corner_is_nudged_over_or_under_it() {
    for (y, expected) in [(1.8, Some(2.0)), (0.25, Some(0.0625)), (1.5, None)] {
        at_each_rate(&["  #", "   "], [0.5, y], "", |mut game| {
            game.tick(NOTHING.with_dash(true));
            let [x, y] = game.hold(NOTHING, 0.067).feet();
            assert_eq!((x > 2.0).then_some(y), expected);
        });
    }
}

#[test]
fn a_wall_a_few_pixels_away_gives_a_jump() {
    for (x, jumps) in [(1.6, true), (1.5, false)] {
        at_each_rate(
            &["  #"; 9],
            [x, 6.0],
            "wall.jump = true\njump.coyote_time = 0",
            |mut game| {
                let cause = game
                    .hold(NOTHING, 0.1)
                    .tick(NOTHING.press_jump())
                    .transition
                    .map(|change| change.cause);
                assert_eq!(cause, jumps.then_some(Cause::WallJump));
            },
        );
    }
}

#[test]
fn a_slide_is_flush_against_its_wall() {
    at_each_rate(&["  #"; 9], [1.0, 8.0], "wall.slide = true", |mut game| {
        assert_eq!(
            (game.hold(RIGHT, 0.5).feet()[0], game.player.state()),
            (1.6875, State::WallSlide)
        );
    });
}

#[test]
fn a_ladder_is_climbed_to_its_top_and_down_again_with_no_flash() {
    at_each_rate(&["#H#", " H ", " H "], [1.2, 0.0], "ladder.enabled = true", |mut game| {
        game.hold(DOWN, 0.2);
        assert_eq!(game.hold(UP, 1.5).feet(), [1.5, 3.0]);
        assert_eq!(game.hold(DOWN, 1.5).feet(), [1.5, 0.0]);
        assert_eq!(
            game.states(),
            [State::Idle, State::Ladder, State::Idle, State::Ladder, State::Idle]
        );
    });
}

#[test]
fn a_ledge_is_caught_at_full_falling_speed_and_climbed() {
    at_each_rate(&["  ###"; 4], [1.6, 30.0], "ledge.enabled = true", |mut game| {
        assert_eq!(
            (game.hold(NOTHING, 2.0).feet(), game.player.state()),
            ([1.6875, 3.0625], State::Ledge)
        );
        let [x, y] = game.hold(UP, 1.0).feet();
        assert!(x > 2.0 && y == 4.0 && game.player.state() == State::Idle, "{x} {y}");
    });
}

#[test]
fn a_ledge_is_dropped_from() {
    at_each_rate(&["  ###"; 4], [1.6, 5.0], "ledge.enabled = true", |mut game| {
        game.hold(NOTHING, 1.0).tick(DOWN);
        assert_eq!(game.hold(NOTHING, 1.0).feet()[1], 0.0);
    });
}

#[test]
fn a_wall_is_climbed_over_its_top() {
    at_each_rate(
        &["  ###"; 4],
        [1.6875, 0.0],
        "ledge.enabled = true\nwall.climb = true",
        |mut game| {
            let y = game.hold(UP.with_button(Button::GRAB, false, true), 2.0).feet()[1];
            assert_eq!(
                (y, &game.states()[1..]),
                (4.0, &[State::Climb, State::Jump, State::Fall, State::Idle][..])
            );
        },
    );
}

#[test]
fn a_crouch_fits_a_low_tunnel_and_is_kept_until_its_end() {
    // The tunnel is 0.75 high.
    at_each_rate(&[], [0.5, 0.0], "crouch.enabled = true", |mut game| {
        let roof = [Platform::solid([2.0, 0.75], [2.0, 1.0])];
        let mut hold = |input: Input, seconds: f32| {
            for _ in 0..(seconds / game.dt) as u32 {
                let step = game.player.step(game.dt, input, game.body.contacts());
                game.body.follow(&step, input, |_, row| tile(&[], 0, row), &roof);
            }
            (game.player.state(), game.body.size().y, game.body.feet().x)
        };
        assert_eq!(hold(RIGHT, 1.0), (State::Run, 0.9375, 1.6875));
        hold(RIGHT.with_axis_y(-1.0), 0.4);
        assert!(matches!(hold(NOTHING, 0.5), (State::Crouch, 0.5, _)));
        assert!(matches!(hold(RIGHT, 1.0), (State::Run, 0.9375, _)));
    });
}

#[test]
fn a_platform_carries_a_body_every_way_with_no_fall() {
    for velocity @ [across, up] in [[3.0, 0.0], [-2.0, 7.0], [1.0, -9.0]] {
        for is_solid in [false, true] {
            at_each_rate(&[], [1.0, 20.5], "", |mut game| {
                game.platform = Some(([0.0, 20.0], velocity, is_solid));
                let [x, y] = game.hold(NOTHING, 2.0).feet();
                assert!(
                    (x - 1.0 - 2.0 * across).abs() < 0.01 && (y - 20.5 - 2.0 * up).abs() < 0.01,
                    "{x} {y}"
                );
                assert_eq!(game.states(), [State::Idle]);
                let reported = game.body.contacts().ground_velocity;
                assert!((reported.x - across).abs() + (reported.y - up).abs() < 1e-4);
            });
        }
    }
}

#[test]
fn a_jump_with_lift_comes_down_on_its_platform() {
    for (config, stays_on) in [("jump.lift_time = 0.1", true), ("", false)] {
        at_each_rate(&[], [1.0, 5.5], config, |mut game| {
            game.platform = Some(([0.0, 5.0], [4.0, 0.0], false));
            game.hold(NOTHING, 0.2).tick(NOTHING.press_jump());
            assert_eq!(game.hold(HOLD_JUMP, 1.5).feet()[1] == 5.5, stays_on);
        });
    }
}

#[test]
fn a_solid_platform_pushes_and_then_crushes_but_never_into_a_tile() {
    at_each_rate(&["      #"], [3.0, 0.0], "", |mut game| {
        game.platform = Some(([0.0, 0.2], [2.0, 0.0], true));
        let x = game.hold(NOTHING, 1.0).feet()[0];
        assert!((x - 4.3125).abs() < 0.01 && game.body.outcome() == Outcome::Moved, "{x}");
        assert_eq!(
            (game.hold(NOTHING, 1.0).feet(), game.body.outcome()),
            ([5.6875, 0.0], Outcome::Crushed)
        );
    });
    for (is_solid, outcome) in [(true, Outcome::Crushed), (false, Outcome::Moved)] {
        at_each_rate(&[], [1.0, 0.0], "", |mut game| {
            game.platform = Some(([0.0, 1.5], [0.0, -1.0], is_solid));
            assert_eq!(
                (game.hold(NOTHING, 1.0).feet(), game.body.outcome()),
                ([1.0, 0.0], outcome)
            );
        });
    }
}

#[test]
fn a_body_that_starts_inside_tiles_is_pushed_out_or_is_stuck() {
    let map = &["#####  "; 5];
    for (feet, expected, outcome) in [
        ([2.5, 4.8], [2.5, 5.0], Outcome::PushedOut),
        ([5.1, 2.0], [5.3125, 2.0], Outcome::PushedOut),
        ([2.5, 2.0], [2.5, 2.0], Outcome::Stuck),
        ([2.5, 5.0], [2.5, 5.0], Outcome::Moved),
    ] {
        let mut body = Body::new(BodyConfig::default(), feet).unwrap();
        body.move_by(Vec2::ZERO, |column, row| tile(map, column, row), &[]);
        assert_eq!((body.feet(), body.outcome()), (expected.into(), outcome));
    }
}

#[test]
fn pixels_serve_as_well_as_tiles() {
    let mut body = Body::new(BodyConfig::default().scaled(16.0), [8.0, 40.0]).unwrap();
    let contacts = body.move_by([100.0, -200.0], |column, row| tile(&["  #"], column, row), &[]);
    assert_eq!(
        (body.feet(), contacts.ground, contacts.wall_right),
        (Vec2::new(27.0, 0.0), true, true)
    );
    assert_eq!(body.cells().collect::<Vec<_>>(), [(1, 0)]);
}

#[test]
fn a_senseless_body_is_refused_by_name() {
    for (text, complaint) in [
        ("width = 0", "width is 0"),
        ("crouch_height = 2", "crouch_height is 2"),
        ("tile_size = nan", "tile_size is NaN"),
    ] {
        let error = Body::new(toml::from_str(text).unwrap(), Vec2::ZERO).unwrap_err().to_string();
        assert!(error.starts_with(complaint), "{error}");
    }
}

/// The text is frozen: users have the like in their saved games.
#[test]
fn a_stored_body_opens_whole_and_a_damaged_one_is_refused() {
    let text = r#"{"schema":1,"config":{"tile_size":1.0,"width":0.625,"height":0.9375,"crouch_height":0.5,"corner_correction":0.25,"wall_reach":0.125},"feet":[1769472,3211264],"crouched":false,"ledge":4194304,"contacts":{"ground":false,"ground_near":false,"ceiling":false,"wall_left":false,"wall_right":true,"landing":false,"ladder":false,"ledge":true,"ground_velocity":[0.0,0.0]},"outcome":"moved"}"#;
    let body: Body = serde_json::from_str(text).unwrap();
    assert_eq!((body.feet(), body.contacts().ledge), (Vec2::new(1.6875, 3.0625), true));
    assert_eq!(serde_json::to_string(&body).unwrap(), text);
    assert_eq!(postcard::from_bytes::<Body>(&postcard::to_allocvec(&body).unwrap()).unwrap(), body);
    for (good, bad) in [("1769472", "9223372036854775807"), ("0.625", "-1")] {
        assert!(
            serde_json::from_str::<Body>(&text.replace(good, bad))
                .unwrap_err()
                .to_string()
                .contains("must be from")
        );
    }
}
