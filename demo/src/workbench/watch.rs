//! The state graph, live, from the same layout as `anim-graph draw`.

use std::sync::mpsc::{self, Receiver};

use anim_graph::{Drawing, Layout, PlacedArrow, prove_controller};
use controller_fsm::{Config, Controller, Model, State, Transition};
use eframe::egui::{
    Align2, FontId, Painter, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, Vec2, vec2,
};

use super::theme;
use crate::session::Session;

const LOG_LINES: usize = 4;

/// A layout, and the verdict of the proof that it came from.
type Derived = (Layout, String);

#[derive(Default)]
pub(super) struct Watch {
    /// A new controller's model differs only where its graph may.
    derived_for: Option<Model>,
    derived: Option<Derived>,
    /// Laying out takes long enough to drop frames, so it is done aside.
    coming: Option<Receiver<Derived>>,
}

impl Watch {
    fn keep_current(&mut self, config: Config) {
        match self.coming.as_ref().map(Receiver::try_recv) {
            Some(Err(mpsc::TryRecvError::Empty)) => return,
            Some(arrived) => (self.derived, self.coming) = (arrived.ok(), None),
            None => {}
        }
        let model = Controller::new(config).ok().map(|controller| controller.model());
        if model != self.derived_for {
            let (sender, receiver) = mpsc::channel();
            std::thread::spawn(move || {
                prove_controller(&config).map(|proof| {
                    _ = sender.send((Drawing::new(&proof.graph()).layout(), proof.to_string()))
                })
            });
            (self.derived_for, self.coming) = (model, Some(receiver));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) {
        self.keep_current(session.config());
        if self.coming.is_some() {
            ui.ctx().request_repaint();
        }
        let past = session.reel().past();
        let changes = past
            .iter()
            .rev()
            .filter_map(|frame| Some((frame.game.time, frame.moment.step.transition?)));
        let changes: Vec<_> = changes.take(LOG_LINES).collect();
        let (area, _) = ui.allocate_exact_size(
            ui.available_size() - vec2(0.0, 22.0 * (LOG_LINES + 1) as f32 + 6.0),
            Sense::hover(),
        );
        if let Some((layout, _)) = &self.derived {
            let scale = (area.size() / Vec2::from(layout.size)).min_elem().min(1.25);
            let picture = Picture {
                painter: ui.painter_at(area),
                layout,
                corner: area.center() - Vec2::from(layout.size) * scale / 2.0,
                scale,
            };
            picture.paint(
                session.reel().now().moment.step.state,
                changes.first().map(|&(_, change)| change),
            );
        }
        let verdict = self
            .derived
            .as_ref()
            .filter(|_| self.coming.is_none())
            .map_or("Deriving the graph…", |(_, verdict)| verdict);
        ui.label(theme::faint(verdict));
        for (age, (time, change)) in changes.into_iter().enumerate() {
            let line = format!(
                "{time:7.2} s  {:>9} → {:9} {}",
                change.from.name(),
                change.to.name(),
                change.cause
            );
            ui.label(
                RichText::new(line)
                    .monospace()
                    .color(theme::of_cause(change.cause).gamma_multiply(1.0 - 0.15 * age as f32)),
            );
        }
    }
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
    fn holds(&self, shape: usize, state: State) -> bool {
        self.layout.shapes[shape]
            .path
            .as_ref()
            .is_none_or(|path| format!("{state}/").starts_with(&format!("{path}/")))
    }

    fn paint(&self, state: State, last: Option<Transition>) {
        let is_taken = |arrow: &PlacedArrow| {
            last.is_some_and(|change| {
                self.holds(arrow.from, change.from)
                    && self.holds(arrow.to, change.to)
                    && arrow.label.iter().any(|line| line == change.cause.name())
            })
        };
        let lit = last.map_or(theme::TEXT, |change| theme::of_cause(change.cause));
        self.shapes(state, true);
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
        self.shapes(state, false);
        for arrow in &self.layout.arrows {
            let area = self.area(arrow.label_area);
            self.painter.rect_filled(area, 3.0, theme::PANEL);
            for (row, line) in arrow.label.iter().enumerate() {
                let is_cause =
                    is_taken(arrow) && last.is_some_and(|change| line == change.cause.name());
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

    fn shapes(&self, state: State, boxes: bool) {
        let colour = theme::of_state(Some(state));
        for (index, shape) in
            self.layout.shapes.iter().enumerate().filter(|(_, shape)| shape.is_box == boxes)
        {
            let (fill, stroke, ink) =
                match (shape.is_box, shape.path.is_some() && self.holds(index, state)) {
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
