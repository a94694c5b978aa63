//! The files that were not checked. Those with one cause share one message.

use std::collections::BTreeMap;
use std::path::Path;

use crate::check::{FileStatus, Report};
use crate::error::Error;
use crate::text::{count, printable, slashed};

pub(super) const EXCLUDED: &str = "excluded by anim-graph.toml";
/// More files than this are listed under their cause, not before it.
const IN_A_LINE: usize = 3;
const LISTED: usize = 20;

/// One message for each cause, which may take several lines.
pub(super) fn failures(report: &Report) -> Vec<String> {
    let mut by_reason: BTreeMap<&str, Vec<&Error>> = BTreeMap::new();
    report.failures().for_each(|error| by_reason.entry(error.reason()).or_default().push(error));
    let message = |(reason, errors): (&str, Vec<&Error>)| {
        if let [only] = errors[..] {
            return only.to_string();
        }
        let places = errors.iter().filter_map(|error| Some(place(error.path()?, error)));
        let lines = lines(reason, places.collect());
        lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    };
    by_reason.into_iter().map(message).collect()
}

/// Lines for the summary.
pub(super) fn skipped(report: &Report) -> Vec<String> {
    let (mut by_reason, mut excluded) = (BTreeMap::<&str, Vec<String>>::new(), Vec::new());
    for file in &report.files {
        match &file.status {
            FileStatus::Skipped(error) => {
                by_reason.entry(error.reason()).or_default().push(place(&file.path, error))
            }
            FileStatus::Excluded => excluded.push(slashed(&file.path)),
            _ => {}
        }
    }
    // The user knows which those are.
    let excluded = (!excluded.is_empty()).then(|| lines(EXCLUDED, excluded).swap_remove(0));
    by_reason
        .into_iter()
        .flat_map(|(reason, places)| lines(reason, places))
        .chain(excluded)
        .collect()
}

fn place(path: &Path, error: &Error) -> String {
    error.line().map_or_else(|| slashed(path), |line| format!("{}:{line}", slashed(path)))
}

fn lines(reason: &str, places: Vec<String>) -> Vec<String> {
    if places.len() <= IN_A_LINE {
        return vec![format!("{}: {reason}", places.join(", "))];
    }
    let heading = format!("{}: {reason}", count(places.len(), "file"));
    let rest = (places.len() > LISTED).then(|| "… --format json lists them all".to_owned());
    let listed = places.into_iter().take(LISTED).chain(rest).map(|place| format!("  {place}"));
    [heading].into_iter().chain(listed).collect()
}
