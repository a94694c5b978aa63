//! Where each part of a diagram is.

use super::geometry::{Point, Rect};

#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    /// A line through these points, dense enough to look smooth.
    pub(crate) points: Vec<Point>,
    pub(crate) label: Rect,
    /// Whether another arrow's line runs through the label.
    pub(crate) is_label_crossed: bool,
    /// Where it comes from, if it is listed in its target's box and not drawn from its source. These
    /// lines follow the arrow's own in the label, and all start at its left edge.
    pub(crate) sources: Vec<String>,
}

impl Route {
    pub(crate) fn is_listed(&self) -> bool {
        !self.sources.is_empty()
    }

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
    /// The middle of each shape's name, and its lines. A shape that is not shown has none.
    pub(crate) names: Vec<(Point, Vec<String>)>,
    pub(crate) routes: Vec<Route>,
}

impl Placement {
    pub(super) fn new(
        shapes: Vec<Rect>,
        names: Vec<(Point, Vec<String>)>,
        routes: Vec<Route>,
    ) -> Self {
        let arrows = routes.iter().map(|route| Rect::holding(&route.points).union(route.label));
        let bounds = shapes.iter().copied().chain(arrows).reduce(Rect::union).unwrap_or_default();
        Self { bounds: bounds.grown(20.0, 20.0), shapes, names, routes }
    }
}
