use super::logic::{Analysis, Fate};
use super::{Doc, Fault, Rule, Severity, Subject};
use crate::graph::To;

pub(super) const DOC: Doc = Doc {
    finds: "The engine never considers a transition.",
    level: "Error.",
    why: "Unity skips a transition that has neither a condition nor an exit time, or whose destination is gone. It looks wired in the editor, and nothing happens in the game.",
    mend: "Give it a condition or turn on Has Exit Time, or delete it.",
};

pub(super) fn find(analysis: &Analysis<'_>) -> Vec<Fault> {
    let ignored = analysis.layer.transition_ids().filter(|&id| *analysis.fate(id) == Fate::Ignored);
    let faults = ignored.map(|id| {
        let (cause, help) = match analysis.layer[id].to {
            To::Nowhere => ("its destination is gone", "delete it"),
            _ => (
                "it has neither a condition nor an exit time",
                "add a Condition, or turn on Has Exit Time",
            ),
        };
        let message = format!("{} never fires: {cause}", analysis.arrow(id));
        Fault::new(Rule::IgnoredTransition, Severity::Error, Subject::Transition(id), message, help)
    });
    faults.collect()
}
