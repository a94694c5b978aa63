//! What a Godot machine remembers, beyond its current clip and its fade.

use std::ops::{Deref, DerefMut};

use super::chain::Timing;
use super::cursor::{Cursor, Playhead};
use crate::graph::{GroupId, StateId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Status {
    Unstarted,
    Playing,
    Stopped,
}

/// The calls made since the machine's last update.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Requests {
    pub(super) start: Option<StateId>,
    pub(super) travel: Option<StateId>,
    /// If the travel teleports, the clip begins again.
    pub(super) travel_rewinds: bool,
    pub(super) next: bool,
    pub(super) stop: bool,
}

impl Requests {
    pub(super) const NONE: Self =
        Self { start: None, travel: None, travel_rewinds: false, next: false, stop: false };

    pub(super) fn is_empty(self) -> bool {
        self == Self::NONE
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Machine {
    pub(super) status: Status,
    pub(super) requests: Requests,
    /// The states that a travel has yet to enter, the nearest last.
    pub(super) path: Vec<StateId>,
    /// It began while `start("Sub/Y")` was pending, and took that whole path for the name of a state.
    /// It rests at Start and follows no transition until it is teleported.
    pub(super) stranded: Option<StateId>,
    /// It was put in its state, so its next update follows transitions before it plays.
    pub(super) placed: bool,
    /// The current clip goes back to its beginning in the next update.
    pub(super) rewind: bool,
    /// The clip of the last state that was left for anything but End.
    pub(super) left_behind: Timing,
    /// Where the clips of other states were left.
    pub(super) parked: Vec<Playhead>,
    /// The machines nested in this one, in order of id.
    pub(super) inner: Vec<(GroupId, Cursor)>,
}

/// What a machine has been asked and has yet to do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pending(GroupId, Status, Option<StateId>, Requests, Vec<StateId>);

impl Machine {
    pub(super) const fn new() -> Self {
        Self {
            status: Status::Unstarted,
            requests: Requests::NONE,
            path: Vec::new(),
            stranded: None,
            placed: false,
            rewind: false,
            left_behind: Timing::NONE,
            parked: Vec::new(),
            inner: Vec::new(),
        }
    }

    /// Queues a start, in place of any travel.
    pub(super) fn ask_start(&mut self, state: StateId, rewind: bool) {
        self.requests = Requests { start: Some(state), travel: None, stop: false, ..self.requests };
        self.path.clear();
        self.rewind = rewind;
    }

    /// Includes the machines that are not running, since a request waits until they do.
    pub(super) fn list_pending(&self, group: GroupId, list: &mut Vec<Pending>) {
        let is_normal = self.status == Status::Playing && self.stranded.is_none();
        if !(is_normal && self.requests.is_empty() && self.path.is_empty()) {
            list.push(Pending(group, self.status, self.stranded, self.requests, self.path.clone()));
        }
        self.inner.iter().for_each(|(group, inner)| inner.machine.list_pending(*group, list));
    }
}

/// A [`Machine`] that is allocated on the first write, so that other engines' cursors stay small.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct LazyMachine(Option<Box<Machine>>);

impl Deref for LazyMachine {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        static NEW: Machine = Machine::new();
        self.0.as_deref().unwrap_or(&NEW)
    }
}

impl DerefMut for LazyMachine {
    fn deref_mut(&mut self) -> &mut Machine {
        self.0.get_or_insert_with(|| Box::new(Machine::new()))
    }
}
