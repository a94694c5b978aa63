//! Tries a finding's remedies: makes the edits in memory, reads the graph again, and checks it again.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rayon::prelude::*;

use super::load::{Job, Loaded};
use super::outcome::{Checked, Report};
use super::tally::Tally;
use crate::error::Error;
use crate::fix::{self, edits_between};
use crate::graph::{From, Remedy, StateId};
use crate::rules::{Finding, Fix, Rule, Severity};
use crate::source::Source;

/// For one file, in about the time that one run of a playtest takes.
const BUDGET: usize = 400_000;
/// Checks for one finding.
const MAX_TRIALS: usize = 16;

/// A file's graph after some edits, with what a check finds in it.
#[derive(Clone)]
pub(super) struct Version {
    loaded: Loaded,
    /// With the user's levels, and without those that are allowed.
    findings: Vec<Finding>,
    checked: Checked,
    /// The files that differ from those first read, by the path that the graph calls them.
    texts: BTreeMap<PathBuf, String>,
    /// What was done, in the editor's words.
    steps: Vec<String>,
    added: Vec<(From, StateId)>,
}

/// All that `--fix` would do to the files of one graph.
pub(super) struct Mends {
    /// Each as it was read, and its new text.
    pub(super) texts: Vec<(Source, String)>,
    pub(super) steps: Vec<String>,
}

impl Version {
    fn is_fault(finding: &&Finding) -> bool {
        finding.severity > Severity::Note
    }

    /// How many more checks of it the budget allows.
    fn trials(&self) -> usize {
        let Checked { states, transitions, bindings, .. } = &self.checked;
        let runs: usize = bindings.iter().map(|binding| binding.runs).sum();
        let bytes: usize = self.loaded.sources.iter().map(|source| source.text.len()).sum();
        // A search that stopped short cannot say that nothing new is there.
        let is_undecided = self.findings.iter().any(|finding| finding.rule == Rule::Undecided);
        if is_undecided {
            0
        } else {
            BUDGET / (200 + runs + 5 * (states + transitions) + bytes / 1000)
        }
    }

    /// Whether a check could see fewer faults in it only because it shows less, or is understood less.
    fn has_lost_something(&self, before: &Self) -> bool {
        let names = |version: &Self| {
            let mut names: Vec<_> =
                version.loaded.graph.parameters.iter().map(|one| one.name.clone()).collect();
            names.sort();
            names
        };
        let (old, new) = (&before.checked.bindings, &self.checked.bindings);
        let plays_as_much = old.iter().all(|old| {
            new.iter().any(|new| {
                new.layer == old.layer
                    && new.never_shown.iter().all(|state| old.never_shown.contains(state))
                    && old
                        .states
                        .iter()
                        .all(|(state, _)| new.states.iter().any(|(other, _)| other == state))
            })
        });
        // A state that is now entered for the first time has lost nothing by having no way out.
        let was_unreachable = |finding: &Finding| {
            finding.rule == Rule::DeadEnd
                && before.findings.iter().any(|old| {
                    old.rule == Rule::UnreachableState && old.state_path == finding.state_path
                })
        };
        let is_loss = |finding: &&Finding| {
            use Rule::{DeadEnd, ImpossibleTransition, NoBinding, Undecided, UnreachableState};
            matches!(
                finding.rule,
                UnreachableState | DeadEnd | ImpossibleTransition | Undecided | NoBinding
            ) && finding.severity == Severity::Note
                && !was_unreachable(finding)
        };
        let known = Tally::of(&before.findings);
        !plays_as_much
            || names(self) != names(before)
            || !known.lacks(self.findings.iter().filter(is_loss)).is_empty()
    }
}

impl Job {
    fn version(&self, loaded: Loaded, findings: Vec<Finding>, checked: Checked) -> Version {
        let mut report = Report::default();
        self.settings.apply(findings, &mut report);
        let (texts, steps, added) = Default::default();
        Version { loaded, findings: report.findings, checked, texts, steps, added }
    }

    /// `None` if the remedy cannot be written, or loses something.
    fn after(
        &self,
        before: &Version,
        layer: usize,
        (remedy, steps): &(Remedy, Vec<String>),
    ) -> Option<Version> {
        let Loaded { graph, sources } = &before.loaded;
        let edited = fix::edited(sources, graph, layer, remedy)?;
        if edited.iter().any(|source| !self.named && self.settings.excludes(&source.path)) {
            return None;
        }
        let mut texts = before.texts.clone();
        texts.extend(edited.into_iter().map(|source| (source.path, source.text)));
        let files = self.files.with_texts(texts.iter().map(|(path, text)| (&**path, &**text)));
        let checked =
            self.load_again(&files).and_then(|loaded| Ok((self.examine(&loaded)?, loaded)));
        let (setup, loaded) =
            checked.inspect_err(|error: &Error| tracing::debug!(%error, "edit refused")).ok()?;
        let after = Version {
            texts,
            steps: [&before.steps[..], steps].concat(),
            added: before.added.iter().copied().chain(remedy.added()).collect(),
            ..self.version(loaded, setup.findings, setup.checked)
        };
        let has_lost = after.has_lost_something(before);
        tracing::debug!(?steps, has_lost, "tried");
        (!has_lost).then_some(after)
    }

