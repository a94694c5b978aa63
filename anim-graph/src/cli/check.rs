use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::output::{OutputOption, write_json};
use super::{CheckerOptions, Status, fix, tell};
use crate::check::Report;
use crate::error::Error;
use crate::report::Human;
use crate::report::github::Github;
use crate::report::json::Json;
use crate::report::markdown::Markdown;
use crate::report::sarif::Sarif;

#[derive(Args)]
pub(super) struct Check {
    /// Files, or folders to search
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    options: CheckerOptions,
    /// How to print the findings [default: html if OUT ends in .html, else human]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
    /// Print every note, not just the first few
    #[arg(long)]
    notes: bool,
    /// Mend the graphs in place, and report what remains. Scripts are never edited
    #[arg(long)]
    fix: bool,
    /// Print what --fix would change as a unified diff, and write nothing
    #[arg(long, conflicts_with_all = ["fix", "format", "notes", "output"])]
    diff: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Human,
    Json,
    Sarif,
    Github,
    Markdown,
    Html,
}

impl Check {
    pub(super) fn run(self) -> Result<Status, Error> {
        self.output.require_free()?;
        // It draws nothing unless stderr is a terminal.
        let style = ProgressStyle::with_template("{elapsed} {msg} {pos}/{len} {wide_bar}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(0).with_style(style).with_message("looking for files");
        bar.enable_steady_tick(Duration::from_millis(100));
        let shown = bar.clone();
        let checker = self.options.checker()?.with_progress(move |progress| {
            shown.set_message(progress.stage);
            shown.set_length(progress.total as u64);
            shown.set_position(progress.done as u64);
        });
        if self.diff {
            let mending = checker.mend(&self.paths);
            bar.finish_and_clear();
            return Ok(status_of(&fix::diff(mending)?));
        }
        let (report, unsaved) = match self.fix {
            true => fix::fix(&checker, &self.paths),
            false => (checker.check(&self.paths), Vec::new()),
        };
        let file = self.output.file();
        let is_page = file.and_then(|path| path.extension()).is_some_and(|extension| {
            extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm")
        });
        let format = self.format.unwrap_or(if is_page { Format::Html } else { Format::Human });
        let page = matches!(format, Format::Html).then(|| {
            bar.set_message("drawing graphs");
            report.to_html()
        });
        bar.finish_and_clear();
        self.output.write_with(|out| match format {
            Format::Human => {
                let (colour, all_notes) = (file.is_none(), self.notes);
                write!(out, "{}", Human { report: &report, colour, all_notes })
            }
            Format::Json => write_json(out, &Json::of(&report)),
            Format::Sarif => write_json(out, &Sarif::of(&report)),
            Format::Github => write!(out, "{}", Github(&report)),
            Format::Markdown => write!(out, "{}", Markdown(&report)),
            Format::Html => out.write_all(page.unwrap_or_default().as_bytes()),
        })?;
        unsaved.iter().for_each(|error| tell(format_args!("error: {error}")));
        let status = status_of(&report);
        Ok(if unsaved.is_empty() { status } else { Status::Trouble })
    }
}

/// Stdout may be going to a file, so the cause of a 2 is also told on stderr.
fn status_of(report: &Report) -> Status {
    match report.failures().next() {
        Some(first) => tell(format_args!(
            "error: not every file could be checked; the first cause was {first}"
        )),
        None if !report.is_complete() => tell("error: there is nothing to check"),
        None => return if report.is_clean() { Status::Clean } else { Status::Faults },
    }
    Status::Trouble
}
