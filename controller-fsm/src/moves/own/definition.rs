use alloc::string::String;
use alloc::vec::Vec;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::vec2::Vec2;

/// One of a game's own moves: where it starts from, what starts and ends it, and how it moves.
///
/// ```
/// # use controller_fsm::{Config, Contacts, Controller, Input, Move};
/// let roll = Move::new("Roll").from(["Grounded", "Fall"]).on("roll").lasts(0.3).velocity(12.0, 0.0);
/// let mut player = Controller::with_moves(Config::default(), [roll])?;
///
/// let button = player.own_moves().button("roll")?;
/// let step = player.step(1.0 / 60.0, Input::new().press(button), Contacts::GROUND);
/// assert_eq!(step.path(), "Roll");
/// # Ok::<(), controller_fsm::MoveError>(())
/// ```
///
/// In a file, each method's name is a key, unless its text gives another. Times are in seconds.
/// Nothing is checked until the move joins a list of [`Moves`](crate::Moves).
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a move")]
pub struct Move {
    pub(super) name: String,
    pub(super) from: Vec<String>,
    pub(super) button: Option<String>,
    pub(super) buffer: Option<f32>,
    pub(super) held: Option<Vec<String>>,
    pub(super) released: Option<String>,
    pub(super) sensor: Option<String>,
    pub(super) ground: Option<bool>,
    pub(super) after: Option<f32>,
    pub(super) while_held: Option<String>,
    pub(super) while_sensor: Option<String>,
    pub(super) lasts: Option<f32>,
    #[serde(rename = "final")]
    pub(super) is_final: Option<bool>,
    pub(super) cancel: Option<Vec<String>>,
    pub(super) cancel_after: Option<f32>,
    pub(super) charges: Option<i64>,
    pub(super) cooldown: Option<f32>,
    pub(super) refill: Option<bool>,
    pub(super) velocity: Option<Vec2>,
    pub(super) launch: Option<Vec2>,
    pub(super) height: Option<f32>,
    pub(super) speed: Option<f32>,
    pub(super) steer: Option<bool>,
    pub(super) gravity_scale: Option<f32>,
    pub(super) fall_speed: Option<f32>,
    pub(super) vertical_speed: Option<f32>,
}

fn strings(names: impl IntoIterator<Item: Into<String>>) -> Vec<String> {
    names.into_iter().map(Into::into).collect()
}

impl Move {
    /// A move with this name. Under `Grounded/` or `Airborne/`, it inherits that superstate's ways out.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// It can start from these states, superstates and other moves, or from `Any`.
    #[must_use]
    pub fn from(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { from: strings(names), ..self }
    }

    /// A press of this button starts it: `jump`, `dash`, `grab` or any name of your own. Key: `button`.
    #[must_use]
    pub fn on(self, button: impl Into<String>) -> Self {
        Self { button: Some(button.into()), ..self }
    }

    /// How long a press of its button waits until the move can start. Moves on one button share
    /// the longest. Jump and dash use the config's.
    #[must_use]
    pub fn buffer(self, seconds: f32) -> Self {
        Self { buffer: Some(seconds), ..self }
    }

    /// It starts only while all of these are held: `up`, `down`, `sideways`, `jump` or buttons.
    #[must_use]
    pub fn held(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { held: Some(strings(names)), ..self }
    }

    /// It starts only while this is not held.
    #[must_use]
    pub fn released(self, name: impl Into<String>) -> Self {
        Self { released: Some(name.into()), ..self }
    }

    /// It starts when the game reports this sensor. Such a move comes before all others.
    #[must_use]
    pub fn sensor(self, name: impl Into<String>) -> Self {
        Self { sensor: Some(name.into()), ..self }
    }

    /// It starts only on the ground (`true`), or only off it (`false`).
    #[must_use]
    pub fn ground(self, on_ground: bool) -> Self {
        Self { ground: Some(on_ground), ..self }
    }

    /// From another of the game's moves, it starts only once that one has run this long.
    #[must_use]
    pub fn after(self, seconds: f32) -> Self {
        Self { after: Some(seconds), ..self }
    }

    /// It starts while this is held, and ends when it is let go.
    #[must_use]
    pub fn while_held(self, name: impl Into<String>) -> Self {
        Self { while_held: Some(name.into()), ..self }
    }

    /// It starts while the game reports this sensor, and ends when that stops.
    #[must_use]
    pub fn while_sensor(self, name: impl Into<String>) -> Self {
        Self { while_sensor: Some(name.into()), ..self }
    }

