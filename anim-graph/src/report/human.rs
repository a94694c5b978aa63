use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::summary::Summary;
use crate::text::{count, printable, slashed};
use crate::{Finding, Report, Severity};

/// Notes shown unless all are asked for. A large project has thousands, which would bury the rest.
const FEW_NOTES: usize = 20;

pub(crate) struct Human<'a> {
    pub(crate) report: &'a Report,
    pub(crate) colour: bool,
    pub(crate) all_notes: bool,
}

impl fmt::Display for Human<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let renderer = if self.colour { Renderer::styled() } else { Renderer::plain() };
        let (mut notes, faults): (Vec<_>, Vec<_>) =
            self.report.findings.iter().partition(|finding| finding.severity == Severity::Note);
        // Those about the check itself must not be crowded out.
        notes.sort_by_key(|note| !note.rule.is_about_the_check());
        let hidden =
            if self.all_notes { 0 } else { notes.drain(FEW_NOTES.min(notes.len())..).count() };
        for note in &notes {
            let advice = if note.rule.is_about_the_check() {
                format!("; {}", note.help)
            } else {
                String::new()
            };
            let line = format!(
                "note[{}]: {}:{}: {}{advice}",
                note.rule,
                slashed(&note.path),
                note.line,
                note.message
            );
            writeln!(f, "{}", printable(&line))?;
        }
        if hidden > 0 {
            writeln!(f, "… and {}; --notes shows them all", count(hidden, "more note"))?;
        }
        f.write_str(if notes.is_empty() { "" } else { "\n" })?;
        for finding in faults {
            writeln!(f, "{}\n", render(finding, &renderer))?;
        }
        for failure in super::unchecked::failures(self.report) {
            writeln!(f, "error: {failure}")?;
        }
        f.write_str(if self.report.failures().next().is_none() { "" } else { "\n" })?;
        Summary(self.report).fmt(f)
    }
}

fn render(finding: &Finding, renderer: &Renderer) -> String {
    let level = if finding.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let (path, detail) = (slashed(&finding.path), &finding.detail);
    let (line, marked) = &detail.excerpt;
    let snippet = Snippet::source(line)
        .line_start(finding.line)
        .path(printable(&path))
        .annotation(AnnotationKind::Primary.span(marked.clone()).label(printable(&detail.label)));
    let story = detail.story.as_ref().map(|(moves, table)| {
        Level::NOTE
            .with_name("to see it")
            .message(format!("{}\n{table}", if moves.is_empty() { "stand still" } else { moves }))
    });
    let group = level
        .primary_title(printable(&finding.message))
        .id(finding.rule.name())
        .element(snippet)
        .element(Level::HELP.message(printable(&finding.help)))
        .elements(story)
        .elements(
            finding
                .assumes
                .as_ref()
                .map(|assumption| Level::NOTE.with_name("assuming").message(assumption)),
        );
    renderer.render(&[group])
}
