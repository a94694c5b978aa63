use std::fmt;

use controller_fsm::{Event, State};

use super::{Entry, Tour};
use crate::flags::FlagCharacter;

/// The flag-based setup publishes a step late, and its apex falls a step later again. That much lag
/// is not held against it.
const FAIR_LAG: usize = 3 * FlagCharacter::FRAMES;

/// What the flag-based setup got wrong while the state lasted, if anything.
fn flag_fault(from: State, stretch: &[Entry]) -> Option<String> {
    let right = stretch[0].played.step.state.name();
    let frames: Vec<&String> = stretch.iter().flat_map(|entry| &entry.flag_clips).collect();
    let lag = frames.iter().take_while(|clip| **clip == from.name()).count();
    let excused = if lag <= FAIR_LAG && lag < frames.len() { lag } else { 0 };
    let runs = frames[excused..].chunk_by(|a, b| a == b).filter(|run| run[0] != right);
    let told: Vec<_> = runs
        .map(|run| format!("{} for {} ms", run[0], run.len() * 1000 / 60 / FlagCharacter::FRAMES))
        .collect();
    (!told.is_empty()).then(|| told.join(", "))
}

impl fmt::Display for Tour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "A scripted run through the level at 60 Hz. A flag-based controller with its first-draft"
        )?;
        writeln!(f, "animation graph is given the same keys and contacts.\n")?;
        writeln!(f, "  tick      x  {:14} {:14} {:8} flag-based clip", "state", "cause", "clip")?;
        let (mut changes, mut right, mut flags_right) = (0, 0, 0);
        for (tick, entry) in self.entries.iter().enumerate() {
            if let Some(heading) = entry.heading {
                writeln!(f, "\n{heading}")?;
            }
            let (step, x) = (entry.played.step, entry.body.feet().x);
            for refusal in step
                .events
                .iter()
                .filter(|event| matches!(event, Event::JumpRefused(_) | Event::DashRefused(_)))
            {
                writeln!(f, "  {tick:4} {x:6.1}  ({refusal})")?;
            }
            let Some(change) = step.transition else { continue };
            let rest = &self.entries[tick..];
            let lasts = 1 + rest[1..]
                .iter()
                .take_while(|later| later.played.step.transition.is_none())
                .count();
            let fault = flag_fault(change.from, &rest[..lasts]);
            changes += 1;
            right += usize::from(rest[..lasts].iter().all(|later| later.clip == change.to.name()));
            flags_right += usize::from(fault.is_none());
            let flags =
                fault.map_or(change.to.name().to_owned(), |fault| format!("WRONG: {fault}"));
            writeln!(
                f,
                "  {tick:4} {x:6.1}  {:14} {:14} {:8} {flags}",
                change.to, change.cause, entry.clip
            )?;
        }
        writeln!(
            f,
            "\nOf {changes} changes of state, the derived graph showed {right} correctly, and the flag-based setup {flags_right}."
        )?;
        writeln!(f, "The controller's graph is {}.", self.proof)
    }
}
