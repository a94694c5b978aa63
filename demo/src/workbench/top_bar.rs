//! The bar along the top: the two windows, the tick rate, and starting again.

use controller_fsm::Config;
use eframe::egui::{Align, Layout, RichText, Slider, Ui};

use super::notice::Notice;
use super::theme;
use crate::session::Session;
use crate::sim::level;
use crate::tour::Tour;

/// The length that each window had, to come back to when it is switched on again.
#[derive(Default)]
pub(super) struct TopBar {
    remembered: [Option<f32>; 2],
}

impl TopBar {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, notice: &mut Option<Notice>) {
        let mut outcome = Ok(());
        ui.horizontal(|ui| {
            ui.label(RichText::new("controller-fsm").size(17.0).color(theme::ACCENT));
            ui.separator();
            let mut config = session.config();
            let windows = [
                (
                    "Coyote time",
                    theme::COYOTE,
                    &mut config.jump.coyote_time,
                    Config::default().jump.coyote_time,
                ),
                (
                    "Jump buffer",
                    theme::BUFFER,
                    &mut config.jump.buffer_time,
                    Config::default().jump.buffer_time,
                ),
            ];
            for ((name, colour, seconds, default), remembered) in
                windows.into_iter().zip(&mut self.remembered)
            {
                let mut on = *seconds > 0.0;
                if ui.checkbox(&mut on, RichText::new(name).color(colour)).changed() {
                    (*seconds, *remembered) = if on {
                        (remembered.unwrap_or(default), None)
                    } else {
                        (0.0, Some(*seconds))
                    };
                }
            }
            outcome = session.set_config(config);
            ui.separator();
            ui.add(Slider::new(&mut session.hz, 30..=240).suffix(" Hz").text("Tick rate"));
            let ticks = (config.jump.coyote_time * f32::from(session.hz) + 1e-4) as u32;
            ui.label(theme::faint(format!("coyote time is {ticks} ticks")));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Restart").clicked() {
                    outcome = session.restart(&level::rooms()[0]);
                }
                if ui
                    .button("Show me")
                    .on_hover_text("Starts again, and plays the level by itself")
                    .clicked()
                {
                    outcome = session.autoplay(Tour::script());
                }
            });
        });
        if let Err(error) = outcome {
            *notice = Some(Notice::error(error));
        }
    }
}
