use controller_fsm::{Config, Contacts, Input, Vec2};

/// A controller in the usual Unity style: flags and countdowns, split between `Update` and
/// `FixedUpdate`.
#[derive(Clone, Debug)]
pub struct FlagController {
    config: Config,
    jump_force: f32,
    gravity: f32,
    velocity: Vec2,
    move_input: f32,
    facing: f32,
    jump_held: bool,
    is_grounded: bool,
    is_dashing: bool,
    coyote_timer: f32,
    jump_buffer_timer: f32,
    dash_timer: f32,
    dash_cooldown_timer: f32,
}

/// What it writes to the animator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameters {
    /// The last ground probe.
    pub is_grounded: bool,
    /// Whether a dash is under way.
    pub is_dashing: bool,
    /// How far the direction is held.
    pub speed: f32,
    /// Upward speed.
    pub velocity_y: f32,
}

impl FlagController {
    /// One tuned like the state machine with this config.
    pub fn new(config: Config) -> Self {
        let jump_force = 2.0 * config.jump.height / config.jump.time_to_apex;
        Self {
            config,
            jump_force,
            gravity: jump_force / config.jump.time_to_apex,
            velocity: Vec2::ZERO,
            move_input: 0.0,
            facing: 1.0,
            jump_held: false,
            is_grounded: true,
            is_dashing: false,
            coyote_timer: 0.0,
            jump_buffer_timer: 0.0,
            dash_timer: 0.0,
            dash_cooldown_timer: 0.0,
        }
    }

    /// Once a rendered frame: reads the keys.
    #[inline]
    pub fn update(&mut self, frame_time: f32, input: Input) {
        if input.jump_pressed {
            self.jump_buffer_timer = self.config.jump.buffer_time;
        }
        self.jump_buffer_timer -= frame_time;
        self.jump_held = input.jump_held;
        self.move_input = input.axis;
        if input.axis != 0.0 && !self.is_dashing {
            self.facing = input.axis.signum();
        }
        self.dash_cooldown_timer -= frame_time;
        if input.dash_pressed && !self.is_dashing && self.dash_cooldown_timer <= 0.0 {
            self.is_dashing = true;
            self.dash_timer = self.config.dash.duration;
        }
    }

    /// Once a physics step. Returns whether it jumped.
    #[inline]
    pub fn fixed_update(&mut self, dt: f32, contacts: Contacts) -> bool {
        // What the rigid body's collisions would have done.
        if (contacts.ground && self.velocity.y < 0.0) || (contacts.ceiling && self.velocity.y > 0.0)
        {
            self.velocity.y = 0.0;
        }
        if (contacts.wall_left && self.velocity.x < 0.0)
            || (contacts.wall_right && self.velocity.x > 0.0)
        {
            self.velocity.x = 0.0;
        }
        if self.is_dashing {
            self.dash(dt);
        } else {
            self.run_and_fall(dt, contacts.ground);
        }

        self.is_grounded = contacts.ground;
        if self.is_grounded {
            self.coyote_timer = self.config.jump.coyote_time;
        } else {
            self.coyote_timer -= dt;
        }
        let jumps = self.jump_buffer_timer > 0.0
            && (self.is_grounded || self.coyote_timer > 0.0)
            && !self.is_dashing;
        if jumps {
            self.velocity.y = self.jump_force;
            self.jump_buffer_timer = 0.0;
            self.coyote_timer = 0.0;
        }
        jumps
    }

    /// The rigid body's velocity.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Sets the rigid body's velocity, as a spring would.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        self.velocity = velocity;
    }

    /// What it would write to the animator now.
    #[inline]
    pub fn parameters(&self) -> Parameters {
        Parameters {
            is_grounded: self.is_grounded,
            is_dashing: self.is_dashing,
            speed: self.move_input.abs(),
            velocity_y: self.velocity.y,
        }
    }

    #[inline]
    fn dash(&mut self, dt: f32) {
        self.velocity = Vec2::new(self.facing * self.config.dash.speed, 0.0);
        self.dash_timer -= dt;
        if self.dash_timer <= 0.0 {
            self.is_dashing = false;
            self.dash_cooldown_timer = self.config.dash.cooldown;
            self.velocity.x = self.facing * self.config.run.speed;
        }
    }

    #[inline]
    fn run_and_fall(&mut self, dt: f32, ground: bool) {
        let Config { run, jump, fall, .. } = &self.config;
        let target = self.move_input * run.speed;
        let rate = if self.velocity.x * target < 0.0 {
            run.turning
        } else if target != 0.0 {
            run.acceleration
        } else {
            run.braking
        };
        let reach = rate * dt * if ground { 1.0 } else { run.air_control };
        self.velocity.x += (target - self.velocity.x).min(reach).max(-reach);

        let scale = if self.velocity.y <= 0.0 {
            if ground { 0.0 } else { fall.gravity_scale }
        } else if self.jump_held {
            1.0
        } else {
            jump.height / jump.min_height
        };
        self.velocity.y = (self.velocity.y - self.gravity * scale * dt).max(-fall.max_speed);
    }
}
