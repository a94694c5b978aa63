//! Every config field, live, with the jump that it gives.

use controller_fsm::{Config, Contacts, Controller, Field, Input, Unit};
use eframe::egui::{Align2, Grid, Pos2, Sense, Slider, SliderClamping, Ui, pos2, vec2};

use super::notice::Notice;
use super::theme;
use crate::presets;
use crate::session::Session;

pub(super) fn show(ui: &mut Ui, session: &mut Session, notice: &mut Option<Notice>) {
    for row in [presets::feels(), presets::genres()] {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for preset in row {
                let is_chosen = *session.character() == preset.character;
                if ui.selectable_label(is_chosen, preset.name).on_hover_text(preset.feel).clicked()
                    && let Err(error) = session.set_character(preset.character.clone())
                {
                    *notice = Some(Notice::error(error));
                }
            }
        });
    }
    let mut config = session.config();
    arc(ui, &config);
    ui.spacing_mut().slider_width = (ui.available_width() - 280.0).max(120.0);
    ui.spacing_mut().button_padding.y = 1.0;
    let mut outcome = Ok(());
    Grid::new("fields").spacing([10.0, 4.0]).show(ui, |ui| {
        for field in Field::ALL {
            if let Some(value) = edit(ui, field, &config) {
                outcome = field.set(&mut config, value);
            }
            ui.end_row();
        }
    });
    // Dragging one height past the other takes it along.
    if config.jump.height != session.config().jump.height {
        config.jump.min_height = config.jump.min_height.min(config.jump.height);
    }
    config.jump.height = config.jump.height.max(config.jump.min_height);
    if let Err(error) = outcome.map_err(Into::into).and_then(|()| session.set_config(config)) {
        *notice = Some(Notice::error(error));
    }
}

/// One row. Returns the new value, if it was changed.
fn edit(ui: &mut Ui, field: &Field, config: &Config) -> Option<f32> {
    let mut value = field.get(config);
    if field.unit() == Unit::Switch {
        let mut on = value != 0.0;
        return ui.checkbox(&mut on, field.name()).changed().then_some(on.into());
    }
    let usual = field.get(&Config::default());
    let (unit, useful) = match field.unit() {
        // These are off by default, so their usual value gives no scale.
        Unit::Speed if usual == 0.0 => ("units/s", 0.0..=40.0),
        Unit::Seconds if usual == 0.0 => ("seconds", 0.0..=1.0),
        Unit::Length => ("units", usual / 6.0..=usual * 4.0),
        Unit::Speed => ("units/s", usual / 8.0..=usual * 3.0),
        Unit::Acceleration => ("units/s²", usual / 20.0..=usual * 4.0),
        Unit::Seconds => ("seconds", *field.range().start()..=usual * 4.0),
        Unit::Directions => ("ways", field.range()),
        Unit::Count => ("times", 0.0..=4.0),
        _ => ("times", *field.range().start()..=field.range().end().min(4.0)),
    };
    let label = ui.label(field.name());
    // The slider covers what is useful here. A typed value may go as far as the field allows.
    let slider = Slider::new(&mut value, useful).clamping(SliderClamping::Never);
    let slider = if matches!(field.unit(), Unit::Count | Unit::Directions) {
        slider.integer()
    } else {
        slider
    };
    let response = ui.add(slider).labelled_by(label.id);

    ui.label(theme::faint(unit));
    if field.unit() == Unit::Directions {
        // The nearest of 2, 4 and 8.
        value = value.clamp(2.0, 8.0).log2().round().exp2();
    }
    (response.changed() && value != field.get(config)).then_some(value)
}

/// A running jump from flat ground, made by the real controller.
fn flight(config: &Config, held: bool) -> Vec<Pos2> {
    const DT: f32 = 1.0 / 120.0;
    let Ok(mut controller) = Controller::new(*config) else { return Vec::new() };
    let run = Input::new().with_axis(1.0);
    controller.resume([config.run.speed, 0.0]);
    controller.step(DT, run, Contacts::GROUND);
    let mut points = vec![Pos2::ZERO];
    for tick in 0..3000 {
        let step = controller.step(
            DT,
            run.with_jump(tick == 0, held),
            Contacts::AIR.with_ground(tick == 0),
        );
        let next = points[tick] + vec2(step.displacement.x, step.displacement.y);
        points.push(pos2(next.x, next.y.max(0.0)));
        if next.y <= 0.0 {
            break;
        }
    }
    points
}

fn arc(ui: &mut Ui, config: &Config) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 112.0), Sense::hover());
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 6.0, theme::SKY);
    let (held, tapped) = (flight(config, true), flight(config, false));
    let (length, plot) = (held.last().map_or(0.0, |end| end.x), area.shrink2(vec2(14.0, 10.0)));
    let scale = ((plot.width() - 190.0) / length.max(10.0))
        .min(plot.height() / config.jump.height.max(3.6));
    let at = |point: &Pos2| plot.left_bottom() + vec2(point.x, -point.y) * scale;
    painter.hline(plot.x_range(), plot.max.y, (1.0, theme::EDGE));
    for (points, name, height, colour, top) in [
        (&held, "held", config.jump.height, theme::ACCENT, 4.0),
        (&tapped, "tapped", config.jump.min_height, theme::FAINT, 42.0),
    ] {
        painter.line(points.iter().map(at).collect(), (2.0, colour));
        let (far, seconds) =
            (points.last().map_or(0.0, |end| end.x), points.len().saturating_sub(1) as f32 / 120.0);
        let words = format!("{name}: {height:.2} high\n{far:.1} far, {seconds:.2} s in the air");
        theme::write(
            &painter,
            plot.right_top() + vec2(-170.0, top),
            Align2::LEFT_TOP,
            &words,
            12.5,
            colour,
        );
    }
}
