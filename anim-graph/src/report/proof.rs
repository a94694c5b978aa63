//! The proof of a user's graph, for people.

use std::fmt;

use annotate_snippets::Renderer;

use super::human::render;
use crate::check::{BindingReport, GraphProof};
use crate::explore::Verdict;
use crate::text::{count, join, last_name, printable, slashed};

pub(crate) struct HumanProof<'a> {
    pub(crate) proof: &'a GraphProof,
    pub(crate) colour: bool,
}

impl fmt::Display for HumanProof<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let renderer = if self.colour { Renderer::styled() } else { Renderer::plain() };
        let GraphProof { path, findings, gaps, assumptions, bindings, discrete_states } =
            self.proof;
        for finding in findings {
            writeln!(f, "{}\n", render(finding, &renderer))?;
        }
        bindings.iter().try_for_each(|binding| write_binding(binding, f))?;
        for (heading, lines) in [("Assumed", assumptions), ("Left open", gaps)] {
            if !lines.is_empty() {
                writeln!(f, "{heading}")?;
                lines.iter().try_for_each(|line| writeln!(f, "  {}", printable(line)))?;
                writeln!(f)?;
            }
        }
        let verdict = self.proof.verdict();
        let meaning = match verdict {
            Verdict::Proved => format!(
                "in every run the right clip comes, and no wrong one shows on the way ({} searched)",
                count(*discrete_states, "discrete state")
            ),
            Verdict::Refuted => format!(
                "{}; --format json gives each a trace for `anim-graph replay`",
                count(findings.len(), "fault")
            ),
            Verdict::Undecided => "it was neither proved nor refuted".to_owned(),
        };
        writeln!(f, "{verdict}: {}: {meaning}", printable(&slashed(path)))
    }
}

/// In full, since the verdict rests on all of it.
fn write_binding(binding: &BindingReport, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let origin = match &binding.object {
        Some(object) => format!("read from the scripts of {object}"),
        None if binding.declared => "as declared".to_owned(),
        None => "guessed from names (`anim-graph init` declares it)".to_owned(),
    };
    let feeds = binding.parameters.iter().map(|(name, formula)| format!("{name} = {formula}"));
    let calls = binding.requests.iter().map(|(call, formula)| format!("{call} when {formula}"));
    let states = binding
        .states
        .iter()
        .map(|(state, names)| format!("{}: {}", last_name(state), names.join(", ")));
    let rows = [
        ("moves", join(binding.moves.iter().flatten(), ", ")),
        ("parameters", join(feeds, "; ")),
        ("calls", join(calls, "; ")),
        ("clips", join(states, "; ")),
    ];
    writeln!(f, "{}", printable(&format!("Binding for {}, {origin}", binding.layer)))?;
    for (label, text) in rows.iter().filter(|(_, text)| !text.is_empty()) {
        writeln!(f, "  {label:11} {}", printable(text))?;
    }
    writeln!(f)
}

impl fmt::Display for GraphProof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        HumanProof { proof: self, colour: false }.fmt(f)
    }
}
