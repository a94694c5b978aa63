use super::logic::Analysis;
use super::mender::Mender;
use super::{Check, Definition, Fault, Player, Rule};
use crate::explore::playtest::FaultKind;
use crate::graph::{From, Guard, ParameterId, TransitionId};

pub(super) const RULE: Definition = Definition {
    finds: "A trigger outlives its cause by more than the tolerance, and then fires a transition.",
    level: "Error with a declared binding, and a warning with one that was read from scripts or guessed.",
    why: "A trigger is not lost when no transition takes it: it waits. A jump made from Fall sets it, and the jump clip plays on landing instead. A trigger that a script resets, or that another layer reads, is not reported.",
    mend: "Drive a lasting state from a lasting value, such as the vertical speed. Or take the trigger from Any State.",
    check: Check::Played(find),
};

fn find(analysis: &Analysis<'_>, player: &Player, _: &Mender<'_>) -> Vec<Fault> {
    let faults = player.outcome.symptoms.iter().filter_map(|(&fault_kind, symptom)| {
        let (FaultKind::Stale(trigger), Some(by)) = (fault_kind, symptom.observation.transition)
        else {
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
            symptom.observation.seconds
        );
        let remedy = take_at_once(analysis, player, trigger, by);
        let help = format!(
            "replace `{name}` with a value that lasts, such as the vertical speed, or {remedy}"
        );
        let mut fault = Fault::played(Rule::StaleTrigger, analysis, player, symptom, message);
        (fault.parameter, fault.help) = (Some(name.clone()), help);
        fault.change_write(
            player,
            trigger,
            "delete this line, once no transition tests the trigger",
        );
        Some(fault)
    });
    faults.collect()
}

/// A transition that takes the trigger whatever is playing, and whatever the controller is doing.
fn take_at_once(
    analysis: &Analysis<'_>,
    player: &Player,
    trigger: ParameterId,
    by: TransitionId,
) -> String {
    let transition = &analysis.layer[by];
    let tests = transition.guard.tests().into_iter();
    let kept =
        tests.filter(|test| test.parameter != trigger && !player.binding.feeds(test.parameter));
    let guard = Guard::all([Guard::flag(trigger, true)].into_iter().chain(kept.map(Guard::Test)));
    let to_self = analysis.say("Can Transition To Self", "", "`restart = true`");
    if transition.from != From::AnyState {
        return format!(
            "replace the transitions that test it with Any State → {}, with {to_self}{} {}",
            analysis.target_name(transition.to),
            analysis.say(" on,", "", " and"),
            analysis.as_entered(&guard)
        );
    }
    let changes = [
        (!transition.to_self, format!("{} {to_self}", analysis.say("turn on", "", "set"))),
        (
            transition.exit_time.is_some(),
            analysis.say("turn off Has Exit Time", "", "remove `at_end`").to_owned(),
        ),
        (
            guard.count_tests() < transition.guard.count_tests(),
            format!("test only `{}`", guard.describe(&analysis.graph.parameters)),
        ),
    ];
    let changes: Vec<_> =
        changes.into_iter().filter_map(|(needed, change)| needed.then_some(change)).collect();
    let arrow = analysis.arrow(by);
    if changes.is_empty() {
        return format!("list {arrow} first and give it no blend, so that it is taken at once");
    }
    format!("on {arrow}, {}, so that it is taken at once", changes.join(" and "))
}
