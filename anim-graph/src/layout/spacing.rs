//! Turns rough positions into areas, with room for every shape and label.
//!
//! What was left of a shape stays left of it, what was above stays above, and what was in line stays
//! in line. Each box is spaced by itself, and is then one large shape to the box around it.

use std::collections::BTreeMap;

use super::diagram::{Diagram, ShapeKind};
use super::geometry::{Point, Rect};
use super::list::Lists;
use super::measure::label_size;

/// How far an arrow from a shape to itself stands out.
pub(super) const LOOP_REACH: f32 = 22.0;
const GAP: Point = Point { x: 36.0, y: 26.0 };
/// Around a label, so that its line and head show.
const LABEL_MARGIN: Point = Point { x: 56.0, y: 50.0 };
/// Empty space between rough positions shrinks to this.
const MAX_STEP: Point = Point { x: 130.0, y: 80.0 };
const PADDING: f32 = 20.0;

#[derive(Default)]
struct Contents {
    shapes: Vec<usize>,
    /// For each pair of shapes, row by row: the gap that the arrows between them need.
    gaps: Vec<Option<Point>>,
    /// For each pair that is joined: the width of its labels, side by side.
    label_widths: BTreeMap<[usize; 2], f32>,
}

pub(super) struct Spacing<'a> {
    lists: &'a Lists,
    /// For each shape, and last for the page.
    contents: Vec<Contents>,
    /// For each shape, the room below it for arrows to itself.
    loops: Vec<Point>,
}

impl<'a> Spacing<'a> {
    pub(super) fn new(diagram: &Diagram, lists: &'a Lists) -> Self {
        let page = diagram.shapes.len();
        let mut contents: Vec<Contents> = (0..=page).map(|_| Contents::default()).collect();
        let parent = |shape: usize| diagram.shapes[shape].parent.unwrap_or(page);
        for shape in (0..page).filter(|&shape| diagram.shapes[shape].kind != ShapeKind::Sources) {
            contents[parent(shape)].shapes.push(shape);
        }
        let mut loops = vec![Point::default(); page];
        let drawn = diagram.arrows.iter().enumerate().filter(|(index, _)| !lists.is_listed(*index));
        for (_, arrow) in drawn {
            let label = label_size(&arrow.lines);
            let siblings = |from| {
                Some([from, diagram.outward(arrow.to).find(|&to| parent(to) == parent(from))?])
            };
            let Some([from, to]) = diagram.outward(arrow.from).find_map(siblings) else { continue };
            if from == to {
                loops[from] = loops[from].max(Point { y: label.y + LOOP_REACH, ..label });
                continue;
            }
            let Contents { shapes, gaps, label_widths } = &mut contents[parent(from)];
            gaps.resize(shapes.len() * shapes.len(), None);
            let [from, to] = [from, to].map(|end| shapes.partition_point(|&shape| shape < end));
            *label_widths.entry([from.min(to), from.max(to)]).or_default() += label.x;
            for pair in [from * shapes.len() + to, to * shapes.len() + from] {
                let own = label + LABEL_MARGIN;
                // A second label may have to go above or below the first.
                let both = |gap: Point| gap.max(own) + Point { x: 8.0, y: label.y.min(40.0) * 0.6 };
                gaps[pair] = Some(gaps[pair].map_or(own, both));
            }
        }
        Self { lists, contents, loops }
    }

    /// The shapes of each box that has any, the page among them.
    pub(super) fn boxes(&self) -> impl Iterator<Item = &[usize]> {
        self.contents.iter().map(|contents| &*contents.shapes).filter(|shapes| !shapes.is_empty())
    }

    /// Each shape's area. Every gap is multiplied by `room`.
    pub(super) fn areas(&self, positions: &[Point], room: f32) -> Vec<Rect> {
        self.nest(room, |contents, extents| {
            let rough: Vec<Point> = contents.shapes.iter().map(|&shape| positions[shape]).collect();
            spread(&rough, extents, &contents.gaps, room)
        })
    }

    /// Each shape's area, in rows like words on a page.
    pub(super) fn areas_in_rows(&self) -> Vec<Rect> {
        self.nest(1.0, |_, extents| rows(extents))
    }

