//! The keyboard, the gamepad and the buttons on screen, as one frame's keys.

pub(super) mod gamepad;
#[cfg(any(feature = "gamepad", windows, target_os = "macos", target_arch = "wasm32"))]
mod gilrs_device;
pub(super) mod keyboard;

use std::time::Duration;

use anim_graph::Error;
use controller_fsm::Input;
use eframe::egui::{Key, Ui};
use gamepad::Gamepad;
use keyboard::Keyboard;

use crate::session::{Keys, Session};

/// The own buttons and the sensors that the pointer holds, a bit each.
#[derive(Clone, Copy, Default)]
pub(super) struct OnScreen {
    pub(super) buttons: u64,
    pub(super) sensors: u64,
}

#[derive(Default)]
pub(super) struct Controls {
    keyboard: Keyboard,
    pub(super) gamepad: Gamepad,
    /// Set anew by each frame that shows them.
    pub(super) on_screen: OnScreen,
    on_screen_before: OnScreen,
    #[cfg(any(feature = "gamepad", windows, target_os = "macos", target_arch = "wasm32"))]
    device: gilrs_device::Device,
}

impl Controls {
    /// Takes in what the system's gamepads have done.
    pub(super) fn poll_devices(&mut self) {
        #[cfg(any(feature = "gamepad", windows, target_os = "macos", target_arch = "wasm32"))]
        self.device.poll(&mut self.gamepad);
        #[cfg(not(any(
            feature = "gamepad",
            windows,
            target_os = "macos",
            target_arch = "wasm32"
        )))]
        self.gamepad.set_unavailable("not in this build. Run it with --features gamepad");
    }

    /// Lets one frame of the session pass.
    pub(super) fn play(&mut self, ui: &Ui, session: &mut Session) -> Result<(), Error> {
        let mut input = ui.input(Clone::clone);
        if ui.ctx().text_edit_focused() {
            input.events.clear();
            input.keys_down.clear();
            input.modifiers = Default::default();
        }
        let pauses = keyboard::went_down(&input, &[Key::P]) || self.gamepad.pauses();
        let keys = [
            self.keyboard.keys(&input, session.character()),
            self.gamepad.take_keys(&session.character().moves),
            self.take_on_screen(),
        ];
        session.advance(input.stable_dt, keys.into_iter().fold(Keys::default(), both))?;
        if pauses {
            session.set_paused(!session.is_paused());
        }
        if self.gamepad.is_connected() {
            // A gamepad's press does not wake a paused window.
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        }
        if input.key_pressed(Key::Comma) {
            session.seek(session.recording().position().saturating_sub(1));
        }
        if input.key_pressed(Key::Period) { session.step_forward() } else { Ok(()) }
    }

    fn take_on_screen(&mut self) -> Keys {
        let now = std::mem::take(&mut self.on_screen);
        let before = std::mem::replace(&mut self.on_screen_before, now);
        let mut input = Input::new();
        (input.buttons_pressed, input.buttons_held) = (now.buttons & !before.buttons, now.buttons);
        Keys { input, sensors: now.sensors, respawn: false }
    }
}

fn both(one: Keys, other: Keys) -> Keys {
    let mut input = one.input;
    input.axis = (input.axis + other.input.axis).clamp(-1.0, 1.0);
    input.axis_y = (input.axis_y + other.input.axis_y).clamp(-1.0, 1.0);
    input.jump_pressed |= other.input.jump_pressed;
    input.jump_held |= other.input.jump_held;
    input.dash_pressed |= other.input.dash_pressed;
    input.buttons_pressed |= other.input.buttons_pressed;
    input.buttons_held |= other.input.buttons_held;
    Keys { input, sensors: one.sensors | other.sensors, respawn: one.respawn || other.respawn }
}
