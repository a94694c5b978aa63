//! Where a transition into a group or an Exit can end up.

use std::rc::Rc;

use super::Analysis;
use crate::graph::{From, GroupId, Guard, StateId, To, TransitionId};

/// Past this many steps, the ways on from one place are left unlisted and the layer is undecided.
const BUDGET: usize = 20_000;

#[derive(Clone, Debug)]
pub(crate) struct Way {
    /// Each Entry or Exit passed, with the hop taken there, or `None` where none held.
    pub(crate) turns: Vec<(From, Option<TransitionId>)>,
    pub(crate) target: StateId,
}

impl Analysis<'_> {
    pub(crate) fn ways(&self, to: To) -> Rc<[Way]> {
        let mut known = self.ways.borrow_mut();
        known.entry(to).or_insert_with(|| self.list_ways(to).into()).clone()
    }

    fn list_ways(&self, to: To) -> Vec<Way> {
        let (mut ways, mut pending) = (Vec::new(), vec![(to, Vec::new())]);
        for _ in 0..BUDGET {
            let Some((to, turns)) = pending.pop() else { return ways };
            let (at, otherwise) = match to {
                To::State(target) => {
                    ways.push(Way { turns, target });
                    continue;
                }
                To::Nowhere => continue,
                _ => self.layer.junction(to),
            };
            if turns.iter().all(|&(passed, _)| passed != at) {
                let hops = self.live(at).map(|hop| (self.layer[hop].to, Some(hop)));
                let onward: Vec<_> = hops.chain([(otherwise, None)]).collect();
                pending.extend(
                    onward
                        .into_iter()
                        .rev()
                        .map(|(to, hop)| (to, [&turns[..], &[(at, hop)]].concat())),
                );
            }
        }
        self.solver.gave_up.set(true);
        // No conditions, so that nothing is called unreachable for want of time.
        ways.extend(self.layer.state_ids().map(Way::straight_to));
        ways
    }

    /// The ways in which the layer may start: by its Entry, or straight in its default state.
    pub(super) fn starts(&self) -> Vec<Way> {
        let default = self.layer.start().map(Way::straight_to);
        self.ways(To::Group(GroupId::ROOT)).iter().cloned().chain(default).collect()
    }

    pub(crate) fn way_conditions<'w>(&'w self, way: &Way) -> Vec<&'w Guard> {
        let mut goals = Vec::new();
        for &(at, hop) in &way.turns {
            goals.extend(
                self.live(at)
                    .take_while(|&above| Some(above) != hop)
                    .map(|above| &self.negations[above.0]),
            );
            goals.extend(hop.map(|hop| &self.layer[hop].guard));
        }
        goals
    }
}
