//! A and D run, Space jumps, Shift dashes, and F attacks.

mod physics;

use anim_graph::{Animator, Clips, Graph};
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use controller_fsm_bevy::controller_fsm::{Config, Controller, Input};
use controller_fsm_bevy::{CharacterInput, ControllerSystems, LastStep};

#[derive(Component)]
struct Animated(Animator);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), physics::plugin))
        .insert_resource(ClearColor(Color::srgb_u8(17, 22, 33)))
        .add_systems(Startup, spawn)
        .add_systems(PreUpdate, read_keys.after(bevy::input::InputSystems))
        .add_systems(FixedUpdate, animate.in_set(ControllerSystems::Move))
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
    let clips = Clips::from_aseprite(include_str!("../assets/hero.json"))?;
    let graph = Graph::from_toml(include_str!("../assets/hero.anim.toml"))?.with_clips(clips)?;
    commands.spawn((
        physics::character(Controller::new(Config::default())?),
        Animated(Animator::new(graph)),
        Sprite { image: assets.load("hero.png"), custom_size: Some(vec2(2.0, 1.0)), ..default() },
        Transform::from_xyz(-6.0, -1.5, 1.0),
    ));
    Ok(())
}

fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(&mut CharacterInput, &mut Animated)>,
) -> Result {
    let (mut input, mut animated) = hero.into_inner();
    input.record(
        Input::new()
            .with_axis(
                f32::from(keys.pressed(KeyCode::KeyD)) - f32::from(keys.pressed(KeyCode::KeyA)),
            )
            .with_jump(keys.just_pressed(KeyCode::Space), keys.pressed(KeyCode::Space))
            .with_dash(keys.just_pressed(KeyCode::ShiftLeft)),
    );
    if keys.just_pressed(KeyCode::KeyF) {
        animated.0.set("attack", true)?;
    }
    Ok(())
}

fn animate(time: Res<Time>, mut heroes: Query<(&LastStep, &mut Animated, &mut Sprite)>) {
    for (last, mut animated, mut sprite) in &mut heroes {
        let Some(step) = last.0 else { continue };
        sprite.flip_x = step.facing < 0.0;
        sprite.rect = animated.0.update(time.delta_secs(), step.signals()).region.map(|region| {
            let corner = UVec2::from(region.position);
            URect::from_corners(corner, corner + UVec2::from(region.size)).as_rect()
        });
    }
}
