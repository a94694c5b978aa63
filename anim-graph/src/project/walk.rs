use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{DirEntry, WalkBuilder, WalkState};

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FileKind {
    Controller,
    OverrideController,
    Own,
    Godot,
    /// The `.meta` of a clip or a controller.
    Meta,
    Script,
}

impl FileKind {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        const ENDINGS: &[(&str, FileKind)] = &[
            (".controller", FileKind::Controller),
            (".overridecontroller", FileKind::OverrideController),
            (".anim.toml", FileKind::Own),
            (".anim.meta", FileKind::Meta),
            ("controller.meta", FileKind::Meta),
            (".cs", FileKind::Script),
            (".gd", FileKind::Script),
            (".tscn", FileKind::Godot),
            (".tres", FileKind::Godot),
        ];
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        ENDINGS.iter().find(|(ending, _)| name.ends_with(ending)).map(|&(_, kind)| kind)
    }

    pub(crate) fn holds_graph(self) -> bool {
        !matches!(self, Self::Meta | Self::Script)
    }
}

/// The files under `root` that matter here, sorted, and the folders that could not be read. Hidden
/// and git-ignored files are left out, and links to folders are not followed.
pub(crate) fn walk(root: &Path, depth: Option<usize>) -> (Vec<(PathBuf, FileKind)>, Vec<Error>) {
    let (sender, found) = mpsc::channel();
    let mut walker = WalkBuilder::new(root);
    walker
        .require_git(false)
        .git_global(false)
        .max_depth(depth)
        .filter_entry(|entry| !is_unity_cache(entry));
    walker.build_parallel().run(|| {
        Box::new(|entry| {
            let result = match entry {
                Ok(entry) => FileKind::of(entry.path())
                    // A broken link is kept, to be reported. A pipe would never end.
                    .filter(|_| entry.path().metadata().ok().is_none_or(|found| found.is_file()))
                    .map(|kind| Ok((entry.into_path(), kind))),
                Err(ignore::Error::WithPath { path, err }) if err.is_io() => {
                    Some(Err(Error::new(format_args!("cannot be read: {err}")).in_file(&path)))
                }
                Err(error) => error.is_io().then(|| Err(Error::new(error).in_file(root))),
            };
            result.map(|result| sender.send(result));
            WalkState::Continue
        })
    });
    drop(sender);
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for result in found {
        result.map_or_else(|error| errors.push(error), |file| files.push(file));
    }
    files.sort();
    (files, errors)
}

/// Unity's `Library`, but not a folder of the user's own that has the same name.
fn is_unity_cache(entry: &DirEntry) -> bool {
    let in_assets =
        || super::absolute(entry.path()).iter().any(|part| part == "Assets" || part == "Packages");
    entry.depth() > 0 && entry.file_name() == "Library" && !in_assets()
}
