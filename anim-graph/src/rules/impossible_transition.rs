use super::logic::{Analysis, Fate};
use super::{Doc, Fault, Rule, Severity, Subject};

pub(super) const DOC: Doc = Doc {
    finds: "A transition's guard can never hold.",
    level: "Error.",
    why: "All of a transition's conditions must hold at once, so `Speed > 1` with `Speed < -1` never does. It is usually meant as \"either\".",
    mend: "Correct the conditions. For \"either\" in Unity, make one transition for each.",
};

pub(super) fn find(analysis: &Analysis<'_>) -> Vec<Fault> {
    let impossible =
        analysis.layer.transition_ids().filter(|&id| *analysis.fate(id) == Fate::Impossible);
    let faults = impossible.map(|id| {
        let message = format!("{} never fires: `{}` cannot hold", analysis.arrow(id), analysis.guard(id));
        let help = analysis.say(
            "correct its Conditions; all must hold at once, so \"either\" takes a transition for each",
            "correct its `when`; \"either\" is `||`",
        );
        Fault::new(Rule::ImpossibleTransition, Severity::Error, Subject::Transition(id), message, help)
    });
    faults.collect()
}
