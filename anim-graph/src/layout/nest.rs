//! Places a diagram box by box, from the inside out.
//!
//! Each box is one node to its parent, so an arrow can really start on it. Rows and columns
//! alternate with depth, which leaves a box's children open to the arrows from outside.

use unicode_width::UnicodeWidthStr;

use super::allowance::Allowance;
use super::rank::{Lane, Link, arrange};
use super::{Arrow, Diagram, LINE_HEIGHT, Point, Rect};

const LABEL_CHAR_WIDTH: f32 = 7.3;
pub(super) const NAME_CHAR_WIDTH: f32 = 9.0;
const PADDING: Point = Point { x: 20.0, y: 30.0 };
/// How far a loop stands out from its state.
pub(super) const LOOP_REACH: f32 = 26.0;
/// A box with more children than this leaves their order to dagre.
const MAX_SHUFFLED: usize = 8;

/// Whether a box's children are stacked in rows, or stand side by side in columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Flow {
    #[default]
    Down,
    Across,
}

impl Flow {
    /// To and from the coordinates in which the flow is downward.
    pub(super) fn turn(self, point: Point) -> Point {
        if self == Self::Down { point } else { Point { x: point.y, y: point.x } }
    }

    pub(super) fn turn_rect(self, rect: Rect) -> Rect {
        Rect { min: self.turn(rect.min), max: self.turn(rect.max) }
    }
}

/// Everything placed, but for where arrows meet their shapes.
pub(super) struct Nest {
    pub(super) shapes: Vec<Rect>,
    pub(super) lanes: Vec<(Flow, Lane)>,
    allowance: Allowance,
}

/// The arrows among one box's children, each with the two children that hold its ends.
type Links = Vec<(usize, [usize; 2])>;

pub(super) struct Planner<'a> {
    diagram: &'a Diagram,
    /// By box: one for each shape, and last the page.
    links: Vec<Links>,
}

pub(super) fn label_size(arrow: &Arrow) -> Point {
    let widest = arrow.lines.iter().map(|line| line.width()).max().unwrap_or(0);
    Point {
        x: widest as f32 * LABEL_CHAR_WIDTH + 8.0,
        y: arrow.lines.len() as f32 * LINE_HEIGHT + 4.0,
    }
}

impl<'a> Planner<'a> {
    pub(super) fn new(diagram: &'a Diagram) -> Self {
        let page = diagram.shapes.len();
        let parent = |shape: usize| diagram.shapes[shape].parent.unwrap_or(page);
        let outward = |shape| {
            std::iter::successors(Some(shape), |&inner: &usize| diagram.shapes[inner].parent)
        };
        let mut planner = Self { diagram, links: vec![Vec::new(); page + 1] };
        for (index, arrow) in diagram.arrows.iter().enumerate() {
            let siblings = |from| {
                outward(arrow.to).find(|&to| parent(to) == parent(from)).map(|to| [from, to])
            };
            if let Some(ends) = outward(arrow.from).find_map(siblings) {
                planner.links[parent(ends[0])].push((index, ends));
            }
        }
        planner
    }

    fn children(&self, holder: usize) -> &[usize] {
        let is_page = holder == self.diagram.shapes.len();
        self.diagram.children((!is_page).then_some(holder))
    }

    /// The boxes whose arrangement a seed can vary.
    pub(super) fn variable_boxes(&self) -> Vec<usize> {
        (0..self.links.len()).filter(|&index| !self.links[index].is_empty()).collect()
    }

    /// `seeds` has one for each box. Seed 0 is dagre's own choice.
    pub(super) fn nest(&self, seeds: &[u64]) -> Nest {
        let mut nest = Nest {
            shapes: vec![Rect::default(); self.diagram.shapes.len()],
            lanes: vec![Default::default(); self.diagram.arrows.len()],
            allowance: Allowance::default(),
        };
        let page = self.diagram.shapes.len();
        self.fill(page, Flow::Down, seeds, &mut nest);
        self.settle(page, Point::default(), &mut nest);
        nest
    }