    /// It ends after this long.
    #[must_use]
    pub fn lasts(self, seconds: f32) -> Self {
        Self { lasts: Some(seconds), ..self }
    }

    /// Nothing ends it but [`reset`](crate::Controller::reset). Key: `final`.
    #[must_use]
    pub fn final_state(self) -> Self {
        Self { is_final: Some(true), ..self }
    }

    /// What may cut it short: `jump`, `dash`, both or neither. This replaces the presses that it
    /// would inherit from its superstate.
    #[must_use]
    pub fn cancel(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { cancel: Some(strings(names)), ..self }
    }

    /// No press cuts it short, inherited or listed in [`cancel`](Self::cancel), until it has run this long.
    #[must_use]
    pub fn cancel_after(self, seconds: f32) -> Self {
        Self { cancel_after: Some(seconds), ..self }
    }

    /// How many times it can start before the next ground.
    #[must_use]
    pub fn charges(self, count: u8) -> Self {
        Self { charges: Some(count.into()), ..self }
    }

    /// The wait from its end to its next start.
    #[must_use]
    pub fn cooldown(self, seconds: f32) -> Self {
        Self { cooldown: Some(seconds), ..self }
    }

    /// Its start refills air jumps, dashes, stamina and charges.
    #[must_use]
    pub fn refill(self) -> Self {
        Self { refill: Some(true), ..self }
    }

    /// It moves at this velocity throughout, as a dash does, in units/s.
    #[must_use]
    pub fn velocity(self, forward: f32, up: f32) -> Self {
        Self { velocity: Some(Vec2::new(forward, up)), ..self }
    }

    /// It starts at this velocity, in units/s, and gravity and steering then act as usual.
    #[must_use]
    pub fn launch(self, forward: f32, up: f32) -> Self {
        Self { launch: Some(Vec2::new(forward, up)), ..self }
    }

    /// It starts with a jump to this height, and keeps its speed across.
    #[must_use]
    pub fn height(self, units: f32) -> Self {
        Self { height: Some(units), ..self }
    }

    /// Its top speed across, in place of `run.speed`. Zero brakes to a stop.
    #[must_use]
    pub fn speed(self, units_a_second: f32) -> Self {
        Self { speed: Some(units_a_second), ..self }
    }

    /// The direction held is ignored, so the character does not turn. Key: `steer = false`.
    #[must_use]
    pub fn no_steering(self) -> Self {
        Self { steer: Some(false), ..self }
    }

    /// Gravity, as a multiple of the usual.
    #[must_use]
    pub fn gravity_scale(self, scale: f32) -> Self {
        Self { gravity_scale: Some(scale), ..self }
    }

    /// It never falls faster than this.
    #[must_use]
    pub fn fall_speed(self, units_a_second: f32) -> Self {
        Self { fall_speed: Some(units_a_second), ..self }
    }

    /// Up and down move it at this speed, and there is no gravity.
    #[must_use]
    pub fn vertical_speed(self, units_a_second: f32) -> Self {
        Self { vertical_speed: Some(units_a_second), ..self }
    }

    /// The same feel in other units, as [`Config::scaled`](crate::Config::scaled) gives.
    #[must_use]
    pub fn scaled(mut self, factor: f32) -> Self {
        for velocity in [&mut self.velocity, &mut self.launch].into_iter().flatten() {
            *velocity = Vec2::new(velocity.x * factor, velocity.y * factor);
        }
        let Self { height, speed, fall_speed, vertical_speed, .. } = &mut self;
        for amount in [height, speed, fall_speed, vertical_speed].into_iter().flatten() {
            *amount *= factor;
        }
        self
    }
}

/// A text format leaves out what is not set. A binary one may have no keys, so it cannot.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let every_key = !serializer.is_human_readable();
        macro_rules! write_keys {
            ($($field:ident),*) => {{
                let Self { name, from, $($field),* } = self;
                let count = 2 $(+ usize::from(every_key || $field.is_some()))*;
                let mut out = serializer.serialize_struct("Move", count)?;
                out.serialize_field("name", name)?;
                out.serialize_field("from", from)?;
                $(if every_key || $field.is_some() {
                    out.serialize_field(stringify!($field).trim_start_matches("is_"), $field)?;
                })*
                out.end()
            }};
        }
        write_keys!(
            button,
            buffer,
            held,
            released,
            sensor,
            ground,
            after,
            while_held,
            while_sensor,
            lasts,
            is_final,
            cancel,
            cancel_after,
            charges,
            cooldown,
            refill,
            velocity,
            launch,
            height,
            speed,
            steer,
            gravity_scale,
            fall_speed,
            vertical_speed
        )
    }
}
