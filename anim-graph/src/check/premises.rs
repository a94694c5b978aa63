//! What the proof of a layer takes for granted, in words.

use std::collections::BTreeSet;

use crate::binding::{Binding, Origin, States};
use crate::explore::product::Scope;
use crate::rules::logic::Analysis;
use crate::text::{count, first_few, join};

const ALWAYS: [&str; 4] = [
    "The stick is at -1, 0 or 1, and the host uses none of its controls, such as a launch.",
    "Any keys and contacts can come, at any tick rate, but the ground stays still and is not reported during a rise.",
    "A move with no clip is off. Where Idle, Run, Jump or Fall has none, any clip will do.",
    "Idle and Run may show each other's clip while the stick or the speed is changing, and Fall's may start in the slower half of a rise.",
];

pub(super) fn assumptions(
    analysis: &Analysis<'_>,
    binding: &Binding,
    scope: &Scope<'_>,
    tolerance: f32,
) -> Vec<String> {
    let Analysis { graph, layer, .. } = *analysis;
    let names = |states: States| join(states.iter().map(|one| binding.optional.name(one)), ", ");
    let tests = layer.transitions.iter().flat_map(|one| one.guard.tests());
    let unbound: BTreeSet<_> =
        tests.map(|test| test.parameter).filter(|&id| !binding.feeds(id)).collect();
    let unbound = join(unbound.iter().map(|id| &graph.parameters[id.0].name), ", ");
    let unknown_guards = layer.transitions.iter().filter(|one| !one.guard.is_known()).count();
    let unmeasured =
        layer.state_ids().filter(|&id| layer.has_clip(id) && layer[id].motion.length.is_none());
    let unmeasured = first_few(unmeasured.map(|id| analysis.name(id)), ", ");
    let origin = match binding.origin {
        Origin::Guessed => "was guessed from names",
        Origin::Read => "was fitted to its scripts",
        Origin::Declared => "is declared",
    };
    let own = [
        Some(format!(
            "The right clip is in time if wrong ones show for no more than {tolerance} s."
        )),
        Some(format!(
            "The character moves as the controller does, and only the binding, which {origin}, drives the graph."
        )),
        Some(format!("The states played are {}.", names(scope.played()))),
        (!scope.off.is_empty()).then(|| {
            format!(
                "Off, since the graph has no clip or is told nothing of it: {}.",
                names(scope.off)
            )
        }),
        (!scope.jumps_on_landing()).then(|| {
            "With no jump buffer, no jump starts on the very tick of a landing.".to_owned()
        }),
        (!unbound.is_empty()).then(|| format!("These parameters keep their defaults: {unbound}.")),
        (unknown_guards > 0).then(|| {
            format!(
                "What could not be evaluated is false, in {}.",
                count(unknown_guards, "transition")
            )
        }),
        (super::player::hangs_on_unknown_length(layer) && !unmeasured.is_empty()).then(|| {
            let length = graph.engine.policy().unknown_length;
            format!("These clips, whose lengths are not known, last {length} s: {unmeasured}.")
        }),
    ];
    ALWAYS.map(str::to_owned).into_iter().chain(own.into_iter().flatten()).collect()
}
