//! `check --fix` and `check --diff`.

use std::path::PathBuf;

use super::output::print;
use super::tell;
use crate::check::{Checker, Mending, Report};
use crate::error::Error;
use crate::files::Files;
use crate::rules::Severity;
use crate::text::{count, is_active};

/// Saves the mended files. Gives what remains, and why any file could not be saved.
pub(super) fn fix(checker: &Checker, paths: &[PathBuf]) -> (Report, Vec<Error>) {
    let mending = checker.mend(paths);
    let failures = mending.patches.iter().filter_map(|patch| {
        let error =
            Files::replace(&patch.path, patch.old.as_bytes(), patch.new.as_bytes()).err()?;
        Some(Error::io(&error, format_args!("cannot be mended: {error}")).in_file(&patch.path))
    });
    let failures: Vec<_> = failures.collect();
    match failures.is_empty() {
        true => (mending.after, failures),
        false => (mending.after_failures(checker.check(paths), &failures), failures),
    }
}

/// Prints the edits. Gives the report of the files as they are.
pub(super) fn diff(mending: Mending) -> Result<Report, Error> {
    let text: String = mending.patches.iter().map(|patch| patch.unified()).collect();
    let lines = text.split_inclusive('\n').map(|line| {
        let body = line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(line);
        let inert = |c: char| match c != '\t' && is_active(c) {
            true => c.escape_default().collect(),
            false => String::from(c),
        };
        body.chars().map(inert).collect::<String>() + &line[body.len()..]
    });
    let shown: String = lines.collect();
    print(|out| out.write_all(shown.as_bytes()))?;
    if shown != text {
        tell("note: control characters are shown as escapes, so use --fix to make these edits");
    }
    if let Some(mended) = &mending.after.mended {
        mended.refused.iter().for_each(|error| tell(format_args!("left alone: {error}")));
        let faults = mending.before.findings.iter().filter(|one| one.severity > Severity::Note);
        tell(format_args!(
            "--fix would mend {} of {}, in {}",
            mended.findings.len(),
            count(faults.count(), "finding"),
            count(mended.files.len(), "file")
        ));
    }
    Ok(mending.before)
}
