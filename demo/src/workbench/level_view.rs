//! The level, the trail and the character.

use controller_fsm::{Cause, Event, State, Vec2 as Place};
use eframe::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::{character, theme};
use crate::session::{Frame, Session};
use crate::sim::{Material, blocks};

const TRAIL_SECONDS: f64 = 4.0;
const SIGNS: [([f32; 2], &str); 6] = [
    ([3.6, 1.3], "For wall jumps: Tune, then Climber"),
    ([13.3, -0.7], "Too wide? Jump just after the edge"),
    ([21.0, 1.3], "Press jump just before you land"),
    ([39.5, 1.3], "A low ceiling"),
    ([46.0, 1.3], "Down and jump drops through"),
    ([60.3, 1.1], "A spring"),
];

struct Camera {
    centre: Pos2,
    looking_at: Place,
    /// Pixels in one unit of the level.
    unit: f32,
}

impl Camera {
    fn at(&self, place: Place) -> Pos2 {
        self.centre + vec2(place.x - self.looking_at.x, self.looking_at.y - place.y) * self.unit
    }
}

pub(super) fn paint(painter: &Painter, area: Rect, session: &Session) {
    let past = session.reel().past();
    let (now, before) = (&past[past.len() - 1], &past[past.len().saturating_sub(2)]);
    let blend = if now.moment.cue.reset { 1.0 } else { session.blend() };
    let mix = |from: f32, to: f32| from + (to - from) * blend;
    let feet = Place::new(
        mix(before.game.body.feet.x, now.game.body.feet.x),
        mix(before.game.body.feet.y, now.game.body.feet.y),
    );
    let time = before.game.time + (now.game.time - before.game.time) * f64::from(blend);

    let (unit, looking_at) = if session.is_staged() {
        (area.height() / 8.0, Place::new(feet.x, session.reel().frames()[0].game.body.feet.y + 1.8))
    } else {
        let unit = area.height() / 11.5;
        let half_width = area.width() / unit / 2.0;
        (
            unit,
            Place::new(
                feet.x.min(78.0 - half_width).max(half_width - 1.0),
                (feet.y - 1.4).max(3.7),
            ),
        )
    };
    let camera = Camera { centre: area.center(), looking_at, unit };
    painter.rect_filled(area, 0.0, theme::SKY);
    if session.is_staged() {
        stage(painter, &camera, session.reel().frames())
    } else {
        level(painter, &camera, time)
    }
    trail(painter, &camera, past);
    character::paint(painter, camera.at(feet), unit, now.moment.step.facing, &now.look);

    let (name, state) = (now.look.clip.escape_debug(), now.moment.step.state.name());
    let (label, colour) = match now.look.is_wrong {
        true => (format!("{name} clip, but the state is {state}"), theme::WRONG),
        false => (name.to_string(), theme::of_state(now.look.pose)),
    };
    theme::write(
        painter,
        camera.at(feet) - vec2(0.0, unit * 1.35),
        Align2::CENTER_BOTTOM,
        &label,
        13.0,
        colour,
    );
}

fn level(painter: &Painter, camera: &Camera, time: f64) {
    const GROUND: Color32 = Color32::from_rgb(44, 54, 76);
    for [x, y] in (0..40).flat_map(|x| (0..12).map(move |y| [x, y].map(|n: u8| f32::from(n) * 2.0)))
    {
        painter.circle_filled(camera.at(Place::new(x, y)), 1.0, theme::RAISED);
    }
    for block in blocks() {
        let shift = block.shift(time);
        let corners: Vec<Pos2> = block
            .corners
            .iter()
            .rev()
            .map(|corner| camera.at(Place::new(corner.x + shift, corner.y)))
            .collect();
        painter.add(match block.material {
            // The outline hides the seams between blocks.
            Material::Solid => Shape::convex_polygon(corners, GROUND, Stroke::new(1.0, GROUND)),
            Material::OneWay => Shape::rect_filled(Rect::from_points(&corners), 3.0, theme::EDGE),
            Material::Moving => Shape::rect_filled(
                Rect::from_points(&corners),
                3.0,
                theme::ACCENT.gamma_multiply(0.6),
            ),
            Material::Spring => Shape::rect_filled(
                Rect::from_points(&corners),
                3.0,
                Color32::from_rgb(236, 110, 170),
            ),
        });
    }
    for (place, words) in SIGNS {
        theme::write(
            painter,
            camera.at(place.into()),
            Align2::CENTER_CENTER,
            words,
            13.0,
            theme::FAINT,
        );
    }
}

/// A trace has contacts but no level, so ground is drawn wherever it was reported.
fn stage(painter: &Painter, camera: &Camera, frames: &[Frame]) {
    for pair in frames.windows(2).filter(|pair| pair[1].moment.cue.tick.contacts.ground) {
        let feet = camera.at(pair[0].game.body.feet);
        painter.rect_filled(
            Rect::from_min_max(
                feet - vec2(0.35 * camera.unit, 0.0),
                pos2(feet.x, feet.y) + vec2(0.1, 0.25) * camera.unit,
            ),
            0.0,
            theme::EDGE,
        );
    }
}

fn trail(painter: &Painter, camera: &Camera, past: &[Frame]) {
    let now = past[past.len() - 1].game.time;
    let recent = &past
        [past.partition_point(|frame| frame.game.time < now - TRAIL_SECONDS).saturating_sub(1)..];
    let mut jump = None;
    for pair in recent.windows(2).filter(|pair| !pair[1].moment.cue.reset) {
        let (step, [from, to]) =
            (pair[1].moment.step, [0, 1].map(|end| camera.at(pair[end].game.body.feet)));
        if let Some(change) = step.transition.filter(|_| step.events.jumped()) {
            jump = Some(change.cause);
            theme::jump_mark(painter, from, change.cause);
        } else if !matches!(step.state, State::Jump | State::Fall)
            || pair[1].moment.cue.launch.is_some()
        {
            jump = None;
        }
        let fade = (1.0 - (now - pair[1].game.time) / TRAIL_SECONDS).clamp(0.0, 1.0) as f32;
        let is_forgiven = matches!(jump, Some(Cause::CoyoteJump | Cause::BufferedJump));
        let (width, strength) = if is_forgiven { (2.5, 1.0) } else { (1.5, 0.45) };
        painter.line_segment(
            [from, to],
            (width, jump.map_or(theme::FAINT, theme::of_cause).gamma_multiply(fade * strength)),
        );
        if step.events.iter().any(|event| matches!(event, Event::JumpRefused(_))) {
            for arm in [vec2(4.0, 4.0), vec2(4.0, -4.0)] {
                painter
                    .line_segment([to - arm, to + arm], (2.0, theme::WRONG.gamma_multiply(fade)));
            }
        }
    }
}
