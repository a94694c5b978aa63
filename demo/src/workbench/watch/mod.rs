//! The controller's proved graph, live.

mod list;
mod picture;

use anim_graph::{Drawing, Layout, Verdict, prove_character};
use controller_fsm::ConfigWithMoves;
use eframe::egui::{Label, RichText, Sense, Ui, UiBuilder, vec2};
use list::StateList;

use super::background::{Background, Spawner};
use super::theme;
use crate::session::Session;

const LOG_LINES: usize = 4;
/// With more, the picture's labels are too small to read in the panel.
const MOST_STATES_DRAWN: usize = 6;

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
    fn of(character: ConfigWithMoves) -> Option<Self> {
        let proof = prove_character(&character.controller().ok()?);
        let view = match proof.states().len() <= MOST_STATES_DRAWN {
            true => View::Picture(Drawing::new(&proof.graph()).layout()),
            false => View::List(StateList::new(&proof)),
        };
        Some(Self {
            view,
            is_proved: proof.verdict() == Verdict::Proved,
            summary: proof.to_string(),
        })
    }
}

#[derive(Default)]
pub(super) struct Watch {
    derived: Option<Derived>,
    deriving: Background<Option<Derived>>,
}

impl Watch {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, spawner: Spawner) {
        if let Some(derived) = self.deriving.poll(spawner, session.character(), Derived::of) {
            self.derived = derived;
        }
        if self.deriving.is_busy() {
            ui.ctx().request_repaint();
        }
        let (past, step) = (session.recording().past(), &session.recording().now().played.step);
        let changes = past
            .iter()
            .rev()
            .filter_map(|frame| Some((frame.game.time, frame.played.step.transition?)));
        let changes: Vec<_> = changes.take(LOG_LINES).collect();
        let last = changes.first().map(|&(_, change)| change);

        let current = self.derived.as_ref().filter(|_| !self.deriving.is_busy());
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
            let (from, to) = (
                theme::state_name(change.from, &change.from_move),
                theme::state_name(change.to, &change.to_move),
            );
            let line = format!("{time:7.2} s  {from:>9} → {to:9} {}", change.cause);
            let colour = theme::of_cause(change.cause).gamma_multiply(1.0 - 0.15 * age as f32);
            ui.add(Label::new(RichText::new(line).monospace().color(colour)).truncate());
        }
    }
}
