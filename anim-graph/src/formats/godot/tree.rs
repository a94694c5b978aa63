//! What an AnimationTree node gives its machines: clips, and a node for expressions to read.

use rustc_hash::FxHashSet;

use super::clips::Clips;
use super::library::Library;
use super::resource::{Resource, is_true};
use super::scene::Scene;
use crate::error::Error;
use crate::graph::Motion;

/// The node against which expressions are evaluated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Base {
    #[default]
    Unknown,
    /// The path is empty, and every expression counts as true.
    Unset,
    /// The AnimationTree itself, with no script.
    BareTree,
    CharacterBody,
}

pub(super) struct Tree {
    pub(super) base: Base,
    /// The keys of the conditions that the scene saved as true.
    saved: FxHashSet<String>,
    pub(super) clips: Clips,
}

impl Scene {
    /// The node whose clips a mixer plays: a tree's AnimationPlayer, or else itself.
    pub(crate) fn clip_holder(&self, mixer: usize) -> Result<usize, bool> {
        self.linked(mixer, "anim_player").unwrap_or(Ok(mixer))
    }

    /// The node that a tree's expressions read.
    pub(crate) fn expression_base(&self, tree: usize) -> Option<usize> {
        self.linked(tree, "advance_expression_base_node").unwrap_or(Ok(tree)).ok()
    }

    /// The node from which a mixer's tracks start. A tree takes its player's, if that leads anywhere.
    pub(crate) fn track_root(&self, mixer: usize) -> Option<usize> {
        let of = |node| {
            let path = self.text(node, "root_node").unwrap_or("..");
            self.hierarchy.node_at(node, path).ok().filter(|_| !path.is_empty())
        };
        self.clip_holder(mixer).ok().and_then(of).or_else(|| of(mixer))
    }
}

impl Tree {
    /// For a machine that no node is seen to use.
    pub(super) fn unknown() -> Self {
        Self { base: Base::Unknown, saved: FxHashSet::default(), clips: Clips::unknown() }
    }

    pub(super) fn of(library: &Library<'_>, scene: &Scene, node: usize) -> Self {
        let base = match scene.expression_base(node) {
            _ if scene.text(node, "advance_expression_base_node") == Some("") => Base::Unset,
            Some(base) if scene.class(base) == "AnimationTree" && !scene.has_script(base) => {
                Base::BareTree
            }
            Some(base) if scene.class(base).starts_with("CharacterBody") => Base::CharacterBody,
            _ => Base::Unknown,
        };
        let properties = scene.sections[node].iter().flat_map(Resource::properties);
        let is_set = |key: &&str| scene.get(node, key).is_some_and(|(_, value)| is_true(value));
        let saved = properties
            .map(|(key, ..)| key)
            .filter(|key| key.contains("conditions/"))
            .filter(is_set);
        let clips = match scene.clip_holder(node) {
            Ok(holder) => Clips::of(library, scene, holder),
            Err(may_be_there) => Clips { is_partial: may_be_there, ..Clips::default() },
        };
        Self { base, saved: saved.map(str::to_owned).collect(), clips }
    }

    /// The value that the scene saved for a condition.
    pub(super) fn saved(&self, key: &str) -> bool {
        self.saved.contains(key)
    }

    /// What a state's AnimationNodeAnimation plays.
    pub(super) fn motion(&self, state: &Resource, name: &str) -> Result<Motion, Error> {
        let named = state.text("animation");
        let animation = state.checked_name(named.unwrap_or(name))?;
        let mut motion = match self.clips.by_name.get(animation) {
            Some(clip) => clip.motion.clone(),
            None => {
                let missing = named.filter(|name| !name.is_empty() && !self.clips.is_partial);
                Motion {
                    missing: missing.map(str::to_owned).into_iter().collect(),
                    ..Motion::unknown(animation)
                }
            }
        };
        if state.flag("use_custom_timeline", false) {
            motion.length = Some(state.number("timeline_length", 1.0)?);
            motion.loops = Some(state.number("loop_mode", 0.0)? != 0.0);
        }
        Ok(motion)
    }
}
