use controller_fsm::State;

use super::logic::Analysis;
use super::{Doc, Fault, Player, Rule};
use crate::explore::playtest::Ailment;
use crate::text::join;

pub(super) const DOC: Doc = Doc {
    finds: "The right clip never comes, however long the signals stay as they are.",
    level: "Error with a declared binding, and a warning with a guessed one.",
    why: "The graph assumes an order of events that the controller does not keep to. Running off a ledge falls without a jump; a coyote or buffered jump starts from Fall; a jump can land at its very top. Every state is still reachable, so only running the two together shows it.",
    mend: "Add the transition that the finding names.",
};

pub(super) fn find(analysis: &Analysis<'_>, player: &Player) -> Vec<Fault> {
    let symptoms = &player.outcome.symptoms;
    let faults = symptoms.iter().filter_map(|(&ailment, symptom)| {
        let Ailment::Stuck(state, expected) = ailment else { return None };
        // No way to the ground is one cause, whether or not a direction is held.
        if expected == State::Run && symptoms.contains_key(&Ailment::Stuck(state, State::Idle)) {
            return None;
        }
        let also =
            symptoms.get(&Ailment::Stuck(state, State::Run)).filter(|_| expected == State::Idle);
        let sightings = [symptom].into_iter().chain(also);
        let mut targets: Vec<_> = sightings
            .filter_map(|seen| analysis.stand_in(player, seen.expected, state, &seen.values))
            .collect();
        targets.dedup_by_key(|&mut (target, _)| target);

        let message = format!(
            "{} keeps playing when you {}",
            analysis.name(state),
            symptom.trace.last_move()
        );
        let help =
            join(targets.iter().map(|&target| analysis.advise_transition(state, target)), "; and ");
        let missing = targets.into_iter().map(|(target, _)| target).collect();
        Some(Fault {
            missing,
            ..Fault::played(Rule::MissingTransition, player, symptom, message, help)
        })
    });
    faults.collect()
}
