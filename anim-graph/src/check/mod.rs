//! Picks the binding, runs the rules, and applies the user's settings.

mod declared;
mod examine;
mod load;
mod outcome;
mod place;
mod plan;
mod player;
mod settings;
mod setup;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use controller_fsm::Config;
pub(crate) use declared::binding_text;
use load::Job;
pub use outcome::Report;
pub(crate) use outcome::{BindingReport, Checked, FileReport, FileStatus};
use plan::Plan;
use rayon::prelude::*;
pub(crate) use settings::{SETTINGS_FILE, Settings};
pub use setup::{Followed, Follower, Setup};

use crate::Error;
use crate::project::{FileKind, absolute};
use crate::source::Source;

/// Checks a file, or every graph in a folder, as the `check` command does.
///
/// ```no_run
/// anim_graph::check("assets/player.anim.toml").assert_clean();
/// ```
pub fn check(path: impl AsRef<Path>) -> Report {
    Checker::new().check([path])
}

/// A check with options.
#[derive(Clone, Debug, Default)]
pub struct Checker {
    controller: Config,
    settings: Option<PathBuf>,
}

impl Checker {
    /// With the default controller, and the nearest `anim-graph.toml` at or above each file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs graphs with a controller tuned like the game's.
    ///
    /// # Errors
    /// Names the first field of `config` that is out of range.
    pub fn with_controller(self, config: Config) -> Result<Self, Error> {
        config.validate()?;
        Ok(Self { controller: config, ..self })
    }

    /// Takes settings from this file alone.
    #[must_use]
    pub fn with_settings(self, path: impl Into<PathBuf>) -> Self {
        Self { settings: Some(path.into()), ..self }
    }

    /// Checks files and folders. One that cannot be read is reported, and the rest are still checked.
    pub fn check(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Report {
        self.check_with_progress(paths, &|_| {})
    }

    /// Reads and checks one file, and keeps its graph to draw or play.
    ///
    /// # Errors
    /// Names the file, the place and the cause if it cannot be read, or holds no graph.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Setup, Error> {
        let job = Plan::new(self).job(path.as_ref(), None)?;
        job.load()
            .and_then(|loaded| loaded.or_refuse(&job.path))
            .and_then(|loaded| job.examine(loaded, &self.controller))
            .map(Setup::settled)
    }

    /// As [`open`](Self::open), for the text of an `*.anim.toml` that is in no file.
    ///
    /// # Errors
    /// Names the line and the cause if it cannot be read.
    pub fn open_toml(&self, name: &str, text: &str) -> Result<Setup, Error> {
        let source = Source::new(Path::new(name), text.to_owned());
        let job = Job {
            path: source.path.clone(),
            kind: FileKind::Own,
            named: true,
            project: Arc::default(),
            settings: Arc::default(),
        };
        job.examine(
            load::Loaded::new(crate::formats::toml::read(&source)?, source),
            &self.controller,
        )
    }

    /// `progress` is called as each file is done, with how many there are in all.
    pub(crate) fn check_with_progress(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Report {
        let mut plan = Plan::new(self);
        paths.into_iter().for_each(|path| plan.add(path.as_ref()));
        let outcomes = plan.jobs.par_iter().map(|job| {
            let outcome = job.run(&self.controller);
            progress(plan.jobs.len());
            outcome
        });
        let outcomes: Vec<_> = outcomes.collect();

        let mut report = Report { files: plan.unchecked, ..Report::default() };
        let mut used = settings::Used::default();
        // An override or a scene repeats the findings of the file that it draws on, which therefore go first.
        let mut done: Vec<_> = plan
            .jobs
            .iter()
            .zip(outcomes)
            .filter_map(|(job, outcome)| Some((job, outcome?)))
            .collect();
        done.sort_by_key(|(job, (_, findings))| {
            findings.iter().any(|finding| finding.path != job.path)
        });
        let mut seen = BTreeMap::new();
        for (job, (status, mut findings)) in done {
            let own_path = absolute(&job.path);
            findings.retain(|finding| {
                let is_own = finding.path == job.path;
                let path = if is_own { own_path.clone() } else { absolute(&finding.path) };
                let worst = seen
                    .entry((
                        path,
                        finding.line,
                        finding.rule,
                        finding.state.clone(),
                        finding.expected,
                    ))
                    .or_insert(None);
                let is_new = is_own || *worst < Some(finding.severity);
                *worst = Some(finding.severity).max(*worst);
                is_new
            });
            used.note_file(&job.settings, &job.path, matches!(status, FileStatus::Checked(_)));
            job.settings.apply(findings, &mut report, &mut used);
            report.files.push(FileReport { path: job.path.clone(), status });
        }
        for settings in plan.settings.values().flatten().flatten() {
            settings.apply(
                settings.stale_entries(&used),
                &mut report,
                &mut settings::Used::default(),
            );
        }
        report.files.sort_by(|a, b| a.path.cmp(&b.path));
        report.findings.sort_by(|a, b| (&a.path, a.line, a.rule).cmp(&(&b.path, b.line, b.rule)));
        report
    }
}
