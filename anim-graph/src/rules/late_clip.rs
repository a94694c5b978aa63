use super::logic::Analysis;
use super::mender::Mender;
use super::{Check, Definition, Fault, Player, Rule};
use crate::explore::playtest::FaultKind;
use crate::graph::{Blend, From, Interruption, TransitionId};

pub(super) const RULE: Definition = Definition {
    finds: "The right clip comes, but later than the tolerance.",
    level: "Error with a declared binding, and a warning with one that was read from scripts or guessed.",
    why: "A transition is waiting for an exit time, or for a blend that cannot be interrupted. Unity gives each new transition both. An in-between such as Land is no delay, and a clip has come once its blend starts.",
    mend: "Let movement transitions fire at once, and keep their blends within the tolerance or let them be interrupted.",
    check: Check::Played(find),
};

fn find(analysis: &Analysis<'_>, player: &Player, mender: &Mender<'_>) -> Vec<Fault> {
    let faults = player.outcome.symptoms.iter().filter_map(|(&fault_kind, symptom)| {
        let observation = symptom.observation;
        let cause = match (fault_kind, observation.transition) {
            (FaultKind::WaitsForExitTime(_), Some(_)) => "waits for its clip",
            (FaultKind::WaitsForExitTime(_), None) => "is on a detour",
            (FaultKind::WaitsForBlend, Some(_)) => "is still blending in",
            _ => return None,
        };
        let is_timed = analysis.layer[observation.before].motion.length.is_some()
            || fault_kind == FaultKind::WaitsForBlend;
        let delay =
            if is_timed { format!("{:.2} s late", observation.seconds) } else { "late".to_owned() };
        let (action, state) = (symptom.trace.last_move(), analysis.name(observation.before));
        let message = format!("the right clip is {delay} when you {action}: {state} {cause}");
        let mut fault = Fault::played(Rule::LateClip, analysis, player, symptom, message);
        let blend = observation.transition.filter(|_| fault_kind == FaultKind::WaitsForBlend);
        match blend {
            Some(id) => fault.help = advise_on_blend(analysis, id, player.tolerance),
            None => fault = mender.advise(fault, &symptom.cases),
        }
        fault.remedies.extend(mender.shorter_blends(blend));
        Some(fault)
    });
    faults.collect()
}

fn advise_on_blend(analysis: &Analysis<'_>, id: TransitionId, tolerance: f32) -> String {
    let transition = &analysis.layer[id];
    let length = match transition.blend {
        // It is too long only together with another.
        Blend::Seconds(length) if length <= tolerance => "0 s".to_owned(),
        Blend::Seconds(_) => format!("{tolerance} s or less"),
        Blend::Share(_) => format!("{tolerance} s or less with Fixed Duration on"),
    };
    // An ordered search ends at the running transition, and Any State's come first.
    let interruption =
        match (transition.from == From::AnyState && transition.ordered, transition.interruption) {
            (true, Interruption::Target) => ", or turn off Ordered Interruption",
            (true, _) => ", or Interruption Source to Next State with Ordered Interruption off",
            (false, _) => ", or Interruption Source to Next State",
        };
    format!(
        "on {}, and others like it, set {} to {length}{}",
        analysis.arrow(id),
        analysis.say("Transition Duration", "Xfade Time", "the blend"),
        analysis.say(interruption, "", ""),
    )
}
