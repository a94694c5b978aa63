use controller_fsm::State;

use super::logic::Analysis;
use super::mender::Mender;
use super::{Doc, Fault, Player, Rule};
use crate::explore::playtest::Ailment;

pub(super) const DOC: Doc = Doc {
    finds: "The right clip never comes, however long the signals stay as they are.",
    level: "Error with a declared binding, and a warning with one that was read from scripts or guessed.",
    why: "The graph assumes an order of events that the controller does not keep to. Running off a ledge falls without a jump; a coyote or buffered jump starts from Fall; a jump can land at its very top. Every state is still reachable, so only running the two together shows it.",
    mend: "Add the transitions that the finding names. Keep their blends within the tolerance: Unity gives a new one 0.25 s.",
};

pub(super) fn find(analysis: &Analysis<'_>, player: &Player, mender: &Mender<'_>) -> Vec<Fault> {
    let symptoms = &player.outcome.symptoms;
    let faults = symptoms.iter().filter_map(|(&ailment, symptom)| {
        let Ailment::Stuck(state, expected) = ailment else { return None };
        // No way to the ground is one cause, whether or not a direction is held.
        if expected == State::Run && symptoms.contains_key(&Ailment::Stuck(state, State::Idle)) {
            return None;
        }
        let also =
            symptoms.get(&Ailment::Stuck(state, State::Run)).filter(|_| expected == State::Idle);
        let (help, missing) =
            mender.advise([symptom].into_iter().chain(also).flat_map(|seen| &seen.cases));
        let message = format!(
            "{} keeps playing when you {}",
            analysis.name(state),
            symptom.trace.last_move()
        );
        Some(Fault {
            missing,
            ..Fault::played(Rule::MissingTransition, analysis, player, symptom, message, help)
        })
    });
    faults.collect()
}
