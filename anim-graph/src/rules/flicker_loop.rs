use std::collections::BTreeSet;

use super::logic::{Analysis, Cycle, cycles};
use super::{Doc, Fault, Player, Rule, Severity, Subject};
use crate::graph::{StateId, TransitionId};
use crate::text::join;

pub(super) const DOC: Doc = Doc {
    finds: "With the parameters held still, states alternate for ever.",
    level: "Warning. A note if it needs a float in a band of 0.01 or less, or unrelated parameters at once (`isRunning` and `isIdle`). Where a binding shows whether the controller sets those together, that decides. Also a note if a Unity project's scripts never write what it needs.",
    why: "The guards of a transition and of its way back overlap, as `Speed > 0` and `Speed < 0.1` do. Within the overlap the clips swap on every frame.",
    mend: "Make the guards exclusive: use one threshold both ways, or add the opposite condition to one of them.",
};

const NARROW_BAND: f32 = 0.010_01;

pub(super) fn find(analysis: &Analysis<'_>, player: Option<&Player>) -> Vec<Fault> {
    let rated = cycles(analysis)
        .into_iter()
        .filter_map(|cycle| Some((severity(analysis, &cycle, player)?, cycle)));
    let mut rated: Vec<_> = rated.collect();
    rated.sort_by_key(|&(severity, _)| std::cmp::Reverse(severity));
    let mut reported = BTreeSet::new();
    rated.retain(|(_, cycle)| {
        reported.insert(cycle.steps.iter().map(|&(state, _)| state).collect::<BTreeSet<_>>())
    });
    let faults = rated.into_iter().map(|(severity, cycle)| {
        let (start, first) = cycle.steps[0];
        let states = cycle
            .steps
            .iter()
            .map(|&(state, _)| state)
            .chain([start])
            .map(|state| analysis.name(state));
        let mut guards: Vec<_> =
            cycle.steps.iter().map(|&(_, id)| format!("`{}`", analysis.guard(id))).collect();
        guards.dedup();
        let message =
            format!("{} goes round for as long as {}", join(states, " → "), guards.join(" and "));
        let arrows = join(cycle.steps.iter().map(|&(_, id)| analysis.arrow(id)), " and ");
        let help = format!("make the conditions of {arrows} exclude one another");
        let fault =
            Fault::new(Rule::FlickerLoop, severity, Subject::Transition(first), message, help);
        Fault { state: Some(start), ..fault }
            .assuming("those can hold together for more than a moment")
    });
    faults.collect()
}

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
fn severity(
    analysis: &Analysis<'_>,
    cycle: &Cycle<'_>,
    player: Option<&Player>,
) -> Option<Severity> {
    let tested = |id: TransitionId| {
        let mut parameters = BTreeSet::new();
        analysis.layer[id].guard.visit_tests(&mut |test| _ = parameters.insert(test.parameter));
        parameters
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
