//! Draws an edge once, from or to a superstate's box, where all of its children share it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::diagram::{End, Mark};
use super::edge::Edge;
use crate::graph::{GroupId, Layer, NodeKind, StateId};

pub(super) fn bundle(layer: &Layer, edges: Vec<Edge>) -> Vec<Edge> {
    // A Godot machine has transitions of its own, which an arrow from its box must go on meaning.
    if layer.states.iter().any(|node| node.kind != NodeKind::Clip) {
        return edges;
    }
    let mut sizes = vec![0; layer.groups.len()];
    for group in layer.states.iter().flat_map(|node| layer.ancestry(node.group)) {
        sizes[group.0] += 1;
    }
    let mut by_label: BTreeMap<(String, Mark), Vec<Edge>> = BTreeMap::new();
    for edge in edges {
        by_label.entry((edge.label.clone(), edge.mark)).or_default().push(edge);
    }
    by_label.into_values().flat_map(|alike| bundle_alike(layer, &sizes, alike)).collect()
}

fn bundle_alike(layer: &Layer, sizes: &[usize], mut single: Vec<Edge>) -> Vec<Edge> {
    let around = |state: StateId| {
        [End::State(state)].into_iter().chain(layer.ancestry(layer[state].group).map(End::Group))
    };
    let holds = |end: End, state: StateId| around(state).any(|outer| outer == end);
    let size = |end: End| if let End::Group(group) = end { sizes[group.0] } else { 1 };

    let pairs: BTreeSet<_> =
        single.iter().filter_map(Edge::states).filter(|(from, to)| from != to).collect();
    // A cause with one target reads better from each box. Only one that leads from everywhere to
    // several places, as the host's controls do, is worth an Any State.
    let targets: BTreeSet<_> = pairs.iter().map(|&(_, to)| to).collect();
    let has_many_targets = targets.len() > 1
        && single.iter().all(|edge| !layer[edge.transitions[0]].causes.is_empty());
    let everywhere = End::Group(GroupId::ROOT);
    let mut counts: BTreeMap<(End, End), usize> = BTreeMap::new();
    for &(from, to) in &pairs {
        for source in around(from)
            .filter(|&end| if end == everywhere { has_many_targets } else { !holds(end, to) })
        {
            for target in around(to)
                .filter(|&end| end != everywhere && (source == everywhere || !holds(end, from)))
            {
                *counts.entry((source, target)).or_default() += 1;
            }
        }
    }
    let is_whole = |(source, target): (End, End), count: usize| {
        count > 1 && count == (size(source) - usize::from(source == everywhere)) * size(target)
    };
    let mut whole: Vec<_> =
        counts.into_iter().filter(|&(ends, count)| is_whole(ends, count)).collect();
    whole.sort_by_key(|&(_, count)| Reverse(count));

    let mut bundles = Vec::new();
    for ((source, to), count) in whole {
        let covers =
            |edge: &Edge| edge.states().is_some_and(|(a, b)| holds(source, a) && holds(to, b));
        if single.iter().filter(|edge| covers(edge)).count() >= count {
            let covered: Vec<Edge> = single.extract_if(.., |edge| covers(edge)).collect();
            let from = if source == everywhere { End::AnyState } else { source };
            let transitions = covered.iter().flat_map(|edge| edge.transitions.clone()).collect();
            bundles.push(Edge {
                from,
                to,
                label: covered[0].label.clone(),
                mark: covered[0].mark,
                transitions,
            });
        }
    }
    bundles.extend(single);
    bundles
}
