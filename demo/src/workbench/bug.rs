//! Choosing the graph that animates the character, and what the checker finds in it.

use std::path::Path;

use anim_graph::{Finding, Severity, Trace};
use eframe::egui::{self, RichText, ScrollArea, Ui};

use super::notice::{self, Notice};
use super::theme;
use crate::disk;
use crate::session::{GraphSource, Session};

#[derive(Default)]
pub(super) struct Bug {
    path: String,
}

impl Bug {
    pub(super) fn open(&mut self, session: &mut Session, path: &Path) -> Notice {
        self.path = path.display().to_string();
        let outcome = session.use_graph(GraphSource::File(path.to_owned()));
        outcome.map_or_else(Notice::error, |()| Notice::done(format_args!("Playing {}", self.path)))
    }

    fn own_file(&mut self, ui: &mut Ui, session: &mut Session, notice: &mut Option<Notice>) {
        let is_file = matches!(session.graph_source(), GraphSource::File(_));
        let words = "Your own Unity, Godot or TOML file (or drop it on the window)";
        let file_chosen = ui.radio(is_file, words).clicked();
        ui.horizontal(|ui| {
            notice::path_box(ui, "Graph", &mut self.path, ui.available_width() - 120.0);
            if ui.button("Open").clicked() || file_chosen {
                *notice = Some(match self.path.trim().to_owned() {
                    path if path.is_empty() => {
                        Notice::error("Type the file's path first, or drop it on the window")
                    }
                    path => self.open(session, Path::new(&path)),
                });
            }
        });
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, notice: &mut Option<Notice>) {
        ui.label(theme::faint(
            "The controller stays the same. Only the graph that picks its clips changes.",
        ));
        let mut outcome = Ok(());
        for (source, words) in [
            (GraphSource::Derived, "The graph derived from the controller"),
            (GraphSource::FirstDraft, "A flag-based project's first draft"),
        ] {
            if ui.radio(*session.graph_source() == source, words).clicked() {
                outcome = session.use_graph(source);
            }
        }
        if disk::IS_AVAILABLE {
            self.own_file(ui, session, notice);
        }
        ui.separator();

        let frames = &session.recording().frames()[1..];
        let wrong = frames.iter().filter(|frame| frame.shown.is_wrong).count();
        let tally = format!(
            "Wrong clip on {wrong} of {} ticks{}",
            frames.len(),
            if wrong > 0 { ", in red on the timeline" } else { "" }
        );
        ui.label(RichText::new(tally).size(15.0).color(if wrong > 0 {
            theme::WRONG
        } else {
            theme::TEXT
        }));
        let chosen = match session.setup().map(|setup| setup.findings()) {
            None => {
                ui.label(theme::faint("This graph comes from the controller's own states, so it cannot disagree with them."));
                None
            }
            Some([]) => {
                ui.label(theme::faint("The checker found no fault."));
                None
            }
            Some(findings) => {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| list(ui, findings)).inner
            }
        };
        if let Err(error) =
            outcome.and_then(|()| chosen.map_or(Ok(()), |trace| session.preview(&trace)))
        {
            *notice = Some(Notice::error(error));
        }
    }
}

/// Returns the trace of the finding that was chosen, if one was.
fn list(ui: &mut Ui, findings: &[Finding]) -> Option<Trace> {
    let mut sorted: Vec<&Finding> = findings.iter().collect();
    sorted.sort_by_key(|finding| {
        (finding.trace.is_none(), std::cmp::Reverse(finding.severity), finding.rule)
    });
    let mut chosen = None;
    for finding in sorted {
        let colour = match finding.severity {
            Severity::Error => theme::WRONG,
            Severity::Warning => theme::COYOTE,
            _ => theme::FAINT,
        };
        egui::Frame::NONE.fill(theme::RAISED).corner_radius(6).inner_margin(8).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal(|ui| {
                ui.label(
                    RichText::new(format!("{}: {}", finding.severity, finding.rule)).color(colour),
                );
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    if finding.trace.is_some()
                        && ui.add(egui::Button::new("Play it").fill(theme::EDGE)).clicked()
                    {
                        chosen.clone_from(&finding.trace);
                    }
                });
            });
            ui.label(RichText::new(&finding.message).size(14.0));
            ui.label(theme::faint(&finding.help));
        });
    }
    chosen
}
