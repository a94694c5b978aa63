use controller_fsm::State;

use super::logic::Analysis;
use super::mender::Mender;
use super::{Check, Definition, Fault, Player, Rule, Severity};
use crate::explore::playtest::FaultKind;
use crate::graph::{From, Test};

pub(super) const RULE: Definition = Definition {
    finds: "The right clip never comes, however long the signals stay as they are.",
    level: "Error with a declared binding, and a warning with one that was read from scripts or guessed. In a project, a note if it rests on a flag that the guess could read another way.",
    why: "The graph assumes an order of events that the controller does not keep to. Running off a ledge falls without a jump; a coyote or buffered jump starts from Fall; a jump can land at its very top; a wall slide or a move of the game's own can start and end in several states. Every state is still reachable, so only running the two together shows it.",
    mend: "Add the transitions that the finding names. Keep their blends within the tolerance: Unity gives a new one 0.25 s.",
    check: Check::Played(find),
};

fn find(analysis: &Analysis<'_>, player: &Player, mender: &Mender<'_>) -> Vec<Fault> {
    let symptoms = &player.outcome.symptoms;
    let faults = symptoms.iter().filter_map(|(&fault_kind, symptom)| {
        let FaultKind::Stuck(state, expected) = fault_kind else { return None };
        // No way to the ground is one cause, whether or not a direction is held.
        if expected == State::Run
            && symptoms.contains_key(&FaultKind::Stuck(state, State::Idle.into()))
        {
            return None;
        }
        let also = symptoms
            .get(&FaultKind::Stuck(state, State::Run.into()))
            .filter(|_| expected == State::Idle);

        let message = format!(
            "{} keeps playing when you {}",
            analysis.name(state),
            symptom.trace.last_move()
        );
        let fault = Fault::played(Rule::MissingTransition, analysis, player, symptom, message);
        let fault =
            mender.advise(fault, [symptom].into_iter().chain(also).flat_map(|seen| &seen.cases));
        // In a game with scripts, another reading of a flag very often leads out of the state.
        let is_ambiguous = |test: Test| player.binding.ambiguous.contains(&test.parameter);
        let mut ways_out = analysis.live(From::State(state));
        let is_doubtful = analysis.scripts.is_known
            && ways_out.any(|id| analysis.layer[id].guard.has_test(is_ambiguous));
        Some(Fault { severity: if is_doubtful { Severity::Note } else { fault.severity }, ..fault })
    });
    faults.collect()
}
