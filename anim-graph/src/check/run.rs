//! One file's whole check: load it, examine it, and try its remedies.

use super::FileStatus;
use super::load::{Content, Job, NO_MACHINE};
use super::remedies::Mends;
use crate::error::Error;
use crate::rules::Finding;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Each finding's remedy is tried by itself.
    Report,
    /// They are made one after another.
    Mend,
}

impl Job {
    /// `None` for a file that turns out to have no graph.
    pub(super) fn run(
        &self,
        purpose: Purpose,
    ) -> Option<(FileStatus, Vec<Finding>, Option<Mends>)> {
        let skipped = |reason: &str| {
            (FileStatus::Skipped(Error::unsupported(reason).in_file(&self.path)), Vec::new(), None)
        };
        let outcome = self.load().and_then(|content| match content {
            Content::Graph(loaded) => {
                let setup = match purpose {
                    Purpose::Report => self.examine_with_remedies(&loaded)?,
                    Purpose::Mend => self.examine(&loaded)?,
                };
                let mends = (purpose == Purpose::Mend)
                    .then(|| self.mend(&loaded, &setup.findings, &setup.checked));
                Ok(Some((FileStatus::Checked(setup.checked), setup.findings, mends.flatten())))
            }
            Content::Nothing => Ok(self.named.then(|| skipped(NO_MACHINE))),
            Content::Skipped(reason) => Ok(Some(skipped(&reason))),
        });
        outcome.unwrap_or_else(|error| Some((FileStatus::Failed(error), Vec::new(), None)))
    }
}
