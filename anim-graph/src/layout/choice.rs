//! One way to draw an arrow, in a form that is quick to compare with the rest.

use super::curve::Curve;
use super::geometry::{Point, Rect};

/// The price of a label that is to one side of its line.
const OFF_CENTRE: f32 = 30.0;

#[derive(Clone)]
pub(super) struct Choice {
    pub(super) curve: Curve,
    /// The curve in a few straight pieces.
    pub(super) line: Vec<Point>,
    pub(super) bounds: Rect,
    pub(super) label: Option<Rect>,
    /// Of its shape alone.
    pub(super) price: f32,
    /// With all that it got in the way of when it was chosen.
    pub(super) cost: f32,
}

impl Choice {
    pub(super) fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        self.line.windows(2).map(|pair| [pair[0], pair[1]])
    }

    pub(super) fn meets(&self, area: Rect) -> bool {
        self.bounds.overlaps(area) && self.segments().any(|segment| area.meets_segment(segment))
    }

    pub(super) fn ends(&self) -> [Point; 2] {
        [self.line[0], self.line[self.line.len() - 1]]
    }

    /// The point at a share of the line, and the direction across the line there.
    pub(super) fn at(&self, share: f32) -> (Point, Point) {
        let place = share * (self.line.len() - 1) as f32;
        let [from, to] = [self.line[place as usize], self.line[place as usize + 1]];
        (from.towards(to, place.fract()), from.normal_to(to))
    }

    /// The middles that a label could have, with their prices: centred on the line, and then to one side.
    /// The line always runs under the label, so that it is plain which arrow the label belongs to.
    pub(super) fn label_places(&self, half_across: impl Fn(Point) -> f32) -> Vec<(Point, f32)> {
        let shares = [0.5_f32, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.1, 0.9];
        let sides = [0.0_f32, 1.0, -1.0].into_iter();
        let places =
            sides.flat_map(|side| shares.map(|share| (side, share))).map(|(side, share)| {
                let (point, across) = self.at(share);
                let cost = side.abs() * OFF_CENTRE + (share - 0.5).abs() * 40.0;
                (point + across * (side * 0.6 * half_across(across)), cost)
            });
        places.collect()
    }
}
