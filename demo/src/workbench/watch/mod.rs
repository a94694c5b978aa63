//! The controller's proved graph, live.

mod list;
mod picture;

use std::sync::mpsc::{self, Receiver, TryRecvError};

use anim_graph::{Drawing, Layout, Verdict, prove_character};
use controller_fsm::{ConfigWithMoves, Controller, Model, MoveId, Moves, State};
use eframe::egui::{Label, RichText, Sense, Ui, UiBuilder, vec2};
use list::StateList;

use super::theme;
use crate::session::Session;

const LOG_LINES: usize = 4;
/// With more, the picture's labels are too small to read in the panel.
const MOST_STATES_DRAWN: usize = 6;

/// Runs a job away from the frame, for instance on a thread.
pub type Spawner = fn(Box<dyn FnOnce() + Send>);

enum View {
    Picture(Layout),
    List(StateList),
}

struct Derived {
    view: View,
    is_proved: bool,
    /// The verdict, and then a line for each gap in the proof.
    summary: String,
}

impl Derived {
    fn of(controller: &Controller) -> Self {
        let proof = prove_character(controller);
        let view = match proof.states().len() <= MOST_STATES_DRAWN {
            true => View::Picture(Drawing::new(&proof.graph()).layout()),
            false => View::List(StateList::new(&proof)),
        };
        Self { view, is_proved: proof.verdict() == Verdict::Proved, summary: proof.to_string() }
    }
}

#[derive(Default)]
pub(super) struct Watch {
    pub(super) spawner: Option<Spawner>,
    /// A new controller's model differs only where its graph may.
    derived_for: Option<(Model, Moves)>,
    derived: Option<Derived>,
    coming: Option<Receiver<Derived>>,
}

impl Watch {
    fn keep_current(&mut self, character: &ConfigWithMoves) {
        match self.coming.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(arrived) => (self.derived, self.coming) = (arrived.ok(), None),
            None => {}
        }
        let Ok(controller) = character.controller() else { return };
        let key = Some((controller.model(), character.moves.clone()));
        if key != self.derived_for {
            let (sender, receiver) = mpsc::channel();
            let spawn = self.spawner.unwrap_or(|job| job());
            spawn(Box::new(move || _ = sender.send(Derived::of(&controller))));
            (self.derived_for, self.coming) = (key, Some(receiver));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) {
        self.keep_current(session.character());
        if self.coming.is_some() {
            ui.ctx().request_repaint();
        }
        let (past, step) = (session.recording().past(), &session.recording().now().played.step);
        let changes = past
            .iter()
            .rev()
            .filter_map(|frame| Some((frame.game.time, frame.played.step.transition?)));
        let changes: Vec<_> = changes.take(LOG_LINES).collect();
        let last = changes.first().map(|&(_, change)| change);

        let current = self.derived.as_ref().filter(|_| self.coming.is_none());
        if let Some(failed) = current.filter(|derived| !derived.is_proved) {
            ui.label(RichText::new(&failed.summary).color(theme::WRONG));
        }
        let below = vec2(0.0, 22.0 * (LOG_LINES + 1) as f32 + 6.0);
        let size = (ui.available_size() - below).max(vec2(0.0, 0.0));
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        match self.derived.as_ref().map(|derived| &derived.view) {
            Some(View::Picture(layout)) => picture::paint(ui, area, layout, step, last),
            Some(View::List(list)) => {
                list.show(&mut ui.new_child(UiBuilder::new().max_rect(area)), step, last);
            }
            None => {}
        }
        ui.label(theme::faint(match current {
            None => "Deriving the graph…",
            Some(derived) if derived.is_proved => &derived.summary,
            Some(_) => "",
        }));
        for (age, (time, change)) in changes.into_iter().enumerate() {
            let (from, to) =
                (name(change.from, &change.from_move), name(change.to, &change.to_move));
            let line = format!("{time:7.2} s  {from:>9} → {to:9} {}", change.cause);
            let colour = theme::of_cause(change.cause).gamma_multiply(1.0 - 0.15 * age as f32);
            ui.add(Label::new(RichText::new(line).monospace().color(colour)).truncate());
        }
    }
}

fn name(state: State, own_move: &Option<MoveId>) -> &str {
    own_move.as_ref().map_or(state.name(), MoveId::name)
}
