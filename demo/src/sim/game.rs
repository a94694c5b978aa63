//! The host's side of the controller: collision, springs, sensors and respawning.

use anim_graph::Cue;
use controller_fsm::tiles::{Body, BodyConfig, Platform};
use controller_fsm::{ConfigError, ConfigWithMoves, Contacts, Controller, Input, Step, Tick, Vec2};

use super::level::{self, Cell};

/// More than a tile, so that a tunnel of one tile needs a crouch.
pub const BODY_HEIGHT: f32 = 1.125;
const CROUCH_HEIGHT: f32 = 0.875;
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
pub struct PlayedTick {
    /// Enough to replay the tick without the level.
    pub cue: Cue,
    /// The controller's answer.
    pub step: Step,
}

impl Game {
    /// A character that stands at `feet`.
    ///
    /// # Errors
    /// If its config is out of range.
    pub fn new(character: &ConfigWithMoves, feet: Vec2) -> Result<Self, ConfigError> {
        let mut size = BodyConfig::default();
        (size.height, size.crouch_height) = (BODY_HEIGHT, CROUCH_HEIGHT);
        Ok(Self { controller: character.controller()?, body: Body::new(size, feet)?, time: 0.0 })
    }

    /// What the level has to tell the controller, with these keys.
    pub fn cue(&self, dt: f32, input: Input) -> Cue {
        let mut cue = Cue::new(Tick::new(dt, input, self.contacts()));
        let (feet, velocity) = (self.body.feet(), self.controller.velocity());
        let floor = level::cell(feet.x.floor() as i32, feet.y.ceil() as i32 - 1);
        if floor == Cell::Spring && cue.tick.contacts.ground && velocity.y <= 0.0 {
            // The same height under any tuning, so that the ledge stays within reach.
            let jump = &self.controller.config().jump;
            let speed = 2.0 * (SPRING_HEIGHT * jump.height).sqrt() / jump.time_to_apex;
            cue.launch = Some(Vec2::new(velocity.x, speed));
        }
        cue
    }

    /// What the body touches, with those of the character's sensors that the level knows.
    fn contacts(&self) -> Contacts {
        let touches = |wanted: Cell, reach: i32| {
            self.body.cells().any(|(column, row)| {
                let near = |middle: i32| middle - reach..=middle + reach;
                near(column).any(|column| near(row).any(|row| level::cell(column, row) == wanted))
            })
        };
        self.controller.own_moves().sensors().fold(self.body.contacts(), |all, (sensor, name)| {
            let is_on = match name {
                "water" => touches(Cell::Water, 0),
                "hurt" => touches(Cell::Spikes, 0),
                "dead" => touches(Cell::Lava, 0),
                "hit" => touches(Cell::Target, 1),
                _ => false,
            };
            all.with_sensor(sensor, is_on)
        })
    }

    /// Steps the controller on a cue's own contacts, as a checker's trace gives them, and moves freely.
    ///
    /// # Errors
    /// If the cue brings a config that is out of range.
    pub fn play_without_level(&mut self, cue: Cue) -> Result<PlayedTick, ConfigError> {
        let (step, feet) = (cue.play(&mut self.controller)?, self.body.feet());
        self.body.place([feet.x + step.displacement.x, feet.y + step.displacement.y]);
        self.time += f64::from(cue.tick.dt);
        Ok(PlayedTick { cue, step })
    }

    /// Steps the controller and moves the body. A cue that resets goes back to the start of the room,
    /// and down with jump drops through a one-way platform.
    ///
    /// # Errors
    /// If the cue brings a config that is out of range.
    pub fn play(&mut self, mut cue: Cue) -> Result<PlayedTick, ConfigError> {
        let Tick { dt, input, .. } = cue.tick;
        let wants_to_drop = input.axis_y < 0.0 && input.jump_pressed;
        if cue.reset {
            self.body.place(level::room_at(self.body.feet().x).start());
            (cue.tick.contacts, cue.launch) = (self.contacts(), None);
        } else if wants_to_drop && self.body.drop_through(level::tile, &self.platforms(0.0)) {
            (cue.shut_windows, cue.tick.contacts.ground) = (true, false);
        }
        let step = cue.play(&mut self.controller)?;
        self.body.follow(&step, input, level::tile, &self.platforms(dt));
        self.time += f64::from(dt);
        Ok(PlayedTick { cue, step })
    }

    fn platforms(&self, dt: f32) -> Vec<Platform> {
        level::lifts().map(|lift| lift.platform(self.time, dt)).collect()
    }
}
