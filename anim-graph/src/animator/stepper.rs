//! A layer with its engine's policy: which transitions are open, and how long clips and blends last.

use std::time::Duration;

use super::answers::Answers;
use super::cursor::{Cursor, Fade, Pending, Playhead, ROUNDING, seconds};
use crate::graph::{
    Blend, Engine, From, Graph, GroupId, Interruption, Kind, Layer, NodeKind, Policy, StateId, To,
    TransitionId,
};

#[derive(Clone, Copy)]
pub(crate) struct Stepper<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) layer: &'a Layer,
    pub(crate) policy: Policy,
    /// In a proof, these say when a blend or a clip ends, in place of the time.
    pub(super) answers: Option<&'a Answers>,
}

/// How a Godot machine, and those within it, moved in one update.
#[derive(Default)]
pub(super) struct Moves {
    pub(super) route: Vec<TransitionId>,
    pub(super) teleported: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Phase(Vec<(StateId, Option<TransitionId>, usize)>, Vec<Pending>);

impl<'a> Stepper<'a> {
    pub(crate) fn new(graph: &'a Graph, layer: &'a Layer) -> Self {
        Self { graph, layer, policy: graph.engine.policy(), answers: None }
    }

    /// `None` for a layer with no state to start in, unless a request could give it one. Such a cursor
    /// rests on the first state, but plays nothing and has no [`Self::current_node`].
    pub(crate) fn start(&self) -> Option<Cursor> {
        let by_entry =
            || self.resolve(To::Group(GroupId::ROOT), &self.graph.defaults(), &mut Vec::new());
        let entered = (self.layer.starts_by_entry == Some(true)).then(by_entry).flatten();
        let resting = self.layer.state_ids().next().filter(|_| self.policy.travels);
        entered.or(self.layer.start()).or(resting).map(Cursor::at)
    }

    /// The state whose clip is seen. During a blend, that is the one being entered.
    pub(crate) fn shown(&self, cursor: &Cursor) -> StateId {
        // A machine that is about to begin again no longer shows where it was.
        let about_to_begin = self.active(cursor).find(|cursor| cursor.machine.rewind);
        about_to_begin.or(self.active(cursor).last()).unwrap_or(cursor).state()
    }

    /// The innermost state, as the engine itself would report it.
    pub(super) fn innermost(&self, cursor: &Cursor) -> Playhead {
        let head = self.active(cursor).last().unwrap_or(cursor).current;
        match self.layer[head.state].kind {
            NodeKind::Machine(group) => {
                Playhead { state: self.layer[group].default.unwrap_or(head.state), ..head }
            }
            _ => head,
        }
    }

