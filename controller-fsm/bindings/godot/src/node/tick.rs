//! One physics tick: input, the step, the move, and then what shows it.

use controller_fsm::{Event, Refusal, State, Step};
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::PlatformerBody2D;
use crate::animation::{self, ArtFacing};
use crate::motion::{Collider, Motion, shapes};
use crate::overlay::PlatformerOverlay;

impl PlatformerBody2D {
    pub(super) fn tick(&mut self) {
        let dt = self.base().get_physics_process_delta_time() as f32;
        if dt <= 0.0 {
            // `Engine.time_scale` is zero, which is a pause.
            self.scripted.drop_presses();
            return;
        }
        self.log_warnings();
        let step = self.step(dt);
        self.facing = step.facing as i8;
        self.last_velocity = Some(self.base().get_velocity());
        self.update_overlay(&step, dt);
        self.emit_signals(&step);
        self.animate(&step);
    }

    fn step(&mut self, dt: f32) -> Step {
        let moves = self.controller.own_moves();
        // The press that closed a pause menu is still new on the first tick after it.
        let takes_presses = !std::mem::take(&mut self.just_unpaused);
        let mut input = self.scripted.input(moves, self.actions().as_ref(), takes_presses);
        let sensors = self.scripted.sensor_bits(moves);
        self.scripted.end_tick();

        let (body, config) = (self.to_gd().upcast(), *self.controller.config());
        let collider = Collider::new(body, config, self.crouch_shape(), self.ladder_mask);
        self.with_motion(|motion| motion.begin_tick(&collider));

        let on_foot = matches!(self.controller.state(), State::Idle | State::Run | State::Crouch);
        if (self.fall_through_platforms && on_foot && input.jump_pressed && input.axis_y < 0.0)
            && let Some(sinking) = self.with_motion(|motion| motion.drop_through(&collider, dt))
        {
            input.jump_pressed = false;
            self.controller.shut_windows();
            // A sinking platform would otherwise get below the feet again.
            self.controller.impulse([0.0, -sinking]);
        }

        let mut contacts = self.motion.contacts(&input);
        contacts.sensors = sensors;
        let step = self.controller.step(dt, input, contacts);
        self.with_motion(|motion| motion.advance(&collider, &step, dt));
        step
    }

    /// Moving the body may notify this node.
    fn with_motion<T>(&mut self, change: impl FnOnce(&mut Motion) -> T) -> T {
        let mut motion = self.motion;
        let guard = self.base_mut();
        let result = change(&mut motion);
        drop(guard);
        self.motion = motion;
        result
    }

    /// They are deferred to the end of the tick, where a handler may do anything, even free the node.
    fn emit_signals(&mut self, step: &Step) {
        let name = |text: &str| StringName::from(text).to_variant();
        let changed = step.transition.map(|change| {
            let parts =
                ["state_changed", change.from_path(), change.to_path(), change.cause.name()];
            parts.map(name).to_vec()
        });
        let events = step.events.iter().filter_map(|event| {
            Some(match event {
                Event::Jumped => vec![name("jumped")],
                Event::Landed { speed, .. } => vec![name("landed"), speed.to_variant()],
                Event::Dashed => vec![name("dashed")],
                Event::DashEnded => vec![name("dash_ended")],
                Event::Launched => vec![name("launched")],
                Event::JumpRefused(why) => vec![name("jump_refused"), name(&reason(why)?)],
                Event::DashRefused(why) => vec![name("dash_refused"), name(&reason(why)?)],
                Event::MoveRefused(why) => vec![name("move_refused"), name(&reason(why)?)],
                _ => return None,
            })
        });
        for signal in changed.into_iter().chain(events) {
            self.base_mut().call_deferred("emit_signal", &signal);
        }
    }

    fn animate(&mut self, step: &Step) {
        if !self.animation_enabled {
            self.animated_state = None;
            return;
        }
        if self.animation_art_facing != ArtFacing::Unflipped
            && let Some(sprite) = self.sprite()
        {
            let flipped = (self.facing < 0) != (self.animation_art_facing == ArtFacing::Left);
            let _guard = self.base_mut();
            animation::flip(sprite, flipped);
        }

        // Only on a change, so that a clip which the game plays itself lasts until the next.
        let is_shown = self.animated_state.as_deref() == Some(step.path());
        if is_shown && step.transition.is_none() {
            return;
        }
        self.animated_state = Some(step.path().into());
        let Some(mut player) = self.player() else { return };
        let clips = player.clips();
        if let Some(clip) = self.clips.clip(animation::last_part(step.path()), &clips) {
            let _guard = self.base_mut();
            player.play(clip, is_shown);
        }
    }

    fn update_overlay(&mut self, step: &Step, dt: f32) {
        self.overlay.take_if(|overlay| !overlay.is_instance_valid());
        if !self.debug_overlay {
            if let Some(mut overlay) = self.overlay.take() {
                overlay.queue_free();
            }
            return;
        }
        let mut overlay = self.overlay.take().unwrap_or_else(|| {
            let overlay = PlatformerOverlay::create();
            self.base_mut().add_child_ex(&overlay).internal(InternalMode::BACK).done();
            overlay
        });
        let bounds = shapes::bounds(&self.to_gd().upcast());
        overlay.bind_mut().update(&self.controller, step, bounds, dt);
        self.overlay = Some(overlay);
    }
}

/// The name that it has in a trace, such as `too-late`.
fn reason(refusal: Refusal) -> Option<String> {
    Some(serde_json::to_value(refusal).ok()?.get("reason")?.as_str()?.to_owned())
}
