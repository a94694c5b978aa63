use crate::layout::{Diagram, Placement, Point, Rect, ShapeKind};

/// A [`Drawing`](crate::Drawing) with everything placed. Points are `[x, y]` in pixels from the top left,
/// and an area is its top left and bottom right corners.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layout {
    /// The width and height of the whole.
    pub size: [f32; 2],
    /// Each box comes before what it holds.
    pub shapes: Vec<PlacedShape>,
    /// The transitions.
    pub arrows: Vec<PlacedArrow>,
}

/// A state, a superstate's box, or a marker such as Any State.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedShape {
    /// Its own name. It is empty, and so is the area, for the marker that starts a listed arrow which
    /// several states share.
    pub name: String,
    /// Its name after those of the boxes around it, such as `Airborne/Jump`. `None` for a marker.
    pub path: Option<String>,
    /// Whether it is a superstate's box.
    pub is_box: bool,
    /// What it covers.
    pub area: [[f32; 2]; 2],
    /// The middle of its name.
    pub name_at: [f32; 2],
}

/// One or more transitions between two shapes.
///
/// In a crowded graph some are listed: the line is then a short one inside the target's box, and the
/// label, which is to be painted over that box, ends by naming the sources.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedArrow {
    /// The index of the shape that it leaves.
    pub from: usize,
    /// The index of the shape that it enters.
    pub to: usize,
    /// A line through these points.
    pub line: Vec<[f32; 2]>,
    /// The corners of its head.
    pub head: [[f32; 2]; 3],
    /// The lines of its label: in a derived graph, one for each cause.
    pub label: Vec<String>,
    /// What the label covers.
    pub label_area: [[f32; 2]; 2],
}

impl Layout {
    pub(super) fn of(diagram: &Diagram, placement: &Placement) -> Self {
        let point = |at: Point| [at.x - placement.bounds.min.x, at.y - placement.bounds.min.y];
        let area = |rect: Rect| [point(rect.min), point(rect.max)];
        let mut shapes: Vec<PlacedShape> = Vec::new();
        for (index, shape) in diagram.shapes.iter().enumerate() {
            let outer = shape.parent.and_then(|parent| shapes[parent].path.clone());
            let (name_at, lines) = &placement.names[index];
            shapes.push(PlacedShape {
                name: lines.join(" "),
                path: (!matches!(shape.kind, ShapeKind::Pseudo | ShapeKind::Sources)).then(|| {
                    outer.map_or(shape.name.clone(), |outer| format!("{outer}/{}", shape.name))
                }),
                is_box: shape.kind == ShapeKind::Group,
                area: area(placement.shapes[index]),
                name_at: point(*name_at),
            });
        }
        let arrows =
            diagram.arrows.iter().zip(&placement.routes).map(|(arrow, route)| PlacedArrow {
                from: arrow.from,
                to: arrow.to,
                line: route.points.iter().copied().map(point).collect(),
                head: route.head().map(point),
                label: [&*arrow.lines, &route.sources].concat(),
                label_area: area(route.label),
            });
        Self { size: point(placement.bounds.max), shapes, arrows: arrows.collect() }
    }
}
