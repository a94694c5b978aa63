use controller_fsm::State;

use super::logic::Analysis;
use super::mender::Mender;
use super::{Check, Definition, Fault, Player, Rule, Severity};
use crate::binding::{Publish, States};
use crate::explore::playtest::FaultKind;

pub(super) const RULE: Definition = Definition {
    finds: "On the way to the right clip, one shows that stands for neither the state left nor the state entered. Each transition that leads to one is a finding.",
    level: "Error with a declared binding, and a warning with one that was read from scripts or guessed.",
    why: "A detour costs at least a frame: landing at a run by Fall → Idle → Run shows Idle. So do parameters written before the physics step, which still say \"on the ground\" after a jump has begun.",
    mend: "Add the direct transition above the detour. Write parameters after the step.",
    check: Check::Played(find),
};

fn find(analysis: &Analysis<'_>, player: &Player, mender: &Mender<'_>) -> Vec<Fault> {
    let faults = player.outcome.symptoms.iter().filter_map(|(&fault_kind, symptom)| {
        let FaultKind::Flash(state, by) = fault_kind else { return None };
        let message =
            format!("{} flashes when you {}", analysis.name(state), symptom.trace.last_move());
        let mut fault = Fault::played(Rule::ClipFlash, analysis, player, symptom, message);
        if player.binding.publish == Publish::Before && symptom.expected != State::Run {
            fault.help = format!(
                "write the parameters after the physics step; \
                 as it is, {} fires on the last step's values",
                analysis.arrow(by)
            );
            let tested = analysis.layer[by].guard.tests();
            let change = "move this line to after the jump and the physics step";
            tested.iter().for_each(|test| fault.change_write(player, test.parameter, change));
        } else {
            fault = mender.advise(fault, &symptom.cases);
        }
        // Godot's scripts commonly land in an idle state, and leave it on the next tick.
        let lands_through_idle = player.binding.role(state).states == States::of(&[State::Idle])
            && symptom.expected == State::Run;
        if lands_through_idle && player.read.is_some() && analysis.graph.engine.policy().travels {
            fault.severity = Severity::Note;
        }
        Some(fault)
    });
    faults.collect()
}
