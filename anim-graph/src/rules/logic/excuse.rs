use controller_fsm::State;

use super::Analysis;
use crate::binding::Binding;
use crate::graph::{From, Guard, StateId};

impl Analysis<'_> {
    /// Whether something that the binding leaves out may be what takes the graph from `from` to a clip
    /// for `expected`: a script, or some value of an unbound parameter. It must lead there directly, or by an
    /// in-between: a detour through Hurt is no excuse.
    pub(crate) fn excuses(
        &self,
        binding: &Binding,
        from: StateId,
        expected: State,
        values: &[f64],
    ) -> bool {
        let is_right = |state: StateId| binding.role(state).states.has(expected);
        if self.layer.state_ids().any(|state| is_right(state) && self.is_played(state)) {
            return true;
        }
        let pins = |id| binding.feeds(id).then(|| values[id.0]);
        let (mut seen, mut pending) = (vec![from], vec![from]);
        while let Some(at) = pending.pop() {
            for id in self.live(From::AnyState).chain(self.live(From::State(at))) {
                for way in self.ways(self.layer[id].to).iter() {
                    if seen.contains(&way.target)
                        || !(is_right(way.target) || binding.role(way.target).between)
                    {
                        continue;
                    }
                    let goals = [self.way_conditions(way), vec![&self.layer[id].guard]].concat();
                    let needs_nothing_unbound =
                        goals.iter().all(|goal: &&Guard| goal.holds(values) == Some(true));
                    if (at == from && needs_nothing_unbound)
                        || self.solver.solve(goals, &pins).is_no()
                    {
                        continue;
                    }
                    if is_right(way.target) {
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
