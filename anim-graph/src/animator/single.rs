//! An update that follows one transition at most: Godot 3's, which was never held to the engine. A set
//! of clips with no transitions, as an AnimationPlayer has, is the simplest case of it.

use std::time::Duration;

use super::cursor::{Cursor, Fade, Playhead, ROUNDING, seconds, wrapped};
use super::route::route;
use super::status::{Requests, Status};
use super::stepper::{Moves, Stepper};
use crate::graph::{From, GroupId, NodeKind, StateId, To};

pub(super) struct Single<'a> {
    pub(super) stepper: &'a Stepper<'a>,
    pub(super) values: &'a [f64],
    pub(super) dt: Duration,
}

impl Single<'_> {
    pub(super) fn run(&self, group: GroupId, cursor: &mut Cursor, moves: &mut Moves) {
        self.answer_requests(group, cursor, moves);
        if cursor.machine.status != Status::Playing {
            return;
        }
        let Cursor { current, fade, .. } = self.stepper.advanced(cursor, self.dt);
        (cursor.current, cursor.fade) = (current, fade);
        if let NodeKind::Machine(inner) = self.stepper.layer[cursor.state()].kind {
            self.run(inner, cursor.inner_mut(self.stepper.layer, inner), moves);
        }
        self.follow(cursor, moves);
    }

    fn answer_requests(&self, group: GroupId, cursor: &mut Cursor, moves: &mut Moves) {
        let layer = self.stepper.layer;
        let requests = std::mem::replace(&mut cursor.machine.requests, Requests::NONE);
        if requests.stop {
            if cursor.machine.status == Status::Playing {
                cursor.machine.status = Status::Stopped;
            }
            return;
        }
        if let Some(first) = layer[group].default
            && cursor.machine.status != Status::Playing
        {
            self.teleport(cursor, first);
        }
        let unrouted = requests.travel.filter(|&target| match cursor.machine.status {
            Status::Playing => !self.set_out(cursor, target),
            // A machine cannot travel until it is started. Bare clips can.
            Status::Unstarted | Status::Stopped => layer.transitions.is_empty(),
        });
        if let Some(target) = requests.start.or(unrouted) {
            self.teleport(cursor, target);
            moves.teleported = true;
        }
    }

    /// Returns whether there is a route.
    fn set_out(&self, cursor: &mut Cursor, target: StateId) -> bool {
        let (layer, state) = (self.stepper.layer, cursor.state());
        cursor.machine.path.clear();
        if state == target {
            return true;
        }
        // At End then waits for this pass of a looping clip, whatever went before.
        cursor.current.time = self.position(cursor.current);
        route(layer, state, target).map(|path| cursor.machine.path = path).is_some()
    }

    fn teleport(&self, cursor: &mut Cursor, state: StateId) {
        cursor.machine.path.clear();
        cursor.machine.status = Status::Playing;
        self.enter(cursor, state);
    }

    fn enter(&self, cursor: &mut Cursor, state: StateId) {
        let layer = self.stepper.layer;
        cursor.current = Playhead { state, time: Duration::ZERO };
        if let NodeKind::Machine(group) = layer[state].kind
            && let Some(first) = layer[group].default
        {
            self.teleport(cursor.inner_mut(layer, group), first);
        }
    }

    fn follow(&self, cursor: &mut Cursor, moves: &mut Moves) {
        let (stepper, layer, from) = (self.stepper, self.stepper.layer, cursor.current);
        let mut leaving = layer.leaving(From::State(from.state)).iter().copied();
        let chosen = match cursor.machine.path.last() {
            Some(&next) => stepper.edge(from.state, next),
            None => leaving.find(|&id| stepper.is_open(id, self.values)),
        };
        let Some((id, To::State(target))) = chosen.map(|id| (id, layer[id].to)) else { return };
        let left = seconds(stepper.blend_length(id, from.state));
        let is_ready = match layer[id].exit_time {
            Some(_) => self.ends_within(cursor, left),
            None => cursor.fade.is_none(),
        };
        if is_ready {
            moves.route.push(id);
            cursor.machine.path.pop();
            self.enter(cursor, target);
            cursor.fade = (!left.is_zero()).then_some(Fade { by: id, from, left, rewind: false });
            if layer[id].syncs {
                cursor.current.time = self.position(from);
            }
        }
    }

    fn position(&self, head: Playhead) -> Duration {
        let length = seconds(self.stepper.length(head.state));
        match self.stepper.layer[head.state].motion.loops {
            Some(true) => wrapped(head.time, length),
            _ => head.time.min(length),
        }
    }

    /// A machine ends with the clip of its `end_node`, or with any clip if it has none.
    fn ends_within(&self, cursor: &Cursor, time: Duration) -> bool {
        let layer = self.stepper.layer;
        let NodeKind::Machine(group) = layer[cursor.state()].kind else {
            let length = seconds(self.stepper.length(cursor.state()));
            return cursor.current.time + time + ROUNDING >= length
                || self.stepper.supposes(Some(length.saturating_sub(time)));
        };
        let playing = cursor.inner(group).filter(|inner| inner.machine.status == Status::Playing);
        playing.is_none_or(|inner| {
            layer[group].end.is_none_or(|end| end == inner.state()) && self.ends_within(inner, time)
        })
    }
}
