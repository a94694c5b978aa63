//! What a gamepad's buttons and stick do. It knows no device, so that any source can drive it.

use controller_fsm::{Input, Moves};

use crate::session::Keys;

/// The controller counts any tilt as held, and a stick never rests at exactly zero.
const DEAD_ZONE: f32 = 0.25;
/// Wider, so that a run with the stick a little low does not crouch.
const VERTICAL_DEAD_ZONE: f32 = 0.5;
/// A tilt this far is full speed, since many sticks fall short of 1.
const FULL_TILT: f32 = 0.9;

/// A gamepad's button, named for its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
}

/// Something that a gamepad did.
#[derive(Clone, Debug, PartialEq)]
pub enum PadEvent {
    /// One with this name is there.
    Connected(String),
    /// It is gone, and so is whatever it held.
    Disconnected,
    /// A button went down.
    Pressed(PadButton),
    /// A button came up.
    Released(PadButton),
    /// The left stick, from -1 (left) to 1.
    StickX(f32),
    /// The left stick, from -1 (down) to 1.
    StickY(f32),
}

/// For grab, and then for the character's own buttons in their order.
pub(crate) const BUTTONS: [(PadButton, &str); 5] = [
    (PadButton::LeftTrigger, "left trigger"),
    (PadButton::West, "left face button"),
    (PadButton::North, "top face button"),
    (PadButton::RightBumper, "right bumper"),
    (PadButton::LeftBumper, "left bumper"),
];

/// Every gamepad, taken as one.
#[derive(Default)]
pub(crate) struct Gamepad {
    name: Option<String>,
    unavailable: Option<String>,
    stick: [f32; 2],
    held: Vec<PadButton>,
    /// Since the last frame, so that a tap within one frame still counts.
    pressed: Vec<PadButton>,
}

impl Gamepad {
    pub(crate) fn handle(&mut self, event: PadEvent) {
        match event {
            PadEvent::Connected(name) => self.name = Some(name),
            PadEvent::Disconnected => *self = Self::default(),
            PadEvent::Pressed(button) => {
                self.held.push(button);
                self.pressed.push(button);
            }
            PadEvent::Released(button) => self.held.retain(|&held| held != button),
            PadEvent::StickX(tilt) => self.stick[0] = tilt,
            PadEvent::StickY(tilt) => self.stick[1] = tilt,
        }
    }

    pub(super) fn set_unavailable(&mut self, why: &str) {
        self.unavailable.get_or_insert_with(|| why.to_owned());
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.name.is_some()
    }

    /// Its name, or why there is none.
    pub(crate) fn status(&self) -> &str {
        let known = self.name.as_deref().or(self.unavailable.as_deref());
        known.unwrap_or("none found. Plug one in and press a button")
    }

    pub(super) fn pauses(&self) -> bool {
        self.pressed.contains(&PadButton::Start)
    }

    pub(super) fn take_keys(&mut self, moves: &Moves) -> Keys {
        use PadButton::{Down, East, Left, Right, RightTrigger, Select, South, Up};
        let presses = std::mem::take(&mut self.pressed);
        let (pressed, held) =
            (|button| presses.contains(&button), |button| self.held.contains(&button));
        let axis = |tilt: f32, dead_zone: f32, less, more| {
            let stick = if tilt.abs() > dead_zone { tilt / FULL_TILT } else { 0.0 };
            (stick + f32::from(held(more)) - f32::from(held(less))).clamp(-1.0, 1.0)
        };
        let mut input = Input::new()
            .with_axis(axis(self.stick[0], DEAD_ZONE, Left, Right))
            .with_axis_y(axis(self.stick[1], VERTICAL_DEAD_ZONE, Down, Up))
            .with_jump(pressed(South), held(South))
            .with_dash(pressed(East) || pressed(RightTrigger));
        for ((button, _), (on_pad, _)) in moves.buttons().zip(BUTTONS) {
            input = input.with_button(button, pressed(on_pad), held(on_pad));
        }
        Keys { input, sensors: 0, respawn: pressed(Select) }
    }
}
