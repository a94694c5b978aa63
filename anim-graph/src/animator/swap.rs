//! Carries an animator over to another graph.

use std::sync::Arc;
use std::time::Duration;

use super::cursor::wrapped;
use super::play::is_under_way;
use super::saved::{Stored, find_in_between};
use super::{Animator, Cursor, ROUNDING};
use crate::graph::{Graph, Layer, Signal, StateId};

impl Animator {
    /// Goes on playing with another graph, as when its file is reloaded.
    ///
    /// The state, the time in its clip, an in-between clip and the parameters are kept by name.
    /// Where the new graph lacks one, or gives a parameter another type, that starts as in a new
    /// animator. To or from a Unity or Godot graph, only the parameters are kept.
    pub fn swap_graph(&mut self, graph: impl Into<Arc<Graph>>) {
        let old = std::mem::replace(self, Self::new(graph));
        self.progress.faces_left = old.progress.faces_left;
        self.keep_parameters(&old);
        if old.graph.engine.is_own() && self.graph.engine.is_own() {
            self.keep_place(&old);
        }
    }

    fn keep_parameters(&mut self, old: &Self) {
        for (parameter, value) in self.graph.parameters.iter().zip(&mut self.values) {
            let mut known = old.graph.parameters.iter().zip(&old.values);
            let kept = known
                .find(|(one, _)| one.name == parameter.name)
                .and_then(|(one, &value)| Stored::new(one, value).value_for(parameter).ok());
            if let Some(kept) = kept {
                *value = kept;
                self.keeps_state |= old.keeps_state && parameter.signal == Some(Signal::State);
            }
        }
    }

    fn keep_place(&mut self, old: &Self) {
        let Some(head) = old.cursor.as_ref().map(|cursor| cursor.current) else { return };
        let (graph, old_layer) = (&*self.graph, &old.graph.layers[0]);
        let Some(state) = counterpart(old_layer, head.state, &graph.layers[0]) else { return };
        let mut cursor = Cursor::at(state);
        match old.progress.in_between {
            Some((index, time)) => {
                let index =
                    find_in_between(graph, state, &old.graph.in_betweens[index].motion.clip)
                        .filter(|&index| is_under_way(graph, index, time));
                self.progress.in_between = index.map(|index| (index, time));
                // Without it the state's own clip is next, and has yet to fire its first events.
                self.progress.begun = index.is_some();
            }
            None => {
                let (then, now) = (pass(&old.graph, head.state), pass(graph, state));
                // Past passes would otherwise be measured by the new length, and the frame would jump.
                cursor.current.time = match then.filter(|_| then != now) {
                    Some(length) => wrapped(head.time + ROUNDING, length).saturating_sub(ROUNDING),
                    None => head.time,
                };
                self.progress.begun = old.progress.begun;
            }
        }
        self.cursor = Some(cursor);
    }
}

/// The state with the same path, or else the only one with the same name.
fn counterpart(old: &Layer, state: StateId, new: &Layer) -> Option<StateId> {
    let named: Vec<_> = new.state_ids().filter(|&one| new[one].name == old[state].name).collect();
    match named[..] {
        [only] => Some(only),
        _ => named.into_iter().find(|&one| new.path(one) == old.path(state)),
    }
}

/// The length of a state's clip, if it loops.
fn pass(graph: &Graph, state: StateId) -> Option<Duration> {
    let (_, clip) = graph.clips.get(&graph.layers[0][state].motion.clip)?;
    clip.loops().then(|| clip.length())
}
