use super::{Check, Definition, Fault, Rule, Severity, Subject};
use crate::graph::Layer;

pub(super) const RULE: Definition = Definition {
    finds: "A search stopped at its limit.",
    level: "Note.",
    why: "The findings reported for the layer stand, but others may have been missed.",
    mend: "Nothing need change. A layer with fewer overlapping conditions is quicker to search.",
    check: Check::Checker,
};

pub(crate) fn undecided(layer: &Layer) -> Fault {
    let message = format!(
        "a search of {} stopped at its limit, so it is undecided whether there are more faults",
        layer.name
    );
    Fault::new(Rule::Undecided, Severity::Note, Subject::Whole, message, "nothing need change")
}
