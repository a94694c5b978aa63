//! Makes the diagram of a layer.

use std::collections::{BTreeMap, BTreeSet};

use controller_fsm::Cause;

use super::bundle::bundle;
use super::diagram::{Arrow, Diagram, End, Mark};
use super::edge::{Edge, edges};
use super::focus::ways_in_and_out;
use super::measure::{caption, wrap_guard};
use super::shared::{Shared, Sharing};
use crate::graph::{Engine, From, Graph, GroupId, Layer, StateId, TransitionId};

const HOST_CONTROLS: [Cause; 3] = [Cause::Launch, Cause::Resume, Cause::Reset];
const MAX_LINES: usize = 20;

/// What to show of a layer.
#[derive(Default)]
pub(crate) struct View {
    pub(crate) focus: Option<StateId>,
    pub(crate) hides_host_controls: bool,
    pub(crate) ignores_positions: bool,
    /// The transitions that have findings.
    pub(crate) flagged: BTreeSet<TransitionId>,
    /// The transitions that findings ask for.
    pub(crate) missing: Vec<(From, StateId)>,
}

pub(crate) fn diagram_of(graph: &Graph, index: usize, view: &View) -> Diagram {
    let mut diagram = Diagram::default();
    let Some(layer) = graph.layers.get(index) else { return diagram };
    (diagram.title, diagram.layer, diagram.focus) = (caption(&layer.name), index, view.focus);
    diagram.has_machines = layer.groups.iter().any(|group| group.holder.is_some());
    diagram.keeps_positions = !view.ignores_positions;

    let is_derived = graph.engine == Engine::Derived;
    let mut edges = edges(graph, layer);
    if view.hides_host_controls && is_derived {
        edges.retain(|edge| HOST_CONTROLS.iter().all(|cause| edge.label != cause.name()));
    }
    let sharing = Sharing::new(layer, &view.flagged);
    let mut builder = Builder { layer, is_derived, diagram };
    let missing = view.missing.iter().map(|&(from, to)| Edge {
        from: if let From::State(state) = from { End::State(state) } else { End::AnyState },
        to: End::State(to),
        label: "missing".to_owned(),
        mark: Mark::Missing,
        transitions: Vec::new(),
    });
    match view.focus {
        Some(state) => {
            edges.extend(missing);
            builder.add_focused(state, edges, &sharing);
        }
        None => {
            builder.add_all(edges, &sharing);
            builder.add_edges(missing.collect());
        }
    }
    builder.diagram
}

struct Builder<'a> {
    layer: &'a Layer,
    is_derived: bool,
    diagram: Diagram,
}

impl Builder<'_> {
    fn add_all(&mut self, edges: Vec<Edge>, sharing: &Sharing<'_>) {
        let layer = self.layer;
        for state in layer.state_ids().filter(|&state| layer.has_clip(state)) {
            self.diagram.shape(layer, End::State(state));
        }
        // More arrows than this cannot be followed by eye, so the most repeated are put in words.
        let readable = (2 * layer.states.len()).max(24);
        let (mut shared, mut drawn) = (Vec::new(), bundle(layer, edges.clone()));
        let arrows = |edges: &[Edge]| {
            edges.iter().map(|edge| (edge.from, edge.to)).collect::<BTreeSet<_>>().len()
        };
        // An author expects the arrows that the editor shows, so those are kept a little longer.
        let is_from_editor = self.diagram.keeps_positions && !layer.canvas.is_empty();
        let is_crowded = arrows(&drawn) > if is_from_editor { readable * 5 / 4 } else { readable };
        for least in [6, 4, 3] {
            if is_crowded && arrows(&drawn) > readable * 3 / 4 {
                (shared, drawn) = sharing.split(&edges, least);
                drawn = bundle(layer, drawn);
            }
        }
        if is_from_editor {
            for edge in drawn.iter_mut().filter(|edge| edge.from == End::AnyState) {
                if let End::State(to) = edge.to
                    && layer[to].group != GroupId::ROOT
                {
                    edge.from = End::AnyStateIn(layer[to].group);
                }
            }
        }
        self.add_edges(drawn);
        self.add_shared(shared);
    }

    fn add_focused(&mut self, state: StateId, edges: Vec<Edge>, sharing: &Sharing<'_>) {
        let middle = self.diagram.shape(self.layer, End::State(state));
        let (ways_in, ways_out) = ways_in_and_out(self.layer, state, edges);
        let (shared, ways_in) = sharing.split(&ways_in, if ways_in.len() > 12 { 3 } else { 12 });
        self.add_shared(shared);
        self.add_edges(ways_in);
        let (shapes_in, arrows_in) = (self.diagram.shapes.len(), self.diagram.arrows.len());
        self.add_edges(ways_out);
        // A state that is both a source and a target is shown on both sides.
        for index in 0..arrows_in {
            if self.diagram.arrows[index].from == middle {
                self.diagram.arrows[index].from = self.diagram.add_copy(middle);
            }
        }
        let mut copies = BTreeMap::new();
        for index in arrows_in..self.diagram.arrows.len() {
            let to = self.diagram.arrows[index].to;
            if to < shapes_in {
                let copy = *copies.entry(to).or_insert_with(|| self.diagram.add_copy(to));
                self.diagram.arrows[index].to = copy;
            }
        }
    }

    fn add_edges(&mut self, edges: Vec<Edge>) {
        let mut arrows: BTreeMap<_, Vec<Edge>> = BTreeMap::new();
        for edge in edges {
            let [from, to] = [edge.from, edge.to].map(|end| self.diagram.shape(self.layer, end));
            arrows.entry((from, to, edge.mark)).or_default().push(edge);
        }
        for ((from, to, _), edges) in arrows {
            self.add_arrow(from, to, &edges);
        }
    }

    fn add_shared(&mut self, shared: Vec<Shared>) {
        for Shared { sources, edges } in shared {
            let to = self.diagram.shape(self.layer, edges[0].to);
            let from = self.diagram.add_sources(sources);
            self.add_arrow(from, to, &edges);
        }
    }

    fn add_arrow(&mut self, from: usize, to: usize, edges: &[Edge]) {
        let mut lines = Vec::new();
        let mut seen = BTreeSet::new();
        let labels: Vec<&str> =
            edges.iter().map(|edge| &*edge.label).filter(|&label| seen.insert(label)).collect();
        for (index, &label) in labels.iter().enumerate() {
            let label = if label.is_empty() && labels.len() > 1 { "always" } else { label };
            match index {
                _ if self.is_derived => lines.push(caption(label)),
                0 => lines.extend(wrap_guard(label)),
                _ => lines.extend(wrap_guard(&format!("or {label}"))),
            }
        }
        if lines.len() > MAX_LINES {
            let more = lines.drain(MAX_LINES - 1..).count();
            lines.push(format!("… {more} more lines"));
        }
        let transitions = edges.iter().flat_map(|edge| edge.transitions.clone()).collect();
        self.diagram.arrows.push(Arrow { from, to, lines, mark: edges[0].mark, transitions });
    }
}
