use super::{Analysis, Demands, Pins, TransitionStatus};
use crate::binding::{Activity, Binding, Origin, is_nameless};
use crate::graph::{From, StateId, To};

impl Analysis<'_> {
    /// Whether something that the binding leaves out may be what takes the graph from `from` to a clip
    /// for `expected`: a script, or some value of an unbound parameter. It must lead there directly, or by an
    /// in-between: a detour through Hurt is no excuse.
    pub(crate) fn excuses(
        &self,
        binding: &Binding,
        from: StateId,
        expected: Activity,
        values: &[f64],
    ) -> bool {
        // Where the scripts set more than the guess could bind, a state of unknown meaning may be right.
        let may_be_right = |state: StateId| {
            self.scripts.is_known
                && binding.origin == Origin::Guessed
                && binding.role(state).is_foreign()
                && is_nameless(self.layer, state)
        };
        let is_right = |state: StateId| binding.role(state).states.has(expected);
        let is_asked_unseen = |state| {
            let may_be = self.is_played(state)
                || (self.scripts.plays_freely && !binding.requests.is_empty());
            may_be && !binding.asked_for.contains(&state)
        };
        let unseen_travel = binding.requests.is_empty()
            && (!self.scripts.seen || self.scripts.plays_freely)
            && self.layer.transition_ids().any(|id| {
                *self.status(id) == TransitionStatus::Manual
                    && matches!(self.layer[id].to, To::State(to) if is_right(to))
            });
        if unseen_travel
            || self.layer.state_ids().any(|state| is_right(state) && is_asked_unseen(state))
        {
            return true;
        }
        let pins = binding.feeds.iter().map(|&(id, _)| (id, values[id.0])).collect();
        let (mut seen, mut pending) = (vec![from], vec![from]);
        while let Some(at) = pending.pop() {
            let sources = [From::AnyState]
                .into_iter()
                .chain([at].into_iter().chain(self.layer.holders(at)).map(From::State));
            for id in sources.flat_map(|source| self.live(source)) {
                for way in self.ways(self.layer[id].to).iter() {
                    if seen.contains(&way.target)
                        || !(is_right(way.target)
                            || may_be_right(way.target)
                            || binding.role(way.target).between)
                    {
                        continue;
                    }
                    let demands =
                        Demands::default().holding(&self.layer[id].guard).going(self, way);
                    let needs_nothing_unbound = at == from && self.meets(&demands, values);
                    if needs_nothing_unbound || self.solve(demands, Pins::To(&pins)).is_no() {
                        continue;
                    }
                    if is_right(way.target) || may_be_right(way.target) {
                        return true;
                    }
                    seen.push(way.target);
                    pending.push(way.target);
                }
            }
        }
        false
    }
}
