//! Plays each character's animation graph.

use anim_graph::{Animator, Graph};
use bevy_ecs::prelude::*;
use bevy_time::Time;

use crate::character::{Character, LastStep, wraps};

/// Put it beside a [`Character`], and the plugin updates it after each step. Read what to draw with `shown`, and
/// give the graph's parameters with `set`.
#[derive(Component, Clone, Debug)]
pub struct CharacterAnimator(pub Animator);

wraps!(CharacterAnimator: Animator);

impl CharacterAnimator {
    /// In the graph's first state. For many characters, clone it: clones share the graph.
    pub fn new(graph: Graph) -> Self {
        Self(Animator::new(graph))
    }
}

/// A clip reached a frame that has an [event](Graph::with_event).
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameEvent {
    /// Whose.
    pub entity: Entity,
    /// The event's name.
    pub name: String,
}

/// A clip played to its end. A looping clip ends once a pass.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipEnded {
    /// Whose.
    pub entity: Entity,
    /// The clip's name.
    pub clip: String,
}

pub(crate) fn update(
    time: Res<Time>,
    mut characters: Query<(Entity, &LastStep, &mut CharacterAnimator), With<Character>>,
    mut events: MessageWriter<FrameEvent>,
    mut ends: MessageWriter<ClipEnded>,
) {
    for (entity, last, mut animator) in &mut characters {
        let Some(step) = last.0 else { continue };
        let shown = animator.update(time.delta_secs(), step.signals());
        events.write_batch(shown.events().map(|name| FrameEvent { entity, name: name.into() }));
        ends.write_batch(shown.ended.map(|clip| ClipEnded { entity, clip: clip.into() }));
    }
}