    /// A version without `finding`, and with no new error or warning. Mending one fault often lays
    /// bare the next, so that one's remedies are tried too. `trials` counts down.
    fn without(&self, start: &Version, finding: &Finding, trials: &mut usize) -> Option<Version> {
        let known = Tally::of(start.findings.iter().filter(Version::is_fault)).less(finding);
        let others = Tally::of(&start.findings).less(finding);
        let mut pending = vec![(start.clone(), vec![finding.clone()])];
        let mut tried = vec![start.texts.clone()];
        // The version with the least left to do goes on first.
        while let Some(best) = (0..pending.len()).min_by_key(|&at| pending[at].1.len()) {
            let (version, left) = pending.remove(best);
            let next = left.iter().min_by_key(|finding| turn(finding.rule))?;
            for remedy in &next.detail.remedies {
                *trials = trials.checked_sub(1)?;
                let Some(after) = self.after(&version, next.detail.layer?, remedy) else {
                    continue;
                };
                let mut left = known.lacks(after.findings.iter().filter(Version::is_fault));
                // One that is only lowered to a note is still there.
                let same = after.findings.iter().filter(|one| Tally::is_same(one, finding));
                left.extend(others.lacks(same).into_iter().filter(|one| !Version::is_fault(one)));
                tracing::debug!(left = ?left.iter().map(|one| &one.message).collect::<Vec<_>>());
                if left.is_empty() {
                    return Some(after);
                }
                let left: Vec<_> = left.into_iter().cloned().collect();
                if left.iter().all(|one| !one.detail.remedies.is_empty())
                    && !tried.contains(&after.texts)
                {
                    tried.push(after.texts.clone());
                    pending.push((after, left));
                }
            }
        }
        None
    }

    /// Gives each error and warning the first of its remedies that works, as its help and its fix.
    pub(super) fn offer_remedies(
        &self,
        loaded: &Loaded,
        findings: &mut [Finding],
        checked: &Checked,
    ) {
        if findings.iter().all(|finding| finding.detail.remedies.is_empty()) {
            return;
        }
        let start = self.version(loaded.clone(), findings.to_vec(), checked.clone());
        let is_wanted = |finding: &&mut Finding| {
            !finding.detail.remedies.is_empty() && self.settings.is_fault(finding)
        };
        let wanted: Vec<_> = findings.iter_mut().filter(is_wanted).take(start.trials()).collect();
        let share = (start.trials() / wanted.len().max(1)).min(MAX_TRIALS);
        wanted.into_par_iter().for_each(|finding| {
            let Some(mended) = self.without(&start, finding, &mut { share }) else { return };
            let edits =
                start.changed(&mended).flat_map(|(old, new)| edits_between(&self.files, old, new));
            finding.help = mended.steps.join("; and ");
            finding.fix = Some(Fix { description: finding.help.clone(), edits: edits.collect() });
            finding.detail.missing = mended.added;
            finding.detail.mended = mended.checked.graph;
        });
    }

    /// Mends one finding after another, as far as the budget goes.
    pub(super) fn mend(
        &self,
        loaded: &Loaded,
        findings: &[Finding],
        checked: &Checked,
    ) -> Option<Mends> {
        findings.iter().find(|finding| !finding.detail.remedies.is_empty())?;
        let start = self.version(loaded.clone(), findings.to_vec(), checked.clone());
        let (mut version, mut trials, mut failed) =
            (start.clone(), start.trials(), Vec::<Finding>::new());
        while trials > 0 {
            let open = version
                .findings
                .iter()
                .filter(Version::is_fault)
                .filter(|one| !one.detail.remedies.is_empty());
            let open = Tally::of(&failed).lacks(open);
            let Some(finding) = open.into_iter().min_by_key(|finding| turn(finding.rule)) else {
                break;
            };
            let share = trials.min(MAX_TRIALS);
            let mut left = share;
            match self.without(&version, finding, &mut left) {
                Some(mended) => version = mended,
                None => failed.push(finding.clone()),
            }
            trials -= share - left;
        }
        let texts: Vec<_> =
            start.changed(&version).map(|(old, new)| (old.clone(), new.to_owned())).collect();
        (!texts.is_empty()).then_some(Mends { texts, steps: version.steps })
    }
}

impl Version {
    /// Each of its files that `later` changes, with the text there.
    fn changed<'a>(&'a self, later: &'a Self) -> impl Iterator<Item = (&'a Source, &'a str)> {
        self.loaded.sources.iter().filter_map(|old| Some((old, &**later.texts.get(&old.path)?)))
    }
}

/// The author's own transitions are put right first, since new ones copy them.
fn turn(rule: Rule) -> u8 {
    match rule {
        Rule::LateClip => 1,
        Rule::MissingTransition => 2,
        Rule::ClipFlash => 3,
        _ => 0,
    }
}
