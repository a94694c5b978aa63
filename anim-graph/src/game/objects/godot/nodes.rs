//! What Godot's nodes have that Unity's objects lack.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::formats::godot::Hierarchy;
use crate::game::objects::{ComponentId, ObjectId};

#[derive(Debug, Default)]
pub(crate) struct Nodes {
    /// A node's index is its object's.
    pub(super) hierarchy: Hierarchy,
    /// By object. Empty where it is not known.
    pub(super) classes: Vec<Arc<str>>,
    pub(super) autoloads: FxHashMap<String, ObjectId>,
    /// The roots of the scenes that the game loads, by name.
    pub(super) roots: FxHashMap<Arc<str>, ObjectId>,
    pub(super) groups: FxHashMap<String, Vec<ObjectId>>,
    pub(super) mixers: FxHashMap<ComponentId, MixerLinks>,
    pub(crate) connections: Vec<Connection>,
}

/// A signal that the editor connected to a function.
#[derive(Debug)]
pub(crate) struct Connection {
    pub(crate) from: ObjectId,
    pub(crate) signal: String,
    pub(crate) to: ObjectId,
    pub(crate) method: String,
}

#[derive(Debug)]
pub(crate) struct MixerLinks {
    /// Such as `Player/AnimationTree`.
    pub(crate) name: String,
    pub(crate) track_root: Option<ObjectId>,
    /// The node that has its clips.
    pub(crate) clip_holder: Option<ObjectId>,
    pub(crate) expression_base: Option<ObjectId>,
    pub(crate) autoplay: Option<String>,
}

impl Nodes {
    pub(crate) fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    /// The engine's, whatever script it has.
    pub(crate) fn class(&self, node: ObjectId) -> &str {
        self.classes.get(node.0).map_or("", |class| class)
    }

    pub(crate) fn owner(&self, node: ObjectId) -> Option<ObjectId> {
        self.hierarchy.members[node.0].owner.map(ObjectId)
    }

    pub(crate) fn autoload(&self, name: &str) -> Option<ObjectId> {
        self.autoloads.get(name).copied()
    }

    /// Those that may be in the game.
    pub(crate) fn in_group(&self, group: &str) -> &[ObjectId] {
        self.groups.get(group).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn mixer(&self, animator: ComponentId) -> Option<&MixerLinks> {
        self.mixers.get(&animator)
    }

    /// As `get_node` finds it. Failing that, whether one may be there unseen.
    pub(crate) fn node_at(&self, node: ObjectId, path: &str) -> Result<ObjectId, bool> {
        let Some(absolute) = path.strip_prefix("/root/") else {
            return self.hierarchy.node_at(node.0, path).map(ObjectId);
        };
        let (top, rest) = absolute.split_once('/').unwrap_or((absolute, ""));
        let top = self.autoload(top).or_else(|| self.roots.get(top).copied()).ok_or(true)?;
        self.hierarchy.node_at(top.0, rest).map(ObjectId).map_err(|_| true)
    }
}
