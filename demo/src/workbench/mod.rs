//! The window. It only shows a [`Session`] and passes keys to it.

mod background;
mod bug;
mod character;
mod character_file;
mod controls;
mod hud;
mod key_strip;
mod level_view;
mod moves;
mod notice;
mod poses;
mod scenery;
mod theme;
mod timeline;
mod top_bar;
mod tune;
mod watch;

use std::path::Path;

pub use background::Spawner;
pub use controls::gamepad::{PadButton, PadEvent};
use eframe::egui::{CentralPanel, Panel, RichText, ScrollArea, Ui};
use notice::Notice;

use crate::disk;
use crate::session::Session;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Watch,
    Tune,
    Moves,
    Bug,
}

/// The workbench's state.
pub struct Workbench {
    session: Session,
    tab: Tab,
    notice: Option<Notice>,
    controls: controls::Controls,
    top_bar: top_bar::TopBar,
    timeline: timeline::Timeline,
    watch: watch::Watch,
    file: character_file::CharacterFile,
    bug: bug::Bug,
    spawner: Spawner,
    is_styled: bool,
}

impl Workbench {
    /// A workbench around a session.
    pub fn new(session: Session) -> Self {
        let (notice, controls, top_bar, timeline, watch, file, bug) = Default::default();
        Self {
            session,
            tab: Tab::Watch,
            notice,
            controls,
            top_bar,
            timeline,
            watch,
            file,
            bug,
            spawner: |job| job(),
            is_styled: false,
        }
    }

    /// What is being played.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Has slow work, the proof and the check of a graph, run by `spawner`. Without one, a frame waits for it.
    pub fn set_spawner(&mut self, spawner: Spawner) {
        self.spawner = spawner;
    }

    /// Takes a gamepad's event, for the next frame. As an `eframe::App` it reads the system's itself.
    pub fn handle_gamepad(&mut self, event: PadEvent) {
        self.controls.gamepad.handle(event);
    }

    /// Opens a character from a TOML file that is no `*.anim.toml`, and a graph from any other.
    pub fn open(&mut self, path: &Path) {
        let name = path.to_string_lossy().to_lowercase();
        if !disk::IS_AVAILABLE {
            self.notice = Some(Notice::error("Only the workbench on your desktop opens files"));
        } else if name.ends_with(".toml") && !name.ends_with(".anim.toml") {
            self.open_character(path);
        } else {
            self.open_graph(path);
        }
    }

    /// Loads a tuning with its moves, and reloads it when it changes. A bad file shows its error,
    /// and changes nothing else.
    pub fn open_character(&mut self, path: &Path) {
        self.file.load(&mut self.session, path).post(&mut self.notice);
        self.tab = if self.session.character().moves.is_empty() { Tab::Tune } else { Tab::Moves };
    }

    /// Animates the character with a graph. A bad file shows its error, and changes nothing else.
    pub fn open_graph(&mut self, path: &Path) {
        self.bug.open(path, &mut self.notice);
        self.tab = Tab::Bug;
    }

    /// Reads the keys, lets time pass, and draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.is_styled, true) {
            theme::apply(ui.ctx());
            // Fonts take effect from the next pass.
            return ui.ctx().request_repaint();
        }
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            self.open(file.path());
        }
        if let Some(notice) = self.file.reload_if_changed(ui.ctx(), &mut self.session) {
            self.notice = Some(notice);
        }
        if let Err(error) = self.bug.keep_current(ui.ctx(), &mut self.session, self.spawner) {
            self.notice = Some(Notice::error(error));
        }
        if let Err(error) = self.controls.play(ui, &mut self.session) {
            self.notice = Some(Notice::error(error));
        }

        Panel::top("top_bar")
            .frame(theme::panel(8))
            .show(ui, |ui| self.top_bar.show(ui, &mut self.session, &mut self.notice));
        let side = (ui.available_width() * 0.41).clamp(500.0, 720.0);
        Panel::right("side")
            .exact_size(side)
            .resizable(false)
            .frame(theme::panel(12))
            .show(ui, |ui| self.side(ui));
        Panel::bottom("timeline").exact_size(206.0).resizable(false).frame(theme::panel(10)).show(
            ui,
            |ui| {
                self.timeline.show(ui, &mut self.session, &mut self.notice);
            },
        );
        CentralPanel::no_frame().show(ui, |ui| {
            let area = ui.max_rect();
            level_view::paint(&ui.painter_at(area), area, &self.session);
            hud::show(ui, area, &self.session);
        });
        if !self.session.is_paused() {
            ui.ctx().request_repaint();
        }
    }

    fn side(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for (tab, name) in [
                (Tab::Watch, "Watch"),
                (Tab::Tune, "Tune"),
                (Tab::Moves, "Moves"),
                (Tab::Bug, "See the bug"),
            ] {
                ui.selectable_value(&mut self.tab, tab, RichText::new(name).size(15.0));
            }
        });
        ui.separator();
        notice::show(ui, &mut self.notice);
        match self.tab {
            Tab::Watch => self.watch.show(ui, &self.session, self.spawner),
            Tab::Tune | Tab::Moves => {
                self.file.show(ui, &mut self.session, &mut self.notice);
                let Self { tab, session, controls, notice, .. } = self;
                ScrollArea::vertical().id_salt(*tab as u8).auto_shrink(false).show(ui, |ui| {
                    match tab {
                        Tab::Tune => tune::show(ui, session, notice),
                        _ => moves::show(ui, session, controls, notice),
                    }
                });
            }
            Tab::Bug => self.bug.show(ui, &mut self.session, &mut self.notice),
        }
    }
}

impl eframe::App for Workbench {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.controls.poll_devices();
        self.show(ui);
    }
}
