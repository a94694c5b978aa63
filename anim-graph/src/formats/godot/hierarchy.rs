//! Nodes by their paths, as `get_node` finds them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

#[derive(Debug)]
pub(crate) struct Member {
    pub(crate) name: Arc<str>,
    pub(crate) parent: Option<usize>,
    /// The root of the scene whose file declares it.
    pub(crate) owner: Option<usize>,
    /// It may have children that were not read, as an imported model has.
    pub(crate) is_opaque: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Hierarchy {
    pub(crate) members: Vec<Member>,
    children: FxHashMap<(usize, Arc<str>), usize>,
    /// Those that `%name` finds, by owner.
    unique: FxHashMap<(usize, Arc<str>), usize>,
}

impl Hierarchy {
    pub(super) fn add(&mut self, member: Member) -> usize {
        let node = self.members.len();
        if let Some(parent) = member.parent {
            self.children.entry((parent, member.name.clone())).or_insert(node);
        }
        self.members.push(member);
        node
    }

    pub(crate) fn add_root(&mut self, name: &str) -> usize {
        self.add(Member { name: name.into(), parent: None, owner: None, is_opaque: false })
    }

    pub(super) fn make_unique(&mut self, node: usize) {
        let Member { name, owner, .. } = &self.members[node];
        self.unique.extend(owner.map(|owner| ((owner, name.clone()), node)));
    }

    /// Adds the nodes of `other` after its own.
    pub(crate) fn append(&mut self, other: Self) {
        let first = self.members.len();
        let moved =
            |((holder, name), node): ((usize, _), usize)| ((holder + first, name), node + first);
        self.children.extend(other.children.into_iter().map(moved));
        self.unique.extend(other.unique.into_iter().map(moved));
        self.members.extend(other.members.into_iter().map(|member| {
            let [parent, owner] = [member.parent, member.owner].map(|node| Some(node? + first));
            Member { parent, owner, ..member }
        }));
    }

    /// The node at `path` from `node`. Failing that, whether one may be there unseen.
    pub(crate) fn node_at(&self, node: usize, path: &str) -> Result<usize, bool> {
        if path.starts_with('/') {
            return Err(true);
        }
        path.split('/').filter(|name| !matches!(*name, "" | ".")).try_fold(node, |at, name| {
            let member = &self.members[at];
            match name.strip_prefix('%') {
                _ if name == ".." => member.parent.ok_or(true),
                Some(name) => {
                    let mut owners = [at].into_iter().chain(member.owner);
                    let found = owners.find_map(|owner| self.unique.get(&(owner, name.into())));
                    found.copied().ok_or(member.is_opaque)
                }
                None => self.children.get(&(at, name.into())).copied().ok_or(member.is_opaque),
            }
        })
    }
}
