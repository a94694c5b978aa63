use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use crate::binding::BoundGraph;
use crate::error::Error;
use crate::files::Files;
use crate::rules::{Finding, Severity};

/// What a check found. Displays as the `check` command prints it.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) files: Vec<FileReport>,
    pub(crate) findings: Vec<Finding>,
    /// Those that `anim-graph.toml` allows, each with its reason.
    pub(crate) allowed: Vec<(Finding, String)>,
    /// How many findings were of rules that it turns off.
    pub(crate) turned_off: usize,
    /// Set by `--fix`. All else is then about what remains.
    pub(crate) mended: Option<Mended>,
    /// The files and folders that were asked for, by their absolute paths.
    pub(crate) asked: Vec<PathBuf>,
    /// Where they were read from.
    pub(crate) read_from: Files,
}

#[derive(Clone, Debug)]
pub(crate) struct Mended {
    /// As they were before any edit.
    pub(crate) findings: Vec<Finding>,
    pub(crate) files: Vec<EditedFile>,
    /// Why files that had remedies were left alone.
    pub(crate) refused: Vec<Error>,
    /// Whether another run may mend more.
    pub(crate) stopped_short: bool,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct EditedFile {
    #[serde(serialize_with = "crate::text::serialize_path")]
    pub(crate) path: PathBuf,
    /// In the editor's words.
    pub(crate) changes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct FileReport {
    pub(crate) path: PathBuf,
    pub(crate) status: FileStatus,
}

#[derive(Clone, Debug)]
pub(crate) enum FileStatus {
    Checked(Checked),
    /// By the settings.
    Excluded,
    /// All of it, or the part at the error's place. That does not fail the check.
    Skipped(Error),
    Failed(Error),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Checked {
    pub(crate) states: usize,
    pub(crate) transitions: usize,
    pub(crate) layers: usize,
    /// Layers in which every state was shown to be reachable, with nothing left undecided.
    pub(crate) layers_all_reachable: usize,
    pub(crate) unknown_lengths: usize,
    pub(crate) scripts_seen: bool,
    pub(crate) engine: Option<crate::graph::Engine>,
    pub(crate) bindings: Vec<BindingReport>,
    /// Why a likely player was not played, or only in part.
    pub(crate) not_played: Option<String>,
    pub(crate) graph: Option<Arc<BoundGraph>>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct BindingReport {
    pub(crate) layer: String,
    pub(crate) declared: bool,
    /// The object whose scripts it was read from, and those scripts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) object: Option<String>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) scripts: BTreeSet<String>,
    /// `None` for all that the controller has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) moves: Option<Vec<String>>,
    pub(crate) parameters: BTreeMap<String, String>,
    /// Each call, such as `travel(Run)`, with when the game makes it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) requests: BTreeMap<String, String>,
    /// The graph's states that stand for each of the controller's. Here and below, those go by path.
    #[serde(serialize_with = "as_map")]
    pub(crate) states: Vec<(String, Vec<String>)>,
    /// The controller's states whose clips the bound parameters never led to.
    pub(crate) never_shown: Vec<String>,
    /// The optional moves that no state of the graph stands for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) without_clip: Vec<String>,
    /// The optional moves that play never entered.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) never_played: Vec<String>,
    /// How many distinct runs were searched.
    pub(crate) runs: usize,
}

fn as_map<S: serde::Serializer>(
    pairs: &[(String, Vec<String>)],
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

impl Report {
    /// Every finding, notes included, by file and line.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// How many findings have a remedy that [`Checker::mend`](crate::Checker::mend) can make.
    pub fn mendable(&self) -> usize {
        self.findings.iter().filter(|finding| finding.fix.is_some()).count()
    }

    /// Why files could not be read. A cause that several share, such as bad settings, comes once.
    pub fn failures(&self) -> impl Iterator<Item = &Error> {
        let mut seen = BTreeSet::new();
        let errors = self.files.iter().filter_map(|file| {
            if let FileStatus::Failed(error) = &file.status { Some(error) } else { None }
        });
        errors.filter(move |error| seen.insert(error.to_string()))
    }

    /// Whether something was checked, every file was read, and nothing above a note was found.
    pub fn is_clean(&self) -> bool {
        self.is_complete() && self.findings.iter().all(|finding| finding.severity == Severity::Note)
    }

    /// For use in a `#[test]`.
    ///
    /// # Panics
    /// With the whole report, unless it [is clean](Self::is_clean).
    #[track_caller]
    pub fn assert_clean(&self) {
        assert!(self.is_clean(), "\n{self}");
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.checked().next().is_some() && self.failures().next().is_none()
    }

    pub(crate) fn checked(&self) -> impl Iterator<Item = (&FileReport, &Checked)> + Clone {
        self.files.iter().filter_map(|file| {
            if let FileStatus::Checked(checked) = &file.status {
                Some((file, checked))
            } else {
                None
            }
        })
    }
}
