//! What is left of a layer once parameters take only the values that the game writes.

use rustc_hash::FxHashSet;

use super::{Analysis, TransitionStatus};
use crate::graph::{From, StateId, Test, To, TransitionId};

impl Analysis<'_> {
    /// Whether the defaults, or values that are written, can meet its guard.
    pub(crate) fn may_fire(&self, id: TransitionId) -> bool {
        let may_pass =
            |test: Test| self.scripts.may_pass(test, &self.graph.parameters[test.parameter.0]);
        *self.status(id) == TransitionStatus::Live
            && self.layer[id].guard.judge(&|test| Some(may_pass(test))) != Some(false)
    }

    /// As `is_reached`, by transitions that may fire. A state that only a script with an unknown
    /// name could play is not entered.
    pub(crate) fn is_entered(&self, state: StateId) -> bool {
        self.entered.get_or_init(|| self.reach_by(|id| self.may_fire(id)))[state.0]
    }

    /// The clips of the states that are entered.
    pub(crate) fn shown_clips(&self) -> &FxHashSet<String> {
        self.shown_clips.get_or_init(|| {
            let entered = self.layer.state_ids().filter(|&state| self.is_entered(state));
            entered.flat_map(|state| &self.layer[state].motion.assets).cloned().collect()
        })
    }

    /// A test that keeps it from firing. The default is no help where every way into its source has
    /// changed that parameter.
    pub(crate) fn unmet_test(&self, id: TransitionId) -> Option<Test> {
        let is_unmet = |test: Test| {
            let parameter = &self.graph.parameters[test.parameter.0];
            let is_changed =
                || matches!(self.layer[id].from, From::State(at) if self.is_changed_in(at, test));
            !self.scripts.may_set_to_pass(test, parameter)
                && (!test.op.holds(parameter.default, test.value) || is_changed())
        };
        let guard = &self.layer[id].guard;
        let is_blocked = guard.judge(&|test| Some(!is_unmet(test))) == Some(false);
        is_blocked.then(|| guard.tests().into_iter().find(|&test| is_unmet(test)))?
    }

    fn is_changed_in(&self, state: StateId, test: Test) -> bool {
        let (layer, default) = (self.layer, self.graph.parameters[test.parameter.0].default);
        let needs_a_change = |&id: &TransitionId| {
            let at_default = |other: Test| {
                (other.parameter == test.parameter).then(|| other.op.holds(default, other.value))
            };
            layer[id].guard.judge(&at_default) == Some(false)
        };
        let ways_in = self.ways_in.get_or_init(|| {
            let mut ways_in = vec![Vec::new(); layer.states.len()];
            for id in layer.transition_ids().filter(|&id| self.may_fire(id)) {
                if let To::State(target) = layer[id].to {
                    ways_in[target.0].push(id);
                }
            }
            ways_in
        });
        layer[layer[state].group].default != Some(state)
            && !self.is_played(state)
            && ways_in[state.0].iter().all(needs_a_change)
    }

    pub(crate) fn leads_away(&self, id: TransitionId, state: StateId) -> bool {
        self.ways(self.layer[id].to).iter().any(|way| way.target != state)
    }

    /// Whether a script, perhaps called by a clip's event, may put another state in its place.
    pub(crate) fn may_be_left_by_script(&self, state: StateId) -> bool {
        let played = self.first_played.get_or_init(|| {
            self.layer.state_ids().filter(|&state| self.is_played(state)).take(2).collect()
        });
        self.scripts.may_play_any()
            || self.scripts.is_restarted
            || played.iter().any(|&other| other != state)
    }
}
