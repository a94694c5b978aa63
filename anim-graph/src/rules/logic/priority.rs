//! Which transitions outrank which.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::solver::group_by_parameters;
use super::{Analysis, Fate, Way};
use crate::graph::{Blend, From, Guard, Interruption, ParameterId, StateId, TransitionId};

/// The transitions from any state, in groups that share parameters. They outrank every other, and a
/// layer may have hundreds, so a question takes in only the groups that can bear on it.
#[derive(Default)]
pub(super) struct AnyStateIndex {
    groups: BTreeMap<usize, Vec<TransitionId>>,
    by_parameter: FxHashMap<ParameterId, usize>,
    /// Groups in which some guard always holds, and which therefore bear on everything.
    exhaustive: Vec<usize>,
}

impl AnyStateIndex {
    pub(super) fn of(analysis: &Analysis<'_>) -> Self {
        let ids: Vec<_> = analysis.live(From::AnyState).collect();
        let labels = group_by_parameters(ids.iter().map(|&id| [&analysis.layer[id].guard]));
        let mut index = Self::default();
        for (id, label) in ids.into_iter().zip(labels) {
            index.groups.entry(label).or_default().push(id);
            analysis.layer[id]
                .guard
                .visit_tests(&mut |test| _ = index.by_parameter.insert(test.parameter, label));
        }
        for (&label, group) in &index.groups {
            if analysis
                .solver
                .is_impossible(group.iter().map(|id| &analysis.negations[id.0]).collect())
            {
                index.exhaustive.push(label);
            }
        }
        index
    }

    fn bearing_on(&self, guards: &[&Guard]) -> Vec<TransitionId> {
        let mut labels: BTreeSet<usize> = self.exhaustive.iter().copied().collect();
        for guard in guards {
            guard.visit_tests(&mut |test| labels.extend(self.by_parameter.get(&test.parameter)));
        }
        labels.iter().flat_map(|label| &self.groups[label]).copied().collect()
    }
}

/// A transition firing while a state plays.
#[derive(Clone, Copy)]
pub(crate) struct Firing<'a> {
    pub(crate) at: StateId,
    pub(crate) by: TransitionId,
    pub(crate) way: &'a Way,
}

impl Analysis<'_> {
    /// Whether `rival`, which is considered first, surely keeps `id` from firing when both guards hold.
    /// `at` is the state playing, or `None` for whichever it may be.
    fn beats(&self, rival: TransitionId, id: TransitionId, at: Option<StateId>) -> bool {
        let (winner, loser) = (&self.layer[rival], &self.layer[id]);
        let is_ready = self.graph.engine.policy().chains
            || winner.exit_time.is_none()
            || winner.exit_time == loser.exit_time;
        let blends = !matches!(winner.blend, Blend::Seconds(0.0) | Blend::Share(0.0));
        let can_be_cut = blends
            && !winner.ordered
            && (loser.from == From::AnyState
                || !matches!(winner.interruption, Interruption::None | Interruption::Target));
        let may_skip_itself = winner.from == From::AnyState
            && !winner.to_self
            && match at {
                Some(state) => self.ways(winner.to).iter().any(|way| way.target == state),
                None => loser.to != winner.to || loser.to_self,
            };
        matches!(self.fate(rival), Fate::Live | Fate::Shadowed(_) | Fate::NeverEnds)
            && !winner.manual
            && is_ready
            && !can_be_cut
            && !may_skip_itself
    }

    /// Those above `id` in its own list that beat it. Those from any state are looked up apart.
    fn rivals_in_list(
        &self,
        id: TransitionId,
        at: Option<StateId>,
    ) -> impl Iterator<Item = TransitionId> {
        let from = self.layer[id].from;
        let list = if from == From::AnyState { &[] } else { self.layer.leaving(from) };
        list.iter()
            .copied()
            .take_while(move |&rival| rival != id)
            .filter(move |&rival| self.beats(rival, id, at))
    }

    fn beats_from_any_state(
        &self,
        rival: TransitionId,
        id: TransitionId,
        at: Option<StateId>,
    ) -> bool {
        let is_above = if self.layer[id].from == From::AnyState {
            rival < id
        } else {
            self.layer[id].is_timed()
        };
        is_above && self.beats(rival, id, at)
    }

    /// All that must hold for each of these to be the transition taken.
    pub(crate) fn conditions(&self, firings: &[Firing<'_>]) -> Vec<&Guard> {
        let mut goals = Vec::new();
        for &Firing { at, by, way } in firings {
            goals.push(&self.layer[by].guard);
            goals.extend(self.rivals_in_list(by, Some(at)).map(|rival| &self.negations[rival.0]));
            goals.extend(self.way_conditions(way));
        }
        let rivals = self.any_state.bearing_on(&goals).into_iter();
        let winning = rivals.filter(|&rival| {
            firings
                .iter()
                .any(|firing| self.beats_from_any_state(rival, firing.by, Some(firing.at)))
        });
        goals.extend(winning.map(|rival| &self.negations[rival.0]));
        goals
    }

    pub(super) fn shadowed_by(&self, id: TransitionId) -> Option<Vec<TransitionId>> {
        if *self.fate(id) != Fate::Live {
            return None;
        }
        let at = if let From::State(state) = self.layer[id].from { Some(state) } else { None };
        let with = |rivals: &[TransitionId]| -> Vec<&Guard> {
            rivals
                .iter()
                .map(|rival| &self.negations[rival.0])
                .chain([&self.layer[id].guard])
                .collect()
        };
        let own: Vec<_> = self.rivals_in_list(id, at).collect();
        let mut rivals = self.any_state.bearing_on(&with(&own));
        rivals.retain(|&rival| self.beats_from_any_state(rival, id, at));
        rivals.extend(own);
        if rivals.is_empty() || !self.solver.is_impossible(with(&rivals)) {
            return None;
        }
        let alone: Vec<_> = rivals
            .iter()
            .copied()
            .filter(|&rival| self.solver.is_impossible(with(&[rival])))
            .take(1)
            .collect();
        let overlaps = |&rival: &TransitionId| {
            !self.solver.is_impossible(vec![&self.layer[rival].guard, &self.layer[id].guard])
        };
        Some(if alone.is_empty() { rivals.into_iter().filter(overlaps).collect() } else { alone })
    }
}
