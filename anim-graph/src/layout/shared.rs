//! Replaces the many edges that enter one state with one label by a single arrow, whose sources are
//! named in words.

use std::collections::{BTreeMap, BTreeSet};

use super::diagram::{End, Mark};
use super::edge::Edge;
use super::measure::caption;
use crate::graph::{GroupId, Layer, NodeKind, StateId, TransitionId};
use crate::text::first_few;

/// Edges with one target, each of whose labels comes from all of the same states.
pub(super) struct Shared {
    /// Such as `any other state except Ladder, Dead`.
    pub(super) sources: String,
    pub(super) edges: Vec<Edge>,
}

pub(super) struct Sharing<'a> {
    layer: &'a Layer,
    /// The transitions that keep an arrow of their own.
    flagged: &'a BTreeSet<TransitionId>,
    /// How many states with clips each group holds, at any depth.
    sizes: Vec<usize>,
    /// The states directly in each group.
    members: Vec<Vec<StateId>>,
    repeated_names: BTreeSet<&'a str>,
}

/// Some states, and how many of them each group holds.
struct Selection {
    states: BTreeSet<StateId>,
    counts: BTreeMap<GroupId, usize>,
    /// It is not a source, and not worth naming as an exception.
    target: StateId,
}

impl<'a> Sharing<'a> {
    pub(super) fn new(layer: &'a Layer, flagged: &'a BTreeSet<TransitionId>) -> Self {
        let mut sizes = vec![0; layer.groups.len()];
        let mut members = vec![Vec::new(); layer.groups.len()];
        for state in layer.state_ids().filter(|&state| layer[state].kind == NodeKind::Clip) {
            members[layer[state].group.0].push(state);
            layer.ancestry(layer[state].group).for_each(|group| sizes[group.0] += 1);
        }
        let mut seen = BTreeSet::new();
        let names = layer.states.iter().map(|node| &*node.name);
        let repeated_names = names.filter(|&name| !seen.insert(name)).collect();
        Self { layer, flagged, sizes, members, repeated_names }
    }

    /// Takes out each set of edges that would need `least` arrows or more, and returns the rest too.
    pub(super) fn split(&self, edges: &[Edge], least: usize) -> (Vec<Shared>, Vec<Edge>) {
        let mut rest = Vec::new();
        let mut alike: BTreeMap<(StateId, Mark, &str), Vec<&Edge>> = BTreeMap::new();
        for edge in edges {
            let is_flagged = edge.transitions.iter().any(|id| self.flagged.contains(id));
            match edge.states() {
                Some((from, to))
                    if from != to && self.layer[from].kind == NodeKind::Clip && !is_flagged =>
                {
                    alike.entry((to, edge.mark, &edge.label)).or_default().push(edge);
                }
                _ => rest.push(edge.clone()),
            }
        }
        let mut shared: BTreeMap<_, Shared> = BTreeMap::new();
        for ((target, mark, _), edges) in alike {
            let selection = self.select(&edges, target);
            if self.arrows_needed(&selection) < least {
                rest.extend(edges.into_iter().cloned());
                continue;
            }
            let sources = self.words(&selection);
            let order = std::cmp::Reverse(selection.states.len());
            let set = shared.entry((target, mark, order, selection.states));
            let transitions = edges.iter().flat_map(|edge| edge.transitions.clone()).collect();
            let edge = Edge { transitions, ..edges[0].clone() };
            set.or_insert(Shared { sources, edges: Vec::new() }).edges.push(edge);
        }
        rest.sort_by_key(|edge| edge.transitions.first().copied());
        (shared.into_values().collect(), rest)
    }

    fn select(&self, edges: &[&Edge], target: StateId) -> Selection {
        let states: BTreeSet<_> = edges.iter().filter_map(|edge| Some(edge.states()?.0)).collect();
        let mut counts = BTreeMap::new();
        for group in states.iter().flat_map(|&id| self.layer.ancestry(self.layer[id].group)) {
            *counts.entry(group).or_default() += 1;
        }
        Selection { states, counts, target }
    }

    /// With one arrow from each box whose states are all chosen.
    fn arrows_needed(&self, chosen: &Selection) -> usize {
        let outermost = |&state: &StateId| {
            let groups = self.layer.ancestry(self.layer[state].group);
            let whole = groups.filter(|&group| {
                group != GroupId::ROOT
                    && self.layer[group].holder.is_none()
                    && chosen.counts[&group] == self.sizes[group.0]
            });
            whole.last().map_or(End::State(state), End::Group)
        };
        chosen.states.iter().map(outermost).collect::<BTreeSet<_>>().len()
    }

    /// The shorter of naming the states that are chosen and naming those that are not.
    fn words(&self, chosen: &Selection) -> String {
        let named = self.names(chosen, GroupId::ROOT, true);
        // Most are not chosen, so the exceptions are many.
        if 2 * chosen.states.len() < self.sizes[GroupId::ROOT.0] {
            return first_few(named, ", ");
        }
        let exceptions = self.names(chosen, GroupId::ROOT, false);
        let all_but = match exceptions.len() {
            0 => return "any other state".to_owned(),
            _ => format!("any other state except {}", first_few(exceptions, ", ")),
        };
        let named = first_few(named, ", ");
        if named.len() <= all_but.len() { named } else { all_but }
    }

    /// The states in `group` that are chosen, or that are not. A box stands for all that it holds.
    fn names(&self, chosen: &Selection, group: GroupId, wanted: bool) -> Vec<String> {
        let layer = self.layer;
        let is_target_counted = layer[chosen.target].kind == NodeKind::Clip;
        let mut names = Vec::new();
        for &inner in &layer[group].children {
            let holds_target = layer.ancestry(layer[chosen.target].group).any(|id| id == inner);
            let others = self.sizes[inner.0] - usize::from(holds_target && is_target_counted);
            let count = chosen.counts.get(&inner).copied().unwrap_or(0);
            match if wanted { count } else { others - count } {
                0 => {}
                all if all == others && all > 1 && layer[inner].holder.is_none() => {
                    names.push(caption(&layer[inner].name));
                }
                _ => names.extend(self.names(chosen, inner, wanted)),
            }
        }
        let own: Vec<&StateId> = if wanted {
            chosen.states.iter().filter(|&&state| layer[state].group == group).collect()
        } else {
            let is_left_out =
                |state: &&StateId| **state != chosen.target && !chosen.states.contains(state);
            self.members[group.0].iter().filter(is_left_out).collect()
        };
        names.extend(own.into_iter().map(|&state| match &*layer[state].name {
            name if self.repeated_names.contains(name) => caption(&layer.path(state).join("/")),
            name => caption(name),
        }));
        names
    }
}
