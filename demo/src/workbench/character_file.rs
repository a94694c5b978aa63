//! The TOML file that holds the character's tuning and moves, and reloading it when it changes.

use std::path::{Path, PathBuf};
use std::time::Duration;

use eframe::egui::{Context, Ui};

use super::notice::{self, Notice};
use super::theme;
use crate::disk::{self, Version};
use crate::session::Session;

const POLL_SECONDS: f64 = 0.2;

struct Watched {
    path: PathBuf,
    loaded: Option<Version>,
    /// What the last poll saw.
    seen: Option<Version>,
    next_poll: f64,
    has_failed: bool,
}

pub(super) struct CharacterFile {
    typed_path: String,
    watched: Option<Watched>,
}

impl Default for CharacterFile {
    fn default() -> Self {
        Self { typed_path: "tuning.toml".to_owned(), watched: None }
    }
}

impl CharacterFile {
    /// A file that fails is watched too, so that it loads once it is corrected.
    pub(super) fn load(&mut self, session: &mut Session, path: &Path) -> Notice {
        self.typed_path = path.display().to_string();
        let loaded = disk::version(path);
        let outcome = disk::read_character(path).and_then(|read| session.set_character(read));
        let (path, has_failed) = (path.to_owned(), outcome.is_err());
        self.watched = Some(Watched { path, loaded, seen: loaded, next_poll: 0.0, has_failed });
        outcome.map_or_else(Notice::error, |()| {
            Notice::done(format_args!("Loaded {}", self.typed_path))
        })
    }

    /// Returns what there is to tell, if the file has changed.
    pub(super) fn reload_if_changed(
        &mut self,
        context: &Context,
        session: &mut Session,
    ) -> Option<Notice> {
        let watched = self.watched.as_mut()?;
        context.request_repaint_after(Duration::from_secs_f64(POLL_SECONDS));
        let now = context.input(|input| input.time);
        if now < watched.next_poll {
            return None;
        }
        watched.next_poll = now + POLL_SECONDS;
        let version = disk::version(&watched.path);
        // An editor may empty or remove a file as it saves, so a change must last for two polls.
        if std::mem::replace(&mut watched.seen, version) != version || version == watched.loaded {
            return None;
        }
        watched.loaded = version;
        let before = session.character().clone();
        let outcome =
            disk::read_character(&watched.path).and_then(|read| session.set_character(read));
        let had_failed = std::mem::replace(&mut watched.has_failed, outcome.is_err());
        match outcome {
            Err(error) => Some(Notice::error(error)),
            Ok(()) => (had_failed || before != *session.character())
                .then(|| Notice::done(format_args!("Reloaded {}", watched.path.display()))),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, notice: &mut Option<Notice>) {
        if !disk::IS_AVAILABLE {
            return;
        }
        ui.horizontal(|ui| {
            notice::path_box(ui, "File", &mut self.typed_path, ui.available_width() - 160.0);
            let path = PathBuf::from(self.typed_path.trim());
            if ui.button("Load").on_hover_text("Tuning and moves, as TOML").clicked() {
                *notice = Some(self.load(session, &path));
            }
            if ui.button("Save").clicked() {
                let text = toml::to_string(session.character());
                *notice =
                    Some(text.map_or_else(Notice::error, |text| notice::save(&path, text, false)));
            }
        });
        if let Some(watched) = &self.watched {
            let name = watched.path.file_name().unwrap_or_default().to_string_lossy();
            let words = theme::faint(format!("Reloading {name} when it changes"));
            let stops = ui.horizontal_wrapped(|ui| {
                ui.label(words);
                ui.small_button("Stop").clicked()
            });
            self.watched.take_if(|_| stops.inner);
        }
    }
}
