//! A graph too large to draw legibly: its states by superstate, and the ways out of the active one.

use std::collections::BTreeMap;

use anim_graph::Proof;
use controller_fsm::{Cause, Step, Transition};
use eframe::egui::{Button, Grid, Label, RichText, ScrollArea, Sense, Stroke, Ui};

use crate::workbench::theme;

pub(super) struct StateList {
    /// Each superstate or group with the paths in it, in the order declared. `""` holds the rest.
    groups: Vec<(String, Vec<String>)>,
    /// For each state, the causes that lead to each other.
    ways_out: BTreeMap<String, BTreeMap<String, Vec<&'static str>>>,
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// A name, and rows that wrap beside it.
fn beside(ui: &mut Ui, name: &str, rows: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.add_sized([64.0, 22.0], Label::new(theme::faint(name)).truncate());
        ui.vertical(|ui| ui.horizontal_wrapped(rows));
    });
}

impl StateList {
    pub(super) fn new<M>(proof: &Proof<M>) -> Self {
        let mut list = Self { groups: Vec::new(), ways_out: BTreeMap::new() };
        for state in proof.states() {
            let (group, _) = split(&state.name);
            match list.groups.iter_mut().find(|(name, _)| name == group) {
                Some((_, paths)) => paths.push(state.name.clone()),
                None => list.groups.push((group.to_owned(), vec![state.name.clone()])),
            }
        }
        list.groups.sort_by_key(|(name, _)| name.is_empty());
        // These lead from everywhere to nearly everywhere, and would bury the rest.
        let by_host = [Cause::Launch, Cause::Resume, Cause::Reset].map(Cause::name);
        for transition in proof.transitions().iter().filter(|it| !by_host.contains(&it.cause)) {
            let targets = list.ways_out.entry(transition.from.clone()).or_default();
            targets.entry(transition.to.clone()).or_default().push(transition.cause);
        }
        list
    }

    pub(super) fn show(&self, ui: &mut Ui, step: &Step, last: Option<Transition>) {
        let no_ways = BTreeMap::new();
        let ways_out = self.ways_out.get(step.path()).unwrap_or(&no_ways);
        let colour = theme::of_state(Some(step.state));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (group, paths) in &self.groups {
                let name = if group.is_empty() { "Others" } else { group };
                beside(ui, name, |ui| {
                    for path in paths {
                        let was_left = last.is_some_and(|change| change.from_path() == path);
                        let (fill, ink) = match path == step.path() {
                            true => (colour, theme::SKY),
                            false if ways_out.contains_key(path) => (theme::RAISED, theme::TEXT),
                            false => (theme::PANEL, theme::EDGE),
                        };
                        let stroke = Stroke::new(1.0, if was_left { colour } else { theme::EDGE });
                        let chip = Button::new(RichText::new(split(path).1).color(ink));
                        ui.add(chip.fill(fill).stroke(stroke).sense(Sense::hover()));
                    }
                });
            }
            ui.separator();
            ui.label(
                RichText::new(format!("Ways out of {}", step.path())).size(15.0).color(colour),
            );
            Grid::new("ways out").num_columns(2).min_row_height(14.0).show(ui, |ui| {
                for path in self.groups.iter().flat_map(|(_, paths)| paths) {
                    let Some(causes) = ways_out.get(path) else { continue };
                    ui.label(format!("→ {}", split(path).1));
                    ui.add(Label::new(theme::faint(causes.join(", "))).wrap());
                    ui.end_row();
                }
            });
            ui.label(theme::faint("The host's launch, resume and reset are left out.").size(12.0));
        });
    }
}
