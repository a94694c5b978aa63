//! A quick look at a changed layer, which steers the search for a remedy.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;

use super::logic::{Analysis, TransitionStatus};
use super::{Player, loops};
use crate::graph::{Draft, StateId, TransitionId};

/// Checks changed copies of a layer for faults that the layer itself does not have.
pub(super) struct Trials<'a> {
    analysis: &'a Analysis<'a>,
    player: Option<&'a Player>,
    /// In solver steps. Once it is spent, the search stops.
    pub(super) budget: Cell<usize>,
    known_loops: OnceCell<BTreeSet<BTreeSet<StateId>>>,
}

impl<'a> Trials<'a> {
    pub(super) fn new(analysis: &'a Analysis<'a>, player: Option<&'a Player>) -> Self {
        Self { analysis, player, budget: Cell::new(2_000_000), known_loops: OnceCell::new() }
    }

    /// Pays for a copy of the layer and so many steps. Returns whether the budget allowed it.
    pub(super) fn spend(&self, steps: usize) -> bool {
        let layer = self.analysis.layer;
        let cost = steps + 10 * (layer.states.len() + layer.transitions.len());
        self.budget.update(|left| left.saturating_sub(cost));
        self.budget.get() > 0
    }

    /// The transitions of one new fault: a loop, or one that cannot fire and those that beat it.
    pub(super) fn conflict(&self, draft: &Draft) -> Option<Vec<TransitionId>> {
        let Analysis { graph, layer, scripts, .. } = *self.analysis;
        self.spend(0).then_some(())?;
        let states = |steps: &[(StateId, TransitionId)]| {
            steps.iter().map(|&(state, _)| state).collect::<BTreeSet<_>>()
        };
        // An analysis of its own, so that advice cannot use up the rules' budget.
        let known = self.known_loops.get_or_init(|| {
            let loops = loops::warned_of(&Analysis::new(graph, layer, scripts), self.player);
            loops.iter().map(|steps| states(steps)).collect()
        });
        let (changed, ids) = draft.apply(layer);
        let trial = Analysis::new(graph, &changed, scripts);
        let loops = loops::warned_of(&trial, self.player);
        self.spend(trial.solver.work());
        let dead = changed.transitions_by_path().into_iter().find_map(|id| {
            let own = ids[id.0];
            let is_new = own.0 >= layer.transitions.len()
                || matches!(
                    self.analysis.status(own),
                    TransitionStatus::Live | TransitionStatus::Muted | TransitionStatus::Manual
                );
            match trial.status(id) {
                _ if !is_new => None,
                TransitionStatus::Live | TransitionStatus::Muted | TransitionStatus::Manual => None,
                TransitionStatus::Shadowed(winners)
                    if winners.iter().any(|&one| changed[one].to == changed[id].to) =>
                {
                    None
                }
                TransitionStatus::Shadowed(winners) => Some([&[id], &winners[..]].concat()),
                TransitionStatus::Ignored
                | TransitionStatus::Impossible
                | TransitionStatus::NeverEnds => Some(vec![id]),
            }
        });
        let flicker = loops.iter().find(|steps| !known.contains(&states(steps)));
        let conflict = dead.or_else(|| Some(flicker?.iter().map(|&(_, id)| id).collect()))?;
        Some(conflict.into_iter().map(|id| ids[id.0]).collect())
    }
}
