//! What a picture of a layer shows, before anything has a place.

use std::collections::BTreeMap;

use super::geometry::Point;
use super::measure::caption;
use crate::graph::{CanvasItem, GroupId, Layer, NodeKind, StateId, TransitionId};

/// What an arrow can start or end on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum End {
    Entry(GroupId),
    State(StateId),
    Group(GroupId),
    Exit(GroupId),
    AnyState,
    /// The same, as Unity's editor shows it again in each sub-state machine.
    AnyStateIn(GroupId),
}

impl End {
    /// A Godot machine is both a state and a group, and is drawn as the group.
    pub(super) fn drawn(self, layer: &Layer) -> Self {
        match self {
            Self::State(state) => match layer[state].kind {
                NodeKind::Machine(group) => Self::Group(group),
                _ => self,
            },
            other => other,
        }
    }

    fn position(self, layer: &Layer) -> Option<Point> {
        let item = match self {
            Self::State(state) => CanvasItem::State(state),
            Self::Group(id) => layer[id].holder.map_or(CanvasItem::Group(id), CanvasItem::State),
            Self::Entry(group) => CanvasItem::Entry(group),
            Self::Exit(group) => CanvasItem::Exit(group),
            Self::AnyState => CanvasItem::AnyState(GroupId::ROOT),
            Self::AnyStateIn(group) => CanvasItem::AnyState(group),
        };
        let position = layer.canvas.get(&item).filter(|at| at.iter().all(|n| n.abs() < 1e7));
        position.map(|&[x, y]| Point { x, y })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShapeKind {
    State,
    /// The state that the layer starts in.
    Start,
    Group,
    /// Any State, Entry or Exit.
    Pseudo,
    /// Several states that share one arrow, in words: `any other state except Dead`.
    Sources,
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
    /// Where the engine's editor shows it, among the shapes with the same parent.
    pub(super) position: Option<Point>,
}

impl Shape {
    fn new(kind: ShapeKind, name: String) -> Self {
        let (state, remark, parent, mark, position) = Default::default();
        Self { kind, state, name, remark, parent, mark, position }
    }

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
    /// The state whose ways in and out are all that is shown. No shape is then inside another.
    pub(crate) focus: Option<StateId>,
    /// Whether its boxes are Godot machines, whose arrows are their own and not their states'.
    pub(crate) has_machines: bool,
    pub(super) keeps_positions: bool,
    index: BTreeMap<End, usize>,
    /// By the shape that holds them.
    children: BTreeMap<Option<usize>, Vec<usize>>,
}

impl Diagram {
    /// The index of the shape for `end`, which is added if need be.
    pub(crate) fn shape(&mut self, layer: &Layer, end: End) -> usize {
        let end = end.drawn(layer);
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
            End::AnyStateIn(group) => (ShapeKind::Pseudo, "Any State", group),
        };
        let mut shape = Shape::new(kind, caption(name));
        shape.position = end.position(layer).filter(|_| self.keeps_positions);
        shape.state = match end {
            End::State(state) => Some(state),
            End::Group(group) => layer[group].holder,
            _ => None,
        };
        if group != GroupId::ROOT && self.focus.is_some() {
            shape.name = format!("{}/{}", caption(&layer[group].name), shape.name);
        } else if group != GroupId::ROOT {
            shape.parent = Some(self.shape(layer, End::Group(group)));
        }
        let index = self.add(shape);
        self.index.insert(end, index);
        index
    }

    pub(super) fn add_sources(&mut self, words: String) -> usize {
        self.add(Shape::new(ShapeKind::Sources, words))
    }

    /// A second shape for the same thing.
    pub(super) fn add_copy(&mut self, shape: usize) -> usize {
        self.add(self.shapes[shape].clone())
    }

    fn add(&mut self, shape: Shape) -> usize {
        self.children.entry(shape.parent).or_default().push(self.shapes.len());
        self.shapes.push(shape);
        self.shapes.len() - 1
    }

    pub(crate) fn children(&self, parent: Option<usize>) -> &[usize] {
        self.children.get(&parent).map_or(&[], Vec::as_slice)
    }

    /// The shape that stands in for a group where an arrow cannot attach to its box.
    pub(crate) fn anchor(&self, shape: usize) -> usize {
        self.children(Some(shape)).first().map_or(shape, |&child| self.anchor(child))
    }

    /// The shape, and then each box around it.
    pub(super) fn outward(&self, shape: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(shape), |&inner| self.shapes[inner].parent)
    }

    /// Whether `inner` is `outer` or lies in it.
    pub(super) fn holds(&self, outer: usize, inner: usize) -> bool {
        self.outward(inner).any(|shape| shape == outer)
    }
}
