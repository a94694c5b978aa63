//! What the user's game does: its objects, and what their scripts ask of each animator.

pub(crate) mod assets;
mod holders;
pub(crate) mod objects;
pub(crate) mod project;
mod root;
pub(crate) mod scripts;
pub(crate) mod uses;

use std::path::{Path, PathBuf};

use assets::Assets;
use holders::Holders;
use objects::Objects;
use project::Project;
use rayon::prelude::*;
pub(crate) use root::{Layout, Root};
use scripts::Program;
use scripts::model::Script;
use uses::Uses;

use crate::Error;
use crate::files::{FileKind, Files};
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
    /// The scenes, prefabs, scripts and folders that could not be read.
    pub(crate) unread: Vec<Error>,
}

impl Game {
    pub(crate) fn read(files: &Files, root: Root, progress: Progress<'_>) -> Self {
        let assets = Assets::index(files, root.walk(files));
        let read_objects = || match root.layout {
            Layout::Unity | Layout::UnityPackage => {
                Objects::of_unity(&assets, &root.folder, progress)
            }
            _ => Default::default(),
        };
        let (objects, mut unread) = read_objects();

        // Code in an `Editor` folder is left out of the built game.
        let mut ids = assets.of_kind(&[FileKind::CSharp, FileKind::GdScript]);
        let here = files.absolute(Path::new("."));
        ids.retain(|&id| {
            let path = here.join(&assets[id].path);
            path.strip_prefix(&root.folder).unwrap_or(&path).iter().all(|part| part != "Editor")
        });
        let parse = |(index, &id): (usize, &assets::AssetId)| {
            let parsed = read_script(files, &assets[id].path, index);
            progress(Stage::Scripts, ids.len());
            parsed
        };
        let (parsed, errors): (Vec<_>, Vec<_>) = ids.par_iter().enumerate().map(parse).unzip();
        unread.extend(errors.into_iter().flatten());

        let project = Project::new(assets, objects, Program::new(parsed), &ids);
        let uses = Uses::of_project(&project);
        Self { holders: Holders::of(&project, &uses), project, uses, root: Some(root), unread }
    }

    pub(crate) fn files(&self) -> &Files {
        &self.project.assets.files
    }

    /// Whether its objects were read, and not only its scripts.
    pub(crate) fn is_unity_project(&self) -> bool {
        self.root
            .as_ref()
            .is_some_and(|root| matches!(root.layout, Layout::Unity | Layout::UnityPackage))
    }

    /// The folder that `res://` names.
    pub(crate) fn godot_root(&self) -> Option<&PathBuf> {
        self.root.as_ref().filter(|root| root.layout == Layout::Godot).map(|root| &root.folder)
    }
}

/// A script that is refused still takes its place, as one that may do anything.
fn read_script(files: &Files, path: &Path, index: usize) -> (scripts::Parsed, Option<Error>) {
    let refused =
        |script, error| ((Script { broken_at: Some(0), ..script }, Vec::new()), Some(error));
    match Source::read_lossy(files, path, SCRIPT_BYTES) {
        Ok(source) => match scripts::parse(&source, index) {
            Ok(parsed) => (parsed, None),
            Err(error) => refused(Script::of(&source), error),
        },
        Err(error) => {
            refused(Script { path: path.into(), broken_at: None, mentions_animation: true }, error)
        }
    }
}
