//! Files that the caller names, and opens when asked.

use std::fmt;
use std::io::{self, Read};
use std::panic::AssertUnwindSafe;
use std::path::Path;

/// Gives a file's bytes, up to a number.
type ReadStart = dyn Fn(&Path, u64) -> io::Result<Vec<u8>> + Send + Sync;

pub(crate) struct Opener(AssertUnwindSafe<Box<ReadStart>>);

impl Opener {
    pub(super) fn new<R: Read>(
        open: impl Fn(&Path) -> io::Result<R> + Send + Sync + 'static,
    ) -> Self {
        Self(AssertUnwindSafe(Box::new(move |path, most| {
            let mut bytes = Vec::new();
            open(path)?.take(most).read_to_end(&mut bytes)?;
            Ok(bytes)
        })))
    }

    /// `None` for a file past the limit.
    pub(super) fn read(&self, path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
        let bytes = (self.0.0)(path, limit as u64 + 1)?;
        Ok((bytes.len() <= limit).then_some(bytes))
    }
}

impl fmt::Debug for Opener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opener").finish_non_exhaustive()
    }
}
