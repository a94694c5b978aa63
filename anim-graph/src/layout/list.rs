//! The text in each box: its name, and under that the ways in that are listed and not drawn.

use super::diagram::{Diagram, Shape, ShapeKind};
use super::geometry::{Point, Rect};
use super::measure::{LINE_HEIGHT, label_size, name_width, small_text_width, wrap};
use super::placement::Route;

/// Room for the short arrow before each entry.
const INDENT: f32 = 28.0;

/// The part of a shape that its name needs.
pub(super) fn name_size(shape: &Shape) -> Point {
    let remark = shape.remark.as_deref().map_or(0.0, small_text_width);
    let name = name_width(&shape.name);
    match shape.kind {
        ShapeKind::Group => {
            let y = if shape.remark.is_some() { 44.0 } else { 30.0 };
            Point { x: (name * 0.87).max(remark) + 24.0, y }
        }
        ShapeKind::Pseudo => Point { x: (name * 0.8).max(remark).max(40.0) + 28.0, y: 44.0 },
        _ => Point { x: (name.max(remark) + 24.0).max(104.0), y: 44.0 },
    }
}

pub(super) struct Lists {
    /// For each shape, the size of its name and its list together.
    pub(super) sizes: Vec<Point>,
    /// For each listed arrow, its place from its target's top left corner.
    pub(super) entries: Vec<Option<Route>>,
}

impl Lists {
    pub(super) fn new(diagram: &Diagram, is_listed: &[bool]) -> Self {
        let mut sizes: Vec<Point> = diagram.shapes.iter().map(name_size).collect();
        let entries = diagram.arrows.iter().zip(is_listed).map(|(arrow, &is_listed)| {
            if !is_listed {
                return None;
            }
            let source = &diagram.shapes[arrow.from];
            let outer = source.parent.filter(|&outer| !diagram.holds(outer, arrow.to));
            let outer = outer.map(|outer| format!("{}/", diagram.shapes[outer].name));
            let sources = wrap(&format!("from {}{}", outer.unwrap_or_default(), source.name));
            let widths = sources.iter().map(|line| small_text_width(line) + 8.0);
            let size = Point {
                x: widths.fold(label_size(&arrow.lines).x, f32::max),
                y: (arrow.lines.len() + sources.len()) as f32 * LINE_HEIGHT + 4.0,
            };
            let whole = &mut sizes[arrow.to];
            let label = Rect::at(Point { x: INDENT, y: whole.y - 6.0 }, size);
            *whole = Point { x: whole.x.max(label.max.x + 6.0), y: label.max.y + 7.0 };
            let y = label.min.y + 9.5;
            let points = vec![Point { x: 10.0, y }, Point { x: INDENT - 1.0, y }];
            Some(Route { points, label, sources, ..Route::default() })
        });
        Self { entries: entries.collect(), sizes }
    }

    pub(super) fn is_listed(&self, arrow: usize) -> bool {
        self.entries[arrow].is_some()
    }

    /// The route of a listed arrow, whose target covers `area`.
    pub(super) fn route(&self, arrow: usize, area: Rect) -> Option<Route> {
        self.entries[arrow].as_ref().map(|entry| Route {
            points: entry.points.iter().map(|&point| point + area.min).collect(),
            label: entry.label.moved(area.min),
            ..entry.clone()
        })
    }
}
