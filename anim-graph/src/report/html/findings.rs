//! A finding, as the page shows it.

use serde::Serialize;

use super::code::{FileDiff, Quote, Quoter};
use super::graphs::End;
use super::timeline::Timeline;
use crate::binding::BoundGraph;
use crate::graph::{Graph, Layer, StateId, Test};
use crate::rules::{Finding, Rule, Severity, Subject};

/// Of a finding's related places, how many are quoted.
const MAX_QUOTES: usize = 10;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FindingView {
    rule: Rule,
    pub(super) severity: Severity,
    pub(super) is_player: bool,
    message: String,
    help: String,
    assumes: Option<String>,
    place: Quote,
    related: Vec<Quote>,
    more_related: usize,
    diff: Vec<FileDiff>,
    /// Its index among the page's graphs.
    graph: Option<usize>,
    marks: Marks,
    timeline: Option<Timeline>,
}

/// What to pick out on the graph.
#[derive(Default, Serialize)]
struct Marks {
    states: Vec<usize>,
    transitions: Vec<usize>,
    missing: Vec<(End, usize)>,
}

#[derive(Serialize)]
pub(super) struct RuleView {
    finds: &'static str,
    why: &'static str,
}

impl RuleView {
    pub(super) fn of(rule: Rule) -> Self {
        Self { finds: rule.definition().finds, why: rule.definition().why }
    }
}

/// The states that a finding about a game's wiring points to.
fn named_states<'a>(finding: &'a Finding, layer: &'a Layer) -> impl Iterator<Item = StateId> {
    layer.state_ids().filter(move |&state| {
        let bytes = layer[state].span.start..layer[state].span.end;
        // For a state that is not there, it points to any that is.
        finding.rule != Rule::UnknownState
            && !bytes.is_empty()
            && finding.detail.wired.contains(&bytes)
    })
}

/// The layer to show a finding on: `first`, unless it names a state of a later one.
pub(super) fn place_of(finding: &Finding, graph: &Graph, first: usize) -> usize {
    let names = |&layer: &usize| named_states(finding, &graph.layers[layer]).next().is_some();
    finding.detail.layer.or_else(|| (first..graph.layers.len()).find(names)).unwrap_or(first)
}

impl Marks {
    fn of(finding: &Finding, graph: &Graph, layer: &Layer) -> Self {
        let missing = finding.detail.missing.iter();
        let mut marks = Self {
            states: named_states(finding, layer).map(|state| state.0).collect(),
            transitions: Vec::new(),
            missing: missing.map(|&(from, to)| (End::source(layer, from), to.0)).collect(),
        };
        match finding.detail.subject {
            Subject::State(state) => marks.states.push(state.0),
            Subject::Transition(id) => marks.transitions.push(id.0),
            Subject::Parameter(_) | Subject::Text(_) | Subject::Whole => {}
        }
        if finding.rule == Rule::UnknownParameter {
            let is_named = |test: Test| {
                finding.name.as_ref() == Some(&graph.parameters[test.parameter.0].name)
            };
            let testing = layer.transition_ids().filter(|&id| layer[id].guard.has_test(is_named));
            marks.transitions.extend(testing.map(|id| id.0));
        }
        marks
    }
}

impl FindingView {
    pub(super) fn of(finding: &Finding, quoter: &mut Quoter<'_>) -> Self {
        let Finding { path, line, detail, related, fix, .. } = finding;
        let quotes = related.iter().take(MAX_QUOTES);
        Self {
            rule: finding.rule,
            severity: finding.severity,
            is_player: false,
            message: finding.message.clone(),
            help: finding.help.clone(),
            assumes: finding.assumes.clone(),
            place: quoter.quote(path, *line, &detail.excerpt, &detail.label),
            related: quotes
                .map(|one| quoter.quote(&one.path, one.line, &one.excerpt, &one.label))
                .collect(),
            more_related: related.len().saturating_sub(MAX_QUOTES),
            diff: fix.as_ref().map(|fix| quoter.diff(&fix.edits)).unwrap_or_default(),
            graph: None,
            marks: Marks::default(),
            timeline: None,
        }
    }

    /// `index` is of that layer among the page's graphs.
    pub(super) fn show_on(
        &mut self,
        finding: &Finding,
        index: usize,
        bound: &BoundGraph,
        layer: usize,
    ) {
        self.graph = Some(index);
        self.marks = Marks::of(finding, &bound.graph, &bound.graph.layers[layer]);
        self.timeline = Timeline::of(finding, bound, layer);
    }
}
