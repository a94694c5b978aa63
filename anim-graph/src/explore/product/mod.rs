//! Proves a graph: searches the product of the controller's model and the graph, with no float and no
//! clock. That covers every real run and some more, so a fault counts once a real run shows it too.

mod bands;
mod exhaustive;
mod graph;
mod inputs;
mod judge;
mod scope;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod wait;
mod witness;

pub(crate) use exhaustive::{Ending, Suspicion};
pub(crate) use scope::Scope;
pub(crate) use witness::Witness;

use super::playtest::Effort;
use crate::graph::StateId;

/// For the exhaustive searches of one file, and again for its searches for witnesses.
const EFFORT: usize = 600_000_000;

pub(crate) fn effort() -> Effort {
    Effort::new(EFFORT)
}

/// What goes wrong, and in which of the graph's states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Failure {
    /// The right clip never comes.
    Stuck(StateId),
    /// Wrong clips, from this one on, show for longer than the tolerance.
    Late(StateId),
    /// This clip starts, and stands for nothing that the character is doing or has just done.
    Flash(StateId),
}

/// Why a search could not go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Limit,
    /// A formula of the binding may overflow.
    Overflow,
}
