//! A and D run, Space jumps, Shift dashes the way that WASD aims, and F attacks.

mod physics;

use anim_graph::{Clips, Graph};
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use controller_fsm_bevy::controller_fsm::{Config, Controller, Move};
use controller_fsm_bevy::{AnimatedSprite, CharacterAnimator, CharacterKeys, FrameEvent};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), physics::plugin))
        .insert_resource(ClearColor(Color::srgb_u8(17, 22, 33)))
        .add_systems(Startup, spawn)
        .add_systems(Update, |mut events: MessageReader<FrameEvent>| {
            events.read().for_each(|event| println!("{}", event.name));
        })
        .run();
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    let scaling_mode = ScalingMode::FixedVertical { viewport_height: 10.0 };
    commands.spawn((
        Camera2d,
        Projection::from(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        }),
    ));
    for [left, bottom, right, top] in [
        [-9., -6., 9., -4.],
        [-9., -4., -2., -2.],
        [2., -2., 5., -1.5],
        [-10., -6., -8.5, 20.],
        [8.5, -6., 10., 20.],
    ] {
        let area = Rect::new(left, bottom, right, top);
        commands.spawn((
            physics::block(area),
            Sprite::from_color(Color::srgb_u8(44, 54, 76), area.size()),
        ));
    }
    let mut config = Config::default();
    config.dash.directions = 8;
    let attack = Move::new("Attack").from(["Grounded", "Airborne"]).on("attack").lasts(0.32);
    let hero = Controller::with_moves(config, [attack.cancel(["dash"])])?;
    let clips = Clips::from_aseprite(include_str!("../assets/hero.json"))?;
    let graph = Graph::for_character(&hero).with_clips(clips)?.with_event("attack", 1, "strike")?;
    commands.spawn((
        CharacterKeys::default().with_button(hero.own_moves().button("attack")?, KeyCode::KeyF),
        physics::character(hero),
        (CharacterAnimator::new(graph), AnimatedSprite::default()),
        Sprite { image: assets.load("hero.png"), custom_size: Some(vec2(2.0, 1.0)), ..default() },
        Transform::from_xyz(-6.0, -1.5, 1.0),
    ));
    Ok(())
}
