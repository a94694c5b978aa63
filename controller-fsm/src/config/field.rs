use core::ops::RangeInclusive;

use super::error::Allowed;
use super::{Config, ConfigError};

/// What a [`Field`] is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// The host's unit of length.
    Length,
    /// Units a second.
    Speed,
    /// Units a second, each second.
    Acceleration,
    /// Seconds.
    Seconds,
    /// A multiple of something else.
    Ratio,
    /// A whole number.
    Count,
    /// Off (0) or on (1).
    Switch,
    /// A number of directions: 2, 4 or 8.
    Directions,
}

impl Unit {
    pub(super) fn has_length(self) -> bool {
        matches!(self, Self::Length | Self::Speed | Self::Acceleration)
    }
}

/// One value of a [`Config`], for tuning panels and for hosts that set values by name.
#[derive(Debug)]
pub struct Field {
    name: &'static str,
    unit: Unit,
    range: RangeInclusive<f32>,
    get: fn(&Config) -> f32,
    set: fn(&mut Config, f32),
}

macro_rules! field {
    ($table:ident.$key:ident, $unit:ident, $range:expr) => {
        Field {
            name: concat!(stringify!($table), ".", stringify!($key)),
            unit: Unit::$unit,
            range: $range,
            get: |config| Number::to_f32(config.$table.$key),
            set: |config, value| config.$table.$key = Number::from_f32(value),
        }
    };
}

// Wide enough for any unit of length, and narrow enough that gravity stays finite.
const AMOUNT: RangeInclusive<f32> = 0.0001..=1e9;
const AMOUNT_OR_NONE: RangeInclusive<f32> = 0.0..=1e9;
const SPAN: RangeInclusive<f32> = 0.001..=10.0;
const WINDOW: RangeInclusive<f32> = 0.0..=10.0;

pub(super) const AIR_JUMPS: Field = field!(jump.air_jumps, Count, 0.0..=255.0);
pub(super) const DASH_CHARGES: Field = field!(dash.charges, Count, 0.0..=255.0);
pub(super) const DASH_DIRECTIONS: Field = field!(dash.directions, Directions, 2.0..=8.0);

impl Field {
    /// Every field, table by table.
    pub const ALL: &[Self] = &[
        field!(run.speed, Speed, AMOUNT),
        field!(run.acceleration, Acceleration, AMOUNT),
        field!(run.braking, Acceleration, AMOUNT),
        field!(run.turning, Acceleration, AMOUNT),
        field!(run.air_control, Ratio, 0.0..=1.0),
        field!(jump.height, Length, AMOUNT),
        field!(jump.min_height, Length, AMOUNT),
        field!(jump.time_to_apex, Seconds, SPAN),
        field!(jump.coyote_time, Seconds, WINDOW),
        field!(jump.buffer_time, Seconds, WINDOW),
        AIR_JUMPS,
        field!(jump.apex_gravity_scale, Ratio, 0.05..=1.0),
        field!(jump.apex_speed, Speed, AMOUNT_OR_NONE),
        field!(jump.lift_time, Seconds, WINDOW),
        field!(fall.gravity_scale, Ratio, 0.01..=100.0),
        field!(fall.max_speed, Speed, AMOUNT),
        field!(fall.fast_speed, Speed, AMOUNT_OR_NONE),
        field!(dash.enabled, Switch, 0.0..=1.0),
        field!(dash.speed, Speed, AMOUNT),
        field!(dash.duration, Seconds, SPAN),
        field!(dash.cooldown, Seconds, 0.0..=3600.0),
        DASH_DIRECTIONS,
        DASH_CHARGES,
        field!(dash.in_air, Switch, 0.0..=1.0),
        field!(dash.jump_cancel, Switch, 0.0..=1.0),
        field!(dash.buffer_time, Seconds, WINDOW),
        field!(wall.slide, Switch, 0.0..=1.0),
        field!(wall.slide_speed, Speed, AMOUNT),
        field!(wall.jump, Switch, 0.0..=1.0),
        field!(wall.push_speed, Speed, AMOUNT),
        field!(wall.coyote_time, Seconds, WINDOW),
        field!(wall.lock_time, Seconds, WINDOW),
        field!(wall.alternate, Switch, 0.0..=1.0),
        field!(wall.climb, Switch, 0.0..=1.0),
        field!(wall.climb_speed, Speed, AMOUNT_OR_NONE),
        field!(wall.stamina, Seconds, 0.0..=600.0),
        field!(crouch.enabled, Switch, 0.0..=1.0),
        field!(crouch.speed, Speed, AMOUNT_OR_NONE),
        field!(ladder.enabled, Switch, 0.0..=1.0),
        field!(ladder.speed, Speed, AMOUNT),
        field!(ledge.enabled, Switch, 0.0..=1.0),
        field!(ledge.climb_height, Length, AMOUNT),
        field!(ledge.push_speed, Speed, AMOUNT_OR_NONE),
    ];

    /// The field with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|field| field.name == name)
    }

    /// Its table and key, such as `jump.height`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it is measured in.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The values that it may take.
    pub fn range(&self) -> RangeInclusive<f32> {
        self.range.clone()
    }

    /// Its value in `config`.
    pub fn get(&self, config: &Config) -> f32 {
        (self.get)(config)
    }

    /// Sets it in `config`. How fields relate is left to [`Config::validate`], so that they can be
    /// set in any order.
    ///
    /// # Errors
    /// Refuses a value out of range, and leaves `config` as it was.
    pub fn set(&self, config: &mut Config, value: f32) -> Result<(), ConfigError> {
        self.check(value).map(|()| self.store(config, value))
    }

    pub(super) fn store(&self, config: &mut Config, value: f32) {
        (self.set)(config, value);
    }

    pub(super) fn check(&self, value: f32) -> Result<(), ConfigError> {
        if self.unit == Unit::Directions && ![2.0, 4.0, 8.0].contains(&value) {
            return Err(ConfigError { field: self.name, value, allowed: Allowed::Directions });
        }
        let whole = matches!(self.unit, Unit::Count | Unit::Switch);
        if self.range.contains(&value) && (!whole || value == value as u32 as f32) {
            return Ok(());
        }
        let (min, max) = self.range().into_inner();
        let allowed = if whole { Allowed::WholeUpTo(max) } else { Allowed::Between(min, max) };
        Err(ConfigError { field: self.name, value, allowed })
    }
}

trait Number {
    fn to_f32(self) -> f32;
    fn from_f32(value: f32) -> Self;
}

impl Number for f32 {
    fn to_f32(self) -> f32 {
        self
    }

    fn from_f32(value: f32) -> Self {
        value
    }
}

impl Number for u32 {
    fn to_f32(self) -> f32 {
        self as f32
    }

    fn from_f32(value: f32) -> Self {
        value as Self
    }
}

impl Number for bool {
    fn to_f32(self) -> f32 {
        self.into()
    }

    fn from_f32(value: f32) -> Self {
        value != 0.0
    }
}
