//! Each optional move, with a way to its room, and the buttons and sensors of the character's own.

use std::error::Error;

use eframe::egui::{Grid, Key, Response, RichText, Role, Ui, WidgetInfo};

use super::controls::{Controls, gamepad, keyboard};
use super::notice::Notice;
use super::theme;
use crate::lessons::{self, Lesson};
use crate::session::Session;

pub(super) fn show(
    ui: &mut Ui,
    session: &mut Session,
    controls: &mut Controls,
    notice: &mut Option<Notice>,
) {
    ui.label(theme::faint("Each move has a room in the level, sized for the Balanced tuning."));
    ui.spacing_mut().button_padding.y = 2.0;
    ui.columns_const(|columns: &mut [Ui; 2]| {
        let headings = [("Built in", false), ("Recipes for moves of your own", true)];
        for (ui, (heading, is_recipe)) in columns.iter_mut().zip(headings) {
            ui.label(RichText::new(heading).size(15.0));
            Grid::new(heading).spacing([6.0, 4.0]).show(ui, |ui| {
                for lesson in lessons::all().iter().filter(|one| one.is_recipe() == is_recipe) {
                    if let Err(error) = row(ui, session, lesson) {
                        *notice = Some(Notice::error(error));
                    }
                    ui.end_row();
                }
            });
        }
    });
    ui.separator();
    own_moves(ui, session, controls);
    ui.label(theme::faint(format!("Gamepad: {}", controls.gamepad.status())));
}

fn row(ui: &mut Ui, session: &mut Session, lesson: &Lesson) -> Result<(), Box<dyn Error>> {
    let mut on = lesson.is_on(session.character());
    let switched = ui.checkbox(&mut on, lesson.name).on_hover_text(lesson.hint).changed();
    let mut button = |text: &str, tip: &str| {
        let response = ui.button(text).on_hover_text(tip);
        // A screen reader needs to tell one row's button from another's.
        let name = || format!("{text}: {}", lesson.name);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
        response.clicked()
    };
    let tries = button("Try", "Turns it on, and starts a run in its room");
    let shows = button("Show", "Turns it on, and plays its room by itself");
    if switched || tries || shows {
        session.set_character(lesson.switched(session.character(), on || tries || shows)?)?;
    }
    if tries {
        session.restart(lesson.room())?;
    } else if shows {
        session.autoplay(lesson.script())?;
    }
    Ok(())
}

fn own_moves(ui: &mut Ui, session: &Session, controls: &mut Controls) {
    let moves = &session.character().moves;
    if moves.is_empty() {
        return;
    }
    let names: Vec<String> = moves.ids().map(|id| id.name().to_owned()).collect();
    ui.label(format!("Own moves: {}", names.join(", ")));
    let is_held = |response: Response| response.is_pointer_button_down_on() || response.clicked();
    let named = |name: &str, key: Option<&Key>| match key {
        Some(key) => format!("{name} ({})", key.name()),
        None => name.to_owned(),
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::faint("Buttons"));
        for (index, (button, name)) in moves.buttons().enumerate() {
            let mut response = ui.button(named(name, keyboard::BUTTONS.get(index)));
            if let Some((_, place)) = gamepad::BUTTONS.get(index) {
                response = response.on_hover_text(format!("On a gamepad, the {place}"));
            }
            controls.on_screen.buttons |= if is_held(response) { button.bit() } else { 0 };
        }
    });
    if moves.sensors().next().is_some() {
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::faint("Sensors"));
            for (index, (sensor, name)) in moves.sensors().enumerate() {
                let response = ui.button(named(name, keyboard::SENSORS.get(index)));
                let response = response.on_hover_text("Reported while you hold it");
                controls.on_screen.sensors |= if is_held(response) { sensor.bit() } else { 0 };
            }
        });
    }
}
