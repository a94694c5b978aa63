//! Colours, and the few ways that text is painted.

use controller_fsm::MoveId;
use controller_fsm::{Cause, State};
use eframe::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};

pub(super) const SKY: Color32 = Color32::from_rgb(17, 22, 33);
pub(super) const PANEL: Color32 = Color32::from_rgb(24, 29, 41);
pub(super) const RAISED: Color32 = Color32::from_rgb(35, 43, 60);
pub(super) const EDGE: Color32 = Color32::from_rgb(78, 92, 120);
pub(super) const TEXT: Color32 = Color32::from_rgb(226, 232, 242);
pub(super) const FAINT: Color32 = Color32::from_rgb(150, 162, 184);
pub(super) const ACCENT: Color32 = Color32::from_rgb(98, 160, 255);
pub(super) const COYOTE: Color32 = Color32::from_rgb(255, 176, 59);
pub(super) const BUFFER: Color32 = Color32::from_rgb(64, 222, 200);
pub(super) const WRONG: Color32 = Color32::from_rgb(255, 92, 102);

pub(super) fn apply(context: &egui::Context) {
    // The usual face has no arrows, and the checker's findings are full of them.
    let mut fonts = egui::FontDefinitions::default();
    let monospace = fonts.families.get(&egui::FontFamily::Monospace).cloned().unwrap_or_default();
    fonts.families.entry(egui::FontFamily::Proportional).or_default().extend(monospace);
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, SKY);
        visuals.selection.bg_fill = Color32::from_rgb(40, 84, 156);
        visuals.selection.stroke.color = TEXT;
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        visuals.widgets.noninteractive.bg_stroke.color = RAISED;
        let idle = &mut visuals.widgets.inactive;
        (idle.bg_fill, idle.weak_bg_fill, idle.fg_stroke.color) =
            (Color32::from_rgb(50, 60, 82), RAISED, TEXT);
        (visuals.widgets.hovered.bg_fill, visuals.widgets.hovered.weak_bg_fill) = (EDGE, EDGE);
    });
}

pub(super) fn panel(margin: i8) -> egui::Frame {
    egui::Frame::NONE.fill(PANEL).inner_margin(margin)
}

pub(super) fn faint(text: impl Into<String>) -> egui::RichText {
    egui::RichText::new(text).color(FAINT)
}

pub(super) fn of_state(state: Option<State>) -> Color32 {
    match state {
        Some(State::Idle) => Color32::from_rgb(176, 190, 214),
        Some(State::Run) => Color32::from_rgb(126, 217, 120),
        Some(State::Jump) => ACCENT,
        Some(State::Fall) => Color32::from_rgb(190, 140, 255),
        Some(State::Dashing) => Color32::from_rgb(255, 226, 110),
        Some(State::Own) => Color32::from_rgb(120, 220, 245),
        Some(_) => Color32::from_rgb(255, 150, 200),
        None => FAINT,
    }
}

pub(super) fn of_cause(cause: Cause) -> Color32 {
    match cause {
        Cause::CoyoteJump => COYOTE,
        Cause::BufferedJump => BUFFER,
        _ => TEXT,
    }
}

pub(super) fn write(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    size: f32,
    colour: Color32,
) -> Rect {
    painter.text(at, anchor, text, FontId::proportional(size), colour)
}

pub(super) fn outline(
    painter: &Painter,
    area: Rect,
    radius: f32,
    fill: Color32,
    stroke: impl Into<Stroke>,
) {
    painter.rect(area, radius, fill, stroke, egui::StrokeKind::Inside);
}

/// The mark of a jump: a disc from the ground, a diamond for coyote, a square for buffered.
pub(super) fn jump_mark(painter: &Painter, at: Pos2, cause: Cause) {
    let colour = of_cause(cause);
    let corners = [vec2(0.0, -7.0), vec2(7.0, 0.0), vec2(0.0, 7.0), vec2(-7.0, 0.0)];
    painter.add(match cause {
        Cause::CoyoteJump => egui::Shape::convex_polygon(
            corners.map(|corner| at + corner).into(),
            colour,
            Stroke::NONE,
        ),
        Cause::BufferedJump => {
            egui::Shape::rect_filled(Rect::from_center_size(at, vec2(10.0, 10.0)), 1.0, colour)
        }
        Cause::Jump => egui::Shape::circle_filled(at, 4.5, colour),
        _ => egui::Shape::circle_stroke(at, 4.5, (1.5, colour)),
    });
}

/// A state's name, or that of the game's own move.
pub(super) fn state_name(state: State, own_move: &Option<MoveId>) -> &str {
    own_move.as_ref().map_or(state.name(), MoveId::name)
}
