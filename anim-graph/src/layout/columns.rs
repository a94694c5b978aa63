//! Places one state's ways in and out: sources on the left, targets on the right, and the state as
//! tall as both, so that every arrow is level and none crosses another.

use std::collections::BTreeMap;

use super::diagram::{Diagram, ShapeKind};
use super::geometry::{Point, Rect};
use super::list::name_size;
use super::measure::{LINE_HEIGHT, label_size, small_text_width, wrap};
use super::placement::{Placement, Route};

/// The focused state is the first shape.
const MIDDLE: usize = 0;
const GAP: f32 = 12.0;

pub(super) fn place(diagram: &Diagram) -> Placement {
    let mut columns = Columns {
        diagram,
        areas: vec![Rect::default(); diagram.shapes.len()],
        names: Vec::new(),
        routes: vec![Route::default(); diagram.arrows.len()],
    };
    columns.names.extend(diagram.shapes.iter().map(|shape| match shape.kind {
        ShapeKind::Sources => wrap(&shape.name),
        _ => vec![shape.name.clone()],
    }));
    // By the shape at the other end.
    let (mut ways_in, mut ways_out) = (Rows::new(), Rows::new());
    for (index, arrow) in diagram.arrows.iter().enumerate() {
        match arrow.to {
            MIDDLE => ways_in.entry(arrow.from).or_default().push(index),
            to => ways_out.entry(to).or_default().push(index),
        }
    }
    let size = columns.size(MIDDLE);
    let height = columns.height(&ways_in).max(columns.height(&ways_out)).max(size.y);
    columns.add(&ways_in, -1.0);
    columns.add(&ways_out, 1.0);
    let Columns { mut areas, names, routes, .. } = columns;
    areas[MIDDLE] = Rect::around(Point::default(), Point { y: height, ..size });
    let names = areas.iter().map(|area| area.centre()).zip(names).collect();
    Placement::new(areas, names, routes)
}

type Rows = BTreeMap<usize, Vec<usize>>;

struct Columns<'a> {
    diagram: &'a Diagram,
    areas: Vec<Rect>,
    names: Vec<Vec<String>>,
    routes: Vec<Route>,
}

impl Columns<'_> {
    fn size(&self, shape: usize) -> Point {
        if self.diagram.shapes[shape].kind != ShapeKind::Sources {
            return name_size(&self.diagram.shapes[shape]).max(Point { x: 0.0, y: 44.0 });
        }
        let lines = &self.names[shape];
        let width = lines.iter().map(|line| small_text_width(line)).fold(0.0, f32::max);
        Point { x: width + 24.0, y: lines.len() as f32 * LINE_HEIGHT + 16.0 }
    }

    fn label(&self, arrow: usize) -> Point {
        label_size(&self.diagram.arrows[arrow].lines)
    }

    fn arrow_height(&self, arrow: usize) -> f32 {
        self.label(arrow).y.max(24.0) + 4.0
    }

    fn row_height(&self, shape: usize, arrows: &[usize]) -> f32 {
        self.size(shape).y.max(arrows.iter().map(|&arrow| self.arrow_height(arrow)).sum())
    }

    fn height(&self, rows: &Rows) -> f32 {
        rows.iter().map(|(&shape, arrows)| self.row_height(shape, arrows) + GAP).sum::<f32>() - GAP
    }

    /// `side` is -1 for the left, and 1 for the right.
    fn add(&mut self, rows: &Rows, side: f32) {
        let widest = |widths: &mut dyn Iterator<Item = f32>| widths.fold(0.0, f32::max);
        let near = self.size(MIDDLE).x / 2.0;
        let far = near + 70.0 + widest(&mut rows.values().flatten().map(|&at| self.label(at).x));
        let width = widest(&mut rows.keys().map(|&shape| self.size(shape).x));
        let mut top = -self.height(rows) / 2.0;
        for (&shape, arrows) in rows {
            let height = self.row_height(shape, arrows);
            let centre = Point { x: side * (far + width / 2.0), y: top + height / 2.0 };
            let own = if arrows.len() > 1 { height } else { self.size(shape).y };
            self.areas[shape] = Rect::around(centre, Point { x: width, y: own });
            let heights: Vec<f32> = arrows.iter().map(|&arrow| self.arrow_height(arrow)).collect();
            let mut next = centre.y - heights.iter().sum::<f32>() / 2.0;
            for (&arrow, height) in arrows.iter().zip(heights) {
                let y = next + height / 2.0;
                next += height;
                let at = |distance: f32| Point { x: side * distance, y };
                let points =
                    if side < 0.0 { vec![at(far), at(near)] } else { vec![at(near), at(far)] };
                let label = Rect::around(at((near + far) / 2.0), self.label(arrow));
                self.routes[arrow] = Route { points, label, ..Route::default() };
            }
            top += height + GAP;
        }
    }
}
