use super::logic::Analysis;
use super::{Doc, Fault, Player, Rule};
use crate::explore::playtest::Ailment;

pub(super) const DOC: Doc = Doc {
    finds: "The right clip comes, but later than the tolerance.",
    level: "Error with a declared binding, and a warning with a guessed one.",
    why: "A transition is waiting for an exit time, or for a blend that cannot be interrupted. Unity gives each new transition both. An in-between such as Land is no delay, and a clip has come once its blend starts.",
    mend: "Let movement transitions fire at once, and keep their blends within the tolerance or let them be interrupted.",
};

pub(super) fn find(analysis: &Analysis<'_>, player: &Player) -> Vec<Fault> {
    let faults = player.outcome.symptoms.iter().filter_map(|(&ailment, symptom)| {
        let sighting = symptom.sighting;
        let arrow =
            || sighting.transition.map_or("the transition".to_owned(), |id| analysis.arrow(id));
        let (cause, help) = match ailment {
            Ailment::WaitsForExitTime(_) => (
                "waits for its clip",
                format!(
                    "{} {}",
                    analysis.say(
                        "turn off Has Exit Time on",
                        "set Switch Mode to Immediate on",
                        "remove `at_end` from"
                    ),
                    arrow()
                ),
            ),
            Ailment::WaitsForBlend => (
                "is still blending in",
                format!(
                    "on {}, and others like it, set {} to {} s or less{}",
                    arrow(),
                    analysis.say("Transition Duration", "Xfade Time", "the blend"),
                    player.tolerance,
                    analysis.say(", or Interruption Source to Next State", "", ""),
                ),
            ),
            _ => return None,
        };
        let is_timed = analysis.layer[sighting.state].motion.length.is_some()
            || ailment == Ailment::WaitsForBlend;
        let delay =
            if is_timed { format!("{:.2} s late", sighting.seconds) } else { "late".to_owned() };
        let (action, state) = (symptom.trace.last_move(), analysis.name(sighting.state));
        let message = format!("the right clip is {delay} when you {action}: {state} {cause}");
        Some(Fault::played(Rule::LateClip, player, symptom, message, help))
    });
    faults.collect()
}
