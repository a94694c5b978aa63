//! What `--fix` did, and what it could do.

use std::fmt;

use crate::check::{Mended, Mending, Report};
use crate::text::{count, printable, slashed};

impl fmt::Display for Mending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.after.failures().try_for_each(|error| writeln!(f, "Not checked: {error}"))?;
        self.after.mended.iter().try_for_each(|mended| write_changes(mended, f))?;
        tally(&self.after).iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// Each file's changes, and why any was left alone.
pub(super) fn write_changes(mended: &Mended, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for file in &mended.files {
        writeln!(f, "Mended {}", printable(&slashed(&file.path)))?;
        file.changes.iter().try_for_each(|change| writeln!(f, "  {}", printable(change)))?;
    }
    mended.refused.iter().try_for_each(|error| writeln!(f, "Left alone: {error}"))?;
    f.write_str(if mended.files.is_empty() && mended.refused.is_empty() { "" } else { "\n" })
}

/// One line, or none where there is nothing to say.
pub(super) fn tally(report: &Report) -> Option<String> {
    let Some(Mended { findings, files, stopped_short, .. }) = &report.mended else {
        let offered = report.mendable();
        let offer = format!(
            "`check --fix` mends {}, and `check --diff` shows how",
            count(offered, "finding")
        );
        return (offered > 0).then_some(offer);
    };
    let more = if *stopped_short { ", and stopped at its limit; run it again" } else { "" };
    Some(format!(
        "Mended {} in {}{more}",
        count(findings.len(), "finding"),
        count(files.len(), "file")
    ))
}
