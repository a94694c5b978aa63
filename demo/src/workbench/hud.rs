//! What lies over the level: the two timers, the keys, and what the last press came to.

use controller_fsm::{Cause, Event, Timer};
use eframe::egui::{Align2, Color32, Label, Painter, Pos2, Rect, RichText, Ui, vec2};

use super::{key_strip, theme};
use crate::session::{Frame, Session};
use crate::sim::level;

const MESSAGE_SECONDS: f64 = 2.5;

pub(super) fn show(ui: &mut Ui, area: Rect, session: &Session) {
    let painter = ui.painter_at(area);
    let now = session.recording().now();
    let windows = [
        (Timer::Coyote, Cause::CoyoteJump, "Coyote time", "a jump still works just after the edge"),
        (Timer::Buffer, Cause::BufferedJump, "Jump buffer", "an early press waits for the ground"),
    ];
    for (window, left) in windows.into_iter().zip([12.0, 282.0]) {
        timer(&painter, area.min + vec2(left, 10.0), now, window);
    }
    key_strip::paint(&painter, area, session.character(), now);

    let idle = match (session.is_previewing(), session.is_autoplaying()) {
        (true, _) => "The checker's trace, slowed down",
        (_, true) => "Playing by itself. Press any move to take over",
        _ if level::room_at(now.game.body.feet().x).left > 0 => "",
        _ => "Run off the ledge, and press jump a moment too late",
    };
    let path = now.played.step.path();
    let is_final = now.game.controller.own_moves().is_final(path);
    let ended = is_final.then(|| (format!("{path} is final: respawn to go on"), theme::TEXT));
    let latest = ended
        .or_else(|| last_press(session.recording().past()))
        .filter(|_| !session.is_previewing());
    let (words, colour) = latest.unwrap_or((idle.to_owned(), theme::FAINT));
    let line = Rect::from_min_size(area.min + vec2(12.0, 74.0), vec2(area.width() - 24.0, 24.0));
    ui.put(line, Label::new(RichText::new(words).size(16.0).color(colour)).truncate());
}

fn timer(
    painter: &Painter,
    corner: Pos2,
    now: &Frame,
    (timer, cause, name, meaning): (Timer, Cause, &str, &str),
) {
    let (controller, colour) = (&now.game.controller, theme::of_cause(cause));
    let length = timer.length(controller.config());
    // As the tick saw it: `time_left` has already paid for the tick.
    let left =
        controller.time_left(timer).map_or(0.0, |left| (left + now.played.cue.tick.dt).min(length));
    let card = Rect::from_min_size(corner, vec2(260.0, 56.0));
    painter.rect_filled(card, 6.0, theme::PANEL.gamma_multiply(0.92));
    theme::jump_mark(painter, corner + vec2(16.0, 15.0), cause);
    theme::write(painter, corner + vec2(29.0, 15.0), Align2::LEFT_CENTER, name, 14.0, colour);
    let amount = if length > 0.0 { format!("{:.0} ms", left * 1000.0) } else { "off".to_owned() };
    theme::write(
        painter,
        corner + vec2(250.0, 15.0),
        Align2::RIGHT_CENTER,
        &amount,
        12.0,
        theme::TEXT,
    );
    let bar = Rect::from_min_size(corner + vec2(10.0, 27.0), vec2(240.0, 6.0));
    painter.rect_filled(bar, 3.0, theme::RAISED);
    if left > 0.0 {
        painter.rect_filled(bar.with_max_x(bar.min.x + bar.width() * left / length), 3.0, colour);
    }
    theme::write(
        painter,
        corner + vec2(10.0, 45.0),
        Align2::LEFT_CENTER,
        meaning,
        12.0,
        theme::FAINT,
    );
}

/// What became of the most recent press, in words.
fn last_press(past: &[Frame]) -> Option<(String, Color32)> {
    let now = past.last()?.game.time;
    let recent = past
        .iter()
        .enumerate()
        .rev()
        .take_while(|(_, frame)| now - frame.game.time < MESSAGE_SECONDS);
    recent.into_iter().find_map(|(index, frame)| {
        let step = frame.played.step;
        let since = |happened: fn(&Frame) -> bool| {
            let then = past[..index].iter().rfind(|frame| happened(frame)).unwrap_or(frame);
            ((frame.game.time - then.game.time) * 1000.0).round()
        };
        let refusal = step.events.iter().find_map(|event| match event {
            Event::JumpRefused(why) => Some(format!("No jump: {why}")),
            Event::DashRefused(why) => Some(format!("No dash: {why}")),
            Event::MoveRefused(why) => Some(format!("No move: {why}")),
            _ => None,
        });
        match step.transition.filter(|_| step.events.jumped()).map(|change| change.cause) {
            Some(Cause::CoyoteJump) => Some((
                format!(
                    "Coyote jump: pressed {} ms after the ground was gone",
                    since(|frame| frame.played.step.grounded)
                ),
                theme::COYOTE,
            )),
            Some(Cause::BufferedJump) => Some((
                format!(
                    "Buffered jump: pressed {} ms early",
                    since(|frame| frame.played.cue.tick.input.jump_pressed)
                ),
                theme::BUFFER,
            )),
            Some(Cause::Jump) => {
                Some(("A jump from the ground: neither window was needed".to_owned(), theme::TEXT))
            }
            Some(other) => Some((format!("Jumped: {other}"), theme::TEXT)),
            None => refusal.map(|words| (words, theme::WRONG)).or_else(|| {
                let started = step.transition?.to_move?;
                Some((format!("Started {started}"), theme::of_state(Some(step.state))))
            }),
        }
    })
}
