//! How a Godot 4 machine answers `start()` and `travel()`, for itself and for its Grouped machines.

use super::cursor::Cursor;
use super::request::descent;
use super::route::route;
use super::status::Status;
use crate::graph::{From, GroupId, Layer, Nesting, StateId, To};

/// One machine of a layer.
#[derive(Clone, Copy)]
pub(super) struct Traveller<'a> {
    pub(super) layer: &'a Layer,
    pub(super) group: GroupId,
}

impl Traveller<'_> {
    /// Puts the machine in the state that `start()` asked for, or else at Start.
    pub(super) fn begin(self, cursor: &mut Cursor) {
        let requests = &mut cursor.machine.requests;
        let asked = requests.start.take_if(|state| self.layer[*state].group == self.group);
        let stranded = requests.start.take();
        requests.stop = false;
        cursor.switch(asked.or(self.layer[self.group].default).unwrap_or(cursor.state()));
        (cursor.machine.status, cursor.machine.placed) = (Status::Playing, true);
        cursor.machine.stranded = stranded;
    }

    /// Ends the travels of the Grouped machines within, and puts back those that are not current.
    /// A Grouped machine leaves that to the one that drives it.
    pub(super) fn release_groups(self, cursor: &mut Cursor) {
        if !self.is_grouped() {
            self.release_each_group(cursor);
        }
    }

    fn release_each_group(self, cursor: &mut Cursor) {
        let current = cursor.state();
        let children = self.layer[self.group].children.iter().map(|&group| Self { group, ..self });
        for child in children.filter(|child| child.is_grouped()) {
            let inner = cursor.inner_mut(self.layer, child.group);
            inner.machine.path.clear();
            child.release_each_group(inner);
            if self.layer[child.group].holder != Some(current) {
                child.begin(inner);
            }
        }
    }

    /// Answers a pending start, and then a pending travel. Returns whether either teleported.
    pub(super) fn answer(self, cursor: &mut Cursor) -> bool {
        let requests = cursor.machine.requests;
        if requests.start.or(requests.travel).is_none() {
            return false;
        }
        self.release_groups(cursor);
        if let Some(target) = requests.start {
            let stages = self.stages(target);
            cursor.machine.path.clear();
            self.start_groups(cursor, &stages);
            cursor.machine.requests.start = Some(stages[0]);
            self.begin(cursor);
        }
        cursor.machine.requests.travel = None;
        let teleports = requests.travel.is_some_and(|target| !self.travel(cursor, target));
        teleports || requests.start.is_some()
    }

    /// Returns whether there is a route. With none, it teleports.
    fn travel(self, cursor: &mut Cursor, target: StateId) -> bool {
        let stages = self.stages(target);
        let restarts = stages.len() == 1 && self.layer[self.group].travels_to_self;
        match self.plan(cursor, stages[0], restarts) {
            Some(path) if self.travel_in_groups(cursor, &stages) => {
                cursor.machine.path = path;
                return true;
            }
            Some(_) => {}
            None => self.start_groups(cursor, &stages),
        }
        cursor.machine.path.clear();
        let rewinds = cursor.machine.requests.travel_rewinds;
        if rewinds || cursor.state() != stages[0] || cursor.machine.stranded.is_some() {
            cursor.switch(stages[0]);
            (cursor.machine.rewind, cursor.machine.placed) = (rewinds, true);
        }
        false
    }

    /// The state to reach in this machine, and then in each within it. A Grouped machine as the target
    /// stands for the first state after its Start.
    fn stages(self, target: StateId) -> Vec<StateId> {
        let layer = self.layer;
        let first_within = |&state: &StateId| {
            let start = layer[layer.grouped(state).filter(|_| !self.is_grouped())?].default?;
            let leaving = layer.leaving(From::State(start)).iter().map(|&id| &layer[id]);
            match leaving.min_by_key(|transition| transition.listed)?.to {
                To::State(first) => Some(first),
                _ => None,
            }
        };
        let mut stages = descent(layer, self.group, target).unwrap_or_else(|| vec![target]);
        stages.extend(std::iter::successors(first_within(&target), first_within));
        stages
    }

    /// The path to a state of this machine. Each Grouped machine on the way is sent to its End, and
    /// there is no path if one cannot get there. With `restarts`, there is none to the current state.
    fn plan(self, cursor: &mut Cursor, target: StateId, restarts: bool) -> Option<Vec<StateId>> {
        if cursor.machine.status != Status::Playing {
            self.begin(cursor);
        }
        if cursor.machine.stranded.is_some() {
            return None;
        }
        let source = cursor.state();
        if source == target {
            return (!restarts).then(Vec::new);
        }
        let path = route(self.layer, source, target)?;
        for &state in [source].iter().chain(path.iter().rev()) {
            let Some(child) = self.grouped(state) else { continue };
            let inner = cursor.inner_mut(self.layer, child.group);
            if state != source {
                child.begin(inner);
            }
            if state != target && !child.send_to_end(inner) {
                return None;
            }
        }
        Some(path)
    }

    /// Returns whether there is a route.
    fn send_to_end(self, cursor: &mut Cursor) -> bool {
        let Some(path) = self.layer[self.group].end.and_then(|end| self.plan(cursor, end, false))
        else {
            return false;
        };
        if !path.is_empty() {
            cursor.machine.path = path;
        }
        true
    }

    /// Asks each Grouped machine on the way down to start in its stage. Only the innermost rewinds.
    fn start_groups(self, cursor: &mut Cursor, stages: &[StateId]) {
        let (rewind, mut at) = (cursor.machine.rewind, &mut *cursor);
        for pair in stages.windows(2) {
            let Some(group) = self.layer.grouped(pair[0]) else { return };
            at = at.inner_mut(self.layer, group);
            at.machine.ask_start(pair[1], rewind && stages.ends_with(&pair[1..]));
        }
        cursor.machine.rewind &= stages.len() == 1;
    }

    /// Gives each Grouped machine on the way down a path to its stage, and returns whether all have
    /// one. If not, those that have to move are asked to start there instead.
    fn travel_in_groups(self, cursor: &mut Cursor, stages: &[StateId]) -> bool {
        let (mut plans, mut all_routed) = (Vec::new(), true);
        let (mut stays, mut at) = (cursor.state() == stages[0], &mut *cursor);
        for pair in stages.windows(2) {
            let Some(child) = self.grouped(pair[0]) else { return false };
            at = at.inner_mut(self.layer, child.group);
            if at.machine.status != Status::Playing {
                child.begin(at);
            }
            if !std::mem::replace(&mut stays, at.state() == pair[1]) {
                all_routed &= child.send_current_groups_to_end(at);
                child.begin(at);
            }
            let is_innermost = stages.ends_with(&pair[1..]);
            let restarts = is_innermost && self.layer[self.group].travels_to_self;
            let path = child.plan(at, pair[1], restarts);
            all_routed &= path.is_some();
            plans.push((child.group, path.unwrap_or_else(|| vec![pair[1]]), is_innermost));
        }
        let rewinds = cursor.machine.requests.travel_rewinds;
        cursor.machine.requests.travel_rewinds &= plans.is_empty();
        let mut at = cursor;
        for (group, path, is_innermost) in plans {
            at = at.inner_mut(self.layer, group);
            if all_routed {
                at.machine.path = path;
            } else if let Some(&stage) = path.first() {
                at.machine.ask_start(stage, rewinds && is_innermost);
            }
        }
        all_routed
    }

    /// Returns whether each has a route.
    fn send_current_groups_to_end(self, cursor: &mut Cursor) -> bool {
        let Some(child) = self.grouped(cursor.state()) else { return true };
        let inner = cursor.inner_mut(self.layer, child.group);
        child.send_to_end(inner) & child.send_current_groups_to_end(inner)
    }

    fn grouped(self, state: StateId) -> Option<Self> {
        self.layer.grouped(state).map(|group| Self { group, ..self })
    }

    pub(super) fn is_grouped(self) -> bool {
        self.layer[self.group].nesting == Nesting::Grouped
    }
}
