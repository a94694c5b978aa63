//! The level, the trail and the character.

use controller_fsm::{Cause, Controller, Event, State, Vec2 as Place};
use eframe::egui::{Align2, Painter, Pos2, Rect, pos2, vec2};

use super::scenery::{self, Camera};
use super::{character, theme};
use crate::session::{Frame, Session};
use crate::sim::{BODY_HEIGHT, level};

const TRAIL_SECONDS: f64 = 4.0;

pub(super) fn paint(painter: &Painter, area: Rect, session: &Session) {
    let past = session.recording().past();
    let (now, before) = (&past[past.len() - 1], &past[past.len().saturating_sub(2)]);
    let blend = if now.played.cue.reset { 1.0 } else { session.blend() };
    let mix = |from: f32, to: f32| from + (to - from) * blend;
    let feet = Place::new(
        mix(before.game.body.feet().x, now.game.body.feet().x),
        mix(before.game.body.feet().y, now.game.body.feet().y),
    );
    let time = before.game.time + (now.game.time - before.game.time) * f64::from(blend);

    let (unit, looking_at) = if session.is_previewing() {
        (
            area.height() / 8.0,
            Place::new(feet.x, session.recording().frames()[0].game.body.feet().y + 1.8),
        )
    } else {
        let unit = area.height() / 11.5;
        let half_width = area.width() / unit / 2.0;
        (
            unit,
            Place::new(
                feet.x.min(level::width() as f32 + 2.0 - half_width).max(half_width - 1.0),
                (feet.y - 1.4).max(3.7),
            ),
        )
    };
    let camera = Camera { area, looking_at, unit };
    painter.rect_filled(area, 0.0, theme::SKY);
    if session.is_previewing() {
        reported_ground(painter, &camera, session.recording().frames())
    } else {
        scenery::paint(painter, &camera, session, time)
    }
    trail(painter, &camera, past);
    character::paint(
        painter,
        camera.at(feet),
        unit * BODY_HEIGHT,
        now.played.step.facing,
        &now.shown,
    );
    charges(painter, camera.at(feet), &now.game.controller);

    let (name, step) = (now.shown.clip.escape_debug(), &now.played.step);
    let state = theme::state_name(step.state, &step.own_move);
    let (label, colour) = match now.shown.is_wrong {
        true => (format!("{name} clip, but the state is {state}"), theme::WRONG),
        false => (name.to_string(), theme::of_state(now.shown.pose)),
    };
    theme::write(
        painter,
        camera.at(feet) - vec2(0.0, unit * 1.45),
        Align2::CENTER_BOTTOM,
        &label,
        13.0,
        colour,
    );
}

/// Under the feet: the stamina that is left once some is spent, and a dot for each limited dash.
fn charges(painter: &Painter, feet: Pos2, controller: &Controller) {
    let full = controller.config().wall.stamina;
    if let Some(left) = controller.stamina_left().filter(|&left| left < full) {
        let bar = Rect::from_center_size(feet + vec2(0.0, 8.0), vec2(36.0, 4.0));
        painter.rect_filled(bar, 2.0, theme::EDGE);
        painter.rect_filled(
            bar.with_max_x(bar.min.x + bar.width() * left / full),
            2.0,
            theme::TEXT,
        );
    }
    let dashes = controller.dashes_left().filter(|_| controller.config().dash.enabled);
    let dashes = dashes.unwrap_or(0).min(8) as u8;
    for index in 0..dashes {
        let offset = vec2(9.0 * (f32::from(index) - f32::from(dashes - 1) / 2.0), 16.0);
        painter.circle_filled(feet + offset, 3.0, theme::of_state(Some(State::Dashing)));
    }
}

/// A trace has contacts but no level, so ground is drawn wherever it was reported.
fn reported_ground(painter: &Painter, camera: &Camera, frames: &[Frame]) {
    for pair in frames.windows(2).filter(|pair| pair[1].played.cue.tick.contacts.ground) {
        let feet = camera.at(pair[0].game.body.feet());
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
    for pair in recent.windows(2).filter(|pair| !pair[1].played.cue.reset) {
        let (step, [from, to]) =
            (pair[1].played.step, [0, 1].map(|end| camera.at(pair[end].game.body.feet())));
        if let Some(change) = step.transition.filter(|_| step.events.jumped()) {
            jump = Some(change.cause);
            theme::jump_mark(painter, from, change.cause);
        } else if !matches!(step.state, State::Jump | State::Fall)
            || pair[1].played.cue.launch.is_some()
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