    /// `centres` places the shapes of one box, given what each covers around its own centre.
    fn nest(&self, room: f32, centres: impl Fn(&Contents, &[Rect]) -> Vec<Point>) -> Vec<Rect> {
        let page = self.loops.len();
        let mut areas: Vec<Rect> =
            self.lists.sizes.iter().map(|&size| Rect::at(Point::default(), size)).collect();
        let filled = |holder: &usize| !self.contents[*holder].shapes.is_empty();
        // From the inside out, each relative to its box.
        for holder in (0..page).rev().chain([page]).filter(filled) {
            let contents = &self.contents[holder];
            let extent = |&shape: &usize| {
                let (size, below) = (areas[shape].size(), self.loops[shape]);
                let Rect { min, max } =
                    Rect::around(Point::default(), Point { x: size.x.max(below.x), ..size });
                Rect { min, max: Point { y: max.y + below.y, ..max } }
            };
            let extents: Vec<Rect> = contents.shapes.iter().map(extent).collect();
            let centres = centres(contents, &extents);
            let covered = extents.iter().zip(&centres).map(|(extent, &at)| extent.moved(at));
            // The labels of upright arrows may stand out beyond their shapes.
            let labels = contents.label_widths.iter().map(|(&[a, b], &x)| {
                Rect::around(centres[a].towards(centres[b], 0.5), Point { x, y: 0.0 })
            });
            let covered = covered.chain(labels).reduce(Rect::union).unwrap_or_default();
            let text = self.lists.sizes.get(holder).copied().unwrap_or_default();
            let padding = PADDING * room;
            let width = text.x.max(covered.width() + 2.0 * padding);
            let corner = Point { x: (width - covered.width()) / 2.0, y: text.y + padding - 14.0 };
            for (&shape, centre) in contents.shapes.iter().zip(centres) {
                areas[shape] = Rect::around(centre - covered.min + corner, areas[shape].size());
            }
            if let Some(area) = areas.get_mut(holder) {
                area.max = Point { x: width, y: corner.y + covered.height() + padding };
            }
        }
        for holder in (0..page).filter(filled) {
            for &shape in &self.contents[holder].shapes {
                areas[shape] = areas[shape].moved(areas[holder].min);
            }
        }
        areas
    }
}

/// Pushes apart sideways the shapes that are about level, and then downward those that still meet.
fn spread(rough: &[Point], extents: &[Rect], gaps: &[Option<Point>], room: f32) -> Vec<Point> {
    let gap = |a: usize, b: usize| gaps.get(a * rough.len() + b).copied().flatten();
    let xs = push_apart(
        rough.len(),
        |at| rough[at].x,
        MAX_STEP.x,
        room,
        |left, right| {
            let (step, gap) = (rough[right] - rough[left], gap(left, right));
            let is_level = step.y.abs() <= step.x * if gap.is_some() { 0.5 } else { 0.3 };
            is_level
                .then(|| extents[left].max.x - extents[right].min.x + gap.unwrap_or(GAP).x * room)
        },
    );
    let ys = push_apart(
        rough.len(),
        |at| rough[at].y,
        MAX_STEP.y,
        room,
        |upper, lower| {
            let gap = gap(upper, lower).unwrap_or(GAP) * room;
            let apart = (xs[upper] - xs[lower]).abs() - extents[upper].max.x - extents[lower].max.x;
            (apart < gap.x - 0.5).then(|| extents[upper].max.y - extents[lower].min.y + gap.y)
        },
    );
    xs.into_iter().zip(ys).map(|(x, y)| Point { x, y }).collect()
}

/// New places along one axis, in the same order. `least` gives the distance that a pair needs.
fn push_apart(
    count: usize,
    rough: impl Fn(usize) -> f32,
    max_step: f32,
    room: f32,
    least: impl Fn(usize, usize) -> Option<f32>,
) -> Vec<f32> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| rough(a).total_cmp(&rough(b)));
    let (mut places, mut done) = (vec![0.0; count], 0_usize);
    for line in order.chunk_by(|&a, &b| rough(a) == rough(b)) {
        let mut place = order[..done].last().map_or(0.0, |&last| {
            places[last] + (rough(line[0]) - rough(last)).min(max_step) * room
        });
        for &later in line {
            for &earlier in &order[..done] {
                place =
                    least(earlier, later).map_or(place, |least| place.max(places[earlier] + least));
            }
        }
        line.iter().for_each(|&shape| places[shape] = place);
        done += line.len();
    }
    places
}

fn rows(extents: &[Rect]) -> Vec<Point> {
    let area: f32 = extents.iter().map(|one| (one.width() + GAP.x) * (one.height() + GAP.y)).sum();
    let width = (area * 1.6).sqrt();
    let (mut next, mut bottom) = (Point::default(), 0.0_f32);
    let centres = extents.iter().map(|extent| {
        if next.x > 0.0 && next.x + extent.width() / 2.0 > width {
            next = Point { x: 0.0, y: bottom + GAP.y };
        }
        let centre = next - extent.min;
        (next.x, bottom) = (next.x + extent.width() + GAP.x, bottom.max(next.y + extent.height()));
        centre
    });
    centres.collect()
}
