//! What an AnimationTree node gives its machines: clips, and a node for expressions to read.

use rustc_hash::{FxHashMap, FxHashSet};
use tscn::Value;

use super::files::Files;
use super::resource::{Resource, is_true};
use crate::Error;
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

#[derive(Default)]
pub(super) struct Tree {
    pub(super) base: Base,
    /// The keys of the conditions that the scene saved as true.
    saved: FxHashSet<String>,
    clips: FxHashMap<String, Resource>,
}

fn entries(value: Option<&Value>) -> impl Iterator<Item = (&str, &Value)> {
    let pairs = match value {
        Some(Value::Dict(pairs) | Value::TypedDict { entries: pairs, .. }) => &pairs[..],
        _ => &[],
    };
    pairs.iter().filter_map(|(key, value)| Some((key.as_str()?, value)))
}

impl Tree {
    pub(super) fn of(node: &Resource, files: &Files<'_>) -> Self {
        let base = match node.text("advance_expression_base_node").unwrap_or(".") {
            "" => Base::Unset,
            "." if node.class() == "AnimationTree" && node.get("script").is_none() => {
                Base::BareTree
            }
            path if node
                .node_at(path)
                .is_some_and(|base| base.class().starts_with("CharacterBody")) =>
            {
                Base::CharacterBody
            }
            _ => Base::Unknown,
        };
        let saved = node
            .properties()
            .filter(|(_, value, _)| is_true(value))
            .map(|(key, ..)| key.to_owned());
        let mut tree = Self { base, saved: saved.collect(), clips: FxHashMap::default() };
        let player = node.text("anim_player").filter(|path| !path.is_empty());
        if let Some(holder) = player.map_or(Some(node.clone()), |path| node.node_at(path)) {
            tree.read_clips(&holder, files);
        }
        tree
    }

    pub(super) fn clip_count(&self) -> usize {
        self.clips.len()
    }

    /// A clip that cannot be read is one of unknown length, not a reason to refuse the scene.
    fn read_clips(&mut self, holder: &Resource, files: &Files<'_>) {
        let follow = |holder: &Resource, value| files.follow(holder, Some(value)).ok().flatten();
        let keyed = |prefix| {
            holder
                .properties()
                .filter_map(move |(key, value, _)| Some((key.strip_prefix(prefix)?, value)))
        };
        for (name, value) in keyed("anims/") {
            self.clips.extend(follow(holder, value).map(|clip| (name.to_owned(), clip)));
        }
        for (prefix, value) in entries(holder.get("libraries")).chain(keyed("libraries/")) {
            let Some(library) = follow(holder, value) else { continue };
            for (name, value) in entries(library.get("_data")) {
                let name =
                    if prefix.is_empty() { name.to_owned() } else { format!("{prefix}/{name}") };
                self.clips.extend(
                    files.follow(&library, Some(value)).ok().flatten().map(|clip| (name, clip)),
                );
            }
        }
    }

    /// The value that the scene saved for a condition.
    pub(super) fn saved(&self, key: &str) -> bool {
        self.saved.contains(key)
    }

    /// What a state's AnimationNodeAnimation plays.
    pub(super) fn motion(&self, state: &Resource, name: &str) -> Result<Motion, Error> {
        let animation = state.checked_name(state.text("animation").unwrap_or(name))?;
        let (length, loops) = match self.clips.get(animation) {
            _ if state.flag("use_custom_timeline", false) => {
                (state.number("timeline_length", 1.0)?, state.number("loop_mode", 0.0)? != 0.0)
            }
            Some(clip) => (
                clip.number("length", 1.0)?,
                clip.flag("loop_mode", false) || clip.flag("loop", false),
            ),
            None => return Ok(Motion::unknown(animation)),
        };
        Ok(Motion { length: Some(length), loops: Some(loops), ..Motion::unknown(animation) })
    }
}