    /// The cursor, and then those of the machines that are running within it.
    pub(crate) fn active<'c>(&self, cursor: &'c Cursor) -> impl Iterator<Item = &'c Cursor> {
        std::iter::successors(Some(cursor), |cursor| match self.layer[cursor.state()].kind {
            NodeKind::Machine(group) => cursor.inner(group),
            _ => None,
        })
    }

    /// A step where transitions do not chain: the new cursor, and the transition taken. Any Entry and
    /// Exit hops after it go to `hops`, so a graph that has none allocates nothing.
    pub(super) fn take_one(
        &self,
        cursor: &Cursor,
        values: &[f64],
        dt: Duration,
        hops: &mut Vec<TransitionId>,
    ) -> (Cursor, Option<TransitionId>) {
        let cursor = self.advanced(cursor, dt);
        let fired = self.queue(&cursor).find_map(|(id, source)| {
            let transition = &self.layer[id];
            if !self.is_open(id, values) {
                return None;
            }
            let is_reached = |point| {
                self.reached(source, point, dt) || self.supposes_reached(&cursor, source, point)
            };
            if !transition.exit_time.is_none_or(is_reached) {
                return None;
            }
            let mut route = Vec::new();
            let target = self.resolve(transition.to, values, &mut route)?;
            let skips_itself = transition.from == From::AnyState
                && !transition.to_self
                && target == cursor.state();
            // However often a blend is interrupted, its source stays the same.
            let from = cursor.fade.map_or(source, |fade| fade.from);
            (!skips_itself).then(|| {
                *hops = route;
                (self.enter(id, from, target), Some(id))
            })
        });
        fired.unwrap_or((cursor, None))
    }

    /// Whether it is a Godot 3 machine, or a set of clips with no Start.
    pub(super) fn takes_single_steps(&self) -> bool {
        self.graph.engine == Engine::Godot3 || self.layer.start().is_none()
    }

    /// Where `state` leads with no time passing and no blend running, and by which route. A machine
    /// leads to its start.
    pub(crate) fn at_once(
        &self,
        state: StateId,
        values: &[f64],
    ) -> Option<(Vec<TransitionId>, StateId)> {
        let layer = self.layer;
        let mut sources: Vec<_> =
            [state].into_iter().chain(layer.holders(state)).map(From::State).collect();
        sources.push(From::AnyState);
        sources.into_iter().rev().find_map(|from| {
            let open = layer.leaving(from).iter().filter(|&&id| {
                layer.opens_group(id) || self.is_open(layer.settings_of(id), values)
            });
            let waits =
                |id| !layer.opens_group(id) && layer[layer.settings_of(id)].exit_time.is_some();
            let candidates = open.take(if self.policy.chains { 1 } else { usize::MAX });
            candidates.filter(|&&id| !waits(id)).find_map(|&id| {
                let mut route = vec![id];
                let target = self.resolve(layer[id].to, values, &mut route)?;
                let skips_itself = from == From::AnyState && !layer[id].to_self && target == state;
                (!skips_itself).then(|| (route, self.innermost(&Cursor::at(target)).state))
            })
        })
    }

    /// Whether the transitions of the state being entered can cut into this one's blend.
    pub(crate) fn yields_to_target(&self, id: TransitionId) -> bool {
        let transition = &self.layer[id];
        let is_queued = match transition.interruption {
            Interruption::None | Interruption::Source => false,
            Interruption::SourceThenTarget => !transition.ordered,
            Interruption::Target | Interruption::TargetThenSource => {
                !transition.ordered || transition.from != From::AnyState
            }
        };
        is_queued && !self.policy.chains
    }

    /// In seconds, when it leaves `source`.
    pub(crate) fn blend_length(&self, id: TransitionId, source: StateId) -> f32 {
        match self.layer[id].blend {
            Blend::Seconds(length) => length,
            Blend::Share(share) => share * self.length(source),
        }
    }

    /// Resets the triggers that the route tested.
    pub(crate) fn consume_triggers(&self, route: &[TransitionId], values: &mut [f64]) {
        for &id in route {
            self.layer[id].guard.visit_tests(&mut |test| {
                if self.graph.parameters[test.parameter.0].kind == Kind::Trigger {
                    values[test.parameter.0] = 0.0;
                }
            });
        }
    }

    pub(crate) fn length(&self, state: StateId) -> f32 {
        self.layer[state].motion.length.unwrap_or(self.policy.unknown_length)
    }

    /// The cursor, without what cannot yet make a difference: of its time, only how many exit times
    /// have passed is kept. Requests and travel paths are kept whole.
    pub(crate) fn phase(&self, cursor: &Cursor) -> Phase {
        let phases = self.active(cursor).map(|cursor| {
            let Playhead { state, time } = cursor.current;
            let share = (time + ROUNDING).as_secs_f32() / self.length(state);
            // In Godot 3, a clip that has wrapped once counts as ended from then on.
            let loops =
                self.layer[state].motion.loops == Some(true) && self.graph.engine != Engine::Godot3;
            let passed = |point: &f32| {
                if loops && *point <= 1.0 { share.fract() >= *point } else { share >= *point }
            };
            (state, cursor.fade.map(|fade| fade.by), self.exit_times(state).filter(passed).count())
        });
        let mut pending = Vec::new();
        if self.policy.travels {
            cursor.machine.list_pending(GroupId::ROOT, &mut pending);
        }
        Phase(phases.collect(), pending)
    }

    /// For how long time alone, with every parameter held still, could yet fire a transition. It is
    /// never zero while a request waits.
    pub(crate) fn patience(&self, cursor: &Cursor) -> Duration {
        let shown = self.shown(cursor);
        let waits = self.active(cursor).map(|cursor| {
            let last = self.exit_times(cursor.state()).reduce(f32::max);
            cursor.fade.map_or(Duration::ZERO, |fade| fade.left)
                + last.map_or(Duration::ZERO, |last| seconds((last + 1.0) * self.length(shown)))
                + self.journey(cursor)
        });
        waits.max().unwrap_or_default()
    }

    /// At least as long as the rest of a travel can take, unless it hangs.
    fn journey(&self, cursor: &Cursor) -> Duration {
        let machine = &cursor.machine;
        if machine.path.is_empty() && machine.requests.is_empty() {
            return Duration::ZERO;
        }
        let stops = || [cursor.state()].into_iter().chain(machine.path.iter().rev().copied());
        let hops = stops().zip(stops().skip(1)).filter_map(|(from, to)| {
            let id = self.layer.settings_of(self.edge(from, to)?);
            let wait = self.layer[id].exit_time.map_or(0.0, |_| self.length(from));
            Some(seconds(wait) + seconds(self.blend_length(id, from)))
        });
        hops.sum::<Duration>() + ROUNDING
    }

    pub(super) fn edge(&self, from: StateId, to: StateId) -> Option<TransitionId> {
        let mut leaving = self.layer.leaving(From::State(from)).iter().copied();
        leaving.find(|&id| self.layer[id].to == To::State(to))
    }

    fn exit_times(&self, state: StateId) -> impl Iterator<Item = f32> {
        let leaving =
            self.layer.leaving(From::State(state)).iter().chain(self.layer.leaving(From::AnyState));
        leaving
            .filter_map(|&id| self.layer[self.layer.settings_of(id)].exit_time)
            .map(|point| if point > 0.0 { point } else { 1.0 })
    }

    pub(super) fn is_open(&self, id: TransitionId, values: &[f64]) -> bool {
        let transition = &self.layer[id];
        self.policy.considers(transition) && transition.guard.holds(values) == Some(true)
    }

    /// The transitions that may fire, best first, each with the clip that times it. Only one from
    /// Any State can interrupt itself.
    fn queue(&self, cursor: &Cursor) -> impl Iterator<Item = (TransitionId, Playhead)> {
        let target = cursor.current;
        let source = cursor.fade.map_or(target, |fade| fade.from);
        let running = cursor.fade.map(|fade| fade.by);
        let heads = match running.map(|id| self.layer[id].interruption) {
            None | Some(Interruption::Source) => [Some(source), None],
            Some(Interruption::None) => [None, None],
            Some(Interruption::Target) => [Some(target), None],
            Some(Interruption::SourceThenTarget) => [Some(source), Some(target)],
            Some(Interruption::TargetThenSource) => [Some(target), Some(source)],
        };
        let layer = self.layer;
        let of = move |from, head| layer.leaving(from).iter().map(move |&id| (id, head));
        let own =
            heads.into_iter().flatten().flat_map(move |head| of(From::State(head.state), head));
        of(From::AnyState, source)
            .chain(own)
            .take_while(move |&(id, _)| Some(id) != running || !layer[id].ordered)
            .filter(move |&(id, _)| Some(id) != running || layer[id].from == From::AnyState)
    }

    /// Whether the exit time `point` lets a transition go in the update that just took `dt`. Where
    /// Unity's behaviour is unsettled, this is the reading that waits least.
    fn reached(&self, head: Playhead, point: f32, dt: Duration) -> bool {
        let length = self.length(head.state);
        let first = seconds(length * if point > 0.0 { point } else { 1.0 });
        let Some(past) = (head.time + ROUNDING).checked_sub(first) else { return false };
        if self.layer[head.state].motion.loops != Some(true) {
            true
        } else if point > 1.0 {
            past < dt
        } else {
            past.as_nanos() % seconds(length).as_nanos().max(1) < dt.as_nanos()
        }
    }

    /// Follows Entry and Exit hops to a state. `None` if they lead nowhere, or round in a circle.
    fn resolve(
        &self,
        mut to: To,
        values: &[f64],
        route: &mut Vec<TransitionId>,
    ) -> Option<StateId> {
        for _ in 0..=2 * self.layer.groups.len() {
            let (hops, otherwise) = match to {
                To::State(state) => return Some(state),
                To::Nowhere => return None,
                To::Group(_) | To::Exit(_) => self.layer.junction(to),
            };
            let hop = self.layer.leaving(hops).iter().find(|&&id| self.is_open(id, values));
            route.extend(hop);
            to = hop.map_or(otherwise, |&id| self.layer[id].to);
        }
        None
    }

    fn enter(&self, by: TransitionId, from: Playhead, state: StateId) -> Cursor {
        let transition = &self.layer[by];
        let left = seconds(self.blend_length(by, from.state));
        let current = Playhead { state, time: seconds(transition.offset * self.length(state)) };
        Cursor::playing(
            current,
            (!left.is_zero()).then_some(Fade { by, from, left, rewind: false }),
        )
    }
}
