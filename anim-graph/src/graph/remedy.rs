//! What would mend a fault, as data. A finding's help, its dashed arrows and its edits all come from this.

use super::{From, Guard, StateId, To, Transition, TransitionId};

/// Changes to one layer's transitions, to be made in this order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Remedy(pub(crate) Vec<Change>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Add {
        transition: Box<Transition>,
        /// The author's transition whose spelling and other fields the new one copies.
        like: Option<TransitionId>,
        /// `None` puts it below all that its source has.
        ahead_of: Option<TransitionId>,
    },
    Set(TransitionId, Setting),
    MoveUp {
        id: TransitionId,
        ahead_of: TransitionId,
    },
    Remove(TransitionId),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Guard(Guard),
    /// Whether it waits for the end of its source's clip.
    Waits(bool),
    /// In seconds.
    Blend(f32),
    /// Whether only `travel()` takes it.
    Manual(bool),
    Unmuted,
    /// From any state: not while its target is playing.
    NoRestart,
}

impl Remedy {
    pub(crate) fn setting(id: TransitionId, setting: Setting) -> Self {
        Self(vec![Change::Set(id, setting)])
    }

    /// The ends of the transitions that it adds.
    pub(crate) fn added(&self) -> impl Iterator<Item = (From, StateId)> {
        self.0.iter().filter_map(|change| match change {
            Change::Add { transition, .. } => match transition.to {
                To::State(target) => Some((transition.from, target)),
                _ => None,
            },
            _ => None,
        })
    }
}
