//! The plugin on avian2d.

use std::time::Duration;

use avian2d::prelude::Position;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use controller_fsm_bevy::controller_fsm::{Cause, Config, Controller, Event, Input, State};
use controller_fsm_bevy::{Character, CharacterEvent, CharacterInput, StateChanged};

use crate::physics;

struct Game {
    app: App,
    hero: Entity,
    causes: Vec<Cause>,
    jumps: usize,
}

impl Game {
    /// Standing on a ledge that ends at x = 0, above a floor at y = -1.
    fn at(frames_a_second: u32) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, physics::plugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs(1) / frames_a_second,
        ));
        app.finish();
        app.world_mut().spawn(physics::block(Rect::new(-9.0, -3.0, 0.0, 0.0)));
        app.world_mut().spawn(physics::block(Rect::new(0.0, -3.0, 40.0, -1.0)));
        let body = physics::character(Controller::new(Config::default()).unwrap());
        let hero = app.world_mut().spawn((body, Transform::from_xyz(-3.0, 0.5, 0.0))).id();
        let mut game = Self { app, hero, causes: Vec::new(), jumps: 0 };
        (0..frames_a_second).for_each(|_| _ = game.frame(Input::new()));
        game.causes.clear();
        game
    }

    fn frame(&mut self, input: Input) -> State {
        self.app.world_mut().get_mut::<CharacterInput>(self.hero).unwrap().record(input);
        self.app.update();
        let world = self.app.world_mut();
        self.causes.extend(
            world
                .resource_mut::<Messages<StateChanged>>()
                .drain()
                .map(|change| change.transition.cause),
        );
        self.jumps += world
            .resource_mut::<Messages<CharacterEvent>>()
            .drain()
            .filter(|message| message.event == Event::Jumped)
            .count();
        world.get::<Character>(self.hero).unwrap().state()
    }

    fn feet(&self) -> f32 {
        self.app.world().get::<Position>(self.hero).unwrap().y - 0.5
    }
}

#[test]
fn one_press_past_a_real_ledge_is_one_coyote_jump_at_any_render_rate() {
    for rate in [24, 30, 60, 144, 500] {
        let (mut game, right) = (Game::at(rate), Input::new().with_axis(1.0));
        assert!((0..rate * 2).any(|_| game.frame(right) == State::Fall));
        let take_off = game.feet();
        game.frame(right.press_jump());
        let heights =
            (0..rate * 3 / 2).map(|_| (game.frame(right.with_jump(false, true)), game.feet()).1);
        let rise = heights.fold(f32::MIN, f32::max) - take_off;
        assert_eq!(
            game.causes,
            [Cause::Move, Cause::WalkedOff, Cause::CoyoteJump, Cause::Apex, Cause::Landed],
            "{rate} fps"
        );
        assert!(
            game.jumps == 1 && (rise - 3.0).abs() < 0.03 && (game.feet() + 1.0).abs() < 0.05,
            "{rate} fps: {rise}"
        );
    }
}

#[test]
fn a_press_made_while_paused_does_not_fire_on_resume() {
    let mut game = Game::at(60);
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.frame(Input::new().press_jump());
    game.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    assert!((0..10).all(|_| game.frame(Input::new()) == State::Idle));
}
