//! [`controller_fsm`] for Bevy.
//!
//! Add [`ControllerPlugin`] and spawn a [`Character`]. Record keys in its [`CharacterInput`] each frame.
//! In `FixedUpdate`, fill its [`CharacterContacts`] in [`ControllerSystems::Sense`], and move its body by
//! its [`LastStep`] in [`ControllerSystems::Move`].

use std::ops::{Deref, DerefMut};

use bevy_app::{App, FixedUpdate, Last, Plugin};
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
pub use controller_fsm;
use controller_fsm::{Contacts, Controller, Event, InputLatch, Step, Transition};

/// Steps every [`Character`] in `FixedUpdate`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ControllerPlugin {}

/// The parts of a fixed step, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ControllerSystems {
    /// Yours: fill [`CharacterContacts`].
    Sense,
    /// The plugin's.
    Step,
    /// Yours: move the body by [`LastStep`].
    Move,
}

/// The controller.
#[derive(Component, Clone, Debug)]
#[require(CharacterInput, CharacterContacts, LastStep)]
pub struct Character(pub Controller);

/// Keys on their way from frames to steps. Call `record` on it once a frame.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CharacterInput(pub InputLatch);

/// What the body touches.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CharacterContacts(pub Contacts);

/// The result of the latest step. `None` before the first.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct LastStep(pub Option<Step>);

macro_rules! wraps {
    ($($outer:ty: $inner:ty),*) => {$(
        impl Deref for $outer {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.0
            }
        }

        impl DerefMut for $outer {
            fn deref_mut(&mut self) -> &mut $inner {
                &mut self.0
            }
        }
    )*};
}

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

impl Plugin for ControllerPlugin {
    fn build(&self, app: &mut App) {
        use ControllerSystems::{Move, Sense, Step};
        app.add_message::<CharacterEvent>()
            .add_message::<StateChanged>()
            .configure_sets(FixedUpdate, (Sense, Step, Move).chain())
            .add_systems(FixedUpdate, step.in_set(Step))
            .add_systems(Last, drop_paused_presses);
    }
}

fn step(
    time: Res<Time>,
    mut characters: Query<(
        Entity,
        &mut Character,
        &mut CharacterInput,
        &CharacterContacts,
        &mut LastStep,
    )>,
    mut events: MessageWriter<CharacterEvent>,
    mut changes: MessageWriter<StateChanged>,
) {
    for (entity, mut character, mut input, contacts, mut last) in &mut characters {
        let step = character.step(time.delta_secs(), input.take(), contacts.0);
        events.write_batch(step.events.iter().map(|event| CharacterEvent { entity, event }));
        changes.write_batch(step.transition.map(|transition| StateChanged { entity, transition }));
        last.0 = Some(step);
    }
}

/// No step runs in a pause, so its presses would otherwise all fire on resume.
fn drop_paused_presses(time: Res<Time<Virtual>>, mut inputs: Query<&mut CharacterInput>) {
    if time.is_paused() || time.relative_speed() == 0.0 {
        inputs.iter_mut().for_each(|mut input| input.clear());
    }
}
