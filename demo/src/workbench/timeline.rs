//! The run so far, lane by lane, and the controls that move through it.

use std::path::Path;

use controller_fsm::Timer;
use eframe::egui::{
    Align, Align2, Button, Color32, Layout, Painter, Rect, Role, Sense, Slider, Ui, WidgetInfo,
    pos2, vec2,
};

use super::notice::{self, Notice};
use super::theme;
use crate::disk;
use crate::session::{Frame, Session};

const VISIBLE_SECONDS: f64 = 4.0;
const NAMES_WIDTH: f32 = 56.0;

/// What a lane shows for one tick: a colour, and a word if there is room.
type Lane = (&'static str, fn(&Frame) -> Option<(Color32, &str)>);

fn running(frame: &Frame, timer: Timer, colour: Color32) -> Option<(Color32, &str)> {
    // On the ground the coyote window is simply full, which is not worth the eye's attention.
    frame.game.controller.time_left(timer).map(|_| {
        (if frame.played.step.grounded { colour.gamma_multiply(0.25) } else { colour }, "")
    })
}

const DIRECTIONS: [[&str; 3]; 3] =
    [["down left", "down", "down right"], ["left", "", "right"], ["up left", "up", "up right"]];

/// The lane of grab and of the character's own buttons and sensors. It shows the first that is on.
const OWN_LANE: Lane = ("own", |frame| {
    let (tick, moves) = (frame.played.cue.tick, frame.game.controller.own_moves());
    let buttons = tick.input.buttons_held | tick.input.buttons_pressed;
    let button = moves.buttons().find(|(button, _)| buttons & button.bit() != 0);
    let sensor = moves.sensors().find(|(sensor, _)| tick.contacts.sensors & sensor.bit() != 0);
    sensor.map(|(_, name)| (theme::FAINT, name)).or(button.map(|(_, name)| (theme::EDGE, name)))
});

const LANES: [Lane; 7] = [
    ("move", |frame| match frame.played.cue.tick.input {
        input if input.dash_pressed => Some((theme::TEXT, "")),
        input => {
            let side = |axis: f32| usize::from(axis >= 0.0) + usize::from(axis > 0.0);
            let word = DIRECTIONS[side(input.axis_y)][side(input.axis)];
            (!word.is_empty()).then_some((theme::EDGE, word))
        }
    }),
    ("jump", |frame| match frame.played.cue.tick.input {
        input if input.jump_pressed => Some((theme::TEXT, "")),
        input => input.jump_held.then_some((theme::EDGE, "held")),
    }),
    ("contact", |frame| match frame.played.cue.tick.contacts {
        touching if touching.ceiling => Some((theme::TEXT, "ceiling")),
        touching if touching.ground => Some((theme::EDGE, "ground")),
        touching if touching.ladder => Some((theme::FAINT, "ladder")),
        touching if touching.ledge => Some((theme::TEXT, "ledge")),
        touching => (touching.wall_left || touching.wall_right).then_some((theme::FAINT, "wall")),
    }),
    ("coyote", |frame| running(frame, Timer::Coyote, theme::COYOTE)),
    ("buffer", |frame| running(frame, Timer::Buffer, theme::BUFFER)),
    ("state", |frame| {
        let step = &frame.played.step;
        let name = theme::state_name(step.state, &step.own_move);
        Some((theme::of_state(Some(step.state)), name))
    }),
    ("clip", |frame| {
        Some((
            if frame.shown.is_wrong { theme::WRONG } else { theme::of_state(frame.shown.pose) },
            &frame.shown.clip,
        ))
    }),
];

pub(super) struct Timeline {
    /// The time at the right edge. It holds still while the cursor is in view, or scrubbing would slide.
    end: f64,
    path: String,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { end: 0.0, path: "run.json".to_owned() }
    }
}

