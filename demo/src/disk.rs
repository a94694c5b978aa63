//! All of the library's file access. In a browser there is no disk, and each call here fails.

use std::io;
use std::path::Path;
use std::time::SystemTime;

use anim_graph::{Checker, Error, Setup};
use controller_fsm::ConfigWithMoves;

/// Whether to offer anything that needs a file.
pub(crate) const IS_AVAILABLE: bool = cfg!(not(target_arch = "wasm32"));

/// Differs once a file has been written again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Version {
    modified: SystemTime,
    length: u64,
}

/// `None` if the file is not there.
pub(crate) fn version(path: &Path) -> Option<Version> {
    let metadata = path.metadata().ok()?;
    Some(Version { modified: metadata.modified().ok()?, length: metadata.len() })
}

pub(crate) fn read_character(path: &Path) -> Result<ConfigWithMoves, Error> {
    anim_graph::read_config_with_moves(path)
}

pub(crate) fn read_graph(checker: &Checker, path: &Path) -> Result<Setup, Error> {
    checker.open(path)
}

/// Writes the whole file or none of it.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn write(path: &Path, text: &str, replace: bool) -> io::Result<()> {
    use std::io::Write;

    // Through a symbolic link, the file that it points to is the one to replace.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut draft =
        tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft))?;
    draft.write_all(text.as_bytes())?;
    if let Ok(existing) = path.metadata() {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    if replace { draft.persist(path) } else { draft.persist_noclobber(path) }?;
    Ok(())
}

#[cfg(target_arch = "wasm32")]
pub(crate) fn write(_: &Path, _: &str, _: bool) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
