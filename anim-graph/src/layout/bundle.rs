//! Draws an edge once, from or to a superstate's box, where all of its children share it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::diagram::{End, Mark, Strand};
use crate::graph::{GroupId, Layer, NodeKind, StateId};

pub(super) fn bundle(layer: &Layer, strands: Vec<Strand>) -> Vec<Strand> {
    // A Godot machine has transitions of its own, which an arrow from its box must go on meaning.
    if layer.states.iter().any(|node| node.kind != NodeKind::Clip) {
        return strands;
    }
    let mut sizes = vec![0; layer.groups.len()];
    for group in layer.states.iter().flat_map(|node| layer.ancestry(node.group)) {
        sizes[group.0] += 1;
    }
    let mut by_label: BTreeMap<(String, Mark), Vec<Strand>> = BTreeMap::new();
    for strand in strands {
        by_label.entry((strand.label.clone(), strand.mark)).or_default().push(strand);
    }
    by_label.into_values().flat_map(|alike| bundle_alike(layer, &sizes, alike)).collect()
}

fn states_of(strand: &Strand) -> Option<(StateId, StateId)> {
    match (strand.from, strand.to) {
        (End::State(from), End::State(to)) => Some((from, to)),
        _ => None,
    }
}

fn bundle_alike(layer: &Layer, sizes: &[usize], mut loose: Vec<Strand>) -> Vec<Strand> {
    let around = |state: StateId| {
        [End::State(state)].into_iter().chain(layer.ancestry(layer[state].group).map(End::Group))
    };
    let holds = |end: End, state: StateId| around(state).any(|outer| outer == end);
    let size = |end: End| if let End::Group(group) = end { sizes[group.0] } else { 1 };

    let pairs: BTreeSet<_> =
        loose.iter().filter_map(states_of).filter(|(from, to)| from != to).collect();
    // A cause with one target reads better from each box. Only one that leads from everywhere to
    // several places, as the host's controls do, is worth an Any State.
    let targets: BTreeSet<_> = pairs.iter().map(|&(_, to)| to).collect();
    let scatters = targets.len() > 1
        && loose.iter().all(|strand| !layer[strand.transitions[0]].causes.is_empty());
    let everywhere = End::Group(GroupId::ROOT);
    let mut counts: BTreeMap<(End, End), usize> = BTreeMap::new();
    for &(from, to) in &pairs {
        for source in
            around(from).filter(|&end| if end == everywhere { scatters } else { !holds(end, to) })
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
        let covers = |strand: &Strand| {
            states_of(strand).is_some_and(|(a, b)| holds(source, a) && holds(to, b))
        };
        if loose.iter().filter(|strand| covers(strand)).count() >= count {
            let covered: Vec<Strand> = loose.extract_if(.., |strand| covers(strand)).collect();
            let from = if source == everywhere { End::AnyState } else { source };
            let transitions =
                covered.iter().flat_map(|strand| strand.transitions.clone()).collect();
            bundles.push(Strand {
                from,
                to,
                label: covered[0].label.clone(),
                mark: covered[0].mark,
                transitions,
            });
        }
    }
    bundles.extend(loose);
    bundles
}