impl Timeline {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, notice: &mut Option<Notice>) {
        ui.horizontal(|ui| self.controls(ui, session, notice));
        let (area, response) =
            ui.allocate_exact_size(ui.available_size() - vec2(0.0, 26.0), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Timeline"));
        let lanes = area.with_min_x(area.min.x + NAMES_WIDTH);
        let (frames, now) = (session.recording().frames(), session.recording().now().game.time);
        let span = if session.is_previewing() {
            frames[frames.len() - 1].game.time
        } else {
            VISIBLE_SECONDS
        };
        self.end =
            if session.is_previewing() { span } else { self.end.clamp(now, now + span).max(span) };
        let start = self.end - span;
        let x_of = |time: f64| lanes.min.x + lanes.width() * ((time - start) / span) as f32;

        let first = frames.partition_point(|frame| frame.game.time < start);
        let visible = &frames[first..frames.partition_point(|frame| {
            frame.game.time - f64::from(frame.played.cue.tick.dt) <= self.end
        })];
        let mut rows = LANES.to_vec();
        if session.config().wall.climb || !session.character().moves.is_empty() {
            rows.insert(2, OWN_LANE);
        }
        let height = lanes.height() / rows.len() as f32;
        for (row, (name, block_of)) in rows.into_iter().enumerate() {
            let lane = Rect::from_min_size(
                lanes.min + vec2(0.0, height * row as f32),
                vec2(lanes.width(), height - 2.0),
            );
            theme::write(
                ui.painter(),
                pos2(area.min.x, lane.center().y),
                Align2::LEFT_CENTER,
                name,
                12.0,
                theme::FAINT,
            );
            paint_lane(&ui.painter_at(lane), lane, visible, block_of, x_of);
        }
        ui.painter().vline(x_of(now), lanes.y_range(), (2.0, Color32::WHITE));

        let pointed = response.interact_pointer_pos().map(|at| {
            let time =
                start + span * f64::from(((at.x - lanes.min.x) / lanes.width()).clamp(-0.02, 1.02));
            frames.partition_point(|frame| frame.game.time < time)
        });
        let (mut position, last) = (session.recording().position(), frames.len() - 1);
        let dragged = ui.horizontal(|ui| {
            let label = ui.add_sized(
                [NAMES_WIDTH - 8.0, 18.0],
                eframe::egui::Label::new(theme::faint("tick").size(12.0)),
            );
            ui.spacing_mut().slider_width = ui.available_width() - 70.0;
            ui.add(Slider::new(&mut position, 0..=last)).labelled_by(label.id).changed()
        });
        if let Some(position) = pointed.or(dragged.inner.then_some(position)) {
            session.seek(position);
        }
    }

    fn controls(&mut self, ui: &mut Ui, session: &mut Session, notice: &mut Option<Notice>) {
        if ui
            .add_sized(
                [62.0, 22.0],
                Button::new(if session.is_paused() { "Play" } else { "Pause" }),
            )
            .clicked()
        {
            session.set_paused(!session.is_paused());
        }
        if ui.button("Back").on_hover_text("One tick back (,)").clicked() {
            session.seek(session.recording().position().saturating_sub(1));
        }
        if ui.button("Step").on_hover_text("One tick on (.)").clicked()
            && let Err(error) = session.step_forward()
        {
            *notice = Some(Notice::error(error));
        }
        for (speed, name) in [(1.0, "100%"), (0.3, "30%"), (0.1, "10%")] {
            ui.selectable_value(&mut session.speed, speed, name);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if session.is_previewing() {
                if ui.button("Back to my run").clicked() {
                    session.end_preview();
                }
                return;
            }
            if !disk::IS_AVAILABLE {
                return;
            }
            if ui.button("Save trace").on_hover_text("For `anim-graph replay`").clicked() {
                let json = serde_json::to_string_pretty(&session.trace());
                *notice = Some(json.map_or_else(Notice::error, |json| {
                    notice::save(Path::new(&self.path), json + "\n", false)
                }));
            }
            ui.allocate_ui_with_layout(
                vec2(190.0, 22.0),
                Layout::left_to_right(Align::Center),
                |ui| notice::path_box(ui, "Trace", &mut self.path, 130.0),
            );
        });
    }
}

fn paint_lane(
    painter: &Painter,
    lane: Rect,
    frames: &[Frame],
    block_of: fn(&Frame) -> Option<(Color32, &str)>,
    x_of: impl Fn(f64) -> f32,
) {
    painter.rect_filled(lane, 2.0, theme::SKY);
    for run in frames.chunk_by(|a, b| block_of(a) == block_of(b)) {
        let Some((colour, word)) = block_of(&run[0]) else { continue };
        let left = x_of(run[0].game.time - f64::from(run[0].played.cue.tick.dt));
        let block = Rect::from_x_y_ranges(
            left..=x_of(run[run.len() - 1].game.time).max(left + 2.0),
            lane.y_range(),
        )
        .intersect(lane);
        painter.rect_filled(block, 0.0, colour);
        if block.width() > 7.0 * word.len() as f32 + 4.0 {
            let ink = if colour == theme::EDGE { theme::TEXT } else { theme::SKY };
            theme::write(
                painter,
                block.center(),
                Align2::CENTER_CENTER,
                &word.escape_debug().to_string(),
                11.5,
                ink,
            );
        }
    }
}
