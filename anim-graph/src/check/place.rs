//! Gives a rule's fault its place in the file.

use crate::binding::Rig;
use crate::rules::logic::Analysis;
use crate::rules::{Detail, Fault, Player, Subject};
use crate::source::{Source, Span};
use crate::text::{boundary, printable};
use crate::{Finding, Graph};

pub(super) struct Placer<'a> {
    sources: &'a [Source],
    graph: Option<&'a Graph>,
    line_starts: Vec<std::cell::OnceCell<Vec<usize>>>,
}

impl<'a> Placer<'a> {
    pub(super) fn new(sources: &'a [Source], graph: impl Into<Option<&'a Graph>>) -> Self {
        Self {
            sources,
            graph: graph.into(),
            line_starts: vec![std::cell::OnceCell::new(); sources.len()],
        }
    }

    pub(super) fn place(
        &self,
        fault: Fault,
        layer: Option<(usize, &Analysis<'_>)>,
        player: Option<&Player>,
    ) -> Finding {
        let (span, label) = match (fault.subject, layer, self.graph) {
            (Subject::State(state), Some((_, within)), _) => (
                within.layer[state].span,
                format!("{} in {}", within.name(state), within.layer.name),
            ),
            (Subject::Transition(id), Some((_, within)), _) => {
                (within.layer[id].span, format!("{} in {}", within.arrow(id), within.layer.name))
            }
            (Subject::Text(span), ..) => (span, String::new()),
            (Subject::Parameter(id), _, Some(graph)) => {
                (graph.parameters[id.0].span, String::new())
            }
            (_, Some((_, within)), _) => (
                within.layer.states.first().map(|node| node.span).unwrap_or_default(),
                within.layer.name.clone(),
            ),
            _ => (Span::default(), String::new()),
        };
        let state_path = layer.map(|(_, within)| fault.state_path(within)).unwrap_or_default();
        let story =
            fault.seen.as_ref().zip(player.zip(self.graph)).map(|((_, trace), (player, graph))| {
                super::story::tell(trace, &Rig::new(graph, &player.binding))
            });
        let mut finding = self.place_at(fault, span);
        finding.layer = layer.map(|(_, within)| within.layer.name.clone());
        (finding.state, finding.state_path) = (state_path.last().cloned(), state_path);
        finding.detail =
            Detail { label, layer: layer.map(|(index, _)| index), story, ..finding.detail };
        finding
    }

    pub(super) fn place_at(&self, fault: Fault, span: Span) -> Finding {
        /// Bytes kept on each side, so that a file on one line does not give each finding all of it.
        const CONTEXT: usize = 120;
        let Source { path, text } = &self.sources[span.file];
        let starts = self.line_starts[span.file].get_or_init(|| {
            [0].into_iter()
                .chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1))
                .collect()
        });
        let line = starts.partition_point(|&start| start <= span.start);
        let (line_start, line_end) =
            (starts[line - 1], starts.get(line).map_or(text.len(), |next| next - 1));
        let within = |at: usize| boundary(text, at.clamp(line_start, line_end));
        let (start, end) = (within(span.start), within(span.end.min(span.start + CONTEXT)));
        let before = printable(&text[within(start.saturating_sub(CONTEXT))..start]);
        let (marked, after) =
            (printable(&text[start..end]), printable(&text[end..within(end + CONTEXT)]));
        let (expected, trace) = fault.seen.unzip();
        Finding {
            rule: fault.rule,
            severity: fault.severity,
            path: path.clone(),
            line,
            column: text[line_start..start].chars().count() + 1,
            layer: None,
            state: None,
            state_path: Vec::new(),
            parameter: fault.parameter,
            expected,
            message: fault.message,
            help: fault.help,
            assumes: fault.assumes,
            trace,
            detail: Detail {
                excerpt: (
                    format!("{before}{marked}{after}"),
                    before.len()..before.len() + marked.len(),
                ),
                subject: fault.subject,
                missing: fault.missing,
                ..Detail::default()
            },
        }
    }
}
