//! Makes a new transition look like the author's own into the same state.

use std::cmp::Reverse;

use super::logic::Analysis;
use super::names::stem;
use crate::graph::{Blend, Change, Guard, ParameterId, Remedy, To, Transition, TransitionId};

impl Analysis<'_> {
    /// Those into `to` that fire as soon as their conditions hold.
    pub(super) fn siblings(&self, to: To) -> Vec<TransitionId> {
        let policy = self.graph.engine.policy();
        let is_sibling = |one: &Transition| {
            one.to == to && one.is_timed() && policy.considers(one) && !one.guard.is_always()
        };
        let mut all = self.layer.transitions_by_path();
        all.retain(|&id| is_sibling(&self.layer[id]));
        all
    }

    /// A flag that is named after `to`, and that no transition tests.
    pub(super) fn unused_flag_named_for(&self, to: To) -> Option<Guard> {
        let (graph, name) = (self.graph, stem(self.target_name(to)));
        let index = graph
            .parameters
            .iter()
            .position(|one| one.kind.is_flag() && stem(&one.name) == name)?;
        let mut transitions = graph.layers.iter().flat_map(|layer| &layer.transitions);
        let is_tested = transitions.any(|one| one.guard.has_test(|test| test.parameter.0 == index));
        (!is_tested).then(|| Guard::flag(ParameterId(index), true))
    }

    /// The sibling that has most of these conditions, and no others.
    fn closest_sibling(&self, new: &Transition) -> Option<TransitionId> {
        let shared = |guard: &Guard| new.guard.beyond(guard).map(|_| guard.count_tests());
        let candidates = match new.manual {
            true => self
                .layer
                .transition_ids()
                .filter(|&id| self.layer[id].to == new.to && self.layer[id].manual)
                .collect(),
            false => self.siblings(new.to),
        };
        candidates.into_iter().min_by_key(|&id| {
            (Reverse(shared(&self.layer[id].guard)), self.layer[id].exit_time.is_some())
        })
    }

    /// The remedy with its siblings' blends, and then, in case those are too long, with none.
    pub(super) fn in_authors_style(&self, remedy: Remedy) -> Vec<Remedy> {
        let styled = |has_blend: bool| {
            let mut styled = remedy.clone();
            for change in &mut styled.0 {
                let Change::Add { transition: new, like, .. } = change else { continue };
                *like = self.closest_sibling(new);
                let Some(sibling) = like.map(|id| &self.layer[id]) else { continue };
                (new.interruption, new.ordered) = (sibling.interruption, sibling.ordered);
                let (Blend::Seconds(length) | Blend::Share(length)) = sibling.blend;
                if has_blend || length == 0.0 {
                    new.blend = sibling.blend;
                }
            }
            styled
        };
        let mut both = vec![styled(true), styled(false)];
        both.dedup();
        both
    }
}
