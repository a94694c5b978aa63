use super::logic::Analysis;
use super::{Doc, Fault, Player, Rule};
use crate::explore::playtest::Ailment;
use crate::graph::From;

pub(super) const DOC: Doc = Doc {
    finds: "A trigger outlives its cause by more than the tolerance, and then fires a transition.",
    level: "Error with a declared binding, and a warning with a guessed one.",
    why: "A trigger is not lost when no transition takes it: it waits. A jump made from Fall sets it, and the jump clip plays on landing instead. A trigger that a script resets, or that another layer reads, is not reported.",
    mend: "Drive a lasting state from a lasting value, such as the vertical speed. Or take the trigger from Any State.",
};

pub(super) fn find(analysis: &Analysis<'_>, player: &Player) -> Vec<Fault> {
    let faults = player.outcome.symptoms.iter().filter_map(|(&ailment, symptom)| {
        let (Ailment::Stale(trigger), Some(by)) = (ailment, symptom.sighting.transition) else {
            return None;
        };
        let name = &analysis.graph.parameters[trigger.0].name;
        let others =
            analysis.graph.layers.iter().filter(|layer| !std::ptr::eq(*layer, analysis.layer));
        let read_by_another_layer = others
            .flat_map(|layer| &layer.transitions)
            .any(|transition| transition.guard.has_test(|test| test.parameter == trigger));
        if read_by_another_layer || analysis.scripts.resets(name) {
            return None;
        }
        let message = format!(
            "the trigger `{name}` fires {} {:.2} s after it was set",
            analysis.arrow(by),
            symptom.sighting.seconds
        );
        let remedy = match analysis.layer[by].from {
            From::AnyState => analysis.say(
                "turn on Can Transition To Self, so that it is taken at once",
                "",
                "set `restart = true`, so that it is taken at once",
            ),
            _ => "take it from Any State",
        };
        let help = format!(
            "replace `{name}` with a value that lasts, such as the vertical speed, or {remedy}"
        );
        Some(Fault {
            parameter: Some(name.clone()),
            ..Fault::played(Rule::StaleTrigger, player, symptom, message, help)
        })
    });
    faults.collect()
}
