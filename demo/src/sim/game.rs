use anim_graph::Cue;
use controller_fsm::{Config, ConfigError, Controller, Input, Step, Tick, Vec2};

use super::{Body, Material, SPAWN, World};

const SPRING_HEIGHT: f32 = 7.5;

/// A character in the level. Clone it to keep a moment to go back to.
#[derive(Clone, Debug)]
pub struct Game {
    /// The character's controller.
    pub controller: Controller,
    /// Its body.
    pub body: Body,
    /// Seconds since the start.
    pub time: f64,
}

/// One tick: what the controller was told, and what it answered.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// Enough to replay the tick without the level.
    pub cue: Cue,
    /// The controller's answer.
    pub step: Step,
}

impl Game {
    /// A character at the start of the level.
    ///
    /// # Errors
    /// If `config` is out of range.
    pub fn new(world: &mut World, config: Config) -> Result<Self, ConfigError> {
        Ok(Self { controller: Controller::new(config)?, body: world.place(SPAWN, 0.0), time: 0.0 })
    }

    /// What the level has to tell the controller, with these keys.
    pub fn cue(&self, dt: f32, input: Input) -> Cue {
        let mut cue = Cue::new(Tick::new(dt, input, self.body.contacts));
        let velocity = self.controller.velocity();
        if self.body.floor == Some(Material::Spring) && velocity.y <= 0.0 {
            // The same height under any tuning, so that the ledge stays within reach.
            let jump = &self.controller.config().jump;
            let speed = 2.0 * (SPRING_HEIGHT * jump.height).sqrt() / jump.time_to_apex;
            cue.launch = Some(Vec2::new(velocity.x, speed));
        }
        cue
    }

    /// Steps the controller on a cue's own contacts, as a checker's trace gives them, and moves freely.
    ///
    /// # Errors
    /// If the cue brings a config that is out of range.
    pub fn play_without_level(&mut self, cue: Cue) -> Result<Moment, ConfigError> {
        let step = cue.play(&mut self.controller)?;
        self.body.feet = Vec2::new(
            self.body.feet.x + step.displacement.x,
            self.body.feet.y + step.displacement.y,
        );
        self.time += f64::from(cue.tick.dt);
        Ok(Moment { cue, step })
    }

    /// Steps the controller and moves the body. A cue that resets respawns, and one that shuts the
    /// windows drops through a one-way platform.
    ///
    /// # Errors
    /// If the cue brings a config that is out of range.
    pub fn play(&mut self, world: &mut World, mut cue: Cue) -> Result<Moment, ConfigError> {
        if cue.reset {
            self.body = world.place(SPAWN, self.time);
            (cue.tick.contacts, cue.launch) = (self.body.contacts, None);
        }
        if cue.shut_windows {
            self.body.feet.y -= 0.05;
            cue.tick.contacts.ground = false;
        }
        let step = cue.play(&mut self.controller)?;
        let end = self.time + f64::from(cue.tick.dt);
        self.body = world.slide(self.body, &step, [self.time, end], cue.shut_windows);
        self.time = end;
        Ok(Moment { cue, step })
    }
}
