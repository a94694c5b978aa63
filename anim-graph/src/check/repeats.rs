use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::files::Files;
use crate::rules::{Finding, Related, Rule, Severity};

/// A finding's file, line, rule, state and expected state.
type Identity = (PathBuf, usize, Rule, Option<String>, Option<String>);

/// The findings so far, each at its worst.
#[derive(Default)]
pub(super) struct Reported(BTreeMap<Identity, Option<Severity>>);

impl Reported {
    /// Of the findings from checking `file`, drops those about another file that say nothing new.
    pub(super) fn drop_repeats(&mut self, files: &Files, file: &Path, findings: &mut Vec<Finding>) {
        let own_path = files.absolute(file);
        findings.retain(|finding| {
            let is_own = finding.path == file;
            let path = if is_own { own_path.clone() } else { files.absolute(&finding.path) };
            let identity = (
                path,
                finding.line,
                finding.rule,
                finding.state.clone(),
                finding.expected_path.clone(),
            );
            let worst = self.0.entry(identity).or_default();
            let is_worse = *worst < Some(finding.severity);
            *worst = Some(finding.severity).max(*worst);
            is_own || is_worse
        });
    }
}

/// Leaves one finding for each parameter that is not written: the worst, with the others' places.
pub(super) fn merge_unwritten(findings: &mut Vec<Finding>) {
    let is_unwritten = |finding: &mut Finding| finding.rule == Rule::UnwrittenParameter;
    let mut unwritten: Vec<_> = findings.extract_if(.., is_unwritten).collect();
    unwritten.sort_by_key(|finding| (finding.name.clone(), std::cmp::Reverse(finding.severity)));
    unwritten.dedup_by(|other, first| {
        let is_same = other.name == first.name;
        first.related.extend(is_same.then(|| Related {
            path: other.path.clone(),
            line: other.line,
            column: other.column,
            label: format!("{} needs it too", other.detail.label),
            excerpt: other.detail.excerpt.clone(),
        }));
        is_same
    });
    findings.append(&mut unwritten);
}
