//! The window. It only shows a [`Session`] and passes keys to it.

mod bug;
mod character;
mod files;
mod hud;
mod keyboard;
mod level_view;
mod theme;
mod timeline;
mod transport;
mod tune;
mod watch;

use std::path::Path;

use eframe::egui::{self, CentralPanel, Panel, RichText, Ui};
use files::Notice;

use crate::session::Session;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Watch,
    Tune,
    Bug,
}

/// The workbench's state.
pub struct Workbench {
    session: Session,
    tab: Tab,
    notice: Option<Notice>,
    keyboard: keyboard::Keyboard,
    transport: transport::Transport,
    timeline: timeline::Timeline,
    watch: watch::Watch,
    tune: tune::Tune,
    bug: bug::Bug,
    is_styled: bool,
}

impl Workbench {
    /// A workbench around a session.
    pub fn new(session: Session) -> Self {
        let (notice, keyboard, transport, timeline, watch, tune, bug) = Default::default();
        Self {
            session,
            tab: Tab::Watch,
            notice,
            keyboard,
            transport,
            timeline,
            watch,
            tune,
            bug,
            is_styled: false,
        }
    }

    /// What is being played.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Opens a graph, or a tuning in TOML. A bad file shows its error, and changes nothing else.
    pub fn open(&mut self, path: &Path) {
        let is_tuning = files::is_tuning(path);
        self.notice = Some(if is_tuning {
            self.tune.load(&mut self.session, path)
        } else {
            self.bug.open(&mut self.session, path)
        });
        self.tab = if is_tuning { Tab::Tune } else { Tab::Bug };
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
        if let Err(error) = self.keyboard.play(ui, &mut self.session) {
            self.notice = Some(Notice::error(error));
        }

        Panel::top("transport")
            .frame(theme::panel(8))
            .show(ui, |ui| self.transport.show(ui, &mut self.session, &mut self.notice));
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
            for (tab, name) in
                [(Tab::Watch, "Watch"), (Tab::Tune, "Tune"), (Tab::Bug, "See the bug")]
            {
                ui.selectable_value(&mut self.tab, tab, RichText::new(name).size(15.0));
            }
        });
        ui.separator();
        files::show_notice(ui, &mut self.notice);
        match self.tab {
            Tab::Watch => self.watch.show(ui, &self.session),
            Tab::Tune => {
                _ = egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.tune.show(ui, &mut self.session, &mut self.notice))
            }
            Tab::Bug => self.bug.show(ui, &mut self.session, &mut self.notice),
        }
    }
}

impl eframe::App for Workbench {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
