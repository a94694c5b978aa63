//! Tells a finding's trace.

use std::fmt::Write;

use crate::Trace;
use crate::binding::Rig;
use crate::text::{join, printable};

/// In a player's words, and as a table.
pub(super) fn tell(trace: &Trace, rig: &Rig<'_>) -> (String, String) {
    let holding = trace.last_direction().map(|direction| format!(", holding {direction}"));
    (trace.moves().join(", then ") + &holding.unwrap_or_default(), table(trace, rig))
}

/// The trace's last few stretches of like ticks, with those that show the fault marked.
fn table(trace: &Trace, rig: &Rig<'_>) -> String {
    const ROWS: usize = 8;
    let (Some(mut playback), Ok(steps)) = (rig.start(), trace.replay()) else {
        return String::new();
    };
    let played = steps.map(|(cue, step)| {
        let mut frames = Vec::new();
        rig.follow(&mut playback, &cue.tick, &step, |frame| frames.push(frame.shown));
        frames.dedup();
        (cue, step.state, frames)
    });
    let ticks: Vec<_> = played.collect();
    // A fault shows on the trace's last tick. Any other clip that was behind has nothing to do with it.
    let wrong = ticks.last().map_or(0, |(_, state, frames)| {
        let clip = frames.iter().rfind(|&&shown| rig.is_wrong(shown, *state));
        let clip = clip.or(frames.last().filter(|&&shown| !rig.is_right(shown, *state)));
        let alike = ticks.iter().rev().take_while(|(_, earlier, frames)| {
            earlier == state && clip.is_some_and(|clip| frames.contains(clip))
        });
        alike.count()
    });
    let rows = ticks.iter().enumerate().map(|(tick, (cue, state, frames))| {
        let names =
            join(frames.iter().map(|&shown| printable(&rig.stepper.layer[shown].name)), ", ");
        let mark = if tick + wrong >= ticks.len() { "  <- wrong" } else { "" };
        (
            tick,
            format!(
                "{:8} {:18} {state:14} {names}{mark}",
                cue.touching(&Default::default()),
                cue.doing(&Default::default())
            ),
        )
    });
    let rows: Vec<_> = rows.collect();
    let stretches: Vec<_> = rows.chunk_by(|a, b| a.1 == b.1).collect();
    let mut table =
        format!("{:7} {:8} {:18} {:14} shown", "ticks", "touching", "doing", "controller");
    for stretch in &stretches[stretches.len().saturating_sub(ROWS)..] {
        let (first, last) = (stretch[0].0, stretch[stretch.len() - 1].0);
        let ticks = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let _ = write!(table, "\n{ticks:7} {}", stretch[0].1);
    }
    table
}
