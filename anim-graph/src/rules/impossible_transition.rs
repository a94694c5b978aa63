use super::logic::{Analysis, TransitionStatus};
use super::{Check, Definition, Fault, Player, Rule, Severity, Subject};
use crate::graph::{Flaw, From, NodeKind};

pub(super) const RULE: Definition = Definition {
    finds: "A transition's guard can never hold.",
    level: "Error. A warning where a script could still put it right. A note where a Unity project's scripts never lead to its source.",
    why: "All of a transition's conditions must hold at once, so `Speed > 1` with `Speed < -1` never does. It is usually meant as \"either\". In Godot, an expression that fails counts as false without a word (`Vector2.ZERO`, `Input.…`, an autoload, `not in`, `a < b < c`, a name that the base node lacks), and At End never comes on a looping clip or blend space, or on a machine with no way to End, unless a script calls `next()`.",
    mend: "Correct the conditions. For \"either\" in Unity, make one transition for each.",
    check: Check::Layer(find),
};

fn find(analysis: &Analysis<'_>, _: Option<&Player>) -> Vec<Fault> {
    let faults = analysis.layer.transition_ids().filter_map(|id| {
        let transition = &analysis.layer[id];
        let failing = transition.flaws.iter().find_map(|flaw| match flaw {
            Flaw::NeverTrue { cause, help, certain } => Some((cause.clone(), *help, *certain)),
            Flaw::Undeclared { .. } | Flaw::Dangling(_) => None,
        });
        let leaves_a_machine = matches!(transition.from, From::State(source) if matches!(analysis.layer[source].kind, NodeKind::Machine(_)));
let (cause, help, assumption) = match (analysis.status(id), failing) {
            (TransitionStatus::Muted | TransitionStatus::Ignored, _) => return None,
            _ if analysis.layer.is_overridden(id) => return None,
            (_, Some((cause, help, certain))) => {
                (cause, help, (!certain).then_some("no script or other scene sets the base node"))
            }
            (TransitionStatus::NeverEnds, _) if leaves_a_machine => (
"it waits for the end of a machine in which nothing leads to End".to_owned(),
"in that machine, add an Auto transition to End that switches At End",
transition.manual.then_some("travel() is meant to take it, and would hang"),
),
(TransitionStatus::NeverEnds, _) => (
                "it waits for the end of a clip that loops".to_owned(),
                "turn on Break Loop at End, set Switch Mode to Immediate, \
                 or stop the animation looping",
                transition.manual.then_some("travel() is meant to take it, and would hang"),
            ),
            (TransitionStatus::Impossible, _) => (
                format!("`{}` cannot hold", analysis.guard(id)),
                analysis.say(
                    "correct its Conditions; all must hold at once, \
                     so \"either\" takes a transition for each",
                    "correct its Advance Expression; \"either\" is `or`",
                    "correct its `when`; \"either\" is `||`",
                ),
                None,
            ),
            _ => return None,
        };
        let severity = if assumption.is_some() { Severity::Warning } else { Severity::Error };
        let message = format!("{} never fires: {cause}", analysis.arrow(id));
        let fault = Fault::new(
            Rule::ImpossibleTransition,
            severity,
            Subject::Transition(id),
            message,
            help,
        );
        Some(Fault { assumes: assumption.map(str::to_owned), ..fault })
    });
    faults.collect()
}
