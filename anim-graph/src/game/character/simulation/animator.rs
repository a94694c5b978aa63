//! The character's animator, as its scripts drive it.

use std::ops::Range;

use crate::animator::{Cursor, Stepper, seconds};
use crate::binding::Asked;
use crate::graph::{Graph, Kind, Motion, ParameterId, StateId};
use crate::source::Span;

#[derive(Clone)]
pub(crate) struct Animator<'a> {
    pub(super) graph: &'a Graph,
    /// Those that this animator plays. A Godot scene's graph may hold other animators' too.
    pub(super) layers: Range<usize>,
    pub(super) cursors: Vec<Option<Cursor>>,
    /// By parameter.
    pub(crate) values: Vec<f64>,
    pub(crate) writes: Vec<Writes>,
    /// What the scripts have asked it to play in this tick.
    pub(crate) asked: Vec<Asked>,
    /// They asked for something that could not be worked out.
    pub(crate) has_unknown_requests: bool,
    /// A list of clips is playing one.
    pub(super) is_playing: bool,
    pub(super) queued: Option<StateId>,
}

/// What the scripts have done to one parameter.
#[derive(Clone, Default)]
pub(crate) struct Writes {
    /// The last write that changed it, or else the first.
    pub(crate) place: Option<Span>,
    /// It was given a value that could not be worked out.
    pub(crate) is_unknown: bool,
    pub(crate) is_set_this_tick: bool,
    /// For how many seconds a trigger has been set.
    age: f64,
    /// How old the trigger was, if a transition used it up in this tick.
    pub(crate) used_at_age: Option<f64>,
}

impl<'a> Animator<'a> {
    pub(super) fn new(graph: &'a Graph, layers: Range<usize>) -> Self {
        let start =
            |(index, layer)| Stepper::new(graph, layer).start().filter(|_| layers.contains(&index));
        Self {
            graph,
            cursors: graph.layers.iter().enumerate().map(start).collect(),
            layers,
            asked: Vec::new(),
            has_unknown_requests: false,
            is_playing: false,
            queued: None,
            values: graph.defaults(),
            writes: vec![Writes::default(); graph.parameters.len()],
        }
    }

    pub(super) fn parameter(&self, name: &str) -> Option<(ParameterId, &'a Kind)> {
        let index = self.graph.parameters.iter().position(|one| one.name == name)?;
        Some((ParameterId(index), &self.graph.parameters[index].kind))
    }

    pub(super) fn set(&mut self, ParameterId(index): ParameterId, value: f64, place: Span) {
        let writes = &mut self.writes[index];
        writes.is_unknown |= value.is_nan();
        let value = if value.is_nan() { 0.0 } else { value };
        if writes.place.is_none() || (value != 0.0 && value != self.values[index]) {
            writes.place = Some(place);
        }
        (self.values[index], writes.is_set_this_tick, writes.age) = (value, value != 0.0, 0.0);
    }

    pub(crate) fn shown(&self, layer: usize) -> Option<StateId> {
        Some(self.cursors.get(layer)?.as_ref()?.state())
    }

    /// The state that the engine calls current, which in a blend is the one being left: its name, and
    /// how many seconds of how many it has played.
    pub(super) fn current(&self, index: usize) -> Option<(&'a str, f64, f64)> {
        let (cursor, layer) = (self.cursors.get(index)?.as_ref()?, &self.graph.layers[index]);
        let head = cursor.fade.map_or(cursor.current, |fade| fade.from);
        let length = Stepper::new(self.graph, layer).length(head.state);
        Some((&layer[head.state].name, head.time.as_secs_f64(), length.into()))
    }

    pub(super) fn is_blending(&self, layer: usize) -> bool {
        self.cursors.get(layer).and_then(Option::as_ref).is_some_and(|cursor| cursor.fade.is_some())
    }

    pub(super) fn play(&mut self, name: &str) {
        for (layer, cursor) in self.graph.layers.iter().zip(&mut self.cursors) {
            if let Some(state) = layer.state_ids().find(|&state| layer[state].name == name) {
                if cursor.as_ref().is_none_or(|cursor| cursor.state() != state) {
                    *cursor = Some(Cursor::at(state));
                }
                return;
            }
        }
    }

    pub(super) fn begin_tick(&mut self) {
        self.asked.clear();
        self.writes
            .iter_mut()
            .for_each(|one| (one.is_set_this_tick, one.used_at_age) = (false, None));
    }

    /// About the most that one update costs.
    pub(super) fn cost(&self) -> usize {
        self.values.len()
            + self.graph.layers.iter().map(|layer| layer.transitions.len()).sum::<usize>()
    }

    /// Gives each motion that played, with the shares of its length between which it did.
    pub(super) fn update(&mut self, dt: f64) -> Vec<(&'a Motion, Range<f64>)> {
        let mut played = Vec::new();
        let before = self.values.clone();
        for (layer, cursor) in self.graph.layers.iter().zip(&mut self.cursors) {
            let (stepper, Some(cursor)) = (Stepper::new(self.graph, layer), cursor) else {
                continue;
            };
            let heads =
                |one: &Cursor| [one.current].into_iter().chain(one.fade.map(|fade| fade.from));
            for head in stepper.active(cursor).flat_map(heads) {
                let (motion, length) =
                    (&layer[head.state].motion, f64::from(stepper.length(head.state)));
                let start = head.time.as_secs_f64() / length;
                let start = if motion.loops == Some(true) { start.fract() } else { start };
                played.push((motion, start..start + dt / length));
            }
            let update = stepper.step(cursor, &before, seconds(dt as f32));
            stepper.consume_triggers(&update.route, &mut self.values);
            *cursor = update.cursor;
        }
        for ((writes, before), now) in self.writes.iter_mut().zip(before).zip(&self.values) {
            writes.used_at_age = (before != *now).then_some(writes.age).or(writes.used_at_age);
            writes.age += dt;
        }
        played
    }
}
