//! Tells whether a finding is one that an earlier check gave too, though lines have moved since.

use std::collections::BTreeMap;
use std::path::Path;

use crate::rules::{Finding, Rule};

/// What a finding is about: its file, rule, subject, state, the controller's state, and any name.
type Identity<'a> = (&'a Path, Rule, &'a str, &'a [String], [Option<&'a str>; 3]);

fn identity(finding: &Finding) -> Identity<'_> {
    let names = [&finding.expected_path, &finding.parameter, &finding.name].map(Option::as_deref);
    // A late clip is one fault of its state, whichever transition is seen first to hold it up.
    let subject = if finding.rule == Rule::LateClip {
        finding.layer.as_deref().unwrap_or("")
    } else {
        &finding.detail.label
    };
    (&finding.path, finding.rule, subject, &finding.state_path, names)
}

/// How many there are of each finding.
pub(super) struct Tally<'a>(BTreeMap<Identity<'a>, usize>);

impl<'a> Tally<'a> {
    pub(super) fn of(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut counts = BTreeMap::new();
        findings.into_iter().for_each(|one| *counts.entry(identity(one)).or_default() += 1);
        Self(counts)
    }

    pub(super) fn is_same(one: &Finding, other: &Finding) -> bool {
        identity(one) == identity(other)
    }

    pub(super) fn less(mut self, finding: &'a Finding) -> Self {
        self.0.entry(identity(finding)).and_modify(|count| *count -= 1);
        self
    }

    /// Those of `findings` that are more than it has.
    pub(super) fn lacks<'f>(
        &self,
        findings: impl IntoIterator<Item = &'f Finding>,
    ) -> Vec<&'f Finding> {
        let mut seen = BTreeMap::new();
        let is_extra = |finding: &&'f Finding| {
            let count: &mut usize = seen.entry(identity(finding)).or_default();
            *count += 1;
            *count > self.0.get(&identity(finding)).copied().unwrap_or(0)
        };
        findings.into_iter().filter(is_extra).collect()
    }
}
