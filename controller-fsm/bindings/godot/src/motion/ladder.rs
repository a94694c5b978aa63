//! Ladders: areas, bodies or tiles on the layers of `ladder_mask`.

use godot::prelude::*;

use super::probe::Probe;
use super::slide;

pub(super) struct Ladders<'a> {
    pub(super) probe: &'a Probe,
    pub(super) layers: u32,
}

impl Ladders<'_> {
    pub(super) fn at_middle(&self) -> bool {
        self.covers(self.probe.bounds().center())
    }

    pub(super) fn under_feet(&self) -> bool {
        self.covers(self.under_feet_point())
    }

    /// Moves to the middle of the ladder. One that is much wider than the body is climbed anywhere.
    pub(super) fn centre_body(&self) {
        let bounds = self.probe.bounds();
        let from = if self.at_middle() { bounds.center() } else { self.under_feet_point() };
        let edges = [-2.0, 2.0].map(|widths| self.distance_to_edge(from, widths * bounds.size.x));
        if let [Some(left), Some(right)] = edges {
            self.probe.body.clone().move_and_collide(Vector2::RIGHT * (left + right) / 2.0);
        }
    }

    /// Follows a climb of `rise` pixels. It steps onto a platform at the top, and otherwise takes back
    /// a climb off the end, which it reports.
    pub(super) fn stop_at_top(&self, rise: f32) -> bool {
        let mut body = self.probe.body.clone();
        if self.at_middle() {
            return false;
        }
        slide::snap_to_floor(&mut body, rise + self.probe.reach());
        let off_the_end = !body.is_on_floor() && !self.under_feet();
        if off_the_end {
            body.move_and_collide(Vector2::DOWN * rise);
        }
        off_the_end
    }

    /// How far to sink through the floor underfoot, if it is one-way and the ladder goes on below it.
    pub(super) fn way_down(&self) -> Option<f32> {
        let leads_down = self.probe.body.is_on_floor() && self.under_feet();
        leads_down.then(|| self.probe.depth_through_floor(Vector2::ZERO))?
    }

    fn under_feet_point(&self) -> Vector2 {
        let bounds = self.probe.bounds();
        Vector2::new(bounds.center().x, bounds.end().y + 1.0)
    }

    fn covers(&self, point: Vector2) -> bool {
        self.probe.covers(point, self.layers, true)
    }

    /// Found by halving, because a tile map does not say where one of its shapes is.
    fn distance_to_edge(&self, from: Vector2, most: f32) -> Option<f32> {
        let is_inside = |x: f32| self.covers(from + Vector2::RIGHT * x);
        let (mut inside, mut outside) = (0.0, most);
        if is_inside(outside) {
            return None;
        }
        for _ in 0..10 {
            let middle = (inside + outside) / 2.0;
            *(if is_inside(middle) { &mut inside } else { &mut outside }) = middle;
        }
        Some(inside)
    }
}
