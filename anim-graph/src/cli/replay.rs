use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use controller_fsm::{Cause, Event, State, Step, Vec2};
use serde::Serialize;

use super::output::print;
use super::{Status, TextOrJson};
use crate::schema::Schema;
use crate::source::Source;
use crate::text::join;
use crate::{Cue, Error, Trace};

#[derive(Args)]
pub(super) struct Replay {
    /// A trace in JSON, such as a witness from `prove --format json`
    trace: PathBuf,
    /// How to print the ticks
    #[arg(long, value_enum, default_value = "human")]
    format: TextOrJson,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(skip)]
    cue: &'a Cue,
    state: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cause>,
    position: [f64; 2],
    velocity: Vec2,
    grounded: bool,
    events: Vec<Event>,
}

impl Replay {
    pub(super) fn run(self) -> Result<Status, Error> {
        let trace: Trace = Source::read(&self.trace)?.parse_json()?;
        let mut position = [0.0; 2];
        let rows = trace.replay()?.map(|(cue, step): (&Cue, Step)| {
            position[0] += f64::from(step.displacement.x);
            position[1] += f64::from(step.displacement.y);
            Row {
                cue,
                state: step.state,
                cause: step.transition.map(|change| change.cause),
                position,
                velocity: step.velocity,
                grounded: step.grounded,
                events: step.events.iter().collect(),
            }
        });
        print(|out| match self.format {
            TextOrJson::Human => write_table(out, rows),
            TextOrJson::Json => write_json(out, rows),
        })?;
        Ok(Status::Clean)
    }
}

/// Row by row, so that a long trace needs no more memory than a short one.
fn write_json<'a>(out: &mut dyn Write, rows: impl Iterator<Item = Row<'a>>) -> io::Result<()> {
    write!(out, "{{\"schema\": {}, \"ticks\": [", u32::from(Schema))?;
    for (tick, row) in rows.enumerate() {
        write!(out, "{}\n  ", if tick == 0 { "" } else { "," })?;
        serde_json::to_writer(&mut *out, &row)?;
    }
    writeln!(out, "\n]}}")
}

fn write_table<'a>(out: &mut dyn Write, rows: impl Iterator<Item = Row<'a>>) -> io::Result<()> {
    writeln!(
        out,
        "tick  {:16} {:20} {:14} {:>15} {:>15}  what happened",
        "touching", "doing", "state", "position", "velocity"
    )?;
    for (tick, row) in rows.enumerate() {
        let cause = row.cause.map(|cause| format!("[{cause}]"));
        let happened = join(
            cause.into_iter().chain((!row.events.is_empty()).then(|| join(&row.events, ", "))),
            " ",
        );
        let ([x, y], velocity) = (row.position, row.velocity);
        let line = format!(
            "{tick:4}  {:16} {:20} {:14} {x:7.2} {y:7.2} {:7.2} {:7.2}  {happened}",
            row.cue.touching(),
            row.cue.doing(),
            row.state,
            velocity.x,
            velocity.y,
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
