//! Markdown, for a job summary on GitHub.
//!
//! A user's text is always code. Escapes would not do: GitHub finds mentions, links and emoji in
//! escaped text too.

use std::fmt;

use super::ci::{Entry, Repository, entries};
use super::summary::Summary;
use crate::check::Report;
use crate::rules::Severity;
use crate::text::{count, join, printable};

/// GitHub drops a step's summary that passes 1 MiB. These two and the headings stay below that.
const ENTRY_BYTES: usize = 800 << 10;
const SUMMARY_BYTES: usize = 200 << 10;

pub(crate) struct Markdown<'a>(pub(crate) &'a Report);

/// Inline code, between more backticks than any run of them in the text.
fn code(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (ticks, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{ticks}{pad}{}{pad}{ticks}", printable(text))
}

fn list_item(repository: &Repository, Entry { title, place, lines }: &Entry<'_>) -> String {
    let place = place.map(|(path, line)| format!(" at {}", code(&repository.place(path, line))));
    let lines = join(lines.iter().map(|line| format!("\\\n  {}", code(line))), "");
    format!("- **{title}**{}{lines}\n", place.unwrap_or_default())
}

/// Writes pieces until one does not fit in `room`, and returns how many that leaves out.
fn write_within(
    f: &mut fmt::Formatter<'_>,
    room: &mut usize,
    mut pieces: impl Iterator<Item = String>,
) -> Result<usize, fmt::Error> {
    while let Some(piece) = pieces.next() {
        if piece.len() > *room {
            *room = 0;
            return Ok(1 + pieces.count());
        }
        *room -= piece.len();
        f.write_str(&piece)?;
    }
    Ok(0)
}

fn write_left_out(f: &mut fmt::Formatter<'_>, number: usize, noun: &str) -> fmt::Result {
    if number == 0 {
        return Ok(());
    }
    let left_out = count(number, noun);
    writeln!(f, "\nLeft out for lack of room: {left_out}. `anim-graph check --notes` prints all.")
}

impl fmt::Display for Markdown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary = Summary(self.0).to_string();
        let mut summary = summary.lines();
        // The last line is the tally, in which no word is the user's.
        writeln!(f, "## anim-graph\n\n{}", summary.next_back().unwrap_or_default())?;

        let (repository, mut room) = (Repository::here(), ENTRY_BYTES);
        for (severity, entries) in entries(self.0, &repository) {
            let (opening, closing) = match severity {
                _ if entries.is_empty() => continue,
                Severity::Error => ("### Errors", ""),
                Severity::Warning => ("### Warnings", ""),
                Severity::Note => ("<details><summary>Notes</summary>", "\n</details>\n"),
            };
            writeln!(f, "\n{opening}\n")?;
            let items = entries.iter().map(|entry| list_item(&repository, entry));
            let left_out = write_within(f, &mut room, items)?;
            write_left_out(f, left_out, &severity.to_string())?;
            f.write_str(closing)?;
        }

        // Unlike a fence, an indented block has no text that ends it.
        writeln!(f, "\n### What was checked\n")?;
        let (lines, mut room) = (summary.map(|line| format!("    {line}\n")), SUMMARY_BYTES);
        let left_out = write_within(f, &mut room, lines)?;
        write_left_out(f, left_out, "line")
    }
}
