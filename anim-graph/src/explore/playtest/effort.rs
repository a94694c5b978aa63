use std::cell::Cell;

use crate::binding::Rig;
use crate::graph::{From, TransitionId};

/// What is left for all the playtests of one file, in about the time that one condition takes.
pub(crate) struct Effort(Cell<usize>);

impl Default for Effort {
    fn default() -> Self {
        Self(Cell::new(2_000_000_000))
    }
}

impl Effort {
    pub(crate) fn new(amount: usize) -> Self {
        Self(Cell::new(amount))
    }

    pub(crate) fn spend(&self, amount: usize) {
        self.0.set(self.0.get().saturating_sub(amount));
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}

/// About the most that one tick can cost, when `watched` tests are made after it.
pub(crate) fn of_tick(rig: &Rig<'_>, watched: usize) -> usize {
    const OVERHEAD: usize = 100;
    let layer = rig.stepper.layer;
    let cost = |id: TransitionId| 1 + layer[id].guard.count_tests();
    let leaving = |state| layer.leaving(From::State(state)).iter().copied().map(cost).sum();
    let guards = if rig.stepper.policy.chains {
        // A nested machine is played and tried out, both as it starts and as it goes on.
        let depth = layer.state_ids().map(|state| layer.holders(state).count()).max();
        let groups = layer.state_ids().filter_map(|state| layer.grouped(state)).count();
        (OVERHEAD * (1 + groups) + layer.transition_ids().map(cost).sum::<usize>())
            << (2 * depth.unwrap_or(0))
    } else {
        let shared = layer.transition_ids().filter(|&id| !matches!(layer[id].from, From::State(_)));
        shared.map(cost).sum::<usize>() + layer.state_ids().map(leaving).max().unwrap_or(0)
    };
    let feeds = rig.binding.formulas().count() * 10 + rig.stepper.graph.parameters.len() / 8;
    OVERHEAD + watched + feeds + guards * usize::from(rig.binding.frames_per_step)
}
