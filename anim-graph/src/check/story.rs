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

/// The trace's last few stretches of like ticks, with the wrong clips marked.
fn table(trace: &Trace, rig: &Rig<'_>) -> String {
    const ROWS: usize = 8;
    let (Some(mut playback), Ok(steps)) = (rig.start(), trace.replay()) else {
        return String::new();
    };
    let rows = steps.enumerate().map(|(tick, (cue, step))| {
        let mut frames = Vec::new();
        rig.follow(&mut playback, &cue.tick, &step, |frame| frames.push(frame.shown));
        frames.dedup();
        let is_wrong = frames.iter().any(|&shown| rig.is_wrong(shown, step.state));
        let names =
            join(frames.iter().map(|&shown| printable(&rig.stepper.layer[shown].name)), ", ");
        let mark = if is_wrong { "  <- wrong" } else { "" };
        (tick, format!("{:8} {:18} {:14} {names}{mark}", cue.touching(), cue.doing(), step.state))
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
