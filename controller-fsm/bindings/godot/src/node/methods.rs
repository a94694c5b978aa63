//! The methods that a script calls.

use godot::global::Error;
use godot::prelude::*;

use super::PlatformerBody2D;
use crate::saved::Saved;
use crate::{input, units};

#[godot_api(secondary)]
impl PlatformerBody2D {
    /// Sets the velocity on the next tick, for a spring or knockback. It ends a dash or a move.
    #[func]
    fn launch(&mut self, velocity: Vector2) {
        self.controller.launch(units::from_godot(velocity));
    }

    /// Takes over again after the game has moved the character itself. It is `launch()` with no
    /// `launched` or `landed` signal.
    #[func]
    fn resume(&mut self, velocity: Vector2) {
        self.controller.resume(units::from_godot(velocity));
        self.forget_place();
    }

    /// Starts afresh on the next tick, for a respawn. Set `position` as well.
    #[func]
    fn reset(&mut self) {
        self.controller.reset();
        self.forget_place();
    }

    /// Adds to the velocity on the next tick, for wind or recoil. It ends no move.
    #[func]
    fn apply_impulse(&mut self, velocity: Vector2) {
        self.controller.impulse(units::from_godot(velocity));
    }

    /// Shuts the coyote and buffer windows on the next tick, and drops that tick's jump press.
    #[func]
    fn shut_windows(&mut self) {
        self.controller.shut_windows();
    }

    /// Gives back air jumps, dashes, stamina and the charges of your own moves.
    #[func]
    fn refill(&mut self) {
        self.controller.refill();
    }

    /// Presses `jump`, `dash`, `grab` or a button of your own moves, and holds it until
    /// `release_button()`.
    #[func]
    fn press_button(&mut self, button: StringName) {
        self.set_button(&button.to_string(), true);
    }

    /// Lets go of a button that `press_button()` holds.
    #[func]
    fn release_button(&mut self, button: StringName) {
        self.set_button(&button.to_string(), false);
    }

    /// Turns a sensor of your own moves on or off. Turned on and at once off, it lasts one tick.
    #[func]
    fn set_sensor(&mut self, sensor: StringName, on: bool) {
        let name = sensor.to_string();
        match self.controller.own_moves().sensor(&name) {
            Ok(_) => self.scripted.sensors.set(&name, on),
            Err(why) => self.report(why),
        }
    }

    /// The air jumps that remain before the next landing.
    #[func]
    fn get_air_jumps_left(&self) -> i64 {
        self.controller.air_jumps_left().into()
    }

    /// The dashes that remain before the next ground, or -1 if there is no limit.
    #[func]
    fn get_dashes_left(&self) -> i64 {
        self.controller.dashes_left().map_or(-1, i64::from)
    }

    /// The seconds of climbing that remain, or -1 if there is no limit.
    #[func]
    fn get_stamina_left(&self) -> f32 {
        self.controller.stamina_left().unwrap_or(-1.0)
    }

    /// The whole character as text for `load_state()`: its position, state, timers, tuning and moves.
    #[func]
    fn save_state(&self) -> GString {
        let (controller, input) = (self.controller.clone(), self.scripted.clone());
        let position = self.base().get_position().to_array();
        let saved = Saved::new(controller, position, self.facing, self.motion, input);
        let text = serde_json::to_string(&saved).inspect_err(|why| self.report(why));
        text.unwrap_or_default().as_str().into()
    }

    /// Goes on from what `save_state()` gave. Other text gives `ERR_INVALID_DATA`, and changes nothing.
    #[func]
    fn load_state(&mut self, saved: GString) -> Error {
        let read = Saved::from_json(&saved.to_string()).inspect_err(|why| self.report(why));
        let Ok(saved) = read else { return Error::ERR_INVALID_DATA };
        let velocity = units::to_godot(saved.controller.velocity());
        self.tuning = *saved.controller.config();
        (self.controller, self.motion) = (saved.controller, saved.motion.loaded());
        (self.facing, self.scripted) = (saved.facing, saved.input);
        self.last_velocity = self.last_velocity.map(|_| velocity);

        let mut body = self.base_mut();
        body.set_position(Vector2::from_array(saved.position));
        body.set_velocity(velocity);
        body.reset_physics_interpolation();
        Error::OK
    }
}

impl PlatformerBody2D {
    fn set_button(&mut self, name: &str, held: bool) {
        let known: Vec<&str> = input::button_names(self.controller.own_moves()).collect();
        if known.contains(&name) {
            self.scripted.buttons.set(name, held);
        } else {
            let known = known.join(", ");
            self.report(format_args!("no button is called `{name}`; there are: {known}"));
        }
    }

    /// For after the game has placed the body, and perhaps set its velocity.
    fn forget_place(&mut self) {
        self.motion.forget_place();
        self.last_velocity = self.last_velocity.map(|_| self.base().get_velocity());
    }
}
