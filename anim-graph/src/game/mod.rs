//! What the user's game does: its objects, and what their scripts ask of each animator.

pub(crate) mod assets;
pub(crate) mod character;
mod holders;
pub(crate) mod objects;
pub(crate) mod project;
mod root;
pub(crate) mod scripts;
mod unread;
pub(crate) mod uses;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use assets::{AssetId, Assets};
use holders::Holders;
use objects::Objects;
use project::Project;
use rayon::prelude::*;
pub(crate) use root::{Layout, Root};
use rustc_hash::FxHashSet;
use scripts::model::Script;
use scripts::{ClassId, Program};
pub(crate) use unread::Unread;
use uses::Uses;

use crate::files::{FileKind, Files, Listing};
use crate::limits::SCRIPT_BYTES;
use crate::progress::{Progress, Stage};
use crate::source::Source;

#[derive(Default)]
pub(crate) struct Game {
    pub(crate) project: Project,
    pub(crate) uses: Uses,
    /// `None` for text that is in no folder.
    root: Option<Root>,
    holders: Holders,
    /// The classes whose own code reads a key.
    input_readers: OnceLock<FxHashSet<ClassId>>,
    has_a_settled_player: OnceLock<bool>,
    pub(crate) unread: Vec<Unread>,
}

impl Game {
    pub(crate) fn read(files: &Files, root: Root, progress: Progress<'_>) -> Self {
        let Listing { files: found, errors: closed_folders } = root.walk(files);
        let assets = Assets::index(files, found);
        let is_unity = root.layout.is_unity();
        let ids = built_scripts(&assets, &root);
        let scenes =
            if is_unity { assets.of_kind(&[FileKind::Scene, FileKind::Prefab]).len() } else { 0 };
        let note_file = || progress(Stage::Files, scenes + ids.len());
        let read_objects = || match is_unity {
            true => (Objects::of_unity(&assets, &root.folder, &note_file), assets.read_clips()),
            false => Default::default(),
        };
        let parse = |(index, &id): (usize, &AssetId)| {
            let parsed = read_script(files, &assets[id].path, index);
            note_file();
            parsed
        };
        let read_scripts = || -> (Vec<_>, Vec<_>) {
            ids.par_iter().with_max_len(1).enumerate().map(parse).unzip()
        };
        let (((mut objects, mut unread), clips), (parsed, scripts)) =
            rayon::join(read_objects, read_scripts);
        objects.is_complete &= closed_folders.is_empty();
        unread.extend(closed_folders.into_iter().map(Unread::Refused));
        unread.extend(clips.into_iter().map(Unread::Skipped).chain(scripts.into_iter().flatten()));

        let project = Project::new(assets, objects, Program::new(parsed), &ids);
        progress(Stage::Uses, 0);
        let uses = Uses::of_project(&project);
        if uses.gave_up {
            let reason = "following its scripts stopped at the limit, so faults may be missed";
            unread.push(Unread::skipped(&root.folder, reason));
        }
        if !is_unity {
            // Here nearby files are only hints, and none of them fails the check of a graph.
            let refused = unread.into_iter().filter_map(|one| match one {
                Unread::Refused(error) => Some(Unread::Skipped(error)),
                Unread::Skipped(_) => None,
            });
            unread = refused.collect();
        }
        Self {
            holders: Holders::of(&project, &uses),
            project,
            uses,
            root: Some(root),
            input_readers: OnceLock::new(),
            has_a_settled_player: OnceLock::new(),
            unread,
        }
    }

    pub(crate) fn files(&self) -> &Files {
        &self.project.assets.files
    }

    /// Whether its objects were read, and not only its scripts.
    pub(crate) fn is_unity_project(&self) -> bool {
        self.root.as_ref().is_some_and(|root| root.layout.is_unity())
    }

    /// The folder that `res://` names.
    pub(crate) fn godot_root(&self) -> Option<&PathBuf> {
        self.root.as_ref().filter(|root| root.layout == Layout::Godot).map(|root| &root.folder)
    }
}

/// Code in an `Editor` folder is left out of the built game.
fn built_scripts(assets: &Assets, root: &Root) -> Vec<AssetId> {
    let mut ids = assets.of_kind(&[FileKind::CSharp, FileKind::GdScript]);
    let here = assets.files.absolute(Path::new("."));
    ids.retain(|&id| {
        let path = here.join(&assets[id].path);
        path.strip_prefix(&root.folder).unwrap_or(&path).iter().all(|part| part != "Editor")
    });
    ids
}

/// A script that is refused still takes its place, as one that may do anything.
fn read_script(files: &Files, path: &Path, index: usize) -> (scripts::Parsed, Option<Unread>) {
    let refused = |script, error| {
        ((Script { broken_at: Some(0), ..script }, Vec::new()), Some(Unread::Refused(error)))
    };
    match Source::read_lossy(files, path, SCRIPT_BYTES) {
        Ok(source) => match scripts::parse(&source, index) {
            Ok(parsed) => {
                let reason = "part of this script could not be parsed, so faults may be missed";
                let broken = parsed.0.broken_at.map(|at| Unread::Skipped(source.error(at, reason)));
                (parsed, broken)
            }
            Err(error) => refused(Script::of(&source), error),
        },
        Err(error) => {
            refused(Script { path: path.into(), broken_at: None, mentions_animation: true }, error)
        }
    }
}
