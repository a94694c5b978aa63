//! What a name in `from`, `to` or `start` means. Any tail of a path will do, if it is the only such.

use rustc_hash::FxHashMap;

use crate::graph::{GroupId, Layer, StateId};
use crate::text::unknown;

#[derive(Default)]
pub(super) struct Names {
    whole: FxHashMap<String, StateId>,
    states: FxHashMap<String, Vec<StateId>>,
    groups: FxHashMap<String, Vec<GroupId>>,
    /// The states in each group, at any depth.
    members: FxHashMap<GroupId, Vec<StateId>>,
}

fn tails(path: &str) -> impl Iterator<Item = String> {
    [0].into_iter()
        .chain(path.match_indices('/').map(|(at, _)| at + 1))
        .map(|at| path[at..].to_owned())
}

impl Names {
    pub(super) fn add(&mut self, layer: &Layer, state: StateId, path: &str) -> Result<(), String> {
        if self.whole.insert(path.to_owned(), state).is_some() {
            return Err(format!("state `{path}` is listed twice"));
        }
        tails(path).for_each(|tail| self.states.entry(tail).or_default().push(state));
        for (group, (end, _)) in layer.ancestry(layer[state].group).zip(path.rmatch_indices('/')) {
            let members = self.members.entry(group).or_default();
            if members.is_empty() {
                tails(&path[..end])
                    .for_each(|tail| self.groups.entry(tail).or_default().push(group));
            }
            members.push(state);
        }
        Ok(())
    }

    pub(super) fn state(&self, layer: &Layer, name: &str) -> Result<StateId, String> {
        match (self.whole.get(name), self.states.get(name).map(Vec::as_slice)) {
            (Some(&state), _) | (None, Some(&[state])) => Ok(state),
            (None, Some(_)) => {
                Err(format!("several states are called `{name}`; write its whole path"))
            }
            (None, None) => {
                Err(unknown("state", name, layer.states.iter().map(|node| &*node.name)))
            }
        }
    }

    /// The states in the superstates of this name, unless it is the name of one state.
    pub(super) fn within(&self, name: &str) -> Option<Vec<StateId>> {
        if self.whole.contains_key(name) || self.states.get(name).is_some_and(|all| all.len() == 1)
        {
            return None;
        }
        let groups = self.groups.get(name)?.iter();
        let mut states: Vec<_> = groups.flat_map(|group| &self.members[group]).copied().collect();
        states.sort();
        states.dedup();
        Some(states)
    }
}
