//! The state graph as a picture, from the same layout as `anim-graph draw`.

use anim_graph::{Layout, PlacedArrow};
use controller_fsm::{Step, Transition};
use eframe::egui::{Align2, FontId, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use crate::workbench::theme;

pub(super) fn paint(ui: &Ui, area: Rect, layout: &Layout, step: &Step, last: Option<Transition>) {
    let scale = (area.size() / Vec2::from(layout.size)).min_elem().clamp(0.1, 1.25);
    let corner = area.center() - Vec2::from(layout.size) * scale / 2.0;
    Picture { painter: ui.painter_at(area), layout, corner, scale }.paint(step, last);
}

/// Whether a line of a label has this change's cause.
fn names(line: &str, change: Transition) -> bool {
    line.split([',', ' ']).any(|word| word == change.cause.name())
}

struct Picture<'a> {
    painter: Painter,
    layout: &'a Layout,
    corner: Pos2,
    scale: f32,
}

impl Picture<'_> {
    fn at(&self, point: [f32; 2]) -> Pos2 {
        self.corner + Vec2::from(point) * self.scale
    }

    fn area(&self, [min, max]: [[f32; 2]; 2]) -> Rect {
        Rect::from_min_max(self.at(min), self.at(max))
    }

    /// Whether a shape is that state or a box around it. Any State holds them all.
    fn holds(&self, shape: usize, state: &str) -> bool {
        self.layout.shapes[shape]
            .path
            .as_ref()
            .is_none_or(|path| format!("{state}/").starts_with(&format!("{path}/")))
    }

    fn paint(&self, step: &Step, last: Option<Transition>) {
        let is_taken = |arrow: &PlacedArrow| {
            last.is_some_and(|change| {
                self.holds(arrow.from, change.from_path())
                    && self.holds(arrow.to, change.to_path())
                    && arrow.label.iter().any(|line| names(line, change))
            })
        };
        let lit = last.map_or(theme::TEXT, |change| theme::of_cause(change.cause));
        self.shapes(step, true);
        for arrow in &self.layout.arrows {
            let stroke =
                if is_taken(arrow) { Stroke::new(2.5, lit) } else { Stroke::new(1.0, theme::EDGE) };
            self.painter.line(arrow.line.iter().map(|&point| self.at(point)).collect(), stroke);
            self.painter.add(Shape::convex_polygon(
                arrow.head.map(|point| self.at(point)).into(),
                stroke.color,
                stroke,
            ));
        }
        self.shapes(step, false);
        for arrow in &self.layout.arrows {
            let area = self.area(arrow.label_area);
            self.painter.rect_filled(area, 3.0, theme::PANEL);
            for (row, line) in arrow.label.iter().enumerate() {
                let is_cause = is_taken(arrow) && last.is_some_and(|change| names(line, change));
                let at = area.center_top()
                    + vec2(0.0, area.height() * (row as f32 + 0.5) / arrow.label.len() as f32);
                let font = FontId::proportional((14.0 * self.scale).round());
                self.painter.text(
                    at,
                    Align2::CENTER_CENTER,
                    line,
                    font,
                    if is_cause { lit } else { theme::FAINT },
                );
            }
        }
    }

    fn shapes(&self, step: &Step, boxes: bool) {
        let colour = theme::of_state(Some(step.state));
        for (index, shape) in
            self.layout.shapes.iter().enumerate().filter(|(_, shape)| shape.is_box == boxes)
        {
            let (fill, stroke, ink) =
                match (shape.is_box, shape.path.is_some() && self.holds(index, step.path())) {
                    (true, true) => (theme::PANEL, Stroke::new(2.0, colour), colour),
                    (true, false) => (theme::PANEL, Stroke::new(1.0, theme::EDGE), theme::FAINT),
                    (false, true) => (colour, Stroke::NONE, theme::SKY),
                    (false, false) => (theme::RAISED, Stroke::new(1.0, theme::EDGE), theme::TEXT),
                };
            theme::outline(&self.painter, self.area(shape.area), 8.0, fill, stroke);
            theme::write(
                &self.painter,
                self.at(shape.name_at),
                Align2::CENTER_CENTER,
                &shape.name,
                (17.0 * self.scale).round(),
                ink,
            );
        }
    }
}
