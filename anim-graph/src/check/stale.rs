//! Finds the entries of `anim-graph.toml` that match nothing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Settings;
use super::place::Placer;
use crate::rules::{Fault, Finding, Rule, Severity, Subject};
use crate::source::Span;

/// An allowance, a binding or a pattern of `exclude`.
struct Entry<'a> {
    span: Span,
    file: Option<&'a str>,
    /// `None` unless it is an allowance.
    allows: Option<Rule>,
}

/// The settings file, and an entry's offset in it.
type Key = (PathBuf, usize);

/// Which entries had a use in this run.
#[derive(Default)]
pub(super) struct Used {
    allowed: BTreeSet<Key>,
    /// Entries that match a file that was checked, or one that could not be.
    checked: BTreeSet<Key>,
    unchecked: BTreeSet<Key>,
}

impl Used {
    pub(super) fn note_allowances(&mut self, settings: &Settings, offsets: Vec<usize>) {
        self.allowed.extend(offsets.into_iter().map(|offset| settings.key(offset)));
    }

    pub(super) fn note_excluded(&mut self, settings: &Settings, file: &Path) {
        let (file, patterns) = (settings.files.absolute(file), settings.document.exclude.iter());
        let matching = patterns.filter(|pattern| settings.matches(pattern.get_ref(), &file));
        self.unchecked.extend(matching.map(|pattern| settings.key(pattern.span().start)));
    }

    pub(super) fn note_file(&mut self, settings: &Settings, file: &Path, was_checked: bool) {
        let file = &settings.files.absolute(file);
        let matches = |entry: &Entry<'_>| entry.file.is_none_or(|one| settings.matches(one, file));
        let set = if was_checked { &mut self.checked } else { &mut self.unchecked };
        set.extend(settings.entries().filter(matches).map(|entry| settings.key(entry.span.start)));
    }
}

impl Settings {
    fn key(&self, offset: usize) -> Key {
        (self.source.path.clone(), offset)
    }

    fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let allowances = self.document.allow.iter().map(|entry| Entry {
            span: entry.span().into(),
            file: entry.get_ref().file.as_ref().map(|file| &**file.get_ref()),
            allows: Some(entry.get_ref().rule),
        });
        let bindings = self.document.binding.iter().map(|entry| Entry {
            span: entry.span().into(),
            file: Some(entry.get_ref().file.get_ref()),
            allows: None,
        });
        allowances.chain(bindings)
    }

    /// An entry for a file that was not in this run is stale only if no such file exists.
    pub(super) fn stale_entries(&self, used: &Used) -> Vec<Finding> {
        let all_files =
            std::cell::LazyCell::new(|| self.files.walk(&self.folder, None, false).files);
        let exists = |pattern| {
            self.names_a_file(pattern)
                || all_files.iter().any(|file| self.matches(pattern, &file.path))
        };
        let placer = Placer::new(&self.files, std::slice::from_ref(&self.source), None);
        // A pattern that starts with `!` takes files back, and matches none by itself.
        let excludes =
            self.document.exclude.iter().filter(|pattern| !pattern.get_ref().starts_with('!'));
        let excludes = excludes.map(|pattern| Entry {
            span: pattern.span().into(),
            file: Some(pattern.get_ref()),
            allows: None,
        });
        let stale = self.entries().chain(excludes).filter_map(|entry| {
            let key = self.key(entry.span.start);
            let message = match (entry.allows, entry.file) {
                _ if used.allowed.contains(&key) || used.unchecked.contains(&key) => return None,
                (Some(rule), _) if used.checked.contains(&key) => {
                    format!("this allowance of `{rule}` matches no finding")
                }
                (_, Some(pattern)) if !used.checked.contains(&key) && !exists(pattern) => {
                    format!("no file matches `{pattern}`")
                }
                _ => return None,
            };
            let help = "delete the entry, or correct it";
            let fault =
                Fault::new(Rule::StaleSetting, Severity::Note, Subject::Whole, message, help);
            Some(placer.place_at(fault, entry.span))
        });
        stale.collect()
    }
}
