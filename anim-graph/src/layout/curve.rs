//! The shapes that one arrow's line can take.

use super::geometry::{Point, Rect, is_slanted};
use super::spacing::LOOP_REACH;

/// A cubic Bézier curve that starts inside one shape and ends inside another.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    points: [Point; 4],
    is_straight: bool,
}

/// How a curve differs from the shortest line.
#[derive(Clone, Copy)]
pub(super) struct Variant {
    /// How far each end moves sideways within its shape.
    shifts: [f32; 2],
    /// How far the curve is pulled sideways near each end.
    bends: [f32; 2],
    pub(super) cost: f32,
}

/// The cheapest first.
pub(super) fn variants() -> Vec<Variant> {
    let mut all = Vec::new();
    let mut add = |shifts: [f32; 2], bends: [f32; 2], extra: f32| {
        let sum = |[a, b]: [f32; 2]| a.abs() + b.abs();
        let cost = extra + sum(shifts) * 0.1 + sum(bends) * 0.3;
        let opposite = |pair: [f32; 2]| pair.map(|value| -value);
        all.push(Variant { shifts, bends, cost });
        all.push(Variant { shifts: opposite(shifts), bends: opposite(bends), cost });
    };
    for shift in [0.0, 12.0, 24.0, 36.0, 60.0, 90.0, 130.0, 180.0] {
        add([shift; 2], [0.0; 2], 0.0);
    }
    for shift in [14.0, 36.0, 70.0, 120.0] {
        [[shift, 0.0], [0.0, shift]].into_iter().for_each(|shifts| add(shifts, [0.0; 2], 14.0));
    }
    for bend in [20.0, 40.0, 65.0, 95.0, 135.0, 190.0, 260.0, 350.0] {
        for shift in [0.0, 14.0, 40.0, 110.0] {
            add([shift; 2], [bend; 2], 16.0);
        }
        for bends in [[bend * 1.5, 0.0], [0.0, bend * 1.5]] {
            add([10.0; 2], bends, 34.0);
        }
        add([0.0; 2], [bend, -bend], 110.0);
    }
    all.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    all.split_off(1)
}

/// Where a line may be aimed within a shape.
fn core(area: Rect) -> Rect {
    area.grown(-14.0, -9.0)
}

/// A point in each shape for the shortest line between them: upright or level, where they allow.
pub(super) fn aim(from: Rect, to: Rect) -> [Point; 2] {
    let (inner_from, inner_to) = (core(from), core(to));
    let low = inner_from.min.max(inner_to.min);
    let high =
        Point { x: inner_from.max.x.min(inner_to.max.x), y: inner_from.max.y.min(inner_to.max.y) };
    let between = low.towards(high, 0.5);
    [from, to].map(|area| {
        // From a state that is its middle, and from a box the nearer part.
        let inset = Point { x: (area.width() / 2.0).min(56.0), y: (area.height() / 2.0).min(40.0) };
        let near = area.grown(-inset.x, -inset.y).nearest(between);
        Point {
            x: if low.x <= high.x { between.x } else { near.x },
            y: if low.y <= high.y { between.y } else { near.y },
        }
    })
}

impl Curve {
    /// With its price on top of the variant's. An arrow that `is_paired` keeps to its own side.
    pub(super) fn between(from: Rect, to: Rect, variant: Variant, is_paired: bool) -> (Self, f32) {
        const TILTED: f32 = 25.0;
        let aimed @ [start, end] = aim(from, to);
        let side = start.normal_to(end);
        let aside = if is_paired { 12.0 + 12.0 * side.x * side.x } else { 0.0 };
        let start = core(from).nearest(start + side * (aside + variant.shifts[0]));
        let end = core(to).nearest(end + side * (aside + variant.shifts[1]));
        let pulled = |share: f32, bend: f32| start.towards(end, share) + side * bend;
        let points = [start, pulled(0.2, variant.bends[0]), pulled(0.8, variant.bends[1]), end];
        let is_tilted = is_slanted([start, end]) && !is_slanted(aimed);
        (
            Self { points, is_straight: variant.bends == [0.0; 2] },
            if is_tilted { TILTED } else { 0.0 },
        )
    }

    /// The ways from a shape to itself, each with the direction in which it stands out.
    pub(super) fn loops(area: Rect) -> impl Iterator<Item = (Self, Point)> {
        let sides = [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)].map(|(x, y)| Point { x, y });
        [0.0, 0.3, -0.3].into_iter().flat_map(move |slide| {
            sides.map(|out| {
                let along = Point { x: out.y, y: -out.x };
                let scaled = |by: Point| Point { x: by.x * area.width(), y: by.y * area.height() };
                let slide = if out.x == 0.0 || area.height() > 80.0 { slide } else { 0.0 };
                let base = area.centre() + scaled(out * 0.5 + along * slide);
                let at = |aside: f32, reach: f32| base + along * aside + out * reach;
                let far = (LOOP_REACH - 3.0) / 0.75;
                let points = [at(-10.0, -0.5), at(-20.0, far), at(20.0, far), at(10.0, -0.5)];
                (Self { points, is_straight: false }, out)
            })
        })
    }

    pub(super) fn at(self, share: f32) -> Point {
        let [a, b, c, d] = self.points;
        let middle = b.towards(c, share);
        let first = a.towards(b, share).towards(middle, share);
        first.towards(middle.towards(c.towards(d, share), share), share)
    }

    /// The part from the border of one shape to the border of the other, in `steps` if it is bent.
    pub(super) fn line(self, from: Rect, to: Rect, steps: u8) -> Vec<Point> {
        let border = |area: Rect, mut inside: f32, mut outside: f32| {
            for _ in 0..12 {
                let middle = (inside + outside) / 2.0;
                *if area.contains(self.at(middle)) { &mut inside } else { &mut outside } = middle;
            }
            outside
        };
        let (far_end, near_end) = if from == to { (0.5, 0.5) } else { (1.0, 0.0) };
        let (first, last) = (border(from, 0.0, far_end), border(to, 1.0, near_end));
        let steps = if self.is_straight { 1 } else { steps };
        let share = |step: u8| first + (last - first) * f32::from(step) / f32::from(steps);
        (0..=steps).map(|step| self.at(share(step))).collect()
    }
}
