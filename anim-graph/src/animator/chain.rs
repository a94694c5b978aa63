//! An update under Godot's policy: play the clip, then follow transitions for as long as any holds.
//! Held to the real engine, step for step, by the tests.

use std::time::Duration;

use super::cursor::{Cursor, Fade, Playhead, ROUNDING, seconds};
use super::stepper::Stepper;
use crate::graph::{Blend, From, GroupId, Nesting, NodeKind, StateId, To, TransitionId};

/// How near a state's clip is to its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Timing {
    position: Duration,
    left: Duration,
    loops: bool,
    /// A looping clip wraps in this update or the next.
    wraps: bool,
    /// A machine that is not about to finish.
    endless: bool,
}

impl Timing {
    fn remaining(self, breaks_loop: bool) -> Duration {
        match self {
            _ if self.endless || (self.loops && !breaks_loop) => Duration::MAX,
            _ if self.loops && self.wraps => Duration::ZERO,
            _ => self.left,
        }
    }
}

/// Where to put a clip, instead of advancing it.
type Seek = Option<Duration>;
const REWIND: Seek = Some(Duration::ZERO);

pub(super) struct Chain<'a> {
    pub(super) stepper: &'a Stepper<'a>,
    pub(super) values: &'a [f64],
    pub(super) dt: Duration,
}

