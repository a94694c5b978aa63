//! What a script can ask of a Godot machine's playback.

use super::cursor::Cursor;
use super::status::{Requests, Status};
use super::stepper::Stepper;
use crate::graph::{GroupId, Layer, Nesting, StateId};

/// A state may lie within the machine's Grouped machines, as in `travel("Sub/Y")`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Request {
    Travel(StateId),
    Start(StateId),
    Next,
    Stop,
}

/// The states that lead from the machine `group` down to `state`, which is last. `None` if it is not within.
pub(super) fn descent(layer: &Layer, group: GroupId, state: StateId) -> Option<Vec<StateId>> {
    let mut states: Vec<_> = [state].into_iter().chain(layer.holders(state)).collect();
    states.truncate(1 + states.iter().position(|&state| layer[state].group == group)?);
    states.reverse();
    Some(states)
}

impl Stepper<'_> {
    /// Queues a request until the next update of the machine `group`, which for a nested machine is
    /// when its parent plays it. One that the engine refuses changes nothing.
    pub(crate) fn request(&self, cursor: &mut Cursor, group: GroupId, request: Request) {
        if self.refusal(group, request).is_some() {
            return;
        }
        let inner = self.groups_down_to(group).into_iter();
        let machine =
            &mut *inner.fold(cursor, |cursor, group| cursor.inner_mut(self.layer, group)).machine;
        if self.takes_single_steps() {
            machine.requests = match request {
                Request::Travel(state) => Requests { travel: Some(state), ..Requests::NONE },
                Request::Start(state) => Requests { start: Some(state), ..Requests::NONE },
                Request::Stop => Requests { stop: true, ..Requests::NONE },
                Request::Next => machine.requests,
            };
            return;
        }
        let requests = &mut machine.requests;
        match request {
            Request::Travel(state) => {
                (requests.travel, requests.travel_rewinds, requests.stop) =
                    (Some(state), true, false);
            }
            Request::Start(state) => machine.ask_start(state, true),
            Request::Next => requests.next = true,
            Request::Stop => requests.stop = true,
        }
    }

    /// Why the engine would do nothing about a request.
    pub(crate) fn refusal(&self, group: GroupId, request: Request) -> Option<&'static str> {
        let layer = self.layer;
        if !self.policy.travels {
            return Some("only a Godot graph has a playback");
        }
        if layer[group].nesting == Nesting::Grouped {
            return Some("a Grouped machine is driven through its parent");
        }
        let (Request::Travel(state) | Request::Start(state)) = request else { return None };
        let is_marker_like = |&inner: &StateId| {
            ["Start", "End"].iter().any(|marker| layer[inner].name.starts_with(marker))
        };
        match descent(layer, group, state).as_deref() {
            Some([_]) => None,
            Some([_, inner @ ..]) if !self.takes_single_steps() => inner
                .iter()
                .any(is_marker_like)
                .then_some("Godot refuses a path that contains `/Start` or `/End`"),
            _ => Some("that is not a state of this machine"),
        }
    }

    /// What `get_current_node()` gives on the playback of `group`, whether or not its parent is playing
    /// it. `None` stands for the empty name.
    pub(crate) fn current_node(&self, cursor: &Cursor, group: GroupId) -> Option<StateId> {
        let found = self.groups_down_to(group).into_iter().try_fold(cursor, Cursor::inner);
        if self.policy.travels && self.takes_single_steps() {
            found.filter(|cursor| cursor.machine.status != Status::Unstarted).map(Cursor::state)
        } else {
            let current = found.map(|cursor| cursor.machine.stranded.unwrap_or(cursor.state()));
            current.or(self.layer[group].default)
        }
    }

    /// Whether time moves its clip.
    pub(super) fn is_running(&self, cursor: &Cursor) -> bool {
        !self.policy.travels
            || self.layer.start().is_some()
            || cursor.machine.status == Status::Playing
    }

    /// Outermost first, and without the root.
    fn groups_down_to(&self, group: GroupId) -> Vec<GroupId> {
        let mut groups: Vec<_> =
            self.layer.ancestry(group).filter(|&group| group != GroupId::ROOT).collect();
        groups.reverse();
        groups
    }
}
