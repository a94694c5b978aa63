use std::collections::BTreeSet;

use super::logic::{Analysis, cycles};
use super::loops::severity;
use super::{Check, Definition, Fault, Player, Rule, Subject};
use crate::text::join;

pub(super) const RULE: Definition = Definition {
    finds: "With the parameters held still, states alternate for ever.",
    level: "Warning. A note if it needs a float in a band of 0.01 or less, or unrelated parameters at once (`isRunning` and `isIdle`). Where a binding shows whether the controller sets those together, that decides. Also a note if a Unity project's scripts never write what it needs.",
    why: "The guards of a transition and of its way back overlap, as `Speed > 0` and `Speed < 0.1` do. Within the overlap the clips swap on every frame.",
    mend: "Make the guards exclusive: use one threshold both ways, or add the opposite condition to one of them.",
    check: Check::Layer(find),
};

fn find(analysis: &Analysis<'_>, player: Option<&Player>) -> Vec<Fault> {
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
