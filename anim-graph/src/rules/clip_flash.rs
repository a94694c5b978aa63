use super::logic::Analysis;
use super::{Doc, Fault, Player, Rule};
use crate::binding::Publish;
use crate::explore::playtest::Ailment;
use crate::graph::From;

pub(super) const DOC: Doc = Doc {
    finds: "On the way to the right clip, one shows that stands for neither the state left nor the state entered.",
    level: "Error with a declared binding, and a warning with a guessed one.",
    why: "A detour costs at least a frame: landing at a run by Fall → Idle → Run shows Idle. So do parameters written before the physics step, which still say \"on the ground\" after a jump has begun.",
    mend: "Add the direct transition above the detour. Write parameters after the step.",
};

pub(super) fn find(analysis: &Analysis<'_>, player: &Player) -> Vec<Fault> {
    let faults = player.outcome.symptoms.iter().filter_map(|(&ailment, symptom)| {
        let (Ailment::Flash(state), Some(by)) = (ailment, symptom.sighting.transition) else { return None };
        let source = symptom.sighting.before;
        let arrow = analysis.arrow(by);
        let target = analysis.stand_in(player, symptom.expected, source, &symptom.values);
        let help = match target {
            _ if player.binding.publish == Publish::Before => {
                format!("write the parameters after the physics step; as it is, {arrow} fires on the last step's values")
            }
            Some(target) if !player.binding.role(source).states.has(symptom.expected) && analysis.layer[by].from != From::AnyState => {
                format!("{}, ahead of {arrow}", analysis.advise_transition(source, target))
            }
            _ => format!("narrow {arrow} (`{}`), so that it does not fire here", analysis.guard(by)),
        };
        let message = format!("{} flashes when you {}", analysis.name(state), symptom.trace.last_move());
        Some(Fault::played(Rule::ClipFlash, player, symptom, message, help))
    });
    faults.collect()
}
