//! Rounds of transitions that one fixed set of values keeps taking.

use std::rc::Rc;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::solver::Solution;
use super::{Analysis, Answer, Firing, Way};
use crate::graph::{From, Guard, StateId, TransitionId};

/// Solver steps for a layer, and for each of its transitions.
const BUDGET: (usize, usize) = (400_000, 100);

pub(crate) struct Cycle<'a> {
    /// Each state, and the transition that leaves it.
    pub(crate) steps: Vec<(StateId, TransitionId)>,
    /// The Entry and Exit hops on the way.
    pub(crate) hops: Vec<TransitionId>,
    pub(crate) conditions: Vec<&'a Guard>,
    pub(crate) solution: Solution,
}

#[derive(Clone)]
struct Edge {
    by: TransitionId,
    ways: Rc<[Way]>,
    way: usize,
}

impl Edge {
    fn way(&self) -> &Way {
        &self.ways[self.way]
    }
}

struct Search<'a, 'g> {
    analysis: &'a Analysis<'g>,
    own: Vec<Vec<Edge>>,
    from_anywhere: Vec<Edge>,
    /// For each state, its strongly connected component by its own transitions.
    component: Vec<usize>,
    /// A transition is blamed for one cycle only, the shortest.
    blamed: Vec<bool>,
    deadline: usize,
    /// Whether any path was still alive at the length being tried.
    went_the_length: bool,
    found: Vec<Cycle<'a>>,
}

/// The cycles of two states or more, shortest first.
pub(crate) fn cycles<'a>(analysis: &'a Analysis<'_>) -> Vec<Cycle<'a>> {
    let layer = analysis.layer;
    let edges = |from| -> Vec<Edge> {
        let immediate = analysis.live(from).filter(|&by| analysis.is_immediate(by));
        let with_ways = immediate.map(|by| (by, analysis.ways(layer[by].to)));
        with_ways
            .flat_map(|(by, ways)| {
                (0..ways.len()).map(move |way| Edge { by, ways: ways.clone(), way })
            })
            .collect()
    };
    let own: Vec<_> = layer
        .state_ids()
        .map(
            |state| if analysis.is_reached(state) { edges(From::State(state)) } else { Vec::new() },
        )
        .collect();
    let mut search = Search {
        analysis,
        from_anywhere: edges(From::AnyState),
        component: components(&own),
        own,
        blamed: vec![false; layer.transitions.len()],
        deadline: analysis.solver.work.get() + BUDGET.0 + BUDGET.1 * layer.transitions.len(),
        went_the_length: true,
        found: Vec::new(),
    };
    for length in 2..=layer.states.len() {
        if !std::mem::take(&mut search.went_the_length) {
            break;
        }
        // A cycle through Any State is begun just after that transition, so its guard prunes from the start.
        for closing in search.from_anywhere.clone() {
            search.extend(closing.way().target, Some(&closing), &mut Vec::new(), length);
        }
        for start in layer.state_ids() {
            search.extend(start, None, &mut Vec::new(), length);
        }
    }
    search.found
}

fn components(own: &[Vec<Edge>]) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::new();
    own.iter().for_each(|_| _ = graph.add_node(()));
    for (from, edges) in own.iter().enumerate() {
        graph.extend_with_edges(
            edges.iter().map(|edge| (NodeIndex::new(from), NodeIndex::new(edge.way().target.0))),
        );
    }
    let mut component = vec![0; own.len()];
    for (label, members) in kosaraju_scc(&graph).into_iter().enumerate() {
        members.into_iter().for_each(|member| component[member.index()] = label);
    }
    component
}

impl Search<'_, '_> {
    fn extend(
        &mut self,
        start: StateId,
        closing: Option<&Edge>,
        path: &mut Vec<(StateId, Edge)>,
        length: usize,
    ) {
        let (analysis, at) =
            (self.analysis, path.last().map_or(start, |(_, edge)| edge.way().target));
        let is_last = path.len() + 1 == length;
        self.went_the_length |= is_last;
        let options: Vec<Edge> = match closing {
            Some(closing) if is_last => vec![closing.clone()],
            Some(_) => self.own[at.0].iter().chain(&self.from_anywhere).cloned().collect(),
            None => self.own[at.0].clone(),
        };
        for edge in options {
            analysis.solver.work.update(|work| work + 1);
            if analysis.solver.work.get() > self.deadline {
                analysis.solver.gave_up.set(true);
                self.went_the_length = false;
                return;
            }
            let target = edge.way().target;
            let is_new = target != at && path.iter().all(|&(passed, _)| passed != target);
            let can_return = closing.is_some()
                || (target > start && self.component[target.0] == self.component[start.0]);
            let is_spent = path
                .iter()
                .map(|(_, edge)| edge)
                .chain([&edge])
                .chain(closing)
                .any(|edge| self.blamed[edge.by.0]);
            if is_spent || !(if is_last { target == start } else { is_new && can_return }) {
                continue;
            }
            path.push((at, edge));
            if self.guards_agree(path, closing) {
                if is_last { self.confirm(path) } else { self.extend(start, closing, path, length) }
            }
            path.pop();
        }
    }

    /// A quick test that leaves priority out.
    fn guards_agree(&self, path: &[(StateId, Edge)], closing: Option<&Edge>) -> bool {
        let edges = path.iter().map(|(_, edge)| edge).chain(closing);
        let ids = edges
            .flat_map(|edge| edge.way().turns.iter().filter_map(|&(_, hop)| hop).chain([edge.by]));
        let guards = ids.map(|id| &self.analysis.layer[id].guard).collect();
        !self.analysis.solver.solve(guards, &|id| self.analysis.held_still(id)).is_no()
    }

    fn confirm(&mut self, path: &[(StateId, Edge)]) {
        let analysis = self.analysis;
        let firings: Vec<_> = path
            .iter()
            .map(|(at, edge)| Firing { at: *at, by: edge.by, way: edge.way() })
            .collect();
        let conditions = analysis.conditions(&firings);
        if let Answer::Yes(solution) =
            analysis.solver.solve(conditions.clone(), &|id| analysis.held_still(id))
        {
            let steps: Vec<_> = firings.iter().map(|firing| (firing.at, firing.by)).collect();
            steps.iter().take(1).for_each(|(_, by)| self.blamed[by.0] = true);
            let hops = firings
                .iter()
                .flat_map(|firing| &firing.way.turns)
                .filter_map(|&(_, hop)| hop)
                .collect();
            self.found.push(Cycle { steps, hops, conditions, solution });
        }
    }
}
