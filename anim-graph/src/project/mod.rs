//! Finds what lies around a graph's file: its clips, and the scripts that play its states.

mod scripts;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
pub(crate) use scripts::Scripts;
pub(crate) use walk::{FileKind, walk};

use crate::formats::unity::{self, ClipFacts};
use crate::source::Source;

/// How far below a file that is in no project its clips and scripts are looked for.
const LOOSE_DEPTH: usize = 3;

#[derive(Default)]
pub(crate) struct Project {
    /// The folder that holds `project.godot`.
    pub(crate) godot_root: Option<PathBuf>,
    pub(crate) scripts: Scripts,
    /// Unity assets by guid. A clip is read when a state first needs it.
    assets: FxHashMap<String, (PathBuf, OnceLock<Option<ClipFacts>>)>,
}

impl Project {
    fn index(root: &Path, depth: Option<usize>) -> Self {
        let (files, _) = walk(root, depth);
        let of_kind = |wanted| {
            files.par_iter().filter(move |(_, kind)| *kind == wanted).map(|(path, _)| path)
        };
        let assets = of_kind(FileKind::Meta).filter_map(|meta| {
            let text = Source::read(meta).ok()?.text;
            let guid = text.lines().find_map(|line| line.strip_prefix("guid:"))?.trim().to_owned();
            Some((guid, (meta.with_extension(""), OnceLock::new())))
        });
        let scripts = of_kind(FileKind::Script)
            .filter_map(|path| Scripts::read(path))
            .reduce(Scripts::default, Scripts::merged);
        let godot_root = root.join("project.godot").is_file().then(|| root.to_owned());
        Self { godot_root, scripts, assets: assets.collect::<Vec<_>>().into_iter().collect() }
    }

    pub(crate) fn asset(&self, guid: &str) -> Option<&Path> {
        self.assets.get(guid).map(|(path, _)| &**path)
    }

    /// `None` for a clip that is missing, unreadable, or inside an imported model.
    pub(crate) fn clip(&self, guid: &str) -> Option<ClipFacts> {
        let (path, facts) = self.assets.get(guid)?;
        facts.get_or_init(|| unity::read_clip(&Source::read(path).ok()?)).clone()
    }
}

/// The projects of one run, each indexed once.
#[derive(Default)]
pub(crate) struct Projects(FxHashMap<(PathBuf, Option<usize>), Arc<Project>>);

impl Projects {
    /// The project that holds `file`. If it is in none, `folder` serves, or else its own folder.
    pub(crate) fn around(&mut self, file: &Path, folder: Option<&Path>) -> Arc<Project> {
        let file = absolute(file);
        let is_root = |dir: &&Path| {
            dir.join("project.godot").is_file()
                || (dir.join("Assets").is_dir()
                    && ["Assets", "Packages"].iter().any(|part| file.starts_with(dir.join(part))))
        };
        let (root, depth) = match (file.ancestors().skip(1).find(is_root), folder) {
            (Some(root), _) => (root.to_owned(), None),
            (None, Some(folder)) => (absolute(folder), None),
            (None, None) => (file.parent().unwrap_or(&file).to_owned(), Some(LOOSE_DEPTH)),
        };
        let project = self.0.entry((root, depth));
        project.or_insert_with_key(|(root, _)| Project::index(root, depth).into()).clone()
    }
}

/// One spelling for each file, however it was reached.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// An absolute path as it is best shown: from the working folder, if it is under that.
pub(crate) fn nearby(path: &Path) -> &Path {
    path.strip_prefix(absolute(Path::new("."))).unwrap_or(path)
}
