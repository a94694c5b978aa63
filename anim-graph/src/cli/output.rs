//! Where results go.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use crate::error::Error;
use crate::files::Files;
use crate::text::printable_json;

const EXISTS: &str = "already exists; pass --force to replace it";

/// Writes to stdout. A reader that has seen enough, such as `head`, is no error.
pub(super) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io(&error, format_args!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn print_json(value: &impl Serialize) -> Result<(), Error> {
    print(|out| write_json(out, value))
}

pub(super) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", printable_json(&serde_json::to_string_pretty(value)?))
}

#[derive(Args)]
pub(super) struct OutputOption {
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

impl OutputOption {
    pub(super) fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// Says now, and not after a long check, that OUT is in the way.
    pub(super) fn require_free(&self) -> Result<(), Error> {
        match self.file().filter(|path| !self.force && Files::Disk.is_file(path)) {
            Some(path) => Err(Error::argument(EXISTS).in_file(path)),
            None => Ok(()),
        }
    }

    pub(super) fn write_with(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let Some(path) = self.file() else { return print(write) };
        let mut bytes = Vec::new();
        write(&mut bytes).map_err(|error| Error::io(&error, &error).in_file(path))?;
        write_file(path, &String::from_utf8_lossy(&bytes), self.force)
    }

    pub(super) fn write(&self, text: &str) -> Result<(), Error> {
        match self.file() {
            Some(path) => write_file(path, text, self.force),
            None => print(|out| out.write_all(text.as_bytes())),
        }
    }
}

/// Writes the whole file or none of it.
pub(super) fn write_file(path: &Path, text: &str, replace: bool) -> Result<(), Error> {
    Files::Disk.write(path, text.as_bytes(), replace).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::AlreadyExists => EXISTS.to_owned(),
            io::ErrorKind::NotFound => "cannot be written: its folder does not exist".to_owned(),
            kind => format!("cannot be written: {kind}"),
        };
        Error::io(&error, cause).in_file(path)
    })
}
