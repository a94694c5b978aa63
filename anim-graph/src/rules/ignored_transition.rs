use super::logic::{Analysis, Fate};
use super::{Doc, Fault, Rule, Severity, Subject};
use crate::graph::{Engine, Flaw, To};

pub(super) const DOC: Doc = Doc {
    finds: "The engine never considers a transition.",
    level: "Error. A note for a state or transition that a Unity file lists but does not hold, or where a project's scripts never lead to its source. So is one from Any State in a graph that no script drives.",
    why: "Unity skips a transition that has neither a condition nor an exit time, or whose destination is gone. Godot ignores the guard of one whose Advance Mode is not Auto, and drops some as it loads. It looks wired in the editor, and nothing happens in the game.",
    mend: "In Unity, give it a condition or turn on Has Exit Time. In Godot, set its Advance Mode to Auto.",
};

pub(super) fn find(analysis: &Analysis<'_>) -> Vec<Fault> {
    let ignored = analysis.layer.transition_ids().filter(|&id| *analysis.fate(id) == Fate::Ignored);
    let faults = ignored.map(|id| {
        let (cause, help) = match analysis.layer[id].to {
            To::Nowhere => ("its destination is gone", "delete it"),
            _ if analysis.layer[id].manual => (
                "it has a guard, but its Advance Mode is not Auto",
                "set its Advance Mode to Auto; \
                 an Enabled transition serves only travel(), which ignores guards",
            ),
            _ => (
                "it has neither a condition nor an exit time",
                "add a Condition, or turn on Has Exit Time",
            ),
        };
        let object = analysis.layer[id].flaws.iter().find_map(|flaw| match flaw {
            Flaw::Dangling(object) => Some(format!(" (object {object} is not in the file)")),
            _ => None,
        });
        let message =
            format!("{} never fires: {cause}{}", analysis.arrow(id), object.unwrap_or_default());
        Fault::new(Rule::IgnoredTransition, Severity::Error, Subject::Transition(id), message, help)
    });
    let dropped = analysis.layer.dropped.iter().map(|dropped| {
        let (engine, severity, help) = match analysis.graph.engine {
            Engine::Unity => (
                "Unity",
                Severity::Note,
                "if a merge or a cut lost it, restore the file; otherwise delete the reference",
            ),
            _ => ("Godot", Severity::Error, "draw it again in the editor, or delete it"),
        };
        let message = format!("{engine} drops {} as it loads: {}", dropped.what, dropped.cause);
        Fault::new(Rule::IgnoredTransition, severity, Subject::Text(dropped.span), message, help)
    });
    faults.chain(dropped).collect()
}
