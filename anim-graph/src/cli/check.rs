use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::output::{print, print_json};
use super::{CheckerOptions, Status, tell};
use crate::Error;
use crate::progress::Stage;
use crate::report::Human;
use crate::report::github::Github;
use crate::report::json::Json;
use crate::report::sarif::Sarif;

#[derive(Args)]
pub(super) struct Check {
    /// Files, or folders to search
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    options: CheckerOptions,
    /// How to print the findings
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Print every note, not just the first few
    #[arg(long)]
    notes: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Human,
    Json,
    Sarif,
    Github,
}

impl Check {
    pub(super) fn run(self) -> Result<Status, Error> {
        // It draws nothing unless stderr is a terminal.
        let style = ProgressStyle::with_template("{elapsed} {msg} {pos}/{len} {wide_bar}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(0).with_style(style).with_message("looking for files");
        bar.enable_steady_tick(Duration::from_millis(100));
        let report = self.options.checker()?.check_with_progress(&self.paths, &|stage, total| {
            let doing = match stage {
                Stage::Files => "reading scenes, prefabs and scripts",
                Stage::Uses => "following scripts",
                Stage::Graphs => "checking graphs",
            };
            if bar.message() != doing || bar.position() >= total as u64 {
                bar.set_position(0);
                bar.set_message(doing);
            }
            bar.set_length(total as u64);
            bar.inc(u64::from(total > 0));
        });
        bar.finish_and_clear();
        match self.format {
            Format::Human => print(|out| {
                write!(out, "{}", Human { report: &report, colour: true, all_notes: self.notes })
            }),
            Format::Json => print_json(&Json::of(&report)),
            Format::Sarif => print_json(&Sarif::of(&report)),
            Format::Github => print(|out| write!(out, "{}", Github(&report))),
        }?;
        // Stdout may be going to a file, and the exit status should not be a mystery.
        match report.failures().next() {
            Some(first) => tell(format_args!(
                "error: not every file could be checked; the first cause was {first}"
            )),
            None if !report.is_complete() => tell("error: there is nothing to check"),
            None => return Ok(if report.is_clean() { Status::Clean } else { Status::Faults }),
        }
        Ok(Status::Trouble)
    }
}
