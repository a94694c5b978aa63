use rustc_hash::FxHashSet;

use super::logic::Analysis;
use super::{Check, Definition, Fault, Player, Rule, Severity, Subject};
use crate::graph::Flaw;

pub(super) const RULE: Definition = Definition {
    finds: "A guard names no parameter of the type that it needs.",
    level: "Error.",
    why: "The parameter was deleted, or its type was changed, and the condition was left behind. Unity logs an error, and the transition does not work as drawn.",
    mend: "Add the parameter again, or choose another in the transition's Conditions.",
    check: Check::Layer(find),
};

fn find(analysis: &Analysis<'_>, _: Option<&Player>) -> Vec<Fault> {
    let mut faults: Vec<Fault> = Vec::new();
    if analysis.layer.transitions.iter().all(|transition| transition.flaws.is_empty()) {
        return faults;
    }
    let mut tested = FxHashSet::default();
    for transition in analysis.graph.layers.iter().flat_map(|layer| &layer.transitions) {
        transition.guard.visit_tests(&mut |test| {
            tested.insert(analysis.graph.parameters[test.parameter.0].name.as_str());
        });
    }
    for id in analysis.layer.transition_ids().filter(|&id| !analysis.layer[id].muted) {
        for flaw in &analysis.layer[id].flaws {
            let Flaw::Undeclared { name, wanted, found } = flaw else { continue };
            let fact = found
                .map_or("there is no such parameter".to_owned(), |found| format!("it is {found}"));
            let message = format!("{} tests `{name}` as {wanted}, but {fact}", analysis.arrow(id));
            let help = if tested.contains(name.as_str()) {
                format!("change the Condition; others need `{name}` to keep its type")
            } else {
                format!("change the Condition, or make `{name}` {wanted} in the Parameters tab")
            };
            let fault = Fault::new(
                Rule::UndeclaredParameter,
                Severity::Error,
                Subject::Transition(id),
                message,
                help,
            );
            if faults
                .last()
                .is_none_or(|last| (last.subject, &last.message) != (fault.subject, &fault.message))
            {
                faults.push(Fault { parameter: Some(name.clone()), ..fault });
            }
        }
    }
    faults
}
