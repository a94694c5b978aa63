//! The parts of a Godot project that it names and that were not read.

use std::path::Path;

use super::survey::Survey;
use crate::files::Files;
use crate::formats::godot::BINARY;
use crate::game::Unread;
use crate::game::scripts::{ClassId, Program};
use crate::limits::{NESTING, SCRIPT_BYTES};
use crate::source::Source;

impl Survey {
    /// What `project.godot` loads in vain, and the binary scenes that anything names.
    pub(super) fn unread(&self, files: &Files, root: &Path) -> Vec<Unread> {
        let file = |path: &str| {
            Some(root.join(path.strip_prefix("res://")?)).filter(|path| files.is_file(path))
        };
        let own = self.entries.iter().filter(|entry| !entry.is_addon());
        let mentions = own.flat_map(|entry| &entry.mentions).chain(&self.roots);
        let binary = mentions.filter(|path| path.ends_with(".scn")).filter_map(|path| file(path));
        let mut unread: Vec<_> =
            binary.map(|path| Unread::skipped(files.nearby(&path), BINARY)).collect();
        let project = &self.index.project;
        let loaded =
            project.main_scene.iter().chain(project.autoloads.iter().map(|(_, path)| path));
        let lost = loaded.filter(|path| self.named(path).is_empty() && file(path).is_none());
        let lost = lost.map(String::as_str).collect::<Vec<_>>().join(", ");
        if !lost.is_empty() {
            let reason = format!("no text scene or script was found for {lost}, which it loads");
            unread.push(Unread::skipped(files.nearby(&root.join("project.godot")), reason));
        }
        unread
    }
}

/// The scripts whose chain of `extends` does not end at a class of the engine's.
pub(in crate::game) fn unread_bases(files: &Files, program: &Program) -> Vec<Unread> {
    let unread = |class: ClassId| {
        let lineage = program.lineage(class);
        let last = *lineage.last()?;
        let base = program[last].bases.first()?;
        let path = &program.scripts[program[class].script].path;
        let error = |reason: String| {
            let source = Source::read_lossy(files, path, SCRIPT_BYTES).ok()?;
            let at = source.text.find("\nextends").map(|at| at + 1);
            Some(source.error(at.unwrap_or(0), reason))
        };
        match program.class(base, last) {
            Some(next) if next == class => {
                error("this script extends itself, so Godot cannot load it".into())
                    .map(Unread::Skipped)
            }
            Some(next) if !lineage.contains(&next) => {
                error(format!("scripts extend one another more than the limit of {NESTING} deep"))
                    .map(Unread::Refused)
            }
            None if last == class && base.starts_with("res://") => {
                error(format!("it extends {base}, which was not read")).map(Unread::Skipped)
            }
            _ => None,
        }
    };
    (0..program.scripts.len()).filter_map(|script| unread(program.of_script(script)?)).collect()
}
