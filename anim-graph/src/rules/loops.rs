//! How much a loop of transitions matters. Its rule asks, and so does the search for a remedy.

use std::collections::BTreeSet;

use super::logic::{Analysis, Cycle, cycles};
use super::{Player, Severity};
use crate::graph::{StateId, TransitionId};

const NARROW_BAND: f32 = 0.010_01;

/// The steps of each loop that is worth a warning.
pub(super) fn warned_of(
    analysis: &Analysis<'_>,
    player: Option<&Player>,
) -> Vec<Vec<(StateId, TransitionId)>> {
    let warned = cycles(analysis)
        .into_iter()
        .filter(|cycle| severity(analysis, cycle, player) == Some(Severity::Warning));
    warned.map(|cycle| cycle.steps).collect()
}

/// `None` where it needs unrelated values that the controller is known never to give together.
pub(super) fn severity(
    analysis: &Analysis<'_>,
    cycle: &Cycle<'_>,
    player: Option<&Player>,
) -> Option<Severity> {
    let tested = |id: TransitionId| -> BTreeSet<_> {
        analysis.layer[id].guard.tests().iter().map(|test| test.parameter).collect()
    };
    let sets: Vec<_> = cycle
        .steps
        .iter()
        .map(|&(_, id)| id)
        .chain(cycle.hops.iter().copied())
        .map(tested)
        .collect();
    // If one guard tests every parameter that the others do, its author expected them together.
    let are_related = sets.iter().any(|widest| sets.iter().all(|set| set.is_subset(widest)));
    let is_narrow = cycle.solution.narrowest_band(&analysis.graph.parameters) <= NARROW_BAND;

    let sure = player
        .filter(|player| sets.iter().flatten().all(|id| !player.binding.ambiguous.contains(id)));
    let holds_at = |(_, values): &(_, Vec<f64>)| analysis.meets(&cycle.demands, values);
    let is_seen = player.is_some_and(|player| player.outcome.lasting.iter().any(holds_at));
    let is_all_bound =
        player.is_some_and(|player| sets.iter().flatten().all(|&id| player.binding.feeds(id)));
    // The scripts were seen never to stay at such values.
    let is_ruled_out =
        is_all_bound && !is_seen && player.is_some_and(|player| player.read.is_some());
    if (is_seen && sure.is_some()) || (are_related && !is_narrow && !is_ruled_out) {
        Some(Severity::Warning)
    } else {
        (are_related || is_seen || !is_all_bound).then_some(Severity::Note)
    }
}
