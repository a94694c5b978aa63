//! Tuning: the values a designer edits.

mod error;
mod field;
mod stored;

use serde::{Deserialize, Serialize};

pub use error::ConfigError;
pub use field::{Field, Unit};

use crate::schema::Schema;

/// How the character moves. The defaults suit a character about one unit tall.
///
/// ```
/// # use controller_fsm::Config;
/// let mut config = Config::default();
/// config.jump.air_jumps = 1;
/// config.dash.enabled = false;
/// assert!(config.validate().is_ok());
/// ```
///
/// Deserialising fills in missing keys, and refuses unknown keys and values out of range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "stored::Unchecked")]
#[non_exhaustive]
pub struct Config {
    schema: Schema,
    /// Moving sideways.
    pub run: RunConfig,
    /// Jumping, and the two windows that forgive a mistimed press.
    pub jump: JumpConfig,
    /// Coming down.
    pub fall: FallConfig,
    /// Dashing.
    pub dash: DashConfig,
    /// Sliding down walls, and jumping off them.
    pub wall: WallConfig,
}

impl Config {
    /// Checks every field against its range.
    ///
    /// # Errors
    /// Names the first field that is out of range.
    pub fn validate(&self) -> Result<(), ConfigError> {
        Field::ALL.iter().try_for_each(|field| field.check(field.get(self)))?;
        if self.jump.min_height > self.jump.height {
            return Err(ConfigError::min_above_height(self.jump.min_height, self.jump.height));
        }
        Ok(())
    }

    /// The same feel in other units: `scaled(16.0)` suits a world of 16-pixel tiles.
    #[must_use]
    pub fn scaled(mut self, factor: f32) -> Self {
        for field in Field::ALL.iter().filter(|field| field.unit().has_length()) {
            let scaled = field.get(&self) * factor;
            field.store(&mut self, scaled);
        }
        self
    }
}

/// The `run` table of a [`Config`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RunConfig {
    /// Top speed, in units/s.
    pub speed: f32,
    /// How fast speed builds, in units/s². Low feels heavy.
    pub acceleration: f32,
    /// How fast speed fades with nothing held, or above top speed, in units/s². Low feels icy.
    pub braking: f32,
    /// How fast speed fades with the other direction held, in units/s². Low makes turns skid.
    pub turning: f32,
    /// The share of those three rates left in the air, from 0 (no steering) to 1.
    pub air_control: f32,
}

impl Default for RunConfig {
    fn default() -> Self {
        Self { speed: 8.0, acceleration: 80.0, braking: 100.0, turning: 160.0, air_control: 0.65 }
    }
}

/// The `jump` table of a [`Config`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct JumpConfig {
    /// The height of a held jump, in units.
    pub height: f32,
    /// The height of a tapped jump, in units. Equal to `height`, it makes all jumps alike.
    pub min_height: f32,
    /// How long a held jump rises, in seconds. Short is snappy, long is floaty.
    pub time_to_apex: f32,
    /// How long after leaving the ground a press still jumps, in seconds. Zero turns it off.
    pub coyote_time: f32,
    /// How long a press waits for the ground, in seconds. Zero turns it off.
    pub buffer_time: f32,
    /// Extra jumps before the next landing: 1 is a double jump, and zero turns them off.
    #[serde(deserialize_with = "stored::air_jumps")]
    pub air_jumps: u32,
}

impl Default for JumpConfig {
    fn default() -> Self {
        Self {
            height: 3.0,
            min_height: 0.75,
            time_to_apex: 0.4,
            coyote_time: 0.1,
            buffer_time: 0.1,
            air_jumps: 0,
        }
    }
}

/// The `fall` table of a [`Config`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FallConfig {
    /// Gravity on the way down, as a multiple of gravity on the way up. Above 1 adds weight.
    pub gravity_scale: f32,
    /// Terminal speed, in units/s. Low makes long falls easy to steer.
    pub max_speed: f32,
}

impl Default for FallConfig {
    fn default() -> Self {
        Self { gravity_scale: 1.5, max_speed: 22.0 }
    }
}

/// The `dash` table of a [`Config`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DashConfig {
    /// Whether the character can dash.
    pub enabled: bool,
    /// Speed throughout the dash, in units/s.
    pub speed: f32,
    /// How long a dash lasts, in seconds. It covers `speed × duration`.
    pub duration: f32,
    /// The wait from one dash's end to the next, in seconds. Zero lets dashes chain.
    pub cooldown: f32,
}

impl Default for DashConfig {
    fn default() -> Self {
        Self { enabled: true, speed: 20.0, duration: 0.15, cooldown: 0.4 }
    }
}

/// The `wall` table of a [`Config`]. Both moves are off by default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WallConfig {
    /// Whether holding into a wall slows a fall.
    pub slide: bool,
    /// The top speed of that slide, in units/s. Low feels sticky.
    pub slide_speed: f32,
    /// Whether a press in the air jumps off a wall. It rises as any jump does.
    pub jump: bool,
    /// The speed away from the wall that it gives, in units/s.
    pub push_speed: f32,
    /// How long after leaving a wall a press still jumps off it, in seconds. Zero turns it off.
    pub coyote_time: f32,
    /// How long steering is ignored after a wall jump, in seconds. Long keeps one wall from being
    /// climbed, and zero turns it off.
    pub lock_time: f32,
}

impl Default for WallConfig {
    fn default() -> Self {
        Self {
            slide: false,
            slide_speed: 3.0,
            jump: false,
            push_speed: 8.0,
            coyote_time: 0.1,
            lock_time: 0.15,
        }
    }
}
