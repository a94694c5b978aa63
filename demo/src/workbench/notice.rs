//! Saving without overwriting, and telling the user how it went.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use eframe::egui::{self, RichText, Ui};

use super::theme;
use crate::disk;

pub(super) struct Notice {
    text: String,
    is_error: bool,
    was_shown: bool,
    /// A save that waits for permission to replace a file.
    pending: Option<(PathBuf, String)>,
}

impl Notice {
    pub(super) fn done(text: impl Display) -> Self {
        Self { text: text.to_string(), is_error: false, was_shown: false, pending: None }
    }

    pub(super) fn error(text: impl Display) -> Self {
        Self { is_error: true, ..Self::done(text) }
    }

    /// Takes the place of the one in `slot`, if [`clear`] removes that.
    pub(super) fn post(self, slot: &mut Option<Self>) {
        clear(slot);
        slot.get_or_insert(self);
    }
}

/// Removes the notice, unless it is an error that nobody has seen, as when two files open at once.
pub(super) fn clear(slot: &mut Option<Notice>) {
    slot.take_if(|notice| notice.was_shown || !notice.is_error);
}

pub(super) fn save(path: &Path, text: String, replace: bool) -> Notice {
    match disk::write(path, &text, replace) {
        Ok(()) => Notice::done(format_args!("Saved {}", path.display())),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Notice {
            pending: Some((path.to_owned(), text)),
            ..Notice::error(format_args!("{} already exists", path.display()))
        },
        Err(error) => {
            Notice::error(format_args!("{} cannot be written: {}", path.display(), error.kind()))
        }
    }
}

pub(super) fn show(ui: &mut Ui, slot: &mut Option<Notice>) {
    let Some(notice) = slot else { return };
    notice.was_shown = true;
    let colour = if notice.is_error { theme::WRONG } else { theme::BUFFER };
    let frame =
        egui::Frame::NONE.fill(colour.gamma_multiply(0.14)).corner_radius(6).inner_margin(8);
    let (dismissed, replaced) = frame
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(RichText::new(&notice.text).color(colour));
            ui.horizontal(|ui| {
                (
                    ui.button("Dismiss").clicked(),
                    notice.pending.is_some() && ui.button("Replace it").clicked(),
                )
            })
            .inner
        })
        .inner;
    if let Some((path, text)) = notice.pending.take_if(|_| replaced) {
        *slot = Some(save(&path, text, true));
    } else if dismissed {
        *slot = None;
    }
}

/// A labelled box for a file's path.
pub(super) fn path_box(ui: &mut Ui, label: &str, path: &mut String, width: f32) {
    let label = ui.label(theme::faint(label));
    ui.add(egui::TextEdit::singleline(path).desired_width(width)).labelled_by(label.id);
}
