//! Visits every pair of a place of the controller's model and a position of the graph.

use std::collections::VecDeque;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::graph::Positions;
use super::judge::Recent;
use super::steps::{Step, Steps};
use super::wait::{Wait, Waits};
use super::{Failure, Obstacle, Scope};
use crate::animator::{Cursor, seconds};
use crate::binding::{Activity, States};
use crate::explore::playtest::Effort;

const MAX_NODES: usize = 1_000_000;
/// In the units of [`Effort`].
const CHANGE_COST: usize = 15;
/// Lengths are rounded, and a blend as long as the tolerance must pass.
const SLACK: Duration = Duration::from_millis(1);

/// A failure in the product, which no real run need have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Suspicion {
    pub(crate) failure: Failure,
    /// The controller's state.
    pub(crate) expected: Activity,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Ending {
    /// No run has a failure.
    Clear,
    Suspects(Suspicion),
    Stopped(Obstacle),
}

pub(crate) struct Searched {
    pub(crate) ending: Ending,
    pub(crate) nodes: usize,
    /// The controller's states that it came to.
    pub(crate) reached: States,
}

#[derive(Clone, Copy)]
struct Node {
    place: usize,
    position: usize,
    recent: Recent,
}

struct Search<'a> {
    scope: &'a Scope<'a>,
    effort: &'a Effort,
    steps: Steps<'a>,
    positions: Positions<'a>,
    waits: Waits,
    known: FxHashMap<(usize, usize), Vec<Recent>>,
    queue: VecDeque<Node>,
    nodes: usize,
    reached: States,
}

impl From<Obstacle> for Ending {
    fn from(obstacle: Obstacle) -> Self {
        Self::Stopped(obstacle)
    }
}

impl Scope<'_> {
    /// Stops at the first failure. `None` for a layer with no state to start in.
    pub(crate) fn search(&self, effort: &Effort) -> Option<Searched> {
        let mut search = Search::new(self, effort, self.rig.start()?.cursor);
        let ending = search.run().err().unwrap_or(Ending::Clear);
        Some(Searched { ending, nodes: search.nodes, reached: search.reached })
    }
}

impl<'a> Search<'a> {
    fn new(scope: &'a Scope<'a>, effort: &'a Effort, start: Cursor) -> Self {
        let (steps, positions) = (Steps::new(scope, effort), Positions::new(scope, effort, start));
        let (waits, known, queue, nodes, reached) = Default::default();
        Self { scope, effort, steps, positions, waits, known, queue, nodes, reached }
    }

    fn run(&mut self) -> Result<(), Ending> {
        let recent = Recent::at_start(&self.scope.rig, self.positions.shown(Positions::START));
        self.add(Node { place: Steps::START, position: Positions::START, recent });
        while let Some(node) = self.queue.pop_front() {
            for step in self.steps.from(node.place)?.iter() {
                if self.nodes > MAX_NODES || self.effort.is_spent() {
                    return Err(Obstacle::Limit.into());
                }
                self.follow(node, step)?;
            }
        }
        Ok(())
    }

    /// A node finds nothing that a stricter one in the same place would miss.
    fn add(&mut self, node: Node) {
        let known = self.known.entry((node.place, node.position)).or_default();
        self.effort.spend(CHANGE_COST + known.len());
        if !known.iter().any(|recent| recent.is_as_strict_as(node.recent)) {
            known.push(node.recent);
            self.queue.push_back(node);
            self.nodes += 1;
        }
    }

    fn follow(&mut self, node: Node, step: &Step) -> Result<(), Ending> {
        let (rig, moment) = (&self.scope.rig, step.moment);
        let suspect = |failure| Ending::Suspects(Suspicion { failure, expected: moment.activity });
        self.reached.add(States::only(moment.activity));
        let recent = node.recent.during(moment);
        for &input in self.steps.lists[step.inputs].clone().iter() {
            let changes =
                self.positions.changes(node.position, (input, &self.steps.inputs[input]))?;
            for change in changes.iter() {
                if let Some(&state) =
                    change.started.iter().find(|&&one| recent.forbids(rig, moment, one))
                {
                    return Err(suspect(Failure::Flash(state)));
                }
                let shown = self.positions.shown(change.to);
                if moment.is_due {
                    let (parts, held) =
                        ((self.scope, &self.steps), (step.held_inputs, moment.activity));
                    let limit = seconds(self.scope.tolerance) + SLACK;
                    match self.waits.longest(parts, &mut self.positions, change.to, held)? {
                        Wait::Endless(state) => return Err(suspect(Failure::Stuck(state))),
                        Wait::AtMost(wait) if wait > limit && !recent.is_opening() => {
                            return Err(suspect(Failure::Late(shown)));
                        }
                        Wait::AtMost(_) => {}
                    }
                }
                let recent = recent.after(rig, moment, shown);
                self.add(Node { place: step.to, position: change.to, recent });
            }
        }
        Ok(())
    }
}
