//! A trace as it is written. In a tick, an absent key is off.

use controller_fsm::{Config, Contacts, Input, Tick, Vec2};
use serde::{Deserialize, Serialize};

use super::{Cue, Trace, push_run};
use crate::schema::Schema;

/// Over 11 hours at 240 Hz. Past this, a `repeat` is a slip that would print for ever.
const MAX_TICKS: u64 = 10_000_000;
const USUAL_HZ: f64 = 60.0;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a trace")]
pub(super) struct StoredTrace {
    #[serde(default)]
    schema: Schema,
    #[serde(default)]
    hz: Hz,
    #[serde(default)]
    config: Config,
    ticks: Vec<StoredTick>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Hz(f64);

impl Hz {
    fn dt(self) -> f32 {
        (1.0 / self.0) as f32
    }
}

impl Default for Hz {
    fn default() -> Self {
        Self(USUAL_HZ)
    }
}

impl TryFrom<f64> for Hz {
    type Error = String;

    fn try_from(hz: f64) -> Result<Self, String> {
        if (1.0..=1e6).contains(&hz) {
            Ok(Self(hz))
        } else {
            Err(format!("is {hz}, but must be from 1 to 1000000"))
        }
    }
}

impl Serialize for Hz {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Writing always picks a whole rate; a tick that differs from it gives its own `dt`.
        serializer.serialize_u32(self.0 as u32)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wall {
    Left,
    Right,
    Both,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a tick")]
struct StoredTick {
    #[serde(skip_serializing_if = "is_off")]
    ground: bool,
    #[serde(skip_serializing_if = "is_off")]
    ground_near: bool,
    #[serde(skip_serializing_if = "is_off")]
    ceiling: bool,
    #[serde(skip_serializing_if = "is_off")]
    wall: Option<Wall>,
    #[serde(skip_serializing_if = "is_off", rename = "move")]
    axis: f32,
    #[serde(skip_serializing_if = "is_off")]
    jump: bool,
    #[serde(skip_serializing_if = "is_off")]
    jump_pressed: Option<bool>,
    #[serde(skip_serializing_if = "is_off")]
    dash: bool,
    #[serde(skip_serializing_if = "is_off")]
    dt: Option<f32>,
    #[serde(skip_serializing_if = "is_off")]
    config: Option<Config>,
    #[serde(skip_serializing_if = "is_off")]
    reset: bool,
    #[serde(skip_serializing_if = "is_off")]
    shut_windows: bool,
    #[serde(skip_serializing_if = "is_off")]
    resume: Option<Vec2>,
    #[serde(skip_serializing_if = "is_off")]
    launch: Option<Vec2>,
    #[serde(skip_serializing_if = "is_off")]
    repeat: Option<u32>,
}

fn is_off<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// JSON has no NaN or infinity, and the controller reads both as zero.
fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

impl StoredTick {
    fn of(cue: &Cue, hz: Hz, was_held: bool) -> Self {
        let Tick { dt, input, contacts, .. } = cue.tick;
        let vector = |velocity: Vec2| Vec2::new(finite(velocity.x), finite(velocity.y));
        let rising_edge = input.jump_held && !was_held;
        Self {
            ground: contacts.ground,
            ground_near: contacts.ground_near,
            ceiling: contacts.ceiling,
            wall: match (contacts.wall_left, contacts.wall_right) {
                (false, false) => None,
                (true, false) => Some(Wall::Left),
                (false, true) => Some(Wall::Right),
                (true, true) => Some(Wall::Both),
            },
            axis: finite(input.axis),
            jump: input.jump_held,
            jump_pressed: (input.jump_pressed != rising_edge).then_some(input.jump_pressed),
            dash: input.dash_pressed,
            dt: (dt != hz.dt()).then_some(finite(dt)),
            config: cue.config,
            reset: cue.reset,
            shut_windows: cue.shut_windows,
            resume: cue.resume.map(vector),
            launch: cue.launch.map(vector),
            repeat: None,
        }
    }

    fn cue(&self, hz: Hz, was_held: bool) -> Cue {
        let input = Input::new()
            .with_axis(self.axis)
            .with_jump(self.jump_pressed.unwrap_or(self.jump && !was_held), self.jump)
            .with_dash(self.dash);
        let wall = |side| self.wall == Some(side) || self.wall == Some(Wall::Both);
        let contacts = Contacts::AIR
            .with_ground(self.ground)
            .with_ground_near(self.ground_near)
            .with_ceiling(self.ceiling)
            .with_walls(wall(Wall::Left), wall(Wall::Right));
        let Self { config, reset, shut_windows, resume, launch, .. } = *self;
        let tick = Tick::new(self.dt.unwrap_or(hz.dt()), input, contacts);
        Cue { tick, config, reset, shut_windows, resume, launch }
    }
}

impl From<Trace> for StoredTrace {
    fn from(trace: Trace) -> Self {
        let first_rate = trace.cues().next().map(|cue| (1.0 / f64::from(cue.tick.dt)).round());
        let hz = first_rate.and_then(|rate| Hz::try_from(rate).ok()).unwrap_or_default();
        let (mut ticks, mut was_held) = (Vec::new(), false);
        for (cue, times) in &trace.runs {
            push_run(&mut ticks, StoredTick::of(cue, hz, was_held), 1);
            was_held = cue.tick.input.jump_held;
            push_run(&mut ticks, StoredTick::of(cue, hz, was_held), times - 1);
        }
        let ticks = ticks
            .into_iter()
            .map(|(tick, times)| StoredTick { repeat: (times > 1).then_some(times), ..tick });
        Self { schema: Schema, hz, config: trace.config, ticks: ticks.collect() }
    }
}

impl TryFrom<StoredTrace> for Trace {
    type Error = String;

    fn try_from(stored: StoredTrace) -> Result<Self, String> {
        let (mut runs, mut was_held, mut total) = (Vec::new(), false, 0);
        for (index, tick) in stored.ticks.iter().enumerate() {
            let Some(again) = tick.repeat.unwrap_or(1).checked_sub(1) else { continue };
            total += u64::from(again) + 1;
            if total > MAX_TICKS {
                return Err(format!(
                    "ticks[{index}]: the trace passes the limit of {MAX_TICKS} ticks"
                ));
            }
            push_run(&mut runs, tick.cue(stored.hz, was_held), 1);
            was_held = tick.jump;
            push_run(&mut runs, tick.cue(stored.hz, was_held), again);
        }
        Ok(Self { config: stored.config, runs })
    }
}
