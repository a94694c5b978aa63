//! `anim-graph.toml`

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use toml::Spanned;

use super::Report;
use super::declared::BindingEntry;
use super::place::Placer;
use crate::project::absolute;
use crate::rules::{Fault, Subject};
use crate::schema::Schema;
use crate::source::Source;
use crate::{Error, Finding, Rule, Severity};

pub(crate) const SETTINGS_FILE: &str = "anim-graph.toml";

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Document {
    #[serde(rename = "schema")]
    _schema: Schema,
    exclude: Vec<Spanned<String>>,
    tolerance: Option<Spanned<f32>>,
    rules: BTreeMap<Rule, Level>,
    allow: Vec<Spanned<Allow>>,
    pub(super) binding: Vec<Spanned<BindingEntry>>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Off,
    Note,
    Warning,
    Error,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Allow {
    rule: Rule,
    file: Option<Spanned<String>>,
    layer: Option<String>,
    state: Option<String>,
    parameter: Option<String>,
    reason: String,
}

#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub(super) source: Source,
    pub(super) document: Document,
    /// Absolute. Patterns are relative to it.
    folder: PathBuf,
    exclude: Option<Gitignore>,
    patterns: BTreeMap<String, Gitignore>,
}

/// Which entries had a use in this run, by their file and offset.
#[derive(Default)]
pub(super) struct Used {
    allowed: BTreeSet<(PathBuf, usize)>,
    /// Entries that match a file that was checked, or one that could not be.
    checked: BTreeSet<(PathBuf, usize)>,
    unchecked: BTreeSet<(PathBuf, usize)>,
}

impl Used {
    pub(super) fn note_file(&mut self, settings: &Settings, file: &Path, was_checked: bool) {
        let matching = settings.entries().filter(|(_, pattern, _)| {
            pattern.is_none_or(|pattern| settings.matches(pattern, file))
        });
        let set = if was_checked { &mut self.checked } else { &mut self.unchecked };
        set.extend(matching.map(|(span, ..)| (settings.source.path.clone(), span.start)));
    }
}

impl Settings {
    pub(crate) fn parse(source: Source) -> Result<Self, Error> {
        let document: Document = source.parse_toml()?;
        if let Some(tolerance) =
            document.tolerance.as_ref().filter(|seconds| !(0.0..=2.0).contains(seconds.get_ref()))
        {
            return Err(
                source.error(tolerance.span().start, "tolerance must be from 0 to 2 seconds")
            );
        }
        if let Some(allow) =
            document.allow.iter().find(|allow| allow.get_ref().reason.trim().is_empty())
        {
            return Err(source.error(allow.span().start, "an allowance needs a `reason`"));
        }
        let compile = |patterns: &[&Spanned<String>]| {
            let mut builder = GitignoreBuilder::new("");
            for pattern in patterns {
                let line = pattern.get_ref().replace('\\', "/");
                let line =
                    line.strip_prefix('.').filter(|rest| rest.starts_with('/')).unwrap_or(&line);
                builder
                    .add_line(None, line)
                    .map_err(|error| source.error(pattern.span().start, error))?;
            }
            builder.build().map_err(|error| Error::new(error).in_file(&source.path))
        };
        let files = document
            .allow
            .iter()
            .filter_map(|allow| allow.get_ref().file.as_ref())
            .chain(document.binding.iter().map(|binding| &binding.get_ref().file));
        let patterns = files
            .map(|file| Ok((file.get_ref().clone(), compile(&[file])?)))
            .collect::<Result<_, Error>>()?;
        let exclude = Some(compile(&document.exclude.iter().collect::<Vec<_>>())?);
        let folder = absolute(&source.path).parent().map(Path::to_owned).unwrap_or_default();
        Ok(Self { source, document, folder, exclude, patterns })
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.exclude.is_some().then_some(&*self.source.path)
    }

    /// In seconds.
    pub(super) fn tolerance(&self) -> f32 {
        self.document.tolerance.as_ref().map_or(0.1, |seconds| *seconds.get_ref())
    }

    fn is_matched(&self, patterns: &Gitignore, file: &Path) -> bool {
        let file = absolute(file);
        let relative = file.strip_prefix(&self.folder).ok().or(file.file_name().map(Path::new));
        relative.is_some_and(|relative| {
            patterns.matched_path_or_any_parents(relative, false).is_ignore()
        })
    }

