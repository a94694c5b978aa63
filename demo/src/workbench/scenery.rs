//! The level's tiles, platforms and signs.

use controller_fsm::Vec2 as Place;
use controller_fsm::tiles::Tile;
use eframe::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::theme;
use crate::lessons;
use crate::session::Session;
use crate::sim::level::{self, Cell};
use crate::sim::lift::Lift;

const GROUND: Color32 = Color32::from_rgb(44, 54, 76);
const SPRING: Color32 = Color32::from_rgb(236, 110, 170);
const WOOD: Color32 = Color32::from_rgb(176, 138, 92);
const WATER: Color32 = Color32::from_rgb(26, 62, 110);
const LAVA: Color32 = Color32::from_rgb(240, 96, 40);
const FLAG: Color32 = Color32::from_rgb(126, 217, 120);

pub(super) struct Camera {
    pub(super) area: Rect,
    pub(super) looking_at: Place,
    /// Pixels in one unit of the level.
    pub(super) unit: f32,
}

impl Camera {
    pub(super) fn at(&self, place: Place) -> Pos2 {
        let offset = vec2(place.x - self.looking_at.x, self.looking_at.y - place.y);
        self.area.center() + offset * self.unit
    }

    fn cells(&self) -> impl Iterator<Item = (i32, i32)> {
        let span = |middle: f32, pixels: f32| {
            // A window can be squeezed to nothing, and then so is the unit.
            let half = (pixels / self.unit / 2.0).min(100.0);
            (middle - half).floor() as i32..=(middle + half).floor() as i32
        };
        let rows = span(self.looking_at.y, self.area.height());
        let columns = span(self.looking_at.x, self.area.width());
        columns.flat_map(move |column| rows.clone().map(move |row| (column, row)))
    }
}

pub(super) fn paint(painter: &Painter, camera: &Camera, session: &Session, time: f64) {
    // A mesh is not smoothed at its edges, so no seams show between its squares.
    let (mut squares, mut shapes) = (Mesh::default(), Vec::new());
    for (column, row) in camera.cells() {
        let at = |x: f32, y: f32| camera.at(Place::new(column as f32 + x, row as f32 + y));
        let whole = Rect::from_two_pos(at(0.0, 0.0), at(1.0, 1.0));
        match level::cell(column, row) {
            Cell::Plain(Tile::Solid) => squares.add_colored_rect(whole, GROUND),
            Cell::Plain(Tile::Empty) if column % 2 == 0 && row % 2 == 0 => {
                painter.circle_filled(at(0.0, 0.0), 1.0, theme::RAISED);
            }
            Cell::Water => squares.add_colored_rect(whole, WATER),
            Cell::Lava => squares.add_colored_rect(whole.with_min_y(at(0.0, 0.85).y), LAVA),
            Cell::Spring => {
                squares.add_colored_rect(whole, GROUND);
                squares.add_colored_rect(whole.with_max_y(at(0.0, 0.7).y), SPRING);
            }
            other => shapes.extend(outline(other, at, camera.unit)),
        }
    }
    painter.add(squares);
    painter.extend(shapes);
    for corner in level::lifts().map(|lift| lift.corner(time)) {
        let opposite = Place::new(corner.x + Lift::SIZE.x, corner.y + Lift::SIZE.y);
        let area = Rect::from_two_pos(camera.at(corner), camera.at(opposite));
        painter.rect_filled(area, 3.0, theme::ACCENT.gamma_multiply(0.6));
    }
    signs(painter, camera, session);
}

/// `at` places a point of the square, from its bottom left.
fn outline(cell: Cell, at: impl Fn(f32, f32) -> Pos2, unit: f32) -> Vec<Shape> {
    let line = |from, to, colour| Shape::line_segment([from, to], (0.07 * unit, colour));
    let filled =
        |corners: &[Pos2], colour| Shape::convex_polygon(corners.into(), colour, Stroke::NONE);
    match cell {
        Cell::Plain(Tile::Slope(left, right)) => {
            // It overlaps its neighbours a little, which hides the seams.
            let corners = [at(-0.02, left), at(1.02, right), at(1.02, -0.1), at(-0.02, -0.1)];
            vec![filled(&corners, GROUND)]
        }
        Cell::Plain(Tile::OneWay) => {
            let area = Rect::from_two_pos(at(0.02, 0.75), at(0.98, 1.0));
            vec![Shape::rect_filled(area, 2.0, theme::EDGE)]
        }
        Cell::Plain(Tile::Ladder) => {
            let rails = [0.15, 0.85].map(|x| line(at(x, 0.0), at(x, 1.0), WOOD));
            let rungs = [0.46, 0.96].map(|y| line(at(0.15, y), at(0.85, y), WOOD));
            [rails, rungs].concat()
        }
        Cell::Spikes => {
            let spike = |x: f32| [at(x, 0.0), at(x + 0.25, 0.8), at(x + 0.5, 0.0)];
            [0.0, 0.5].map(|x| filled(&spike(x), theme::FAINT)).into()
        }
        Cell::Target => [(0.45, theme::WRONG), (0.3, theme::TEXT), (0.15, theme::WRONG)]
            .map(|(radius, colour)| Shape::circle_filled(at(0.5, 0.5), radius * unit, colour))
            .into(),
        Cell::Flag => vec![
            filled(&[at(0.5, 1.4), at(1.15, 1.15), at(0.5, 0.9)], FLAG),
            line(at(0.5, 0.0), at(0.5, 1.4), theme::FAINT),
        ],
        _ => Vec::new(),
    }
}

fn signs(painter: &Painter, camera: &Camera, session: &Session) {
    let write = |place: Place, anchor, words: &str, colour| {
        let at = camera.at(place);
        if camera.area.expand(400.0).contains(at) {
            theme::write(painter, at, anchor, words, 13.0, colour);
        }
    };
    for placed in level::rooms() {
        for &(place, words) in placed.room.signs {
            write(placed.at(place), Align2::CENTER_CENTER, words, theme::FAINT);
        }
    }
    for sharing in lessons::all().chunk_by(|one, next| one.room().left == next.room().left) {
        for (lesson, y) in sharing.iter().rev().zip([0.45, 1.1]) {
            let (words, colour) = match lesson.is_on(session.character()) {
                true => (format!("{}: {}", lesson.name, lesson.hint), theme::TEXT),
                false => (format!("{} is off. Turn it on under Moves", lesson.name), theme::FAINT),
            };
            write(lesson.room().at([0.5, y]), Align2::LEFT_CENTER, &words, colour);
        }
    }
}
