//! Tells a finding's trace.

use std::fmt::Write;

use crate::Trace;
use crate::binding::{Activity, Rig};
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
        (cue, Activity::of(&step), frames)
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
    let moves = trace.own_moves();
    let rows = ticks.iter().enumerate().map(|(tick, (cue, state, frames))| {
        let names =
            join(frames.iter().map(|&shown| printable(&rig.stepper.layer[shown].name)), ", ");
        let mark = if tick + wrong >= ticks.len() { "  <- wrong" } else { "" };
        (tick, [cue.touching(moves), cue.doing(moves), state.path(moves), names + mark])
    });
    let rows: Vec<_> = rows.collect();
    let stretches: Vec<_> = rows.chunk_by(|a, b| a.1 == b.1).collect();
    let stretches = &stretches[stretches.len().saturating_sub(ROWS)..];
    let width = |column: usize, least: usize| {
        stretches.iter().map(|stretch| stretch[0].1[column].chars().count()).fold(least, usize::max)
    };
    let [a, b, c] = [width(0, 8), width(1, 18), width(2, 14)];
    let mut table =
        format!("{:7} {:a$} {:b$} {:c$} shown", "ticks", "touching", "doing", "controller");
    for stretch in stretches {
        let (first, last) = (stretch[0].0, stretch[stretch.len() - 1].0);
        let ticks = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let [touching, doing, state, shown] = &stretch[0].1;
        let _ = write!(table, "\n{ticks:7} {touching:a$} {doing:b$} {state:c$} {shown}");
    }
    table
}
