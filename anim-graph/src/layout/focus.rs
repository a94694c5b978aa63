//! Picks the ways into and out of one state.

use std::collections::BTreeSet;

use super::diagram::End;
use super::edge::Edge;
use crate::graph::{Layer, NodeKind, StateId};

/// The edges that enter `state`, and those that can be taken while it plays.
///
/// The second kind includes those from Any State, and in Godot those out of the machines around it.
pub(super) fn ways_in_and_out(
    layer: &Layer,
    state: StateId,
    edges: Vec<Edge>,
) -> (Vec<Edge>, Vec<Edge>) {
    let here = End::State(state);
    let (mut ways_in, others): (Vec<_>, Vec<_>) =
        edges.into_iter().partition(|edge| edge.to == here);
    let holders: BTreeSet<End> = layer.holders(state).map(End::State).collect();
    let mut ways_out = Vec::new();
    for edge in others {
        let through = match edge.from {
            from if from == here => None,
            End::AnyState => Some("Any State"),
            from @ End::State(holder) if holders.contains(&from) => Some(&*layer[holder].name),
            // What enters a sub-state machine goes on to its default state.
            _ if is_default_of(layer, state, edge.to) => {
                ways_in.push(with_note(Edge { to: here, ..edge }, "by default"));
                continue;
            }
            _ => continue,
        };
        let edge = Edge { from: here, ..edge };
        ways_out.push(match through {
            Some(source) => with_note(edge, &format!("as {source}")),
            None => edge,
        });
    }
    (ways_in, ways_out)
}

fn is_default_of(layer: &Layer, state: StateId, end: End) -> bool {
    let group = match end.drawn(layer) {
        End::Group(group) | End::Entry(group) => group,
        _ => return false,
    };
    layer[state].kind == NodeKind::Clip && layer[group].default == Some(state)
}

fn with_note(edge: Edge, note: &str) -> Edge {
    Edge { label: format!("{} ({note})", edge.label).trim_start().to_owned(), ..edge }
}
