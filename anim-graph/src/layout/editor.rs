//! Takes rough positions from the engine's editor, so that the author knows the picture.

use std::collections::BTreeSet;

use super::diagram::{Diagram, ShapeKind};
use super::geometry::{Point, Rect};

/// The editors' boxes are wider than ours.
const SCALE: Point = Point { x: 0.75, y: 0.9 };
/// Shapes that are this close to being in line are put in line.
const SNAP: f32 = 20.0;

/// For the shapes in one box. `None` if the file has no positions for them, or has most in one pile,
/// as a file that a script wrote may.
pub(super) fn positions(diagram: &Diagram, shapes: &[usize]) -> Option<Vec<Point>> {
    let shapes = || shapes.iter().map(|&shape| &diagram.shapes[shape]);
    if shapes().any(|shape| shape.position.is_none() && shape.kind != ShapeKind::Pseudo) {
        return None;
    }
    let known: Vec<Point> = shapes().filter_map(|shape| shape.position).collect();
    let spare = Rect::holding(&known).min - Point { x: 0.0, y: 100.0 };
    let given = || shapes().map(|shape| shape.position.unwrap_or(spare));
    let xs = snapped(given().map(|at| at.x * SCALE.x).collect());
    let ys = snapped(given().map(|at| at.y * SCALE.y).collect());

    let (mut taken, mut piled) = (BTreeSet::new(), 0);
    let mut positions = Vec::new();
    for (x, mut y) in xs.into_iter().zip(ys) {
        piled += usize::from(taken.contains(&(x, y)));
        while !taken.insert((x, y)) {
            y += 1;
        }
        positions.push(Point { x: x as f32, y: y as f32 });
    }
    (2 * piled < positions.len()).then_some(positions)
}

fn snapped(values: Vec<f32>) -> Vec<i32> {
    let mut lines = values.clone();
    lines.sort_by(f32::total_cmp);
    lines.dedup_by(|next, kept| *next - *kept < SNAP);
    let line_of = |value: f32| lines[lines.partition_point(|&line| line <= value) - 1];
    values.into_iter().map(|value| line_of(value) as i32).collect()
}
