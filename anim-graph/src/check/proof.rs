use std::path::PathBuf;

use super::BindingReport;
use crate::explore::Verdict;
use crate::rules::Finding;

/// Whether a graph shows the right clip in every run. Displays as `anim-graph prove FILE` prints it.
///
/// Get one from [`prove_graph`](crate::prove_graph) or [`Checker::prove`](crate::Checker::prove).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GraphProof {
    pub(crate) path: PathBuf,
    pub(crate) findings: Vec<Finding>,
    pub(crate) gaps: Vec<String>,
    pub(crate) assumptions: Vec<String>,
    /// One for each player layer.
    pub(crate) bindings: Vec<BindingReport>,
    pub(crate) discrete_states: usize,
}

impl GraphProof {
    /// Refuted if there is a finding, or else undecided if there is a gap.
    pub fn verdict(&self) -> Verdict {
        if !self.findings.is_empty() {
            Verdict::Refuted
        } else if !self.gaps.is_empty() || self.bindings.is_empty() {
            Verdict::Undecided
        } else {
            Verdict::Proved
        }
    }

    /// What refutes it. Each has a [trace](Finding::trace).
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// What could be neither proved nor refuted, and why.
    pub fn gaps(&self) -> &[String] {
        &self.gaps
    }

    /// What the verdict takes for granted, besides the binding.
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }

    /// For use in a `#[test]`.
    ///
    /// # Panics
    /// With the whole report, unless the verdict is [`Verdict::Proved`].
    #[track_caller]
    pub fn assert_proved(&self) {
        assert!(self.verdict() == Verdict::Proved, "\n{self}");
    }
}
