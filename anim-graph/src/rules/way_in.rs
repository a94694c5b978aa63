//! Remedies for a move's state that nothing leads to.

use controller_fsm::State;

use super::Player;
use super::logic::Analysis;
use crate::binding::{Conditions, States, named_moves};
use crate::graph::{Change, From, Guard, Remedy, StateId, To, Transition};

/// Each gives `target` one way in. The check that follows then finds the other ways that it needs.
pub(super) fn remedies(analysis: &Analysis<'_>, player: &Player, target: StateId) -> Vec<Remedy> {
    let (layer, meant) = (analysis.layer, named_moves(analysis.layer, target));
    let lasting = &player.outcome.lasting;
    let Some((_, values)) = lasting.iter().find(|(state, _)| meant.has(*state)) else {
        return Vec::new();
    };
    // It may be unfinished, a spare for a state that shows the same move, or meant for a script to ask for.
    let is_unwired = layer.leaving(From::State(target)).is_empty();
    if is_unwired || meant.meets(player.binding.covered()) || !player.binding.requests.is_empty() {
        return Vec::new();
    }
    let mut binding = player.binding.clone();
    binding.roles[target.0].states = meant;
    let conditions = Conditions::new(analysis.graph, &binding, lasting);

    let mut reached = layer.states_by_path();
    reached.retain(|&state| analysis.is_reached(state));
    let is_move = |state: &StateId| binding.role(*state).is_definite();
    let suits_any_state = !analysis.graph.engine.policy().chains && reached.iter().all(is_move);
    reached.retain(|state| is_move(state) && layer[*state].group == layer[target].group);
    // A fall follows a jump, and all else starts on the ground.
    let is_fall = meant == States::only(State::Fall);
    reached.sort_by_key(|&state| binding.role(state).states.meets(States::AIR) != is_fall);

    let flag = analysis.unused_flag_named_for(To::State(target));
    let mut ways: Vec<(From, Guard)> = Vec::new();
    if suits_any_state {
        let made_up = conditions.for_any_state(&Guard::ALWAYS, target, values);
        ways.extend(flag.clone().into_iter().chain(made_up).map(|guard| (From::AnyState, guard)));
    }
    for &source in reached.iter().take(1) {
        let made_up = conditions.entering(source, target, None, values).into_iter().take(1);
        let guards = flag.clone().into_iter().chain(made_up.map(|(_, guard)| guard));
        ways.extend(guards.map(|guard| (From::State(source), guard)));
    }
    let added = ways.into_iter().map(|(from, guard)| Change::Add {
        transition: Box::new(Transition::new(from, To::State(target), guard)),
        like: None,
        ahead_of: None,
    });
    added.flat_map(|change| analysis.in_authors_style(Remedy(vec![change]))).collect()
}
