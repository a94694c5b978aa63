//! Where a game begins on the disk.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::files::{Files, Listing};

/// How far below a file that is in no project its clips and scripts are looked for.
const LONE_DEPTH: usize = 3;
const UNITY_FOLDERS: [&str; 2] = ["Assets", "Packages"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layout {
    Unity,
    UnityPackage,
    Godot,
    /// A folder that is no project.
    Folder,
    /// The folder of one file that is in no project.
    Lone,
}

impl Layout {
    pub(super) fn is_project(self) -> bool {
        !matches!(self, Self::Folder | Self::Lone)
    }

    pub(super) fn is_unity(self) -> bool {
        matches!(self, Self::Unity | Self::UnityPackage)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Root {
    /// Absolute.
    pub(crate) folder: PathBuf,
    pub(crate) layout: Layout,
}

impl Root {
    /// The project that holds `file`. If it is in none, `folder` serves, or else its own folder.
    pub(crate) fn around(files: &Files, file: &Path, folder: Option<&Path>) -> Self {
        let file = files.absolute(file);
        let project = |folder: &Path| {
            let is_unity = UNITY_FOLDERS.iter().any(|part| file.starts_with(folder.join(part)))
                && files.is_folder(&folder.join("Assets"));
            let is_godot = files.is_file(&folder.join("project.godot"));
            is_godot.then_some(Layout::Godot).or(is_unity.then_some(Layout::Unity))
        };
        let package = |folder: &Path| {
            files.is_file(&folder.join("package.json.meta")).then_some(Layout::UnityPackage)
        };
        let nearest = |layout_of: &dyn Fn(&Path) -> Option<Layout>| {
            file.ancestors().skip(1).find_map(|folder| {
                Some(Self { layout: layout_of(folder)?, folder: folder.to_owned() })
            })
        };
        // A folder within a project may be called Assets too.
        let with_settings = |folder: &Path| {
            project(folder).filter(|&one| {
                one == Layout::Godot || files.is_folder(&folder.join("ProjectSettings"))
            })
        };
        nearest(&with_settings)
            .or_else(|| nearest(&project))
            .or_else(|| nearest(&package))
            .unwrap_or_else(|| match folder {
                Some(folder) => Self { folder: files.absolute(folder), layout: Layout::Folder },
                None => {
                    Self { folder: file.parent().unwrap_or(&file).to_owned(), layout: Layout::Lone }
                }
            })
    }

    /// In a project this includes what git ignores, since the engine does not.
    pub(super) fn walk(&self, files: &Files) -> Listing {
        match self.layout {
            Layout::Unity => {
                let parts = UNITY_FOLDERS.iter().map(|part| self.folder.join(part));
                let parts: Vec<_> = parts.filter(|part| files.is_folder(part)).collect();
                files.walk_all(&parts, None, true)
            }
            Layout::UnityPackage => files.walk(&self.folder, None, true),
            Layout::Godot => {
                // The engine leaves out a folder that has either of these.
                let is_fenced = |folder: &Path| {
                    [".gdignore", "project.godot"]
                        .iter()
                        .any(|name| files.is_file(&folder.join(name)))
                };
                let (mut listing, mut fenced) =
                    (files.walk(&self.folder, None, true), FxHashMap::default());
                listing.files.retain(|file| {
                    let mut above =
                        file.path.ancestors().skip(1).take_while(|&folder| folder != self.folder);
                    !above.any(|folder| {
                        *fenced.entry(folder.to_owned()).or_insert_with(|| is_fenced(folder))
                    })
                });
                listing
            }
            Layout::Folder => files.walk(&self.folder, None, false),
            Layout::Lone => files.walk(&self.folder, Some(LONE_DEPTH), false),
        }
    }
}
