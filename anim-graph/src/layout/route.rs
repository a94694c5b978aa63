//! Joins each arrow's lane to its shapes.

use std::collections::BTreeMap;

use super::nest::{Flow, LOOP_REACH, Nest};
use super::{Diagram, Point, Rect, ShapeKind};

const PORT_SPACING: f32 = 20.0;
const CORNER: f32 = 14.0;

/// The corners of each arrow's line.
pub(super) fn corners(diagram: &Diagram, nest: &Nest) -> Vec<Vec<Point>> {
    let ports = ports(diagram, nest);
    let lines =
        diagram.arrows.iter().zip(&nest.lanes).zip(ports).map(|((arrow, (flow, lane)), ports)| {
            let area = |shape: usize| flow.turn_rect(nest.shapes[shape]);
            let line = if arrow.from == arrow.to {
                let side = Point { x: area(arrow.from).max.x, y: area(arrow.from).centre().y };
                let reach = LOOP_REACH - 4.0;
                [(0.0, -12.0), (reach, -12.0), (reach, 12.0), (0.0, 12.0)]
                    .map(|(x, y)| side + Point { x, y })
                    .into()
            } else {
                let leg = |shape, end: usize| {
                    let gate = Point { x: ports[end], y: flow.turn(lane.ends[end]).y };
                    leg(diagram, nest, *flow, shape, gate)
                };
                let mut line = leg(arrow.from, 0);
                line.extend(lane.points.iter().map(|&point| flow.turn(point)));
                line.extend(leg(arrow.to, 1).into_iter().rev());
                line
            };
            let mut line: Vec<Point> = line.into_iter().map(|point| flow.turn(point)).collect();
            line.dedup_by(|a, b| a.distance(*b) < 0.5);
            line
        });
    lines.collect()
}

/// From a shape's border to the edge of its row, round any state that stands in the way.
fn leg(diagram: &Diagram, nest: &Nest, flow: Flow, shape: usize, gate: Point) -> Vec<Point> {
    let area = flow.turn_rect(nest.shapes[shape]);
    let port =
        Point { x: gate.x, y: if gate.y > area.centre().y { area.max.y } else { area.min.y } };
    let shaft = Rect { min: port, max: port }.union(Rect { min: gate, max: gate });
    let obstacles =
        diagram.shapes.iter().zip(&nest.shapes).enumerate().filter(|(index, (other, _))| {
            *index != shape && other.parent.is_some() && other.kind != ShapeKind::Group
        });
    let in_the_way =
        obstacles.map(|(_, (_, &rect))| flow.turn_rect(rect)).filter(|rect| rect.overlaps(shaft));
    match in_the_way.reduce(Rect::union) {
        None => vec![port, gate],
        Some(block) => {
            let (x, y) = (
                block.min.x.min(area.min.x) - 16.0,
                area.centre().y + (port.y - area.centre().y) * 0.6,
            );
            vec![Point { x: area.min.x, y }, Point { x, y }, Point { x, y: gate.y }]
        }
    }
}

/// Where along its two shapes each arrow attaches: as near its lane as spacing allows.
fn ports(diagram: &Diagram, nest: &Nest) -> Vec<[f32; 2]> {
    let mut sides = BTreeMap::new();
    for (index, (arrow, (flow, lane))) in diagram.arrows.iter().zip(&nest.lanes).enumerate() {
        let nearest = [lane.points.first(), lane.points.last()];
        for (end, shape) in [arrow.from, arrow.to].into_iter().enumerate() {
            let Some(wish) = nearest[end].map(|&point| flow.turn(point)) else { continue };
            let below = wish.y > flow.turn(nest.shapes[shape].centre()).y;
            let side: &mut Vec<_> = sides.entry((shape, *flow == Flow::Down, below)).or_default();
            side.push((wish.x, index, end));
        }
    }
    let mut ports = vec![[0.0; 2]; diagram.arrows.len()];
    let mut taken: Vec<((usize, bool, bool), f32)> = Vec::new();
    // Inner shapes first: a box's own ports then keep clear of the arrows that pass into it.
    for (side @ (shape, down, below), mut wishes) in sides.into_iter().rev() {
        let area = if down { Flow::Down } else { Flow::Across }.turn_rect(nest.shapes[shape]);
        let margin = CORNER.min(area.width() / 5.0);
        let (first, last) = (area.min.x + margin, area.max.x - margin);
        wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let spacing = PORT_SPACING.min((last - first) / (wishes.len() as f32 - 1.0).max(1.0));
        let mut floor = first;
        for (rank, &(wish, arrow, end)) in wishes.iter().enumerate() {
            let ceiling = last - spacing * (wishes.len() - 1 - rank) as f32;
            let allowed = |x: f32| x.min(ceiling).max(floor);
            let clear = |x: &f32| {
                !taken.iter().any(|&((inner, inner_down, inner_below), other)| {
                    (other - x).abs() < CORNER
                        && (inner_down, inner_below) == (down, below)
                        && inner != shape
                        && diagram.holds(shape, inner)
                })
            };
            let nearby = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0]
                .map(|steps| allowed(allowed(wish) + steps * CORNER));
            let x = nearby.into_iter().find(clear).unwrap_or(nearby[0]);
            ports[arrow][end] = x;
            floor = x + spacing;
            if diagram.shapes[shape].parent.is_some() {
                taken.push((side, x));
            }
        }
    }
    ports
}

/// Swerves become S-curves and right angles are rounded.
pub(super) fn smooth(corners: &[Point], flow: Flow) -> Vec<Point> {
    let mut line = corners[..corners.len().min(1)].to_vec();
    for (index, pair) in corners.windows(2).enumerate() {
        let (from, to) = (flow.turn(pair[0]), flow.turn(pair[1]));
        if (from.x - to.x).abs() > 0.5 && (from.y - to.y).abs() > 0.5 {
            // The last stretch straightens early, to leave room for the arrowhead.
            let head_room =
                if index + 2 == corners.len() { 7.0_f32.copysign(to.y - from.y) } else { 0.0 };
            let to = Point { y: to.y - head_room, ..to };
            let middle = (from.y + to.y) / 2.0;
            let curve = [from, Point { y: middle, ..from }, Point { y: middle, ..to }, to];
            line.extend(bezier(curve).map(|point| flow.turn(point)));
        } else if let Some(&next) =
            corners.get(index + 2).filter(|&&next| is_right_angle(pair, next))
        {
            let near = |end: Point| pair[1].towards(end, (10.0 / pair[1].distance(end)).min(0.5));
            line.push(near(pair[0]));
            line.extend(bezier([near(pair[0]), pair[1], pair[1], near(next)]));
            continue;
        }
        line.push(pair[1]);
    }
    line.dedup_by(|a, b| a.distance(*b) < 0.1);
    line
}

fn is_right_angle(pair: &[Point], next: Point) -> bool {
    let (before, after) = (pair[1] - pair[0], next - pair[1]);
    (before.x * after.x + before.y * after.y).abs() < 0.5
}

fn bezier([a, b, c, d]: [Point; 4]) -> impl Iterator<Item = Point> {
    let steps = (a.distance(d) / 6.0).clamp(5.0, 20.0) as u8;
    (1..=steps).map(move |step| {
        let t = f32::from(step) / f32::from(steps);
        let middle = b.towards(c, t);
        a.towards(b, t).towards(middle, t).towards(middle.towards(c.towards(d, t), t), t)
    })
}
