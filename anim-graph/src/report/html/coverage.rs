//! What was checked and played, and what was not, in the same words as the terminal has.

use serde::Serialize;

use crate::check::Report;
use crate::report::summary::Summary;
use crate::report::{mended, unchecked};
use crate::text::slashed;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Coverage {
    heading: String,
    /// Whether something was checked, and every file was read.
    is_complete: bool,
    shortfalls: Vec<String>,
    sections: Vec<(&'static str, Vec<String>)>,
}

impl Coverage {
    pub(super) fn of(report: &Report) -> Self {
        let summary = Summary(report);
        let mut sections = summary.sections();
        let allowed = report.allowed.iter().map(|(finding, reason)| {
            format!("{}:{}: {} ({reason})", slashed(&finding.path), finding.line, finding.message)
        });
        let changes = report.mended.iter().flat_map(|mended| {
            let edits = mended.files.iter().flat_map(|file| {
                file.changes.iter().map(|change| format!("{}: {change}", slashed(&file.path)))
            });
            edits.chain(mended.refused.iter().map(|error| format!("Left alone: {error}")))
        });
        sections.insert(0, ("could not be checked", unchecked::failures(report)));
        sections.push(("allowed", allowed.collect()));
        sections.push(("mending", mended::tally(report).into_iter().chain(changes).collect()));
        sections.retain(|(_, lines)| !lines.is_empty());
        Self {
            heading: summary.heading(),
            is_complete: report.is_complete(),
            shortfalls: summary.shortfalls(),
            sections,
        }
    }
}
