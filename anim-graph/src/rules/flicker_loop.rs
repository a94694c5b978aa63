use std::collections::BTreeSet;

use super::logic::{Analysis, Cycle, cycles};
use super::{Doc, Fault, Player, Rule, Severity, Subject};
use crate::graph::{Guard, ParameterId};
use crate::text::join;

pub(super) const DOC: Doc = Doc {
    finds: "With the parameters held still, states alternate for ever.",
    level: "Warning. A note if it needs a float in a band of 0.01 or less, or unrelated parameters at once (`isRunning` and `isIdle`) that the controller never sets together.",
    why: "The guards of a transition and of its way back overlap, as `Speed > 0` and `Speed < 0.1` do. Within the overlap the clips swap on every frame.",
    mend: "Make the guards exclusive: use one threshold both ways, or add the opposite condition to one of them.",
};

const NARROW_BAND: f32 = 0.010_01;

pub(super) fn find(analysis: &Analysis<'_>, player: Option<&Player>) -> Vec<Fault> {
    let severity = |cycle: &Cycle<'_>| {
        let is_narrow = cycle.solution.narrowest_band(&analysis.graph.parameters) <= NARROW_BAND;
        let holds_at = |values: &Vec<f64>| {
            cycle.conditions.iter().all(|goal| goal.holds(values) == Some(true))
        };
        let is_seen_in_play =
            player.is_some_and(|player| player.outcome.lasting.iter().any(holds_at));
        if is_seen_in_play || (are_related(analysis, cycle) && !is_narrow) {
            Severity::Warning
        } else {
            Severity::Note
        }
    };
    let faults = cycles(analysis).into_iter().map(|cycle| {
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
        let fault = Fault::new(
            Rule::FlickerLoop,
            severity(&cycle),
            Subject::Transition(first),
            message,
            help,
        );
        Fault { state: Some(start), ..fault }
            .assuming("those can hold together for more than a moment")
    });
    faults.collect()
}

/// Whether one guard tests every parameter that the others do, so that its author expected them together.
fn are_related(analysis: &Analysis<'_>, cycle: &Cycle<'_>) -> bool {
    let tested = |guard: &Guard| {
        let mut parameters: BTreeSet<ParameterId> = BTreeSet::new();
        guard.visit_tests(&mut |test| _ = parameters.insert(test.parameter));
        parameters
    };
    let sets: Vec<_> = cycle
        .steps
        .iter()
        .map(|&(_, id)| id)
        .chain(cycle.hops.iter().copied())
        .map(|id| tested(&analysis.layer[id].guard))
        .collect();
    sets.iter().any(|widest| sets.iter().all(|set| set.is_subset(widest)))
}
