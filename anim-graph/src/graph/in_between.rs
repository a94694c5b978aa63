//! Clips that a state plays before its own. They are not states, so no transition can wait for one,
//! and what was proved or checked of the graph still holds.

use std::collections::BTreeSet;

use super::{From, Graph, Motion, StateId};
use crate::error::Error;
use crate::text::unknown;

#[derive(Clone, Debug)]
pub(crate) enum Occasion {
    /// A transition from one of these states.
    From(BTreeSet<StateId>),
    Turn,
}

#[derive(Clone, Debug)]
pub(crate) struct InBetween {
    pub(crate) motion: Motion,
    pub(crate) occasion: Occasion,
    /// The states that play it.
    pub(crate) states: BTreeSet<StateId>,
    /// Its offset in the graph's file.
    pub(super) at: Option<usize>,
}

impl InBetween {
    /// Whether it begins in an update that ends in `state`. `left` is the state that a transition left.
    pub(crate) fn begins(&self, left: Option<StateId>, state: StateId, turned: bool) -> bool {
        let is_due = match &self.occasion {
            Occasion::From(sources) => left.is_some_and(|left| sources.contains(&left)),
            Occasion::Turn => turned,
        };
        is_due && self.states.contains(&state)
    }
}

impl Graph {
    /// Plays `clip` once when the state changes from `from` to `to`, before the new state's own clip.
    /// Each is a state, a superstate or `"*"`. The state changes on time, and its next change cuts the
    /// clip short. Where several in-betweens apply, the first that was added plays.
    ///
    /// # Errors
    /// If a state or the clip is unknown, or a transition waits for the end of `to`'s clip.
    pub fn with_in_between(self, clip: &str, from: &str, to: &str) -> Result<Self, Error> {
        let sources = self.states_named(from).map_err(Error::argument)?;
        self.with_occasion(clip, Occasion::From(sources), to)
    }

    /// As [`with_in_between`](Self::with_in_between), but plays `clip` when the character turns to face
    /// the other way in `state`, or on entering it. The state's own clip then starts again.
    ///
    /// # Errors
    /// As for `with_in_between`.
    pub fn with_turn(self, clip: &str, state: &str) -> Result<Self, Error> {
        self.with_occasion(clip, Occasion::Turn, state)
    }

    fn with_occasion(mut self, clip: &str, occasion: Occasion, to: &str) -> Result<Self, Error> {
        self.require_own("an in-between clip")?;
        let states = self.states_named(to).map_err(Error::argument)?;
        self.add_in_between(clip, occasion, states, None).map_err(Error::argument)?;
        self.linked()
    }

    pub(crate) fn add_in_between(
        &mut self,
        clip: &str,
        occasion: Occasion,
        states: BTreeSet<StateId>,
        at: Option<usize>,
    ) -> Result<(), String> {
        let layer = &self.layers[0];
        let waits = |from| layer.leaving(from).iter().any(|&id| layer[id].exit_time.is_some());
        let all_wait = waits(From::AnyState);
        if let Some(&state) = states.iter().find(|&&state| all_wait || waits(From::State(state))) {
            return Err(format!(
                "in-between `{clip}` would delay an `at_end` transition out of {}",
                layer[state].name
            ));
        }
        let motion = Motion { loops: Some(false), ..Motion::unknown(clip) };
        self.in_betweens.push(InBetween { motion, occasion, states, at });
        Ok(())
    }

    /// For `*`, all. Otherwise the state at this path, or else those whose paths have this part.
    pub(crate) fn states_named(&self, name: &str) -> Result<BTreeSet<StateId>, String> {
        let paths: Vec<_> = self.layers.first().map_or(Vec::new(), |layer| {
            layer.state_ids().map(|state| format!("/{}", layer.path(state).join("/"))).collect()
        });
        let (tail, part) = (format!("/{name}"), format!("/{name}/"));
        let tests: [&dyn Fn(&str) -> bool; 3] =
            [&|path| name == "*" || path == tail, &|path| path.ends_with(&tail), &|path| {
                path.contains(&part)
            }];
        let passing = |test: &dyn Fn(&str) -> bool| -> BTreeSet<_> {
            (0..paths.len()).filter(|&index| test(&paths[index])).map(StateId).collect()
        };
        tests.into_iter().map(passing).find(|found| !found.is_empty()).ok_or_else(|| {
            unknown("state", name, paths.iter().flat_map(|path| path.split('/').skip(1)))
        })
    }
}
