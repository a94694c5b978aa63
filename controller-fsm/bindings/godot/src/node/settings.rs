//! Turns the properties into what a tick needs: the tuning, the moves, the actions and the nodes.

use controller_fsm::{Config, Controller, Drive, Field, State, Unit};
use godot::classes::{CollisionPolygon2D, CollisionShape2D, Engine};
use godot::prelude::*;

use super::PlatformerBody2D;
use crate::animation::{self, Player};
use crate::input::Actions;
use crate::moves_file;

impl PlatformerBody2D {
    pub(super) fn tune(&mut self, field: &Field, value: f32) {
        let tuned = (field.set(&mut self.tuning, value))
            .and_then(|()| self.controller.set_config(usable(self.tuning)));
        if let Err(why) = tuned {
            self.report(why.to_string().replacen('.', "_", 1));
        } else if field.unit() == Unit::Switch {
            self.base_mut().notify_property_list_changed();
        }
    }

    /// A faulty file gives no moves. The editor shows the fault as a warning, and a game logs it.
    pub(super) fn load_moves(&mut self) {
        self.read_moves = moves_file::read(&self.moves_file, self.moves_scale);
        if let (Err(why), false) = (&self.read_moves, Engine::singleton().is_editor_hint()) {
            self.report(why);
        }
        let moves = self.read_moves.as_ref().map(|file| file.moves.clone()).unwrap_or_default();
        if moves != *self.controller.own_moves() {
            match Controller::with_moves(*self.controller.config(), moves.iter().cloned()) {
                Ok(controller) => self.controller = controller,
                Err(why) => self.report(why),
            }
            self.base_mut().notify_property_list_changed();
        }
    }

    /// The last part of the path of each state and move that is turned on.
    pub(super) fn state_names(&self) -> Vec<String> {
        let built_in = State::ALL.iter().filter(|&&state| self.controller.enables(state));
        let own = self.controller.own_moves().ids().map(|id| id.name().to_owned());
        built_in.map(|state| state.name().to_owned()).chain(own).collect()
    }

    /// The buttons that only the game's own moves have.
    pub(super) fn own_buttons(&self) -> impl Iterator<Item = &str> {
        self.controller.own_moves().buttons().skip(1).map(|(_, name)| name)
    }

    pub(super) fn actions(&self) -> Option<Actions> {
        let built_in =
            [("jump", &self.input_jump), ("dash", &self.input_dash), ("grab", &self.input_grab)];
        let own = self.own_buttons().map(|name| {
            (name.to_owned(), self.button_actions.get(name).map_or(name, String::as_str).into())
        });
        let buttons = built_in.into_iter().map(|(name, action)| (name.to_owned(), action.clone()));
        self.input_use_actions.then(|| Actions {
            left: self.input_left.clone(),
            right: self.input_right.clone(),
            up: self.input_up.clone(),
            down: self.input_down.clone(),
            buttons: buttons.chain(own).collect(),
        })
    }

    pub(super) fn player(&self) -> Option<Player> {
        if self.animation_player.is_empty() {
            self.clips.find_player(&self.base())
        } else {
            self.node_at(&self.animation_player).and_then(Player::new)
        }
    }

    pub(super) fn sprite(&self) -> Option<Gd<Node2D>> {
        let node = if self.animation_sprite.is_empty() {
            let animated = self.node_at(&self.animation_player).filter(animation::is_sprite);
            animated.or_else(|| {
                let children = self.base().get_children();
                let sprites = children.iter_shared().filter(animation::is_sprite);
                sprites.min_by_key(|sprite| Player::new(sprite.clone()).is_none())
            })
        } else {
            // Mirroring the body itself would mirror its collision.
            self.node_at(&self.animation_sprite).filter(|node| *node != self.to_gd().upcast())
        };
        node?.try_cast().ok()
    }

    pub(super) fn crouch_shape(&self) -> Option<Gd<Node>> {
        self.node_at(&self.crouch_shape).filter(|node| {
            let is_shape = node.clone().try_cast::<CollisionShape2D>().is_ok()
                || node.clone().try_cast::<CollisionPolygon2D>().is_ok();
            is_shape && node.get_parent() == Some(self.to_gd().upcast())
        })
    }

    fn node_at(&self, path: &NodePath) -> Option<Gd<Node>> {
        let can_resolve = !path.is_empty() && (self.base().is_inside_tree() || !path.is_absolute());
        can_resolve.then(|| self.base().get_node_or_null(path))?
    }
}

/// Properties are set one at a time and in any order, so a low jump must not be refused for its tap.
fn usable(mut tuning: Config) -> Config {
    tuning.jump.min_height = tuning.jump.min_height.min(tuning.jump.height);
    tuning
}
