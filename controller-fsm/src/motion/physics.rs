use crate::Config;

/// Speeds and gravities that follow from a config, worked out once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Physics {
    pub(super) jump_speed: f32,
    /// The upward speed left by letting go of jump: just enough to rise `min_height`.
    pub(super) cut_speed: f32,
    pub(super) rise_gravity: f32,
    pub(super) fall_gravity: f32,
    pub(super) dash_exit_speed: f32,
}

impl Physics {
    pub(crate) fn new(config: &Config) -> Self {
        let jump = &config.jump;
        let jump_speed = 2.0 * jump.height / jump.time_to_apex;
        let rise_gravity = jump_speed / jump.time_to_apex;
        Self {
            jump_speed,
            cut_speed: jump_speed * libm::sqrtf(jump.min_height / jump.height),
            rise_gravity,
            fall_gravity: rise_gravity * config.fall.gravity_scale,
            dash_exit_speed: config.run.speed.min(config.dash.speed),
        }
    }
}
