//! Tries several arrangements of a diagram, and keeps the one that is easiest to read.

use unicode_width::UnicodeWidthStr;

use super::nest::{NAME_CHAR_WIDTH, Nest, Planner, label_size};
use super::route::{corners, smooth};
use super::{Diagram, Point, Rect, ShapeKind};

pub(crate) const LINE_HEIGHT: f32 = 15.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    /// A line through these points, dense enough to look smooth.
    pub(crate) points: Vec<Point>,
    pub(crate) label: Rect,
}

impl Route {
    /// The arrowhead's corners.
    pub(crate) fn head(&self) -> [Point; 3] {
        const LENGTH: f32 = 9.0;
        let tip = self.points.last().copied().unwrap_or_default();
        let behind = self.points.iter().rfind(|point| point.distance(tip) >= LENGTH / 2.0);
        let base = behind.map_or(tip, |&point| tip.towards(point, LENGTH / point.distance(tip)));
        let wing = Point { x: (tip.y - base.y) * 0.42, y: (base.x - tip.x) * 0.42 };
        [tip, base + wing, base - wing]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Placement {
    pub(crate) bounds: Rect,
    pub(crate) shapes: Vec<Rect>,
    /// The middle of each shape's name.
    pub(crate) names: Vec<Point>,
    pub(crate) routes: Vec<Route>,
}

impl Placement {
    pub(crate) fn of(diagram: &Diagram) -> Self {
        let nest = best_nest(diagram);
        let lines = corners(diagram, &nest);
        let routes = diagram.arrows.iter().zip(&nest.lanes).zip(&lines).map(
            |((arrow, (flow, lane)), line)| Route {
                points: smooth(line, *flow),
                label: Rect::around(lane.label, label_size(arrow)),
            },
        );
        let routes: Vec<Route> = routes.collect();
        let names =
            diagram.shapes.iter().zip(&nest.shapes).map(|(shape, &area)| match shape.kind {
                ShapeKind::Group => {
                    free_corner(area, shape.name.width() as f32 * NAME_CHAR_WIDTH * 0.85, &lines)
                }
                _ => area.centre(),
            });
        Self {
            bounds: bounds(diagram, &nest).grown(20.0, 20.0),
            names: names.collect(),
            routes,
            shapes: nest.shapes,
        }
    }
}

fn best_nest(diagram: &Diagram) -> Nest {
    let planner = Planner::new(diagram);
    let boxes = planner.variable_boxes();
    let mut seeds = vec![0; diagram.shapes.len() + 1];
    let mut best = planner.nest(&seeds);
    // A count, not a time, so that the picture is the same on every machine.
    let size = (diagram.arrows.len() + diagram.shapes.len()).max(24) as f32;
    let tries = if boxes.is_empty() { 0 } else { (240.0 * (24.0 / size).powi(3)) as usize };
    let mut least = if tries > 0 { clutter(diagram, &best) } else { 0.0 };
    for attempt in 0..tries {
        // Every other try goes to the page, which has the most to gain.
        let varied =
            boxes[if attempt % 2 == 0 { boxes.len() - 1 } else { attempt / 2 % boxes.len() }];
        let kept = std::mem::replace(&mut seeds[varied], attempt as u64 + 1);
        let nest = planner.nest(&seeds);
        match clutter(diagram, &nest) {
            less if less < least => (best, least) = (nest, less),
            _ => seeds[varied] = kept,
        }
    }
    best
}

fn bounds(diagram: &Diagram, nest: &Nest) -> Rect {
    let lanes = diagram.arrows.iter().zip(&nest.lanes);
    let labels = lanes.map(|(arrow, (_, lane))| Rect::around(lane.label, label_size(arrow)));
    let turns =
        nest.lanes.iter().flat_map(|(_, lane)| &lane.points).map(|&at| Rect { min: at, max: at });
    nest.shapes.iter().copied().chain(labels).chain(turns).reduce(Rect::union).unwrap_or_default()
}

/// In pixels of line: the lines' length, and a price for each thing that slows the eye.
fn clutter(diagram: &Diagram, nest: &Nest) -> f32 {
    let lines = corners(diagram, nest);
    let mut total = 0.0;
    for (index, line) in lines.iter().enumerate() {
        for stretch in line.windows(2) {
            let earlier = lines[..index].iter().flat_map(|other| other.windows(2));
            let crossings = earlier.filter(|other| cross(stretch, other)).count();
            total += stretch[0].distance(stretch[1]) + 150.0 * crossings as f32;
        }
        let label = Rect::around(nest.lanes[index].1.label, label_size(&diagram.arrows[index]));
        let others = lines.iter().enumerate().filter(|&(other, _)| other != index);
        total += 500.0 * others.filter(|(_, line)| passes_through(line, label)).count() as f32;
    }
    let page = bounds(diagram, nest);
    let start = diagram.shapes.iter().position(|shape| shape.kind == ShapeKind::Start);
    let start = start.map_or(page.min, |index| nest.shapes[index].min) - page.min;
    total + page.width() + 2.0 * page.height() + start.x * 0.5 + start.y * 2.0
}

fn cross(one: &[Point], other: &[Point]) -> bool {
    let splits = |line: &[Point], ends: &[Point]| {
        let along = line[1] - line[0];
        let left = |end: Point| along.x * (end.y - line[0].y) > along.y * (end.x - line[0].x);
        left(ends[0]) != left(ends[1])
    };
    splits(one, other) && splits(other, one)
}

fn passes_through(line: &[Point], area: Rect) -> bool {
    let around = |pair: &[Point]| {
        Rect { min: pair[0], max: pair[0] }.union(Rect { min: pair[1], max: pair[1] })
    };
    line.windows(2).any(|pair| around(pair).overlaps(area))
}

/// The corner of a box in which its name is crossed least.
fn free_corner(area: Rect, width: f32, lines: &[Vec<Point>]) -> Point {
    /// With more, trying each line on each box would take longer than all the rest.
    const MAX_LINES: usize = 1000;
    let Rect { min, max } = area.grown(-12.0 - width / 2.0, -15.0);
    if lines.len() > MAX_LINES {
        return min;
    }
    let corners = [min, Point { x: max.x, ..min }, Point { y: max.y, ..min }, max];
    let crossings = |&at: &Point| {
        let name = Rect::around(at, Point { x: width + 8.0, y: 16.0 });
        lines.iter().filter(|line| passes_through(line, name)).count()
    };
    corners.into_iter().min_by_key(crossings).unwrap_or(min)
}