impl Chain<'_> {
    pub(super) fn step(&self, cursor: &mut Cursor, route: &mut Vec<TransitionId>) {
        self.run(GroupId::ROOT, cursor, REWIND.filter(|_| !cursor.started), route);
    }

    /// One machine's update. A seek to zero is its parent asking it to begin again.
    fn run(
        &self,
        group: GroupId,
        cursor: &mut Cursor,
        seek: Seek,
        route: &mut Vec<TransitionId>,
    ) -> Timing {
        let layer = self.stepper.layer;
        let resumes = layer[group].nesting == Nesting::Resumes;
        let is_at_end = |cursor: &Cursor| layer[cursor.state()].kind == NodeKind::End;
        if seek == REWIND {
            let has_ended = is_at_end(cursor) && cursor.fade.is_none();
            if let Some(start) =
                layer[group].default.filter(|_| !resumes || has_ended || !cursor.started)
            {
                self.switch(cursor, start);
            }
            (cursor.started, cursor.rewind, cursor.fade) = (true, true, None);
            cursor.left_behind = Timing::default();
            let mut timing = self.preview(cursor, true);
            self.follow(cursor, &mut timing, route);
        }

        let rewind = if std::mem::take(&mut cursor.rewind) { REWIND } else { seek };
        let mut timing = self.play(cursor, false, rewind, route);
        if let Some(fade) = cursor.fade {
            let fading =
                self.play(cursor, true, if fade.rewind { REWIND } else { seek }, &mut Vec::new());
            let left = if seek.is_some() { fade.left } else { fade.left.saturating_sub(self.dt) };
            cursor.fade = cursor.fade.filter(|_| left > ROUNDING).map(|fade| Fade {
                left,
                rewind: false,
                ..fade
            });
            cursor.left_behind = if cursor.fade.is_some() { fading } else { Timing::default() };
            if cursor.fade.is_none() {
                self.park(cursor, Playhead { time: fading.position, ..fade.from });
            }
        }
        let is_ending = self.follow(cursor, &mut timing, route) || is_at_end(cursor);
        let has_no_way_on = resumes && layer.leaving(From::State(cursor.state())).is_empty();
        if !(is_ending || has_no_way_on) {
            return Timing { endless: true, ..timing };
        }
        let outlasts =
            cursor.fade.is_some() && cursor.left_behind.remaining(false) >= timing.remaining(false);
        if outlasts { cursor.left_behind } else { timing }
    }

    /// Advances the current state's clip, or that of the state fading out.
    fn play(
        &self,
        cursor: &mut Cursor,
        fading: bool,
        seek: Seek,
        route: &mut Vec<TransitionId>,
    ) -> Timing {
        let layer = self.stepper.layer;
        let head = match &mut cursor.fade {
            Some(fade) if fading => &mut fade.from,
            _ => &mut cursor.current,
        };
        let node = &layer[head.state];
        if let NodeKind::Machine(group) = node.kind {
            let inner = layer[group].default.map(|start| cursor.inner_mut(group, start));
            return inner.map_or_else(Timing::default, |inner| self.run(group, inner, seek, route));
        }
        let (length, loops) =
            (seconds(self.stepper.length(head.state)), node.motion.loops == Some(true));
        let time = seek.unwrap_or(head.time + self.dt);
        head.time = if loops {
            Duration::from_nanos((time.as_nanos() % length.as_nanos().max(1)) as u64)
        } else {
            time.min(length)
        };
        Timing {
            position: head.time,
            left: length - head.time,
            loops,
            wraps: time + self.dt + ROUNDING >= length,
            endless: false,
        }
    }

    /// What playing the current state would give, without playing it. The engine tries a nested machine
    /// out on a blank copy, which keeps its clips' positions but is back at Start.
    fn preview(&self, cursor: &Cursor, rewind: bool) -> Timing {
        let mut copy = cursor.clone();
        self.blank_inner(&mut copy);
        self.play(&mut copy, false, REWIND.filter(|_| rewind), &mut Vec::new())
    }

    fn blank_inner(&self, cursor: &mut Cursor) {
        for (group, inner) in &mut cursor.inner {
            if let Some(fade) = inner.fade.take() {
                self.park(inner, fade.from);
            }
            self.switch(inner, self.stepper.layer[*group].default.unwrap_or(inner.state()));
            (inner.started, inner.rewind, inner.left_behind) = (false, false, Timing::default());
            self.blank_inner(inner);
        }
    }

    /// Returns whether the last transition considered leads to End.
    fn follow(
        &self,
        cursor: &mut Cursor,
        timing: &mut Timing,
        route: &mut Vec<TransitionId>,
    ) -> bool {
        let layer = self.stepper.layer;
        let mut visited = vec![cursor.state()];
        loop {
            // The best transition that holds is the only candidate, even while it has to wait.
            let mut leaving = layer.leaving(From::State(cursor.state())).iter().copied();
            let Some(id) = leaving.find(|&id| self.stepper.is_open(id, self.values)) else {
                return false;
            };
            let transition = &layer[id];
            let (To::State(target), Blend::Seconds(blend)) = (transition.to, transition.blend)
            else {
                return false;
            };
            let (blend, to_end) = (seconds(blend), layer[target].kind == NodeKind::End);
            let waits = transition.exit_time.is_some()
                && timing.remaining(transition.breaks_loop) > blend + ROUNDING;
            if cursor.fade.is_some() || waits || visited.contains(&target) {
                return to_end;
            }
            visited.push(target);
            route.push(id);

            if blend.is_zero() && cursor.rewind {
                self.play(cursor, false, REWIND, &mut Vec::new());
            }
            let from = cursor.current;
            self.switch(cursor, target);
            cursor.fade = (!blend.is_zero()).then_some(Fade {
                by: id,
                from,
                left: blend,
                rewind: cursor.rewind && !to_end,
            });
            if to_end {
                return true;
            }
            (cursor.rewind, cursor.left_behind) = (transition.resets, *timing);
            if transition.syncs {
                self.play(
                    cursor,
                    false,
                    Some(timing.position).filter(|&position| position > ROUNDING).or(REWIND),
                    &mut Vec::new(),
                );
            }
            *timing = self.preview(cursor, transition.resets);
            if cursor.fade.is_some() {
                return false;
            }
        }
    }

    fn switch(&self, cursor: &mut Cursor, target: StateId) {
        self.park(cursor, cursor.current);
        let parked = cursor.parked.iter().find(|head| head.state == target);
        cursor.current =
            parked.copied().unwrap_or(Playhead { state: target, time: Duration::ZERO });
    }

    /// Keeps a clip's position for a transition that does not reset it.
    fn park(&self, cursor: &mut Cursor, head: Playhead) {
        cursor.parked.retain(|parked| parked.state != head.state);
        cursor.parked.extend((!head.time.is_zero()).then_some(head));
    }
}
