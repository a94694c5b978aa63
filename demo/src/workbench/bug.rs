//! Choosing the graph that animates the character, and what the checker finds in it.

use std::path::Path;

use anim_graph::{Error, Finding, Severity, Trace};
use eframe::egui::{self, Context, RichText, ScrollArea, Ui};

use super::background::{Background, Spawner};
use super::notice::{self, Notice};
use super::theme;
use crate::disk;
use crate::session::{GraphSource, OpenGraph, Session};

#[derive(Default)]
pub(super) struct Bug {
    path: String,
    /// The session plays it once it has been checked.
    chosen: GraphSource,
    checking: Background<Result<OpenGraph, Error>>,
}

impl Bug {
    pub(super) fn open(&mut self, path: &Path, notice: &mut Option<Notice>) {
        self.path = path.display().to_string();
        self.choose(GraphSource::File(path.to_owned()));
        notice::clear(notice);
    }

    fn choose(&mut self, source: GraphSource) {
        (self.chosen, self.checking) = (source, Background::default());
    }

    /// Gives the session the chosen graph, checked against the moves that the character now has.
    pub(super) fn keep_current(
        &mut self,
        context: &Context,
        session: &mut Session,
        spawner: Spawner,
    ) -> Result<(), Error> {
        let source = self.chosen.clone();
        if source == GraphSource::Derived && *session.graph_source() == source {
            return Ok(());
        }
        let open = move |character| OpenGraph::new(source, &character);
        let outcome = self.checking.poll(spawner, session.character(), open);
        if self.checking.is_busy() {
            context.request_repaint();
        }
        let outcome = outcome.map_or(Ok(()), |graph| graph.map(|graph| session.use_graph(graph)));
        outcome.inspect_err(|_| self.chosen = session.graph_source().clone())
    }

    fn own_file(&mut self, ui: &mut Ui, notice: &mut Option<Notice>) {
        let is_file = matches!(self.chosen, GraphSource::File(_));
        let words = "Your own Unity, Godot or TOML file (or drop it on the window)";
        let file_chosen = ui.radio(is_file, words).clicked();
        ui.horizontal(|ui| {
            notice::path_box(ui, "Graph", &mut self.path, ui.available_width() - 120.0);
            if ui.button("Open").clicked() || file_chosen {
                match self.path.trim().to_owned() {
                    path if path.is_empty() => {
                        *notice = Some(Notice::error(
                            "Type the file's path first, or drop it on the window",
                        ));
                    }
                    path => self.open(Path::new(&path), notice),
                }
            }
        });
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, notice: &mut Option<Notice>) {
        ui.label(theme::faint(
            "The controller stays the same. Only the graph that picks its clips changes.",
        ));
        for (source, words) in [
            (GraphSource::Derived, "The graph derived from the controller"),
            (GraphSource::FirstDraft, "A flag-based project's first draft"),
        ] {
            if ui.radio(self.chosen == source, words).clicked() {
                self.choose(source);
            }
        }
        if disk::IS_AVAILABLE {
            self.own_file(ui, notice);
        }
        ui.separator();
        if self.checking.is_busy() {
            ui.label(theme::faint("Checking the graph…"));
            return;
        }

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
        if let Err(error) = chosen.map_or(Ok(()), |trace| session.preview(&trace)) {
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
