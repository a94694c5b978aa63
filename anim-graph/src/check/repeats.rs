use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use controller_fsm::State;

use crate::files::Files;
use crate::{Finding, Rule, Severity};

/// A finding's file, line, rule, state and expected state.
type Identity = (PathBuf, usize, Rule, Option<String>, Option<State>);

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
            let identity =
                (path, finding.line, finding.rule, finding.state.clone(), finding.expected);
            let worst = self.0.entry(identity).or_default();
            let is_worse = *worst < Some(finding.severity);
            *worst = Some(finding.severity).max(*worst);
            is_own || is_worse
        });
    }
}