    pub(super) fn excludes(&self, file: &Path) -> bool {
        self.exclude
            .as_ref()
            .is_some_and(|patterns| !patterns.is_empty() && self.is_matched(patterns, file))
    }

    /// A `file` key is the path of a file, or else a pattern as in `.gitignore`.
    pub(super) fn matches(&self, pattern: &str, file: &Path) -> bool {
        match self.folder.join(pattern) {
            literal if literal.is_file() => absolute(&literal) == absolute(file),
            _ => self.patterns.get(pattern).is_some_and(|compiled| self.is_matched(compiled, file)),
        }
    }

    /// Sets each finding's level, and files it as reported, allowed or turned off.
    pub(super) fn apply(&self, findings: Vec<Finding>, report: &mut Report, used: &mut Used) {
        for mut finding in findings {
            let allowing: Vec<_> = self
                .document
                .allow
                .iter()
                .filter(|allow| self.allows(allow.get_ref(), &finding))
                .collect();
            used.allowed.extend(
                allowing.iter().map(|allow| (self.source.path.clone(), allow.span().start)),
            );
            finding.severity = match self.document.rules.get(&finding.rule) {
                Some(Level::Off) => {
                    report.turned_off += 1;
                    continue;
                }
                Some(Level::Note) => Severity::Note,
                Some(Level::Warning) => Severity::Warning,
                Some(Level::Error) => Severity::Error,
                None => finding.severity,
            };
            match allowing.first() {
                Some(allow) => report.allowed.push((finding, allow.get_ref().reason.clone())),
                None => report.findings.push(finding),
            }
        }
    }

    fn allows(&self, allow: &Allow, finding: &Finding) -> bool {
        let agrees =
            |wanted: &Option<String>, found: &Option<String>| wanted.is_none() || wanted == found;
        allow.rule == finding.rule
            && agrees(&allow.layer, &finding.layer)
            && agrees(&allow.parameter, &finding.parameter)
            && (agrees(&allow.state, &finding.state)
                || allow.state == Some(finding.state_path.join("/")))
            && allow.file.as_ref().is_none_or(|file| self.matches(file.get_ref(), &finding.path))
    }

    /// Each allowance and binding: its place, its `file`, and the rule if it is an allowance.
    fn entries(
        &self,
    ) -> impl Iterator<Item = (std::ops::Range<usize>, Option<&str>, Option<Rule>)> {
        let allows = self.document.allow.iter().map(|entry| {
            (
                entry.span(),
                entry.get_ref().file.as_ref().map(|file| &**file.get_ref()),
                Some(entry.get_ref().rule),
            )
        });
        allows.chain(
            self.document
                .binding
                .iter()
                .map(|entry| (entry.span(), Some(&**entry.get_ref().file.get_ref()), None)),
        )
    }

    /// An entry for a file that was not in this run is stale only if no such file exists.
    pub(super) fn stale_entries(&self, used: &Used) -> Vec<Finding> {
        let all_files = std::cell::LazyCell::new(|| crate::project::walk(&self.folder, None).0);
        let placer = Placer::new(std::slice::from_ref(&self.source), None);
        let stale = self.entries().filter_map(|(span, pattern, rule)| {
            let key = (self.source.path.clone(), span.start);
            let exists = |pattern| {
                self.folder.join(pattern).is_file()
                    || all_files.iter().any(|(file, _)| self.matches(pattern, file))
            };
            let message = match (rule, pattern) {
                _ if used.allowed.contains(&key) || used.unchecked.contains(&key) => return None,
                (Some(rule), _) if used.checked.contains(&key) => {
                    format!("this allowance of `{rule}` matches no finding")
                }
                (_, Some(pattern)) if !used.checked.contains(&key) && !exists(pattern) => {
                    format!("no file matches `{pattern}`")
                }
                _ => return None,
            };
            let fault = Fault::new(
                Rule::StaleSetting,
                Severity::Note,
                Subject::Whole,
                message,
                "delete the entry, or correct it",
            );
            Some(placer.place_at(fault, span.into()))
        });
        stale.collect()
    }
}
