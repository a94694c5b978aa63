//! Names that are asked of an animator in vain, and which of them share a cause.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Fault;
use super::names::is_misspelling;
use super::wiring::{Miss, Wiring};
use crate::game::uses::{Action, Pattern, Use};
use crate::graph::Graph;
use crate::source::Place;

/// How one rule looks a name up.
pub(super) trait Lookup {
    fn is_wanted(call: &Use, graph: &Graph) -> bool;
    fn fits(call: &Use, name: &Pattern, graph: &Graph) -> bool;
    /// The names that there are.
    fn known(graph: &Graph) -> Vec<&str>;
}

pub(super) struct Misses<'a> {
    pub(super) all: Vec<Miss<'a>>,
    pub(super) evidence: Evidence,
}

#[derive(Default)]
pub(super) struct Evidence {
    /// Each place and name that works on some animator.
    hits: FxHashSet<(Place, String)>,
    /// Those that might be meant to miss, and count only because they look misspelt.
    doubtful: FxHashSet<(Place, String)>,
}

impl Evidence {
    pub(super) fn works_elsewhere(&self, miss: &Miss<'_>) -> bool {
        self.hits.contains(&(miss.place.clone(), miss.name.clone()))
    }

    /// Makes an error a warning or a note, where something is assumed.
    pub(super) fn weigh(&self, wiring: &Wiring<'_>, fault: Fault, cause: &[Miss<'_>]) -> Fault {
        let is_built = |call: &Use| call.names.iter().any(|name| name.exact().is_none());
        if cause.iter().all(|miss| self.works_elsewhere(miss)) {
            wiring.shared(fault, cause, "this line runs on these objects too; on others it works")
        } else if cause
            .iter()
            .all(|miss| self.doubtful.contains(&(miss.place.clone(), miss.name.clone())))
        {
            fault.assumed("the name is misspelt, and not one that is meant to be absent")
        } else if cause[0].call.is_some_and(is_built) {
            fault.assumed("the name is built as it seems to be")
        } else {
            fault
        }
    }
}

impl<'a> Wiring<'a> {
    /// The calls for which no name that they may have fits any graph that they may reach, and any other
    /// name that looks like the misspelling of one that the call never asks for.
    pub(super) fn misses<L: Lookup>(&self) -> Misses<'a> {
        let (mut all, mut evidence) = (Vec::new(), Evidence::default());
        let may_swap_any = self.game.project.godot.is_some()
            && self.game.uses.untraced().any(|one| one.action == Action::Swap(None));
        for (call, animators) in self.calls().filter(|(call, _)| !call.names.is_empty()) {
            let Some(graphs) = self.graphs_of(&animators) else { continue };
            if !graphs.iter().any(|&(.., graph)| L::is_wanted(call, graph)) {
                continue;
            }
            let place = call.named_at.as_ref().unwrap_or(&call.place);
            let fits = |name: &&Pattern| {
                name.is_any() || graphs.iter().any(|&(.., graph)| L::fits(call, name, graph))
            };
            let (fitting, mut missing): (Vec<_>, Vec<_>) = call.names.iter().partition(fits);
            // Text that `+=` may lengthen is known both before and after.
            missing.retain(|name| {
                name.exact().is_none_or(|name| {
                    fitting.iter().all(|longer| longer.is_any() || !longer.matches(name))
                })
            });
            let keyed = |name: &&Pattern| (place.clone(), name.to_string());
            evidence.hits.extend(fitting.iter().map(keyed));
            // Godot compares a name with plain text, and is often asked about clips that are yet to be drawn.
            let is_test = self.game.project.godot.is_some()
                && matches!(call.action, Action::Test | Action::HearEnd);
            let may_be_added =
                may_swap_any && graphs.iter().all(|(.., graph)| graph.is_clip_list());
            if !fitting.is_empty() || is_test || may_be_added || self.game.asks_first(call) {
                let is_unasked =
                    |known: &&str| fitting.iter().all(|name| name.exact() != Some(known));
                missing.retain(|name| {
                    let mut known =
                        graphs.iter().flat_map(|&(.., graph)| L::known(graph)).filter(is_unasked);
                    name.exact().is_some_and(|name| known.any(|known| is_misspelling(name, known)))
                });
                evidence.doubtful.extend(missing.iter().map(keyed));
            }
            let Some(name) = missing.first() else { continue };
            let checked = graphs.iter().filter(|&&(_, one, _)| self.is_checked(one));
            all.extend(checked.map(|&(animator, controller, graph)| Miss {
                name: name.to_string(),
                place: place.clone(),
                call: Some(call),
                animator,
                controller,
                graph,
            }));
        }
        // A shared part that this kind of object has no use for is often left on it, turned off.
        let objects = &self.game.project.objects;
        let is_off = |miss: &Miss<'_>| {
            miss.call.and_then(|call| call.by).is_some_and(|by| objects.starts_off(by))
        };
        all.retain(|miss| !(is_off(miss) && evidence.works_elsewhere(miss)));
        Misses { all, evidence }
    }

    /// One list for each cause: the misses of one name that share a place or a graph.
    pub(super) fn by_cause(&self, mut misses: Vec<Miss<'a>>) -> Vec<Vec<Miss<'a>>> {
        misses.sort_by(|a, b| (&a.place, a.controller).cmp(&(&b.place, b.controller)));
        let mut sets = UnionFind::new(misses.len());
        let (mut by_place, mut by_graph) = (FxHashMap::default(), FxHashMap::default());
        for (index, miss) in misses.iter().enumerate() {
            let base = self.game.project.assets.base(miss.controller);
            sets.union(index, *by_place.entry((&miss.name, &miss.place)).or_insert(index));
            sets.union(index, *by_graph.entry((&miss.name, base)).or_insert(index));
        }
        let mut causes: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for (index, miss) in misses.into_iter().enumerate() {
            causes.entry(sets.find_mut(index)).or_default().push(miss);
        }
        causes.into_values().collect()
    }
}

/// Joins the causes that `key` finds alike, where there are so many that one thing must lie behind
/// them, such as a script that is missing or has the wrong Animator.
pub(super) fn merged<'a, K: Ord>(
    causes: Vec<Vec<Miss<'a>>>,
    key: impl Fn(&[Miss<'a>]) -> Option<K>,
) -> Vec<Vec<Miss<'a>>> {
    const MANY: usize = 4;
    let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
    causes.into_iter().for_each(|cause| alike.entry(key(&cause)).or_default().push(cause));
    let join = |(key, causes): (Option<K>, Vec<Vec<_>>)| match key {
        Some(_) if causes.len() >= MANY => vec![causes.into_iter().flatten().collect()],
        _ => causes,
    };
    alike.into_iter().flat_map(join).collect()
}

/// The names of a cause's misses, each once.
pub(super) fn names_of(cause: &[Miss<'_>]) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let names = cause.iter().map(|miss| &miss.name).filter(|&name| seen.insert(name));
    names.map(|name| format!("`{name}`")).collect()
}
