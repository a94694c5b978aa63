//! The system's gamepads, through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

use super::gamepad::{Gamepad, PadButton, PadEvent};

/// Opened by the first poll, so that a workbench in a test never reads a real gamepad.
#[derive(Default)]
pub(super) struct Device(Option<Result<Gilrs, String>>);

impl Device {
    pub(super) fn poll(&mut self, gamepad: &mut Gamepad) {
        let open = || {
            let builder = GilrsBuilder::new().with_force_feedback(false);
            builder.build().map_err(|error| error.to_string())
        };
        let gilrs = match self.0.get_or_insert_with(open) {
            Ok(gilrs) => gilrs,
            Err(why) => return gamepad.set_unavailable(why),
        };
        while let Some(event) = gilrs.next_event() {
            if let Some(event) = translate(event.event) {
                gamepad.handle(event);
            }
        }
        // One that was there from the start sends no event of its arrival.
        if let Some((_, first)) = gilrs.gamepads().next().filter(|_| !gamepad.is_connected()) {
            gamepad.handle(PadEvent::Connected(first.name().to_owned()));
        }
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    match event {
        EventType::ButtonPressed(button, _) => place_of(button).map(PadEvent::Pressed),
        EventType::ButtonReleased(button, _) => place_of(button).map(PadEvent::Released),
        EventType::AxisChanged(Axis::LeftStickX, tilt, _) => Some(PadEvent::StickX(tilt)),
        EventType::AxisChanged(Axis::LeftStickY, tilt, _) => Some(PadEvent::StickY(tilt)),
        EventType::Disconnected => Some(PadEvent::Disconnected),
        _ => None,
    }
}

fn place_of(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}
