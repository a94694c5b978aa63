//! [`controller_fsm`] for Bevy.
//!
//! Add [`ControllerPlugin`] and spawn a [`Character`]. Record keys in its [`CharacterInput`] each frame.
//! In `FixedUpdate`, fill its [`CharacterContacts`] in [`ControllerSystems::Sense`], and move its body by
//! its [`LastStep`] in [`ControllerSystems::Move`].
//!
//! The feature `keyboard` records the keys for you, `animation` plays a graph, and `sprite` draws its frames.

#[cfg(feature = "animation")]
mod animator;
mod character;
#[cfg(feature = "keyboard")]
mod keys;
#[cfg(feature = "sprite")]
mod sprite;

#[cfg(feature = "animation")]
pub use anim_graph;
#[cfg(feature = "animation")]
pub use animator::{CharacterAnimator, ClipEnded, FrameEvent};
use bevy_app::{App, FixedUpdate, Last, Plugin};
use bevy_ecs::prelude::*;
pub use character::{
    Character, CharacterContacts, CharacterEvent, CharacterInput, CharacterSensors, LastStep,
    StateChanged,
};
pub use controller_fsm;
#[cfg(feature = "keyboard")]
pub use keys::CharacterKeys;
#[cfg(feature = "sprite")]
pub use sprite::AnimatedSprite;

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
    /// The plugin's: it updates each animator.
    Animate,
}

impl Plugin for ControllerPlugin {
    fn build(&self, app: &mut App) {
        use ControllerSystems::{Animate, Move, Sense, Step};
        app.add_message::<CharacterEvent>()
            .add_message::<StateChanged>()
            .configure_sets(FixedUpdate, (Sense, Step, Move, Animate).chain())
            .add_systems(FixedUpdate, character::step.in_set(Step))
            .add_systems(Last, character::drop_paused_presses);
        #[cfg(feature = "keyboard")]
        app.add_systems(bevy_app::PreUpdate, keys::record.after(bevy_input::InputSystems));
        #[cfg(feature = "animation")]
        app.add_message::<FrameEvent>()
            .add_message::<ClipEnded>()
            .add_systems(FixedUpdate, animator::update.in_set(Animate));
        // Not in `FixedUpdate`, or a new sprite could show its whole sheet until the first step.
        #[cfg(feature = "sprite")]
        app.add_systems(bevy_app::PostUpdate, sprite::draw);
    }
}
