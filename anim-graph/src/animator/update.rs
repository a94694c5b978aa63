//! One update of one layer, as a pure function. The game, the demo and the checker all use it.

use std::time::Duration;

use super::chain::Chain;
use super::cursor::Cursor;
use super::single::Single;
use super::stepper::{Moves, Stepper};
use crate::graph::{GroupId, TransitionId};

#[derive(Clone, Debug)]
pub(crate) struct Update {
    pub(crate) cursor: Cursor,
    /// The transitions followed, with any Entry and Exit hops. Empty if the state was kept.
    pub(crate) route: Vec<TransitionId>,
    /// Whether a request put it in a state by no transition.
    pub(crate) teleported: bool,
}

impl Stepper<'_> {
    pub(crate) fn step(&self, cursor: &Cursor, values: &[f64], dt: Duration) -> Update {
        if self.policy.chains {
            let (mut cursor, mut moves) = (cursor.clone(), Moves::default());
            if self.takes_single_steps() {
                Single { stepper: self, values, dt }.run(GroupId::ROOT, &mut cursor, &mut moves);
            } else {
                Chain::step(self, values, dt, &mut cursor, &mut moves);
            }
            return Update { cursor, route: moves.route, teleported: moves.teleported };
        }
        let mut route = Vec::new();
        let (cursor, taken) = self.take_one(cursor, values, dt, &mut route);
        route.splice(..0, taken);
        Update { cursor, route, teleported: false }
    }
}
