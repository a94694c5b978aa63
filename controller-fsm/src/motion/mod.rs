//! Moves: carries out the machine's commands and integrates velocity. It decides nothing.

mod glide;
mod physics;

use glide::{Glide, glide};
pub(crate) use physics::Physics;

use crate::event::Happening;
use crate::machine::{Command, Decision, Leaf, Orders};
use crate::tuning::Tuning;
use crate::{Config, Contacts, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    pub(crate) velocity: Vec2,
    /// The velocity of a launch or resume that waits for the next step.
    pub(crate) ordered_velocity: Vec2,
    /// The direction held in the last step, kept so that a pause changes no signal.
    pub(crate) axis: f32,
    pub(crate) facing: f32,
    /// The side of the last wall that could be jumped from: -1 or 1.
    pub(crate) wall_side: f32,
}

/// What one tick's movement depends on.
pub(crate) struct Conditions<'a> {
    pub(crate) dt: f32,
    pub(crate) leaf: Leaf,
    pub(crate) jump_held: bool,
    pub(crate) steering_locked: bool,
    pub(crate) contacts: Contacts,
    /// Seconds that the dash has already moved.
    pub(crate) dash_age: f64,
    pub(crate) config: &'a Config,
    pub(crate) physics: &'a Physics,
}

impl Motion {
    pub(crate) const AT_REST: Self = Self {
        velocity: Vec2::ZERO,
        ordered_velocity: Vec2::ZERO,
        axis: 0.0,
        facing: 1.0,
        wall_side: 1.0,
    };

    /// Whether there is a wall to jump from, and if so notes its side. One that the body is moving away
    /// from does not count, so a probe that still overlaps after a wall jump gives no second one.
    pub(crate) fn feel_for_wall(&mut self, contacts: Contacts) -> bool {
        let mut sides = [self.facing, -self.facing].into_iter();
        let side = sides.find(|&side| contacts.blocks(side) && self.velocity.x * side >= 0.0);
        self.wall_side = side.unwrap_or(self.wall_side);
        side.is_some()
    }

    #[inline]
    pub(crate) fn carry_out(&mut self, decision: Decision, orders: Orders, tuning: &Tuning) {
        let Tuning { config, physics, .. } = tuning;
        if decision.happened.has(Happening::DashEnded) {
            self.velocity = Vec2::new(self.facing * physics.dash_exit_speed, 0.0);
        }
        match decision.command {
            None => {}
            Some(Command::Jump) => self.velocity.y = physics.jump_speed,
            Some(Command::WallJump) => {
                self.facing = -self.wall_side;
                self.velocity = Vec2::new(self.facing * config.wall.push_speed, physics.jump_speed);
            }
            Some(Command::StopRising) => self.velocity.y = 0.0,
            Some(Command::Dash) => self.face_the_way_held(),
            Some(Command::Obey) => {
                self.velocity = core::mem::take(&mut self.ordered_velocity);
                if orders.reset {
                    self.facing = Self::AT_REST.facing;
                }
            }
        }
    }

    /// Returns the tick's displacement.
    #[inline(always)]
    pub(crate) fn advance(&mut self, now: &Conditions<'_>) -> Vec2 {
        let vertical = match now.leaf {
            Leaf::Dashing { .. } => return self.dash(now),
            Leaf::Idle | Leaf::Run => Glide::STILL,
            Leaf::Jump { cuttable } => self.rise(cuttable && !now.jump_held, now),
            Leaf::WallSlide => {
                let top_speed = -now.config.wall.slide_speed;
                glide(self.velocity.y.max(top_speed), top_speed, now.physics.fall_gravity, now.dt)
            }
            Leaf::Fall => {
                glide(self.velocity.y, -now.config.fall.max_speed, now.physics.fall_gravity, now.dt)
            }
        };
        if !now.steering_locked {
            self.face_the_way_held();
        }
        let horizontal = self.steer(now);
        self.velocity = Vec2::new(horizontal.speed, vertical.speed);
        Vec2::new(horizontal.distance, vertical.distance)
    }

    #[inline]
    fn face_the_way_held(&mut self) {
        if self.axis != 0.0 {
            self.facing = 1_f32.copysign(self.axis);
        }
    }

    #[inline]
    fn dash(&mut self, now: &Conditions<'_>) -> Vec2 {
        let left = (f64::from(now.config.dash.duration) - now.dash_age) as f32;
        self.velocity = Vec2::new(self.facing * now.config.dash.speed, 0.0);
        Vec2::new(self.velocity.x * now.dt.min(left), 0.0)
    }

    /// The last tick of a rise stops at the apex, so no tick rate overshoots or undershoots it.
    #[inline]
    fn rise(&self, cut: bool, now: &Conditions<'_>) -> Glide {
        let speed = if cut { self.velocity.y.min(now.physics.cut_speed) } else { self.velocity.y };
        let mut rise = glide(speed, 0.0, now.physics.rise_gravity, now.dt);
        // Rounding must not buy one more tick of Jump.
        if rise.speed < now.physics.rise_gravity * now.dt * 1e-3 {
            rise.speed = 0.0;
        }
        rise
    }

    #[inline(always)]
    fn steer(&self, now: &Conditions<'_>) -> Glide {
        let run = &now.config.run;
        let speed = if now.contacts.blocks(self.velocity.x) { 0.0 } else { self.velocity.x };
        if now.steering_locked {
            return glide(speed, speed, 0.0, now.dt);
        }
        let target = if now.contacts.blocks(self.axis) { 0.0 } else { self.axis * run.speed };
        let rate = if speed * target < 0.0 {
            run.turning
        } else if target.abs() > speed.abs() {
            run.acceleration
        } else {
            run.braking
        };
        let control = if now.leaf.grounded() { 1.0 } else { run.air_control };
        glide(speed, target, rate * control, now.dt)
    }
}
