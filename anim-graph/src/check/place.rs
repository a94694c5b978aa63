//! Gives a rule's fault its place in the file.

use std::borrow::Cow;

use super::locate::{Lines, Locator};
use crate::binding::{Activity, Rig};
use crate::files::Files;
use crate::graph::Graph;
use crate::rules::logic::Analysis;
use crate::rules::{Detail, Fault, Finding, Player, Related, Subject};
use crate::source::{Source, Span};

pub(super) struct Placer<'a> {
    sources: Vec<Lines<'a>>,
    graph: Option<&'a Graph>,
    pub(super) elsewhere: Locator<'a>,
}

impl<'a> Placer<'a> {
    pub(super) fn new(
        files: &'a Files,
        sources: &'a [Source],
        graph: impl Into<Option<&'a Graph>>,
    ) -> Self {
        Self {
            sources: sources.iter().map(Cow::Borrowed).map(Lines::of).collect(),
            graph: graph.into(),
            elsewhere: Locator::new(files),
        }
    }

    pub(super) fn place(
        &self,
        mut fault: Fault,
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
        let remedies = std::mem::take(&mut fault.remedies).into_iter().filter_map(|remedy| {
            let steps = layer?.1.steps(&remedy);
            Some((remedy, steps))
        });
        let remedies = remedies.collect();
        let mut finding = self.place_at(fault, span);
        finding.layer = layer.map(|(_, within)| within.layer.name.clone());
        (finding.state, finding.state_path) = (state_path.last().cloned(), state_path);
        finding.detail = Detail {
            label,
            layer: layer.map(|(index, _)| index),
            story,
            remedies,
            ..finding.detail
        };
        finding
    }

    pub(super) fn place_at(&self, fault: Fault, span: Span) -> Finding {
        self.finding(fault, self.sources[span.file].locate(span, String::new()))
    }

    pub(super) fn finding(
        &self,
        fault: Fault,
        Related { path, line, column, label, excerpt }: Related,
    ) -> Finding {
        let expected_path =
            fault.seen.as_ref().map(|(expected, trace)| expected.path(trace.own_moves()));
        let (expected, trace) = fault.seen.unzip();
        let related =
            fault.related.into_iter().map(|(place, label)| self.elsewhere.locate(&place, label));
        Finding {
            rule: fault.rule,
            severity: fault.severity,
            path,
            line,
            column,
            layer: None,
            state: None,
            state_path: Vec::new(),
            parameter: fault.parameter,
            name: fault.name,
            expected: expected.map(Activity::state),
            expected_path,
            message: fault.message,
            help: fault.help,
            assumes: fault.assumes,
            trace,
            related: related.collect(),
            fix: None,
            detail: Detail {
                excerpt,
                label,
                subject: fault.subject,
                missing: fault.missing,
                ..Detail::default()
            },
        }
    }
}
