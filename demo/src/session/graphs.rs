//! Which graph the run is shown through.

use std::path::PathBuf;

use anim_graph::{Checker, Error, Setup};
use controller_fsm::ConfigWithMoves;

use super::clip_set::ClipSet;
use crate::disk;
use crate::flags::FIRST_DRAFT;

/// A graph that picks the character's clips.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum GraphSource {
    /// The one derived from the controller.
    #[default]
    Derived,
    /// The flag-based controller's first draft.
    FirstDraft,
    /// A Unity, Godot or TOML file.
    File(PathBuf),
}

/// A graph, checked against one character and ready to play.
pub(crate) struct OpenGraph {
    pub(super) source: GraphSource,
    pub(super) setup: Option<Setup>,
    /// As it is before a run's first tick.
    pub(super) clip_set: ClipSet,
}

impl OpenGraph {
    /// This can take seconds for a character with many moves, unless the graph is the derived one.
    pub(crate) fn new(source: GraphSource, character: &ConfigWithMoves) -> Result<Self, Error> {
        let checker =
            Checker::new().with_controller(character.config)?.with_moves(character.moves.clone());
        let setup = match &source {
            GraphSource::Derived => None,
            GraphSource::FirstDraft => {
                Some(checker.open_toml("first-draft.anim.toml", FIRST_DRAFT)?)
            }
            GraphSource::File(path) => Some(disk::read_graph(&checker, path)?),
        };
        let follower = setup.as_ref().map(Setup::follower).transpose()?;
        Ok(Self { clip_set: ClipSet::new(&character.moves, follower)?, source, setup })
    }
}
