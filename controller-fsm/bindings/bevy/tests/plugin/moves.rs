//! Keys, own moves and the animator, with the example's sprite sheet.

use std::time::Duration;

use anim_graph::{Clips, Graph};
use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use controller_fsm_bevy::controller_fsm::{Config, Contacts, Controller, Move, State};
use controller_fsm_bevy::{
    AnimatedSprite, Character, CharacterAnimator, CharacterContacts, CharacterKeys,
    CharacterSensors, ClipEnded, ControllerPlugin, FrameEvent,
};

struct Game {
    app: App,
    hero: Entity,
    heard: Vec<String>,
}

impl Game {
    fn new(frames_a_second: u32, controller: Controller) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, ControllerPlugin::default()));
        let frame = Duration::from_secs(1) / frames_a_second;
        app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        app.init_resource::<ButtonInput<KeyCode>>();
        let hero =
            (Character(controller), CharacterContacts(Contacts::GROUND), CharacterKeys::default());
        let hero = app.world_mut().spawn(hero).id();
        let mut game = Self { app, hero, heard: Vec::new() };
        game.play(frames_a_second / 10, &[]);
        game
    }

    fn attacking(frames_a_second: u32) -> Self {
        let attack = Move::new("Attack").from(["Grounded"]).on("attack").lasts(0.4);
        let hero = Controller::with_moves(Config::default(), [attack]).unwrap();
        let button = hero.own_moves().button("attack").unwrap();
        let clips = Clips::read_aseprite("assets/hero.json").unwrap();
        let graph = Graph::for_character(&hero).with_clips(clips).unwrap();
        let mut game = Self::new(frames_a_second, hero);
        game.app.world_mut().entity_mut(game.hero).insert((
            CharacterKeys::default().with_button(button, KeyCode::KeyF),
            CharacterAnimator::new(graph.with_event("attack", 1, "strike").unwrap()),
            (AnimatedSprite::default(), Sprite::default()),
        ));
        game
    }

    fn get<T: Component<Mutability = Mutable>>(&mut self) -> Mut<'_, T> {
        self.app.world_mut().get_mut::<T>(self.hero).unwrap()
    }

    /// Presses `keys`, holds them for some frames, and lets go.
    fn play(&mut self, frames: u32, keys: &[KeyCode]) {
        let mut keyboard = self.app.world_mut().resource_mut::<ButtonInput<KeyCode>>();
        keyboard.reset_all();
        keys.iter().for_each(|&key| keyboard.press(key));
        for _ in 0..frames {
            self.app.update();
            let world = self.app.world_mut();
            world.resource_mut::<ButtonInput<KeyCode>>().clear();
            let mut events = world.resource_mut::<Messages<FrameEvent>>();
            self.heard.extend(events.drain().map(|event| event.name));
            let mut ends = world.resource_mut::<Messages<ClipEnded>>();
            self.heard.extend(ends.drain().map(|end| format!("{} ended", end.clip)));
        }
    }
}

#[test]
fn one_tap_is_one_attack_with_one_frame_event_at_any_render_rate() {
    for rate in [20, 60, 500] {
        let mut game = Game::attacking(rate);
        game.play(1, &[KeyCode::KeyF]);
        game.play(rate * 6 / 10, &[]);
        assert_eq!(game.heard, ["strike", "attack ended"], "{rate} fps");
        assert_eq!(game.get::<CharacterAnimator>().shown().clip, "idle");
    }
}

#[test]
fn the_sprite_shows_the_frame_of_the_step_and_faces_the_way_held() {
    let mut game = Game::attacking(64);
    for (keys, left_edge, flipped) in [
        (&[][..], 0.0, false),
        (&[KeyCode::ArrowLeft], 64.0, true),
        (&[KeyCode::KeyD, KeyCode::Space], 192.0, false),
    ] {
        game.play(1, keys);
        let sprite = game.get::<Sprite>();
        let frame = Rect::new(left_edge, 0.0, left_edge + 32.0, 16.0);
        assert_eq!((sprite.rect, sprite.flip_x), (Some(frame), flipped), "{keys:?}");
    }
}

#[test]
fn up_down_and_grab_reach_the_optional_moves() {
    let mut config = Config::default();
    (config.crouch.enabled, config.wall.climb) = (true, true);
    let mut game = Game::new(64, Controller::new(config).unwrap());
    game.play(2, &[KeyCode::KeyS]);
    assert_eq!(game.get::<Character>().state(), State::Crouch);
    game.get::<CharacterContacts>().0 = Contacts::AIR.with_walls(false, true);
    game.play(3, &[KeyCode::KeyZ, KeyCode::KeyW]);
    let hero = game.get::<Character>();
    assert_eq!((hero.state(), hero.velocity().y), (State::Climb, config.wall.climb_speed));
}

#[test]
fn a_pulse_waits_for_one_step_and_a_set_sensor_stays() {
    let swim = Move::new("Swim").from(["Grounded"]).while_sensor("water");
    let hero = Controller::with_moves(Config::default(), [swim]).unwrap();
    let water = hero.own_moves().sensor("water").unwrap();
    // Eight frames to a step.
    let mut game = Game::new(512, hero);
    let frames_swum = |game: &mut Game| {
        let mut swims = || (game.play(1, &[]), game.get::<Character>().state() == State::Own).1;
        (0..80).filter(|_| swims()).count()
    };
    game.get::<CharacterSensors>().pulse(water);
    assert_eq!(frames_swum(&mut game), 8);
    game.get::<CharacterSensors>().set(water, true);
    assert!(frames_swum(&mut game) > 72);
    game.get::<CharacterSensors>().set(water, false);
    assert!(frames_swum(&mut game) < 8);
}
