//! Whether the right clip comes if the graph's inputs stay as they are, and after how long at most.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::graph::Positions;
use super::steps::Steps;
use super::{Obstacle, Scope};
use crate::binding::Activity;
use crate::graph::StateId;

/// Positions in a row on the way to the right clip.
const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Wait {
    /// Wrong clips show for no longer than this, and a step for each transition.
    AtMost(Duration),
    /// It may stay in this state, or keep coming back to it.
    Endless(StateId),
}

/// A list of inputs that is held, and the state that the controller stays in.
pub(super) type Held = (usize, Activity);

#[derive(Default)]
pub(super) struct Waits {
    known: FxHashMap<(usize, Held), Wait>,
    depth: usize,
}

impl Waits {
    pub(super) fn longest(
        &mut self,
        (scope, steps): (&Scope<'_>, &Steps<'_>),
        positions: &mut Positions<'_>,
        position: usize,
        held @ (list, activity): Held,
    ) -> Result<Wait, Obstacle> {
        let shown = positions.shown(position);
        if scope.rig.is_right(shown, activity) {
            return Ok(Wait::AtMost(Duration::ZERO));
        } else if let Some(&known) = self.known.get(&(position, held)) {
            return Ok(known);
        } else if self.depth == MAX_DEPTH {
            return Err(Obstacle::Limit);
        }
        // This is the answer for any way that leads back here.
        let endless = Wait::Endless(shown);
        self.known.insert((position, held), endless);
        let (mut here, mut later) = (Duration::ZERO, Duration::ZERO);
        for &input in steps.lists[list].iter() {
            for change in positions.changes(position, (input, &steps.inputs[input]))?.iter() {
                if change.to == position {
                    // A move starts the clip again, so what it waits for may never come.
                    let Some(wait) = change.wait.filter(|_| !change.has_moved) else {
                        return Ok(endless);
                    };
                    here = here.max(wait);
                    continue;
                }
                self.depth += 1;
                let wait = self.longest((scope, steps), positions, change.to, held);
                self.depth -= 1;
                match wait? {
                    Wait::AtMost(wait) => later = later.max(wait),
                    endless => {
                        self.known.insert((position, held), endless);
                        return Ok(endless);
                    }
                }
            }
        }
        let counted = if scope.rig.is_wrong(shown, activity) { here } else { Duration::ZERO };
        let wait = Wait::AtMost(counted.saturating_add(later));
        self.known.insert((position, held), wait);
        Ok(wait)
    }
}
