use rustc_hash::FxHashMap;

use super::{Analysis, Demands, Pins, TransitionStatus, Way};
use crate::graph::{From, Guard, NodeKind, StateId, TransitionId};

impl Analysis<'_> {
    /// Which states a path of transitions that can fire leads to, from the start or from a script.
    /// Parameters are free to change between one transition and the next.
    pub(crate) fn reach(&self, counts: impl Fn(&TransitionStatus) -> bool) -> Vec<bool> {
        self.reach_by(|id| counts(self.status(id)))
    }

    pub(super) fn reach_by(&self, counts: impl Fn(TransitionId) -> bool) -> Vec<bool> {
        let layer = self.layer;
        let can_go = |way: &Way, guard: &Guard| {
            let demands = || Demands::default().holding(guard).going(self, way);
            way.turns.is_empty() || !self.solve(demands(), Pins::None).is_no()
        };
        let starts = self.starts().into_iter().filter(|way| can_go(way, &Guard::ALWAYS));
        let played = layer.state_ids().filter(|&state| self.is_played(state));
        let entered = starts.map(|way| way.target).chain(played).map(From::State);
        let mut pending: Vec<From> = entered.chain([From::AnyState]).collect();

        let mut reached = vec![false; layer.states.len()];
        // For each place that a transition leads to, the ways on that none has yet taken.
        let mut untaken = FxHashMap::default();
        while let Some(from) = pending.pop() {
            if let From::State(state) = from {
                if std::mem::replace(&mut reached[state.0], true) {
                    continue;
                }
                pending.extend(self.entered_with(state).map(From::State));
            }
            for &id in layer.leaving(from) {
                let transition = &layer[id];
                if counts(id) || (transition.manual && !transition.muted) {
                    let ways = untaken
                        .entry(transition.to)
                        .or_insert_with(|| self.ways(transition.to).to_vec());
                    let taken = ways.extract_if(.., |way| {
                        reached[way.target.0] || can_go(way, &transition.guard)
                    });
                    pending.extend(taken.map(|way| From::State(way.target)));
                }
            }
        }
        reached
    }

    /// In Godot: the machines around a state, and the start of the machine that it is.
    fn entered_with(&self, state: StateId) -> impl Iterator<Item = StateId> {
        let inner = match self.layer[state].kind {
            NodeKind::Machine(group) => self.layer[group].default,
            _ => None,
        };
        inner.into_iter().chain(self.layer.holders(state))
    }
}
