//! The route that Godot's `travel()` picks within one machine.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::graph::{From, Layer, StateId, To};

/// The cheapest way to a state that has been seen so far.
struct Reached {
    cost: f32,
    from: StateId,
}

fn distance(layer: &Layer, a: StateId, b: StateId) -> f32 {
    let ([ax, ay], [bx, by]) = (layer[a].position, layer[b].position);
    ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt()
}

/// Where the transitions that are not Disabled lead and what each costs, in the file's order.
fn ways_on(layer: &Layer, state: StateId) -> Vec<(StateId, f32)> {
    let leaving = layer.leaving(From::State(state)).iter().map(|&id| &layer[id]);
    let mut usable: Vec<_> = leaving.filter(|transition| !transition.muted).collect();
    usable.sort_by_key(|transition| transition.listed);
    let ways = usable.into_iter().filter_map(|transition| match transition.to {
        To::State(to) => Some((to, distance(layer, state, to) * transition.cost)),
        _ => None,
    });
    ways.collect()
}

/// The states to enter on the way from `source` to another, `target`, with the nearest last.
///
/// It is a best-first search that ends when it first sees the target. So a direct transition always
/// wins, and the last hop's cost never counts.
pub(super) fn route(layer: &Layer, source: StateId, target: StateId) -> Option<Vec<StateId>> {
    let mut reached: FxHashMap<StateId, Reached> = FxHashMap::default();
    // Each with the state from which it was first seen. A tie goes to the earliest.
    let mut frontier: Vec<(StateId, StateId)> = Vec::new();
    let (mut at, mut seen_from, mut spent) = (source, source, 0.0);
    loop {
        for (to, cost) in ways_on(layer, at) {
            if to == target {
                let back = |state: &StateId| reached.get(state).map(|way| way.from);
                // Negative priorities can make the way back a circle.
                let stops = std::iter::successors(Some(at), back).take(reached.len());
                let stops = stops.take_while(|&state| state != source);
                return Some([target].into_iter().chain(stops).collect());
            }
            let way = Reached { cost: spent + cost, from: at };
            match reached.entry(to) {
                _ if to == source || to == seen_from => {}
                Entry::Occupied(mut known) if way.cost < known.get().cost => _ = known.insert(way),
                Entry::Occupied(_) => {}
                Entry::Vacant(new) => {
                    new.insert(way);
                    frontier.push((to, at));
                }
            }
        }
        let estimates = frontier
            .iter()
            .map(|&(state, _)| reached[&state].cost + distance(layer, state, target));
        let (best, _) = estimates.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
        (at, seen_from) = frontier.remove(best);
        spent = reached[&at].cost;
    }
}
