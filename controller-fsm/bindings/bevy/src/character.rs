//! The controller as components and messages, and its step.

use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
use controller_fsm::{Contacts, Controller, Event, InputLatch, Sensor, Step, Transition};

/// The controller.
#[derive(Component, Clone, Debug)]
#[require(CharacterInput, CharacterContacts, CharacterSensors, LastStep)]
pub struct Character(pub Controller);

/// Keys on their way from frames to steps. Call `record` on it once a frame.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CharacterInput(pub InputLatch);

/// What the body touches.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CharacterContacts(pub Contacts);

/// The sensors of your own moves, which any system may set. They add to those in [`CharacterContacts`].
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CharacterSensors {
    on: u64,
    /// Turned on since the last step.
    unseen: u64,
}

impl CharacterSensors {
    /// Turns a sensor on or off, as for water. One step sees it even if it is turned off again first.
    pub fn set(&mut self, sensor: Sensor, on: bool) {
        self.on &= !sensor.bit();
        if on {
            self.on |= sensor.bit();
            self.pulse(sensor);
        }
    }

    /// Turns a sensor on for the next step only, as for a hit.
    pub fn pulse(&mut self, sensor: Sensor) {
        self.unseen |= sensor.bit();
    }

    fn take(&mut self) -> u64 {
        self.on | std::mem::take(&mut self.unseen)
    }
}

/// The result of the latest step. `None` before the first.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct LastStep(pub Option<Step>);

macro_rules! wraps {
    ($($outer:ty: $inner:ty),*) => {$(
        impl std::ops::Deref for $outer {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.0
            }
        }

        impl std::ops::DerefMut for $outer {
            fn deref_mut(&mut self) -> &mut $inner {
                &mut self.0
            }
        }
    )*};
}
#[cfg(feature = "animation")]
pub(crate) use wraps;

wraps!(Character: Controller, CharacterInput: InputLatch, CharacterContacts: Contacts, LastStep: Option<Step>);

/// One of a step's events.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// Whose.
    pub entity: Entity,
    /// What happened.
    pub event: Event,
}

/// A step's change of state.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateChanged {
    /// Whose.
    pub entity: Entity,
    /// From what, to what, and why.
    pub transition: Transition,
}

type Stepped<'a> = (
    Entity,
    &'a mut Character,
    &'a mut CharacterInput,
    &'a CharacterContacts,
    &'a mut CharacterSensors,
    &'a mut LastStep,
);

pub(crate) fn step(
    time: Res<Time>,
    mut characters: Query<Stepped>,
    mut events: MessageWriter<CharacterEvent>,
    mut changes: MessageWriter<StateChanged>,
) {
    for (entity, mut character, mut input, contacts, mut sensors, mut last) in &mut characters {
        let mut contacts = contacts.0;
        contacts.sensors |= sensors.take();
        let step = character.step(time.delta_secs(), input.take(), contacts);
        events.write_batch(step.events.iter().map(|event| CharacterEvent { entity, event }));
        changes.write_batch(step.transition.map(|transition| StateChanged { entity, transition }));
        last.0 = Some(step);
    }
}

/// No step runs in a pause, so its presses would otherwise all fire on resume.
pub(crate) fn drop_paused_presses(
    time: Res<Time<Virtual>>,
    mut inputs: Query<&mut CharacterInput>,
) {
    if time.is_paused() || time.relative_speed() == 0.0 {
        inputs.iter_mut().for_each(|mut input| input.clear());
    }
}
