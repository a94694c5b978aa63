use controller_fsm::{ConfigWithMoves, Input};
use eframe::egui::{Event, InputState, Key};

use crate::session::Keys;

/// For grab, and then for the character's own buttons in their order.
pub(crate) const BUTTONS: [Key; 7] = [Key::C, Key::J, Key::K, Key::L, Key::U, Key::I, Key::O];
/// For its sensors in their order.
pub(crate) const SENSORS: [Key; 9] = {
    use Key::{Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9};
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9]
};
const UP: [Key; 2] = [Key::W, Key::ArrowUp];
const JUMP: [Key; 2] = [Key::Space, Key::Z];

#[derive(Default)]
pub(super) struct Keyboard {
    shift_was_down: bool,
}

/// Whether one of `keys` went down in this frame. The system's key repeat is no press.
pub(super) fn went_down(input: &InputState, keys: &[Key]) -> bool {
    input.events.iter().any(|event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if keys.contains(key)))
}

/// Whether up may mean something to this character. Where it cannot, its keys jump.
pub(crate) fn uses_up(ConfigWithMoves { config, moves, .. }: &ConfigWithMoves) -> bool {
    let aims = config.dash.enabled && config.dash.directions > 2;
    aims || config.wall.climb || config.ladder.enabled || config.ledge.enabled || !moves.is_empty()
}

impl Keyboard {
    pub(super) fn keys(&mut self, state: &InputState, character: &ConfigWithMoves) -> Keys {
        let is_down = |keys: &[Key]| keys.iter().any(|&key| state.key_down(key));
        let axis = |less: &[Key], more: &[Key]| f32::from(is_down(more)) - f32::from(is_down(less));
        let (up, jump) = match uses_up(character) {
            true => (&UP[..], JUMP.to_vec()),
            false => (&[][..], [JUMP, UP].concat()),
        };
        let shift_went_down = state.modifiers.shift && !self.shift_was_down;
        self.shift_was_down = state.modifiers.shift;
        let mut input = Input::new()
            .with_axis(axis(&[Key::ArrowLeft, Key::A], &[Key::ArrowRight, Key::D]))
            .with_axis_y(axis(&[Key::ArrowDown, Key::S], up))
            .with_jump(went_down(state, &jump), is_down(&jump))
            .with_dash(shift_went_down || went_down(state, &[Key::X]));
        for ((button, _), key) in character.moves.buttons().zip(BUTTONS) {
            input = input.with_button(button, went_down(state, &[key]), is_down(&[key]));
        }
        let sensors = character.moves.sensors().zip(SENSORS);
        let sensors = sensors.filter(|&(_, key)| is_down(&[key]) || went_down(state, &[key]));
        Keys {
            input,
            sensors: sensors.map(|((sensor, _), _)| sensor.bit()).sum(),
            respawn: went_down(state, &[Key::R]),
        }
    }
}
