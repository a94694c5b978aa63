use anim_graph::Error;
use controller_fsm::{Button, Input};
use eframe::egui::{Event, InputState, Key, Ui};

use crate::session::{Keys, Session};

const JUMP: [Key; 4] = [Key::Space, Key::Z, Key::W, Key::ArrowUp];
const GRAB: [Key; 1] = [Key::C];

#[derive(Default)]
pub(super) struct Keyboard {
    shift_was_down: bool,
}

/// Whether one of `keys` went down in this frame. The system's key repeat is no press.
fn went_down(input: &InputState, keys: &[Key]) -> bool {
    input.events.iter().any(|event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if keys.contains(key)))
}

impl Keyboard {
    pub(super) fn play(&mut self, ui: &Ui, session: &mut Session) -> Result<(), Error> {
        let input = ui.input(Clone::clone);
        if ui.ctx().text_edit_focused() {
            return session.advance(input.stable_dt, Keys::default());
        }
        let is_down = |keys: &[Key]| keys.iter().any(|&key| input.key_down(key));
        let axis = f32::from(is_down(&[Key::ArrowRight, Key::D]))
            - f32::from(is_down(&[Key::ArrowLeft, Key::A]));
        let down = is_down(&[Key::ArrowDown, Key::S]);
        let shift_went_down = input.modifiers.shift && !self.shift_was_down;
        self.shift_was_down = input.modifiers.shift;
        let keys = Keys {
            input: Input::new()
                .with_axis(axis)
                .with_axis_y(f32::from(is_down(&[Key::E])) - f32::from(down))
                .with_button(Button::GRAB, went_down(&input, &GRAB), is_down(&GRAB))
                .with_jump(went_down(&input, &JUMP), is_down(&JUMP))
                .with_dash(shift_went_down || went_down(&input, &[Key::X])),
            down,
            respawn: went_down(&input, &[Key::R]),
        };
        session.advance(input.stable_dt, keys)?;
        if went_down(&input, &[Key::P]) {
            session.set_paused(!session.is_paused());
        }
        if input.key_pressed(Key::Comma) {
            session.seek(session.reel().position().saturating_sub(1));
        }
        if input.key_pressed(Key::Period) { session.step_forward() } else { Ok(()) }
    }
}
