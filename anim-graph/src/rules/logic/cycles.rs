//! Rounds of transitions that one fixed set of values keeps taking.

use std::rc::Rc;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use super::solver::Solution;
use super::transition_index::{TransitionIndex, key_test};
use super::{Analysis, Answer, Demands, Pins, Way};
use crate::graph::{From, StateId, TransitionId};

/// Solver steps for a layer, and for each of its transitions.
const BUDGET: (usize, usize) = (400_000, 100);
/// Of a cycle, in states. It bounds the search's recursion.
const MAX_LENGTH: usize = 200;

pub(crate) struct Cycle<'a> {
    /// Each state, and the transition that leaves it.
    pub(crate) steps: Vec<(StateId, TransitionId)>,
    /// The Entry and Exit hops on the way.
    pub(crate) hops: Vec<TransitionId>,
    pub(crate) demands: Demands<'a>,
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
    /// By state: its transitions that fire at once.
    own: Vec<Vec<TransitionId>>,
    from_anywhere: TransitionIndex,
    /// For each state, its strongly connected component by its own transitions.
    component: Vec<usize>,
    /// For each state, its place in order of path. A cycle is begun at its first.
    rank: Vec<usize>,
    /// A transition is blamed for one cycle only, the shortest.
    blamed: Vec<bool>,
    deadline: usize,
    /// Whether any path was still alive at the length being tried.
    went_the_length: bool,
    found: Vec<Cycle<'g>>,
}

/// The cycles of two states or more, shortest first.
pub(crate) fn cycles<'g>(analysis: &Analysis<'g>) -> Vec<Cycle<'g>> {
    let layer = analysis.layer;
    let immediate = |from| analysis.live(from).filter(|&by| analysis.is_immediate(by));
    let own = layer.state_ids().map(|state| {
        immediate(From::State(state)).filter(|_| analysis.is_reached(state)).collect()
    });
    let own: Vec<Vec<_>> = own.collect();
    let closings: Vec<_> = immediate(From::AnyState).collect();
    let (starts, mut rank) = (layer.states_by_path(), vec![0; layer.states.len()]);
    starts.iter().enumerate().for_each(|(place, state)| rank[state.0] = place);
    let mut search = Search {
        analysis,
        rank,
        from_anywhere: TransitionIndex::of(
            layer,
            &analysis.graph.parameters,
            closings.iter().copied(),
        ),
        component: components(analysis, &own),
        own,
        blamed: vec![false; layer.transitions.len()],
        deadline: analysis.solver.work() + BUDGET.0 + BUDGET.1 * layer.transitions.len(),
        went_the_length: true,
        found: Vec::new(),
    };
    for length in 2..=layer.states.len().min(MAX_LENGTH) {
        if !std::mem::take(&mut search.went_the_length) {
            break;
        }
        // A cycle through Any State is begun just after that transition, so its guard prunes from the start.
        for closing in edges(analysis, closings.clone()).take_while(|_| analysis.solver.spend(1)) {
            search.extend(closing.way().target, Some(&closing), &mut Vec::new(), length);
        }
        for &start in &starts {
            search.extend(start, None, &mut Vec::new(), length);
        }
    }
    if search.went_the_length && layer.states.len() > MAX_LENGTH {
        analysis.solver.give_up();
    }
    search.found
}

fn edges(analysis: &Analysis<'_>, ids: Vec<TransitionId>) -> impl Iterator<Item = Edge> {
    ids.into_iter().flat_map(|by| {
        let ways = analysis.ways(analysis.layer[by].to);
        (0..ways.len()).map(move |way| Edge { by, ways: ways.clone(), way })
    })
}

/// Each place that transitions lead to is a node too, since very many can share its ways on.
fn components(analysis: &Analysis<'_>, own: &[Vec<TransitionId>]) -> Vec<usize> {
    let (mut graph, mut places) = (DiGraph::<(), ()>::new(), FxHashMap::default());
    let states: Vec<NodeIndex> = own.iter().map(|_| graph.add_node(())).collect();
    for (&from, ids) in states.iter().zip(own) {
        for to in ids.iter().map(|&id| analysis.layer[id].to) {
            let place = *places.entry(to).or_insert_with(|| {
                let place = graph.add_node(());
                let ways = analysis.ways(to);
                if analysis.solver.spend(ways.len()) {
                    graph.extend_with_edges(ways.iter().map(|way| (place, states[way.target.0])));
                }
                place
            });
            graph.add_edge(from, place, ());
        }
    }
    let mut component = vec![0; graph.node_count()];
    for (label, members) in kosaraju_scc(&graph).into_iter().enumerate() {
        members.into_iter().for_each(|member| component[member.index()] = label);
    }
    component
}

impl Search<'_, '_> {
    fn is_out_of_time(&mut self) -> bool {
        let solver = &self.analysis.solver;
        let is_out = !solver.spend(1) || solver.work() > self.deadline;
        if is_out {
            solver.give_up();
            self.went_the_length = false;
        }
        is_out
    }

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
        if self.is_out_of_time() {
            return;
        }
        let onward = match closing {
            Some(_) if is_last => Vec::new(),
            Some(closing) => {
                let given = key_test(&analysis.layer[closing.by].guard, &analysis.graph.parameters);
                [&self.own[at.0][..], &self.from_anywhere.along_with(given)].concat()
            }
            None => self.own[at.0].clone(),
        };
        for edge in edges(analysis, onward).chain(closing.filter(|_| is_last).cloned()) {
            if self.is_out_of_time() {
                return;
            }
            let target = edge.way().target;
            let is_new = target != at && path.iter().all(|&(passed, _)| passed != target);
            let can_return = closing.is_some()
                || (self.rank[target.0] > self.rank[start.0]
                    && self.component[target.0] == self.component[start.0]);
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
        !self.analysis.solver.solve(guards, Pins::HeldStill).is_no()
    }

    fn confirm(&mut self, path: &[(StateId, Edge)]) {
        let analysis = self.analysis;
        let demands = path.iter().fold(Demands::default(), |demands, (at, edge)| {
            demands.firing(analysis, edge.by, Some(*at)).going(analysis, edge.way())
        });
        if let Answer::Yes(solution) = analysis.solve(demands.clone(), Pins::HeldStill) {
            let steps: Vec<_> = path.iter().map(|(at, edge)| (*at, edge.by)).collect();
            self.blamed[steps[0].1.0] = true;
            let turns = path.iter().flat_map(|(_, edge)| &edge.way().turns);
            let hops = turns.filter_map(|&(_, hop)| hop).collect();
            self.found.push(Cycle { steps, hops, demands, solution });
        }
    }
}
