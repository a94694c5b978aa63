//! Makes a tick's input from input actions, and from what a script pressed.

use std::collections::{BTreeMap, BTreeSet};

use controller_fsm::{Input, Moves};
use godot::classes::{self, InputMap};
use godot::prelude::*;
use serde::{Deserialize, Serialize};

/// The name of each button: `jump`, `dash`, `grab`, and then those of the game's own moves.
pub(crate) fn button_names(moves: &Moves) -> impl Iterator<Item = &str> {
    ["jump", "dash"].into_iter().chain(moves.buttons().map(|(_, name)| name))
}

/// The input action of each direction and button. An empty one is never pressed.
pub(crate) struct Actions {
    pub(crate) left: StringName,
    pub(crate) right: StringName,
    pub(crate) up: StringName,
    pub(crate) down: StringName,
    /// By the button's name.
    pub(crate) buttons: BTreeMap<String, StringName>,
}

impl Actions {
    fn direction(&self) -> Vector2 {
        let strength = |action| match exists(action) {
            true => classes::Input::singleton().get_action_strength(action),
            false => 0.0,
        };
        let x = strength(&self.right) - strength(&self.left);
        let y = strength(&self.down) - strength(&self.up);
        // A stick that is pushed sideways is never quite level, and any tilt would crouch.
        Vector2::new(x, if y.abs() * 2.0 < x.abs() { 0.0 } else { y })
    }

    /// Whether it went down since the last tick, and whether it is down now.
    fn button(&self, name: &str) -> (bool, bool) {
        let input = classes::Input::singleton();
        self.buttons.get(name).filter(|action| exists(action)).map_or((false, false), |action| {
            (input.is_action_just_pressed(action), input.is_action_pressed(action))
        })
    }
}

/// Godot logs an error each time that a missing action is read.
fn exists(action: &StringName) -> bool {
    InputMap::singleton().has_action(action)
}

/// Names that a script turns on and off. One that is on for less than a tick still reaches a tick.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Switches {
    on: BTreeSet<String>,
    just_on: BTreeSet<String>,
}

impl Switches {
    pub(crate) fn set(&mut self, name: &str, on: bool) {
        if !on {
            self.on.remove(name);
        } else if self.on.insert(name.into()) {
            self.just_on.insert(name.into());
        }
    }
}

/// What a script holds, presses and reports.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scripted {
    /// With y down.
    pub(crate) direction: [f32; 2],
    pub(crate) buttons: Switches,
    pub(crate) sensors: Switches,
}

impl Scripted {
    /// The script's input together with that of `actions`. Their new presses count if `takes_presses`.
    pub(crate) fn input(
        &self,
        moves: &Moves,
        actions: Option<&Actions>,
        takes_presses: bool,
    ) -> Input {
        let direction = match actions {
            Some(actions) if self.direction == [0.0; 2] => actions.direction(),
            _ => Vector2::from_array(self.direction),
        };
        let button = |name: &str| {
            let (pressed, held) = actions.map_or((false, false), |actions| actions.button(name));
            (
                (pressed && takes_presses) || self.buttons.just_on.contains(name),
                held || self.buttons.on.contains(name),
            )
        };
        let (jump_pressed, jump_held) = button("jump");
        let built_in = Input::new()
            .with_axis(direction.x)
            .with_axis_y(-direction.y)
            .with_jump(jump_pressed, jump_held)
            .with_dash(button("dash").0);
        moves.buttons().fold(built_in, |input, (own, name)| {
            let (pressed, held) = button(name);
            input.with_button(own, pressed, held)
        })
    }

    /// For `Contacts::sensors`.
    pub(crate) fn sensor_bits(&self, moves: &Moves) -> u64 {
        let Switches { on, just_on } = &self.sensors;
        let reported =
            moves.sensors().filter(|(_, name)| on.contains(*name) || just_on.contains(*name));
        reported.map(|(sensor, _)| sensor.bit()).sum()
    }

    pub(crate) fn drop_presses(&mut self) {
        self.buttons.just_on.clear();
    }

    pub(crate) fn end_tick(&mut self) {
        self.drop_presses();
        self.sensors.just_on.clear();
    }
}
