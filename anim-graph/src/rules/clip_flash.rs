use super::logic::Analysis;
use super::{Doc, Fault, Player, Rule};
use crate::binding::Publish;
use crate::explore::playtest::{Ailment, Symptom};
use crate::graph::{From, TransitionId};

pub(super) const DOC: Doc = Doc {
    finds: "On the way to the right clip, one shows that stands for neither the state left nor the state entered.",
    level: "Error with a declared binding, and a warning with a guessed one.",
    why: "A detour costs at least a frame: landing at a run by Fall → Idle → Run shows Idle. So do parameters written before the physics step, which still say \"on the ground\" after a jump has begun.",
    mend: "Add the direct transition above the detour. Write parameters after the step.",
};

pub(super) fn find(analysis: &Analysis<'_>, player: &Player) -> Vec<Fault> {
    let faults = player.outcome.symptoms.iter().filter_map(|(&ailment, symptom)| {
        let Ailment::Flash(state) = ailment else { return None };
        let help = advise(analysis, player, symptom, symptom.sighting.transition?);
        let message =
            format!("{} flashes when you {}", analysis.name(state), symptom.trace.last_move());
        Some(Fault::played(Rule::ClipFlash, player, symptom, message, help))
    });
    faults.collect()
}

fn advise(analysis: &Analysis<'_>, player: &Player, symptom: &Symptom, by: TransitionId) -> String {
    let (source, arrow) = (symptom.sighting.before, analysis.arrow(by));
    if player.binding.publish == Publish::Before {
        return format!(
            "write the parameters after the physics step; \
             as it is, {arrow} fires on the last step's values"
        );
    }
    let is_detour = !player.binding.role(source).states.has(symptom.expected)
        && analysis.layer[by].from != From::AnyState;
    match analysis.stand_in(player, symptom.expected, source, &symptom.values) {
        Some(target) if is_detour => {
            format!("{}, ahead of {arrow}", analysis.advise_transition(source, target))
        }
        _ => format!("narrow {arrow} (`{}`), so that it does not fire here", analysis.guard(by)),
    }
}
