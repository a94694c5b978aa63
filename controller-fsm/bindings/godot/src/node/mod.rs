//! `PlatformerBody2D`: its properties here, and a file for each other side of it.
//!
//! Whatever may run a user's script is called while the guard from `base_mut` is held. That lets the
//! script call back into the node.

include!(concat!(env!("OUT_DIR"), "/tuning.rs"));

mod accessors;
mod callbacks;
mod listed;
mod methods;
mod settings;
mod tick;
mod warnings;

use std::collections::BTreeMap;

use controller_fsm::{Config, Controller};
use godot::classes::CharacterBody2D;
use godot::prelude::*;

use crate::animation::{ArtFacing, ClipMap};
use crate::input::Scripted;
use crate::motion::Motion;
use crate::moves_file::MovesFile;
use crate::overlay::PlatformerOverlay;
use crate::units::PIXELS_PER_UNIT;

with_tuning_properties! {
    {
        /// A 2D platformer character that runs, jumps and animates with no script.
        ///
        /// Give it a collision shape, and it reads the input actions and moves itself on each physics
        /// tick, with coyote time and a jump buffer. Do not call `move_and_slide()` or set `velocity`:
        /// call `launch()` or `apply_impulse()`.
        #[derive(GodotClass)]
        #[class(tool, init, base = CharacterBody2D)]
        pub(crate) struct PlatformerBody2D
    }
    {
        #[export_group(name = "Fall", prefix = "fall_")]
        /// Down and jump together drop through a one-way platform.
        #[export]
        #[init(val = true)]
        fall_through_platforms: bool,

        #[export_group(name = "Crouch", prefix = "crouch_")]
        /// A child shape that replaces the others while the character is crouched. With none, it
        /// keeps its size.
        #[export(node_path = ("CollisionShape2D", "CollisionPolygon2D"))]
        crouch_shape: NodePath,

        #[export_group(name = "Ladder", prefix = "ladder_")]
        /// Areas and tiles on these physics layers are ladders.
        #[export(flags_2d_physics)]
        ladder_mask: u32,

        #[export_group(name = "Own Moves", prefix = "moves_")]
        /// Pixels for each unit of length in `moves_file`. Make it 1 for a file that is in pixels.
        #[export(range = (0.01, 256.0, 0.01, or_greater, suffix = "px"))]
        #[var(set)]
        #[init(val = PIXELS_PER_UNIT)]
        moves_scale: f32,
        /// A TOML file of your own moves, such as attacks. New moves start the character afresh.
        #[export(file = "*.toml")]
        #[var(set)]
        moves_file: GString,

        #[export_group(name = "Input", prefix = "input_")]
        /// Whether the input actions are read. Turn it off for a character that only a script drives.
        #[export]
        #[init(val = true)]
        input_use_actions: bool,
        /// The input action that runs left.
        #[export]
        #[init(val = "ui_left".into())]
        input_left: StringName,
        /// The input action that runs right.
        #[export]
        #[init(val = "ui_right".into())]
        input_right: StringName,
        /// The input action that climbs up, and aims a dash.
        #[export]
        #[init(val = "ui_up".into())]
        input_up: StringName,
        /// The input action that crouches, climbs down, and aims a dash.
        #[export]
        #[init(val = "ui_down".into())]
        input_down: StringName,
        /// The input action that jumps.
        #[export]
        #[init(val = "ui_accept".into())]
        input_jump: StringName,
        /// The input action that dashes. With none, only a script can dash.
        #[export]
        input_dash: StringName,
        /// The input action that holds on to a wall, with `wall_climb`.
        #[export]
        input_grab: StringName,

        #[export_group(name = "Animation", prefix = "animation_")]
        /// Whether clips are played and the sprite is flipped.
        #[export]
        #[init(val = true)]
        animation_enabled: bool,
        /// The node that plays a clip for each state. If empty, a child is found.
        #[export(node_path = ("AnimatedSprite2D", "AnimationPlayer", "AnimationTree"))]
        animation_player: NodePath,
        /// The node to flip. If empty, it is the animated sprite, or else the first child sprite. A
        /// node that is not a sprite is mirrored with its children, such as hitboxes.
        #[export(node_path = ("Node2D"))]
        animation_sprite: NodePath,
        /// Which way the art looks. With Unflipped, nothing is flipped.
        #[export]
        animation_art_facing: ArtFacing,

        #[export_group(name = "Debug", prefix = "debug_")]
        /// Shows the state, the coyote and buffer windows, and why a press was refused.
        #[export]
        debug_overlay: bool,

        #[export_group(name = "")]
        /// The path of the state or of your own move, such as `Airborne/Jump`. Read-only.
        #[var(get, no_set)]
        state: PhantomVar<StringName>,
        /// The way faced: -1 for left, 1 for right. Read-only.
        #[var(no_set)]
        #[init(val = 1)]
        facing: i8,
        /// The direction that a script holds, from -1 to 1 on each axis. Unless it is zero, it replaces
        /// that of the input actions.
        #[var(get, set)]
        input_direction: PhantomVar<Vector2>,

        /// As the properties were set. The controller has what `settings` makes of it.
        #[init(val = default_tuning())]
        tuning: Config,
        #[init(val = Controller::new(default_tuning()).expect("the default tuning is in range"))]
        controller: Controller,
        #[init(val = Ok(MovesFile::default()))]
        read_moves: Result<MovesFile, String>,
        /// The actions that were chosen for the buttons of the game's own moves.
        button_actions: BTreeMap<String, String>,
        clips: ClipMap,
        scripted: Scripted,
        motion: Motion,
        overlay: Option<Gd<PlatformerOverlay>>,
        /// The state whose clip was last played.
        animated_state: Option<String>,
        /// What `velocity` was after the last tick.
        last_velocity: Option<Vector2>,
        just_unpaused: bool,
        /// What the editor was last told, and the seconds until it is looked at again.
        shown_warnings: Vec<String>,
        next_check: f64,
        base: Base<CharacterBody2D>,
    }
}

fn default_tuning() -> Config {
    Config::default().scaled(PIXELS_PER_UNIT)
}
