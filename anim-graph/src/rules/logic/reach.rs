use super::{Analysis, Fate, Way};
use crate::graph::{From, Guard, NodeKind, StateId};

impl Analysis<'_> {
    /// Which states a path of transitions that can fire leads to, from the start or from a script.
    /// Parameters are free to change between one transition and the next.
    pub(crate) fn reach(&self, counts: impl Fn(&Fate) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.layer.states.len()];
        let mut pending: Vec<From> = vec![From::AnyState];
        let mut enter = |way: &Way, guard: &Guard, pending: &mut Vec<From>| {
            let possible = || {
                way.turns.is_empty()
                    || !self.solver.is_impossible([self.way_conditions(way), vec![guard]].concat())
            };
            if !reached[way.target.0] && possible() {
                reached[way.target.0] = true;
                pending.push(From::State(way.target));
            }
        };
        let played = self.layer.state_ids().filter(|&state| self.is_played(state));
        for way in self.starts().into_iter().chain(played.map(Way::straight_to)) {
            enter(&way, &Guard::ALWAYS, &mut pending);
        }
        while let Some(from) = pending.pop() {
            if let From::State(state) = from {
                let inner = if let NodeKind::Machine(group) = self.layer[state].kind {
                    self.layer[group].default
                } else {
                    None
                };
                for way in inner.into_iter().chain(self.layer.holders(state)).map(Way::straight_to)
                {
                    enter(&way, &Guard::ALWAYS, &mut pending);
                }
            }
            for transition in self
                .layer
                .leaving(from)
                .iter()
                .filter(|&&id| {
                    counts(self.fate(id)) || self.layer[id].manual && !self.layer[id].muted
                })
                .map(|&id| &self.layer[id])
            {
                for way in self.ways(transition.to).iter() {
                    enter(way, &transition.guard, &mut pending);
                }
            }
        }
        reached
    }
}

impl Way {
    pub(super) fn straight_to(target: StateId) -> Self {
        Self { turns: Vec::new(), target }
    }
}
