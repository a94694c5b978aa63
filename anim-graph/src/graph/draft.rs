use super::{Layer, Transition, TransitionId};

/// A layer's transitions with some changes, for trying advice out. Each keeps its id, and new ones follow.
#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) transitions: Vec<Transition>,
    /// New transitions, each with the one that it must outrank.
    ahead: Vec<(TransitionId, TransitionId)>,
}

impl Draft {
    pub(crate) fn of(layer: &Layer) -> Self {
        Self { transitions: layer.transitions.clone(), ahead: Vec::new() }
    }

    pub(crate) fn adding(&self, transition: Transition, ahead_of: Option<TransitionId>) -> Self {
        let mut draft = self.clone();
        draft.ahead.extend(ahead_of.map(|other| (TransitionId(self.transitions.len()), other)));
        draft.transitions.push(transition);
        draft
    }

    pub(crate) fn changing(&self, id: TransitionId, change: impl FnOnce(&mut Transition)) -> Self {
        let mut draft = self.clone();
        change(&mut draft.transitions[id.0]);
        draft
    }

    pub(crate) fn ahead_of(&self, id: TransitionId) -> Option<TransitionId> {
        self.ahead.iter().find(|&&(new, _)| new == id).map(|&(_, other)| other)
    }

    /// The changed layer, and for each of its transitions the id that it has here.
    pub(crate) fn apply(&self, layer: &Layer) -> (Layer, Vec<TransitionId>) {
        let mut order: Vec<_> = (0..self.transitions.len()).map(TransitionId).collect();
        for &(new, other) in &self.ahead {
            order.retain(|&id| id != new);
            order.insert(order.iter().position(|&id| id == other).unwrap_or(0), new);
        }
        let mut changed = layer.without_transitions();
        for id in &order {
            changed.add_transition(self.transitions[id.0].clone());
        }
        (changed, order)
    }
}
