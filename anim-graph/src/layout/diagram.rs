//! What a picture of a layer shows, before anything has a place.

use std::collections::BTreeMap;

use super::bundle::bundle;
use crate::graph::{Engine, From, Graph, GroupId, Layer, NodeKind, StateId, To, TransitionId};
use crate::text::{printable, shortened};

/// What an arrow can start or end on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum End {
    Entry(GroupId),
    State(StateId),
    Group(GroupId),
    Exit(GroupId),
    AnyState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShapeKind {
    State,
    /// The state that the layer starts in.
    Start,
    Group,
    /// Any State, Entry or Exit.
    Pseudo,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    #[default]
    Plain,
    /// The engine never takes it by itself.
    Muted,
    Note,
    Warning,
    Error,
    /// It should be there, and is not.
    Missing,
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) kind: ShapeKind,
    pub(crate) state: Option<StateId>,
    pub(crate) name: String,
    /// A second line, naming what is wrong.
    pub(crate) remark: Option<String>,
    /// The index of the group's shape that holds it.
    pub(crate) parent: Option<usize>,
    pub(crate) mark: Mark,
}

impl Shape {
    /// Its label, line by line.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.name.as_str()).chain(self.remark.as_deref())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Arrow {
    /// Indexes of shapes.
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) lines: Vec<String>,
    pub(crate) mark: Mark,
    /// The transitions that it stands for.
    pub(crate) transitions: Vec<TransitionId>,
}

/// All text in it is printable. A group's shape comes before those that it holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagram {
    pub(crate) title: String,
    /// The layer's index in its graph.
    pub(crate) layer: usize,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) arrows: Vec<Arrow>,
    index: BTreeMap<End, usize>,
    /// By the shape that holds them.
    children: BTreeMap<Option<usize>, Vec<usize>>,
}

impl Diagram {
    pub(crate) fn of(graph: &Graph, index: usize) -> Self {
        let Some(layer) = graph.layers.get(index) else { return Self::default() };
        let mut diagram = Self { title: caption(&layer.name), layer: index, ..Self::default() };
        for state in layer.state_ids().filter(|&state| layer.has_clip(state)) {
            diagram.shape(layer, End::State(state));
        }
        let mut arrows = BTreeMap::new();
        for strand in bundle(layer, strands(graph, layer)) {
            let (from, to) = (diagram.shape(layer, strand.from), diagram.shape(layer, strand.to));
            let arrow = arrows.entry((from, to, strand.mark)).or_insert_with(|| Arrow {
                from,
                to,
                lines: Vec::new(),
                mark: strand.mark,
                transitions: Vec::new(),
            });
            let is_alternative = !arrow.lines.is_empty() && graph.engine != Engine::Derived;
            arrow.lines.extend(wrap(&if is_alternative {
                format!("or {}", strand.label)
            } else {
                strand.label
            }));
            arrow.transitions.extend(strand.transitions);
        }
        diagram.arrows = arrows.into_values().collect();
        for arrow in diagram.arrows.iter_mut().filter(|arrow| arrow.lines.len() > MAX_LINES) {
            let more = arrow.lines.drain(MAX_LINES - 1..).count();
            arrow.lines.push(format!("… {more} more lines"));
        }
        diagram
    }

    /// The index of the shape for `end`, which is added if need be.
    pub(crate) fn shape(&mut self, layer: &Layer, end: End) -> usize {
        let end = match end {
            End::State(state) => match layer[state].kind {
                NodeKind::Machine(group) => End::Group(group),
                _ => end,
            },
            other => other,
        };
        if let Some(&index) = self.index.get(&end) {
            return index;
        }
        let (kind, name, group) = match end {
            End::State(state) if !layer.has_clip(state) => {
                (ShapeKind::Pseudo, &*layer[state].name, layer[state].group)
            }
            End::State(state) => {
                let kind =
                    if layer.start() == Some(state) { ShapeKind::Start } else { ShapeKind::State };
                (kind, &*layer[state].name, layer[state].group)
            }
            End::Group(group) => (
                ShapeKind::Group,
                &*layer[group].name,
                layer[group].parent.unwrap_or(GroupId::ROOT),
            ),
            End::Entry(group) => (ShapeKind::Pseudo, "Entry", group),
            End::Exit(group) => (ShapeKind::Pseudo, "Exit", group),
            End::AnyState => (ShapeKind::Pseudo, "Any State", GroupId::ROOT),
        };
        let parent = (group != GroupId::ROOT).then(|| self.shape(layer, End::Group(group)));
        self.shapes.push(Shape {
            kind,
            state: if let End::State(state) = end { Some(state) } else { None },
            name: caption(name),
            remark: None,
            parent,
            mark: Mark::Plain,
        });
        self.children.entry(parent).or_default().push(self.shapes.len() - 1);
        self.index.insert(end, self.shapes.len() - 1);
        self.shapes.len() - 1
    }

