//! The only calls to the file system.

use std::fs::{self, File, FileType};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Entry, EntryKind};

/// `None` for a file past the limit.
pub(super) fn read(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > limit as u64 {
        return Ok(None);
    }
    // A pipe has no size, so the limit is applied again as it is read.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

#[cfg(feature = "cli")]
pub(super) fn write(path: &Path, bytes: &[u8], replace: bool) -> io::Result<()> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A device or a pipe is written to, never replaced. A folder fails here.
        return fs::write(path, bytes);
    }
    // Through a symbolic link, the file that it points to is the one to replace.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());

    let create = |draft: &Path| File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(super::folder_of(path), create)?;
    io::Write::write_all(&mut draft, bytes)?;
    if let Some(found) = existing {
        draft.as_file().set_permissions(found.permissions())?;
    }
    if replace { draft.persist(path) } else { draft.persist_noclobber(path) }?;
    Ok(())
}

fn kind_of(file_type: FileType) -> EntryKind {
    match (file_type.is_file(), file_type.is_dir()) {
        (true, _) => EntryKind::File,
        (_, true) => EntryKind::Folder,
        _ => EntryKind::Special,
    }
}

pub(super) fn kind(path: &Path) -> io::Result<EntryKind> {
    Ok(kind_of(path.metadata()?.file_type()))
}

pub(super) fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    let entries = fs::read_dir(folder)?.map(|entry| {
        let entry = entry?;
        let file_type = entry.file_type()?;
        let is_link = file_type.is_symlink();
        let kind = if is_link { kind(&entry.path()).ok() } else { Some(kind_of(file_type)) };
        Ok(Entry { name: entry.file_name(), kind, is_link })
    });
    entries.collect()
}

pub(super) fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