    /// Places what a box holds relative to its corner, and returns its size.
    fn fill(&self, holder: usize, flow: Flow, seeds: &[u64], nest: &mut Nest) -> Point {
        let children = self.children(holder);
        let name_width = self.diagram.shapes.get(holder).map_or(0, |shape| {
            shape.name.width().max(shape.remark.as_ref().map_or(0, |remark| remark.len() * 2 / 3))
        });
        let least = Point { x: (name_width as f32 * NAME_CHAR_WIDTH + 32.0).max(104.0), y: 44.0 };
        if children.is_empty() {
            return least;
        }
        let inner = if flow == Flow::Down { Flow::Across } else { Flow::Down };
        let sizes: Vec<Point> =
            children.iter().map(|&child| flow.turn(self.fill(child, inner, seeds, nest))).collect();
        let slot = |shape: usize| children.partition_point(|&child| child < shape);
        let label = |arrow: usize| flow.turn(label_size(&self.diagram.arrows[arrow]));

        let (loops, mut joins): (Links, Links) =
            self.links[holder].iter().partition(|(_, [from, to])| from == to);
        let mut footprints = sizes.clone();
        for &(arrow, [shape, _]) in &loops {
            let footprint = &mut footprints[slot(shape)];
            *footprint = Point {
                x: footprint.x + LOOP_REACH + label(arrow).x,
                y: footprint.y.max(label(arrow).y),
            };
        }
        let mut dice = Dice(seeds[holder]);
        let mut order: Vec<usize> = (0..children.len()).collect();
        if seeds[holder] != 0 {
            dice.shuffle(&mut order);
            dice.shuffle(&mut joins);
        }
        let links: Vec<Link> = joins
            .iter()
            .map(|&(arrow, [from, to])| Link {
                from: slot(from),
                to: slot(to),
                label: label(arrow),
            })
            .collect();
        let shuffled = seeds[holder] != 0 && children.len() <= MAX_SHUFFLED;
        let rows = if nest.allowance.take(children.len(), &links) {
            arrange(&footprints, &links, shuffled.then_some(&order))
        } else {
            super::grid::arrange(&footprints, &links)
        };

        let bounds = rows.bounds(&footprints, &links);
        let local = |point: Point| flow.turn(point - bounds.min) + PADDING;
        let mut loop_starts = Vec::new();
        for (slot, &child) in children.iter().enumerate() {
            let centre = rows.centres[slot]
                - Point { x: (footprints[slot].x - sizes[slot].x) / 2.0, y: 0.0 };
            nest.shapes[child] = Rect::around(local(centre), flow.turn(sizes[slot]));
            loop_starts.push(centre + Point { x: sizes[slot].x / 2.0, y: 0.0 });
        }
        for (&(arrow, _), mut lane) in joins.iter().zip(rows.lanes) {
            lane.points_mut().for_each(|point| *point = local(*point));
            nest.lanes[arrow] = (flow, lane);
        }
        for &(arrow, [shape, _]) in &loops {
            let start = &mut loop_starts[slot(shape)];
            let centre = *start + Point { x: LOOP_REACH + label(arrow).x / 2.0, y: 0.0 };
            start.x += LOOP_REACH + label(arrow).x;
            nest.lanes[arrow] = (flow, Lane { label: local(centre), ..Lane::default() });
        }
        let size = flow.turn(bounds.max - bounds.min) + PADDING + PADDING;
        Point { x: size.x.max(least.x), y: size.y }
    }

    /// Makes the places within a box absolute.
    fn settle(&self, holder: usize, corner: Point, nest: &mut Nest) {
        for &(arrow, _) in &self.links[holder] {
            nest.lanes[arrow].1.points_mut().for_each(|point| *point = *point + corner);
        }
        for &child in self.children(holder) {
            let Rect { min, max } = nest.shapes[child];
            nest.shapes[child] = Rect { min: min + corner, max: max + corner };
            self.settle(child, min + corner, nest);
        }
    }
}

impl Lane {
    fn points_mut(&mut self) -> impl Iterator<Item = &mut Point> {
        self.ends.iter_mut().chain(&mut self.points).chain([&mut self.label])
    }
}

/// Fixed here, so that no dependency's update can redraw a picture.
struct Dice(u64);

impl Dice {
    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            self.0 = (self.0 ^ (self.0 >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
            items.swap(last, (self.0 >> 33) as usize % (last + 1));
        }
    }
}
