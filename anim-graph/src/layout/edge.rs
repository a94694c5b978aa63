//! A layer's transitions as labels between two ends.

use super::diagram::{End, Mark};
use crate::graph::{Engine, From, Graph, GroupId, Layer, StateId, To, TransitionId};

/// One label between two ends. Those with the same ends become one arrow.
#[derive(Clone)]
pub(super) struct Edge {
    pub(super) from: End,
    pub(super) to: End,
    pub(super) label: String,
    pub(super) mark: Mark,
    pub(super) transitions: Vec<TransitionId>,
}

impl Edge {
    pub(super) fn states(&self) -> Option<(StateId, StateId)> {
        match (self.from, self.to) {
            (End::State(from), End::State(to)) => Some((from, to)),
            _ => None,
        }
    }
}

pub(super) fn edges(graph: &Graph, layer: &Layer) -> Vec<Edge> {
    let mut edges = Vec::new();
    for id in layer.transition_ids() {
        let transition = &layer[id];
        let from = match transition.from {
            From::State(state) => End::State(state),
            From::AnyState => End::AnyState,
            From::Entry(group) => End::Entry(group),
            From::ExitOf(group) => End::Group(group),
        };
        let to = match transition.to {
            To::State(state) => End::State(state),
            To::Group(GroupId::ROOT) => End::Entry(GroupId::ROOT),
            To::Group(group) => End::Group(group),
            To::Exit(group) => End::Exit(group),
            To::Nowhere => continue,
        };
        // An arrow cannot join a box to something inside it.
        let (from, to) = match (from, to) {
            (End::Group(group), _) if is_within(layer, to, group) => (End::Exit(group), to),
            (_, End::Group(group)) if is_within(layer, from, group) => (from, End::Entry(group)),
            ends => ends,
        };
        let labels = match graph.engine {
            Engine::Derived => transition.causes.iter().map(|&cause| cause.to_owned()).collect(),
            _ => vec![transition.describe(&graph.parameters)],
        };
        let mark =
            if graph.engine.policy().considers(transition) { Mark::Plain } else { Mark::Muted };
        let edge = |label| Edge { from, to, label, mark, transitions: vec![id] };
        edges.extend(labels.into_iter().map(edge));
    }
    edges
}

fn is_within(layer: &Layer, end: End, group: GroupId) -> bool {
    let around = match end {
        End::State(state) => Some(layer[state].group),
        End::Entry(group) | End::Exit(group) | End::AnyStateIn(group) => Some(group),
        End::Group(group) => layer[group].parent,
        End::AnyState => None,
    };
    around.is_some_and(|inner| layer.ancestry(inner).any(|id| id == group))
}
