//! The keys along the bottom of the level: only those that the character has a use for.

use controller_fsm::{Button, Cause, ConfigWithMoves};
use eframe::egui::{Align2, FontId, Painter, Rect, vec2};

use super::controls::keyboard;
use super::theme;
use crate::session::Frame;

const ROW_HEIGHT: f32 = 28.0;

/// A key, what it does, and whether it is down.
type Cap<'a> = (&'a str, &'a str, bool);

pub(super) fn paint(painter: &Painter, area: Rect, character: &ConfigWithMoves, now: &Frame) {
    let (cue, input) = (&now.played.cue, now.played.cue.tick.input);
    let usual = [
        ("A", "", input.axis < 0.0),
        ("D", "run", input.axis > 0.0),
        ("Space", "jump", input.jump_held),
        ("Shift", "dash", now.played.step.signals().dashing),
        ("S", "down", input.axis_y < 0.0),
        ("R", "respawn", cue.reset),
        ("P", "pause", false),
    ];
    let up = keyboard::uses_up(character).then_some(("W", "up", input.axis_y > 0.0));
    let buttons = character.moves.buttons().zip(keyboard::BUTTONS);
    let buttons = buttons
        .filter(|((button, _), _)| *button != Button::GRAB || character.config.wall.climb)
        .map(|((button, name), key)| (key.name(), name, input.buttons_held & button.bit() != 0));
    let more: Vec<Cap<'_>> = up.into_iter().chain(buttons).collect();

    let rows = if more.is_empty() { 1.0 } else { 2.0 };
    let strip = area.with_min_y(area.max.y - 8.0 - rows * ROW_HEIGHT);
    painter.rect_filled(strip, 0.0, theme::SKY.gamma_multiply(0.8));
    let last_row = strip.with_min_y(strip.max.y - 8.0 - ROW_HEIGHT);
    row(painter, last_row.translate(vec2(0.0, -ROW_HEIGHT)), &more);
    let end = row(painter, last_row, &usual);

    let legend = "jump from the ground".to_owned();
    let legend = painter.layout_no_wrap(legend, FontId::proportional(12.0), theme::FAINT);
    let place =
        Align2::RIGHT_CENTER.anchor_size(last_row.right_center() - vec2(12.0, 0.0), legend.size());
    if place.min.x > end + 16.0 {
        painter.galley(place.min, legend, theme::FAINT);
        theme::jump_mark(painter, place.left_center() - vec2(10.0, 0.0), Cause::Jump);
    }
}

/// Returns where it ends.
fn row(painter: &Painter, area: Rect, caps: &[Cap<'_>]) -> f32 {
    let mut left = area.left_center() + vec2(12.0, 0.0);
    for &(key, action, is_down) in caps {
        let cap = Align2::LEFT_CENTER.anchor_size(left, vec2(16.0 + 7.0 * key.len() as f32, 22.0));
        let (fill, ink) =
            if is_down { (theme::ACCENT, theme::SKY) } else { (theme::RAISED, theme::TEXT) };
        theme::outline(painter, cap, 4.0, fill, (1.0, theme::EDGE));
        theme::write(painter, cap.center(), Align2::CENTER_CENTER, key, 12.0, ink);
        let beside = cap.right_center() + vec2(5.0, 0.0);
        let words = theme::write(painter, beside, Align2::LEFT_CENTER, action, 12.0, theme::FAINT);
        left.x = words.max.x + if action.is_empty() { 0.0 } else { 14.0 };
    }
    left.x
}