    pub(crate) fn children(&self, parent: Option<usize>) -> &[usize] {
        self.children.get(&parent).map_or(&[], Vec::as_slice)
    }

    /// The shape that stands in for a group where an arrow cannot attach to its box.
    pub(crate) fn anchor(&self, shape: usize) -> usize {
        self.children(Some(shape)).first().map_or(shape, |&child| self.anchor(child))
    }

    /// Whether `inner` is `outer` or lies in it.
    pub(crate) fn holds(&self, outer: usize, inner: usize) -> bool {
        std::iter::successors(Some(inner), |&shape| self.shapes[shape].parent)
            .any(|shape| shape == outer)
    }
}

/// One label between two ends.
pub(super) struct Strand {
    pub(super) from: End,
    pub(super) to: End,
    pub(super) label: String,
    pub(super) mark: Mark,
    pub(super) transitions: Vec<TransitionId>,
}

fn strands(graph: &Graph, layer: &Layer) -> Vec<Strand> {
    let mut strands = Vec::new();
    for id in layer.transition_ids() {
        let transition = &layer[id];
        let from = match transition.from {
            From::State(state) => End::State(state),
            From::AnyState => End::AnyState,
            From::Entry(group) => End::Entry(group),
            From::ExitOf(group) => End::Group(group),
        };
        let to = match transition.to {
            To::State(state) => End::State(state),
            To::Group(GroupId::ROOT) => End::Entry(GroupId::ROOT),
            To::Group(group) => End::Group(group),
            To::Exit(group) => End::Exit(group),
            To::Nowhere => continue,
        };
        // An arrow cannot join a box to something inside it.
        let group_of = |end| match end {
            End::State(state) => Some(layer[state].group),
            End::Entry(group) | End::Exit(group) => Some(group),
            End::Group(group) => layer[group].parent,
            End::AnyState => None,
        };
        let within = |end, group| {
            group_of(end).is_some_and(|inner| layer.ancestry(inner).any(|id| id == group))
        };
        let (from, to) = match (from, to) {
            (End::Group(group), _) if within(to, group) => (End::Exit(group), to),
            (_, End::Group(group)) if within(from, group) => (from, End::Entry(group)),
            ends => ends,
        };
        let labels = match graph.engine {
            Engine::Derived => transition.causes.iter().map(|&cause| cause.to_owned()).collect(),
            _ => vec![transition.describe(&graph.parameters)],
        };
        let mark =
            if graph.engine.policy().considers(transition) { Mark::Plain } else { Mark::Muted };
        strands.extend(labels.into_iter().map(|label| Strand {
            from,
            to,
            label,
            mark,
            transitions: vec![id],
        }));
    }
    strands
}

const MAX_LINES: usize = 8;

/// Printable, and short enough for a box.
fn caption(text: &str) -> String {
    shortened(&printable(text), 60)
}

/// Breaks a long guard before each `&&`.
fn wrap(label: &str) -> Vec<String> {
    const SHORT: usize = 24;
    if label.len() <= SHORT {
        return (!label.is_empty()).then(|| caption(label)).into_iter().collect();
    }
    let parts = label.split(" && ").enumerate();
    parts
        .map(|(index, part)| {
            caption(&if index == 0 { part.to_owned() } else { format!("&& {part}") })
        })
        .collect()
}
