//! What is wrong with the node's setup, for the editor's Scene dock and for a running game's log.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Mutex;

use controller_fsm::State;
use godot::classes::character_body_2d::MotionMode;
use godot::classes::{Engine, InputMap, ProjectSettings};
use godot::prelude::*;

use super::PlatformerBody2D;
use crate::animation::Player;
use crate::motion::shapes;

/// In seconds. The node is not told when a clip, an action or the file of moves is edited.
const EDITOR_CHECK_INTERVAL: f64 = 0.5;

/// What a game has logged, so that a scene which is spawned often, or a fault on each tick, logs once.
static LOGGED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

impl PlatformerBody2D {
    /// Logs an error that names this node.
    pub(super) fn report(&self, why: impl Display) {
        godot_error!("{}: {why}", self.place());
    }

    pub(super) fn refresh_editor(&mut self) {
        self.next_check -= self.base().get_process_delta_time();
        if self.next_check > 0.0 {
            return;
        }
        self.next_check = EDITOR_CHECK_INTERVAL;
        self.load_moves();
        let warnings = self.warnings();
        if warnings != self.shown_warnings {
            self.shown_warnings = warnings;
            self.base_mut().update_configuration_warnings();
        }
    }

    /// The setup is checked before the first tick, and `velocity` before each later one.
    pub(super) fn log_warnings(&self) {
        let warnings = match self.last_velocity {
            None => self.setup_warnings(),
            Some(velocity) if velocity == self.base().get_velocity() => return,
            Some(_) => {
                vec!["Setting velocity has no effect. Call launch() or apply_impulse().".into()]
            }
        };
        let scene = self.base().get_scene_file_path();
        let source = if scene.is_empty() { self.place() } else { scene.to_string() };
        for warning in warnings {
            let key = format!("{source}: {warning}");
            if LOGGED.lock().is_ok_and(|mut logged| logged.insert(key)) {
                godot_warn!("{}: {warning}", self.place());
            }
        }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        self.read_moves.clone().err().into_iter().chain(self.setup_warnings()).collect()
    }

    fn place(&self) -> String {
        let node = self.base();
        match node.get_name() {
            _ if node.is_inside_tree() => node.get_path().to_string(),
            name if name.is_empty() => "PlatformerBody2D".into(),
            name => name.to_string(),
        }
    }

    fn setup_warnings(&self) -> Vec<String> {
        [self.body_warnings(), self.action_warnings(), self.animation_warnings()].concat()
    }

    fn body_warnings(&self) -> Vec<String> {
        let (body, config) = (self.to_gd().upcast(), self.controller.config());
        let crouch_shape = self.crouch_shape();
        let height = shapes::standing_bounds(&body, crouch_shape.as_ref()).size.y;
        let is_upright = body.get_motion_mode() == MotionMode::GROUNDED
            && body.get_up_direction() == Vector2::UP;

        let mut found = Vec::new();
        if !is_upright {
            found.push("motion_mode must be Grounded, and up_direction (0, -1).".into());
        }
        if self.read_moves.as_ref().is_ok_and(|file| file.has_tuning) {
            let path = &self.moves_file;
            found.push(format!(
                "Only the moves in {path} are read. Set its tuning in the Inspector."
            ));
        }
        if !self.crouch_shape.is_empty() && crouch_shape.is_none() {
            found.push(
                "crouch_shape must be a collision shape that is a child of this node.".into(),
            );
        }
        if config.ladder.enabled && self.ladder_mask == 0 {
            found.push("ladder_mask has no layer, so nothing is a ladder.".into());
        }
        if config.ledge.enabled && config.ledge.climb_height <= height {
            found.push(format!(
                "ledge_climb_height must be above the body's height, {height:.0} px, to get onto a ledge."
            ));
        }
        found
    }

    fn action_warnings(&self) -> Vec<String> {
        let Some(actions) = self.actions() else { return Vec::new() };
        let directions = [
            ("left", actions.left),
            ("right", actions.right),
            ("up", actions.up),
            ("down", actions.down),
        ];
        let all = directions.map(|(name, action)| (name.to_owned(), action)).into_iter();
        let missing = all.chain(actions.buttons).filter(|(_, action)| !is_known_or_empty(action));
        let mut found: Vec<String> = missing
            .map(|(name, action)| {
                format!("The Input Map has no action \"{action}\", so nothing presses {name}.")
            })
            .collect();
        if self.controller.config().wall.climb && self.input_grab.is_empty() {
            found.push("wall_climb needs an action in input_grab.".into());
        }
        found
    }

    fn animation_warnings(&self) -> Vec<String> {
        if !self.animation_enabled {
            return Vec::new();
        }
        let mut found = Vec::new();
        if !self.animation_sprite.is_empty() && self.sprite().is_none() {
            found.push("animation_sprite must be a Node2D other than this one.".into());
        }
        match self.player() {
            Some(player) => found.extend(self.clip_warnings(&player)),
            None if self.animation_player.is_empty() => {}
            None => found.push(
                "animation_player must be an AnimatedSprite2D, AnimationPlayer or AnimationTree."
                    .into(),
            ),
        }
        found
    }

    fn clip_warnings(&self, player: &Player) -> Vec<String> {
        let (node, clips, states) = (player.name(), player.clips(), self.state_names());
        if player.lacks_state_machine() {
            return vec![format!("The tree_root of {node} must be an AnimationNodeStateMachine.")];
        }
        // The dash is on by default, but a character with no key for it needs no clip.
        let can_dash = !self.input_dash.is_empty();
        let is_needed = |state: &&String| can_dash || *state != State::Dashing.name();
        let lacking = states
            .iter()
            .filter(is_needed)
            .filter(|state| self.clips.clip(state, &clips).is_none());
        let mut found: Vec<String> = lacking
            .map(|state| match self.clips.0.get(state) {
                Some(clip) => format!("{state} is set to play \"{clip}\", which {node} does not have."),
                None => format!(
                    "{state} has no clip. Add \"{}\" to {node}, or choose one in Animation > Clips.",
                    GString::from(state).to_snake_case()
                ),
            })
            .collect();
        let is_built_in = |name: &str| State::ALL.iter().any(|state| state.name() == name);
        let unknown = self.clips.0.keys().filter(|key| !states.contains(key) && !is_built_in(key));
        // In the editor such a choice is hidden, and could not be cleared.
        if !Engine::singleton().is_editor_hint() {
            let known = states.join(", ");
            found.extend(
                unknown.map(|key| {
                    format!("animation_clips/{key} names no state. There are: {known}.")
                }),
            );
        }
        found
    }
}

/// The editor's own input map has the editor's actions, not the game's.
fn is_known_or_empty(action: &StringName) -> bool {
    action.is_empty()
        || match Engine::singleton().is_editor_hint() {
            true => ProjectSettings::singleton().has_setting(&format!("input/{action}")),
            false => InputMap::singleton().has_action(action),
        }
}
