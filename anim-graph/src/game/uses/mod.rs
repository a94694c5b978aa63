//! The third stage: for each animator, who writes which parameter with what, and who plays, tests or
//! waits for which state.
//!
//! Each script is followed once for each object that has it, with sets of values in place of values,
//! until no set grows. That is done twice. First it takes only what the engine is seen to call, and
//! the branches that can be taken: those uses can raise a finding. Then it takes all the code there is:
//! those can only excuse one. Both times it leaves out the functions that cannot bear on an animator.

mod animator;
mod answers;
mod calls;
mod engine;
mod evaluate;
mod fields;
mod find;
mod flow;
mod godot;
mod names;
mod needs;
mod summary;
mod value;
mod wired;

pub(crate) use names::Pattern;
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use summary::{GraphUses, is_same_type};

use super::assets::AssetId;
use super::objects::ComponentId;
use super::scripts::ClassId;
use crate::graph::Kind;
use crate::source::Place;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    /// With these values, or with any.
    Write(Kind, Option<Vec<f64>>),
    Read(Kind),
    Reset,
    Play,
    /// Asks whether the state is playing.
    Test,
    /// Waits until the state is left, or the clip ends.
    Wait,
    /// Asks, when a clip has ended, whether it was this one.
    HearEnd,
    /// Gives the animator one of these controllers, or any.
    Swap(Option<Vec<AssetId>>),
    Enable,
    /// Has it take its next transition without waiting, as Godot's `next()` does.
    Skip,
    /// Puts it back in its first state.
    Restart,
    /// The animator is handed to something that we cannot read.
    Anything,
}

impl Action {
    /// Whether its names are those of states, or of an AnimationPlayer's or a sprite's clips.
    pub(crate) fn names_a_state(&self) -> bool {
        matches!(self, Self::Play | Self::Test | Self::Wait | Self::HearEnd)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Use {
    pub(crate) action: Action,
    /// The name is one of these.
    pub(crate) names: Vec<Pattern>,
    /// The animator is one of these.
    pub(crate) animators: Vec<ComponentId>,
    /// The path of the Godot playback that it goes through.
    pub(crate) playback: Option<Pattern>,
    /// It may also be any other.
    pub(crate) is_untraced: bool,
    /// The script whose code this is.
    pub(crate) by: Option<ComponentId>,
    pub(crate) place: Place,
    /// Where a helper was given the name.
    pub(crate) named_at: Option<Place>,
}

#[derive(Debug, Default)]
pub(crate) struct Uses {
    /// Those in code that the game is seen to run.
    pub(crate) certain: Vec<Use>,
    /// All that any code could make.
    pub(crate) possible: Vec<Use>,
    /// The classes that scripts add to objects as the game runs.
    pub(crate) added: FxHashSet<ClassId>,
    /// The search stopped at its limit, so anything is possible.
    pub(crate) gave_up: bool,
    /// Indexes into `possible`.
    by_animator: FxHashMap<ComponentId, Vec<usize>>,
    untraced: Vec<usize>,
}

impl Uses {
    fn index(&mut self) {
        for (index, one) in self.possible.iter().enumerate() {
            self.untraced.extend(one.is_untraced.then_some(index));
            for &animator in &one.animators {
                self.by_animator.entry(animator).or_default().push(index);
            }
        }
    }

    /// The possible uses that were traced to this animator.
    pub(crate) fn of(&self, animator: ComponentId) -> impl Iterator<Item = &Use> {
        self.by_animator.get(&animator).into_iter().flatten().map(|&index| &self.possible[index])
    }

    pub(crate) fn untraced(&self) -> impl Iterator<Item = &Use> + Clone {
        self.untraced.iter().map(|&index| &self.possible[index])
    }
}
