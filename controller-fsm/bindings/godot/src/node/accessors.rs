//! The signals, and the properties' getters and setters. The `godot` crate needs them in one `impl`.

use godot::prelude::*;

use super::PlatformerBody2D;

with_tuning_accessors! {
    {
        #[godot_api(no_typed_signals)]
        impl super::PlatformerBody2D
    }
    {
        /// The state changed, or began again. `from` and `to` are paths such as `Airborne/Jump`, and
        /// `cause` is a name such as `coyote-jump`.
        #[signal]
        fn state_changed(from: StringName, to: StringName, cause: StringName);

        /// A jump of any kind began.
        #[signal]
        fn jumped();

        /// The character touched down, falling at `speed` pixels a second.
        #[signal]
        fn landed(speed: f32);

        /// A dash began.
        #[signal]
        fn dashed();

        /// A dash covered its distance, or was cut short.
        #[signal]
        fn dash_ended();

        /// A call of `launch()` took effect.
        #[signal]
        fn launched();

        /// A jump press came to nothing. `reason` is a name such as `too-late`.
        #[signal]
        fn jump_refused(reason: StringName);

        /// A dash press came to nothing. `reason` is a name such as `cooling-down`.
        #[signal]
        fn dash_refused(reason: StringName);

        /// A press of grab, or of a button of your own, came to nothing.
        #[signal]
        fn move_refused(reason: StringName);

        #[func]
        pub(super) fn get_state(&self) -> StringName {
            self.controller.state_path().into()
        }

        #[func]
        pub(super) fn get_input_direction(&self) -> Vector2 {
            Vector2::from_array(self.scripted.direction)
        }

        #[func]
        pub(super) fn set_input_direction(&mut self, direction: Vector2) {
            if direction.is_finite() {
                self.scripted.direction = direction.to_array();
            } else {
                self.report(format_args!("input_direction is {direction}, but must be finite"));
            }
        }

        #[func]
        pub(super) fn set_moves_file(&mut self, path: GString) {
            self.moves_file = path;
            self.load_moves();
        }

        #[func]
        pub(super) fn set_moves_scale(&mut self, scale: f32) {
            if scale > 0.0 && scale.is_finite() {
                self.moves_scale = scale;
                self.load_moves();
            } else {
                self.report(format_args!("moves_scale is {scale}, but must be above 0"));
            }
        }
    }
}
