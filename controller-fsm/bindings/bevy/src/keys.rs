//! Fills [`CharacterInput`] from the keyboard.

use bevy_ecs::prelude::*;
use bevy_input::ButtonInput;
use bevy_input::keyboard::KeyCode;
use controller_fsm::{Button, Input};

use crate::character::CharacterInput;

/// The keys that play this character. The plugin then records its [`CharacterInput`], so do not record it too.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterKeys {
    /// By default, A and the left arrow.
    pub left: Vec<KeyCode>,
    /// By default, D and the right arrow.
    pub right: Vec<KeyCode>,
    /// By default, W and the up arrow.
    pub up: Vec<KeyCode>,
    /// By default, S and the down arrow.
    pub down: Vec<KeyCode>,
    /// By default, Space.
    pub jump: Vec<KeyCode>,
    /// By default, the left Shift.
    pub dash: Vec<KeyCode>,
    /// Grab and the buttons of your own moves. By default, Z grabs.
    pub buttons: Vec<(Button, KeyCode)>,
}

impl Default for CharacterKeys {
    fn default() -> Self {
        Self {
            left: vec![KeyCode::KeyA, KeyCode::ArrowLeft],
            right: vec![KeyCode::KeyD, KeyCode::ArrowRight],
            up: vec![KeyCode::KeyW, KeyCode::ArrowUp],
            down: vec![KeyCode::KeyS, KeyCode::ArrowDown],
            jump: vec![KeyCode::Space],
            dash: vec![KeyCode::ShiftLeft],
            buttons: vec![(Button::GRAB, KeyCode::KeyZ)],
        }
    }
}

impl CharacterKeys {
    /// Adds a key for a button, which [`Moves::button`](controller_fsm::Moves::button) gives by name.
    #[must_use]
    pub fn with_button(mut self, button: Button, key: KeyCode) -> Self {
        self.buttons.push((button, key));
        self
    }

    fn read(&self, keyboard: &ButtonInput<KeyCode>) -> Input {
        let held = |keys: &[KeyCode]| keyboard.any_pressed(keys.iter().copied());
        let pressed = |keys: &[KeyCode]| keyboard.any_just_pressed(keys.iter().copied());
        let axis = |less, more| f32::from(held(more)) - f32::from(held(less));
        let mut input = Input::new()
            .with_axis(axis(&self.left, &self.right))
            .with_axis_y(axis(&self.down, &self.up))
            .with_jump(pressed(&self.jump), held(&self.jump))
            .with_dash(pressed(&self.dash));
        for &(button, key) in &self.buttons {
            input.buttons_pressed |= if keyboard.just_pressed(key) { button.bit() } else { 0 };
            input.buttons_held |= if keyboard.pressed(key) { button.bit() } else { 0 };
        }
        input
    }
}

/// A server or a test may have no keyboard.
pub(crate) fn record(
    keyboard: Option<Res<ButtonInput<KeyCode>>>,
    mut characters: Query<(&CharacterKeys, &mut CharacterInput)>,
) {
    let Some(keyboard) = keyboard else { return };
    for (keys, mut input) in &mut characters {
        input.record(keys.read(&keyboard));
    }
}
