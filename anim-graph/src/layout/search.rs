//! Finds rough positions where the file has none: it moves shapes about on a grid, and keeps the
//! moves that leave straight arrows short and clear of each other.

use std::collections::BTreeMap;

use super::curve::aim;
use super::diagram::{Diagram, ShapeKind};
use super::geometry::{Point, Rect, is_slanted, segments_cross};
use super::list::Lists;
use super::measure::label_size;
use super::spacing::Spacing;

const CELL: Point = Point { x: 120.0, y: 70.0 };

// Prices, in pixels of line.
const CROSSING: f32 = 130.0;
const THROUGH_SHAPE: f32 = 420.0;
const CROWDED_LABEL: f32 = 110.0;
const SLANT: f32 = 35.0;

/// The arrows between two shapes.
struct Link {
    ends: [usize; 2],
    arrows: f32,
    label: Point,
    /// The outermost shapes that hold neither end.
    obstacles: Vec<usize>,
}

pub(super) struct Search<'a> {
    spacing: &'a Spacing<'a>,
    links: Vec<Link>,
    /// The shapes of each box that is to be arranged.
    boxes: Vec<&'a [usize]>,
    start: Option<usize>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        diagram: &Diagram,
        lists: &Lists,
        spacing: &'a Spacing<'a>,
        boxes: Vec<&'a [usize]>,
    ) -> Self {
        let mut links = BTreeMap::new();
        for (index, arrow) in diagram.arrows.iter().enumerate() {
            if lists.is_listed(index) || arrow.from == arrow.to {
                continue;
            }
            let ends = [arrow.from.min(arrow.to), arrow.from.max(arrow.to)];
            let holds_end = |shape| ends.iter().any(|&end| diagram.holds(shape, end));
            let link = links.entry(ends).or_insert_with(|| {
                let shapes = spacing.boxes().flatten().copied();
                let obstacles = shapes.filter(|&shape| {
                    let is_open = |outer| holds_end(outer) && !ends.contains(&outer);
                    !holds_end(shape) && diagram.shapes[shape].parent.is_none_or(is_open)
                });
                Link { ends, arrows: 0.0, label: Point::default(), obstacles: obstacles.collect() }
            });
            (link.arrows, link.label) =
                (link.arrows + 1.0, link.label.max(label_size(&arrow.lines)));
        }
        let start = diagram.shapes.iter().position(|shape| shape.kind == ShapeKind::Start);
        Self { spacing, links: links.into_values().collect(), boxes, start }
    }

    /// About how many pairs of things one move compares.
    pub(super) fn work_per_move(&self) -> usize {
        let spacing: usize = self.spacing.boxes().map(|shapes| 40 + shapes.len().pow(2)).sum();
        let links = self.links.iter().map(|link| 30 + link.obstacles.len() + self.links.len());
        spacing + links.sum::<usize>()
    }

    /// Fills in the positions of the shapes in its boxes. Each seed gives another arrangement.
    pub(super) fn arrange(&self, positions: &mut [Point], moves: usize, seed: u64) {
        let mut movable = Vec::new();
        for &shapes in &self.boxes {
            let columns = shapes.len().isqrt();
            for (index, &shape) in shapes.iter().enumerate() {
                let (column, row) = (index % columns, index / columns);
                // Back and forth, so that states that follow each other start side by side.
                let is_reversed = row % 2 == 1 && !self.links.is_empty();
                let column = if is_reversed { columns - 1 - column } else { column };
                positions[shape] = Point { x: column as f32 * CELL.x, y: row as f32 * CELL.y };
                movable.extend((shapes.len() > 1).then_some((shape, shapes)));
            }
        }
        if movable.is_empty() {
            return;
        }
        let mut random = Random(seed);
        let mut cost = self.cost(positions, f32::MAX);
        for done in 0..moves {
            let (shape, siblings) = movable[random.below(movable.len())];
            let near = self.neighbour(shape, siblings, &mut random);
            let mut step = || random.below(3) as f32 - 1.0;
            let cell = positions[near] + Point { x: step() * CELL.x, y: step() * CELL.y };
            let left = positions[shape];
            if cell == left {
                continue;
            }
            let other = siblings.iter().find(|&&other| positions[other] == cell);
            let other = other.copied().unwrap_or(shape);
            (positions[other], positions[shape]) = (left, cell);
            // Early on a move may make things worse, so that the search can leave a dead end.
            let remaining = 1.0 - done as f32 / moves as f32;
            let limit = cost + 5.0 * remaining * remaining * random.below(100) as f32;
            match self.cost(positions, limit) {
                new if new < limit => cost = new,
                _ => (positions[other], positions[shape]) = (cell, left),
            }
        }
    }

    /// A shape to move next to: itself, one that it is joined to, or any in its box.
    fn neighbour(&self, shape: usize, siblings: &[usize], random: &mut Random) -> usize {
        let joined = self.links.iter().filter(|link| link.ends.contains(&shape));
        let joined = joined.map(|link| link.ends[usize::from(link.ends[0] == shape)]);
        let joined: Vec<usize> = joined.filter(|other| siblings.contains(other)).collect();
        match random.below(3) {
            0 => shape,
            1 if !joined.is_empty() => joined[random.below(joined.len())],
            _ => siblings[random.below(siblings.len())],
        }
    }

    /// It stops counting at `limit`.
    fn cost(&self, positions: &[Point], limit: f32) -> f32 {
        let areas = self.spacing.areas(positions, 1.0);
        let page = areas.iter().copied().reduce(Rect::union).unwrap_or_default();
        let start = self.start.map_or(page.min, |start| areas[start].min) - page.min;
        let mut total = page_cost(page) + start.x * 0.25 + start.y * 0.6;
        let mut drawn: Vec<([Point; 2], Rect)> = Vec::with_capacity(self.links.len());
        for link in &self.links {
            let [from, to] = link.ends.map(|end| areas[end]);
            let line = aim(from, to);
            let [a, b] = [from.nearest(line[1]), to.nearest(line[0])];
            let label = Rect::around(a.towards(b, 0.5), link.label);
            total += a.distance(b) * (0.5 + 0.3 * link.arrows)
                + if is_slanted(line) { SLANT * link.arrows } else { 0.0 };
            // Wide labels do not fit side by side on upright arrows.
            if link.arrows > 1.0 && (a.x - b.x).abs() < (a.y - b.y).abs() {
                total += 3.0 * (link.label.x - 60.0).max(0.0);
            }
            for &obstacle in &link.obstacles {
                if areas[obstacle].grown(8.0, 8.0).meets_segment(line) {
                    total += THROUGH_SHAPE * link.arrows;
                }
            }
            for (other, &(other_line, other_label)) in self.links.iter().zip(&drawn) {
                let share_end = link.ends.iter().any(|end| other.ends.contains(end));
                if !share_end && segments_cross(line, other_line) {
                    total += CROSSING * link.arrows * other.arrows;
                }
                if label.overlaps(other_label) {
                    total += CROWDED_LABEL;
                }
            }
            if total >= limit {
                break;
            }
            drawn.push((line, label));
        }
        total
    }
}

/// The price of a page's size, which is least for one a little wider than tall.
pub(super) fn page_cost(page: Rect) -> f32 {
    let (width, height) = (page.width(), page.height());
    0.6 * (width + height) + 0.8 * width.max(1.3 * height)
}

/// Fixed here, so that no dependency's update can redraw a picture.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = (self.0 ^ (self.0 >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }
}
