//! The parts of a game that were not read, so that no report is silent about them.

use std::fmt::Display;
use std::path::Path;

use crate::error::Error;
use crate::formats::unity::BINARY;
use crate::source::LFS_POINTER;

#[derive(Debug)]
pub(crate) enum Unread {
    /// It is damaged, or past a limit. That fails the check.
    Refused(Error),
    /// Sound games have such files, so it is only listed.
    Skipped(Error),
}

impl Unread {
    /// For a scene or a prefab.
    pub(super) fn of(error: Error) -> Self {
        match error.reason() {
            BINARY | LFS_POINTER => Self::Skipped(error),
            _ => Self::Refused(error),
        }
    }

    pub(super) fn skipped(path: &Path, reason: impl Display) -> Self {
        Self::Skipped(Error::unsupported(reason).in_file(path))
    }

    pub(crate) fn error(&self) -> &Error {
        let (Self::Refused(error) | Self::Skipped(error)) = self;
        error
    }
}
