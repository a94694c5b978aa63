//! The controller's own graph and its proof.

mod probe;
mod witness;

use controller_fsm::search::{Reachable, reach};
use controller_fsm::{Config, ConfigError, ConfigWithMoves, Controller, MoveId, State, Transition};
pub use probe::{Fingerprint, Probe};

use super::Declared;
use super::proof::{Bound, Edge, Proof, conclude};
use crate::trace::Cue;

/// Derives the controller's graph under `config`, and proves it.
///
/// # Errors
/// Names the first field of `config` that is out of range.
pub fn prove_controller(config: &Config) -> Result<Proof<Cue>, ConfigError> {
    Ok(prove_character(&Controller::new(*config)?))
}

/// Derives and proves the graph of a character, with its config and the game's own moves.
///
/// Each witness starts from a new character, whatever this one is doing.
pub fn prove_character(controller: &Controller) -> Proof<Cue> {
    let _quiet = super::silence_tracing();
    let fresh = ConfigWithMoves::new(*controller.config(), controller.own_moves().clone())
        .controller()
        .expect("a controller's config is valid");
    let declared = Declared::of_controller(&fresh, "");
    let paths: Vec<String> = declared.iter().map(|state| state.path.clone()).collect();
    let bound = bound(&reach(&fresh));
    conclude(&declared, &paths, &bound, witness::find(&fresh, &bound))
}

/// The place of a state among those declared: the built-in ones, and then the game's own.
fn place(state: State, own_move: Option<MoveId>) -> usize {
    own_move
        .map_or(state as usize, |id| State::ALL.len() + (id.number() - State::Own as i32) as usize)
}

fn edge(change: &Transition) -> Edge {
    (place(change.from, change.from_move), place(change.to, change.to_move), change.cause.name())
}

fn bound(reach: &Reachable) -> Bound {
    let start = place(State::Idle, None);
    let by_player = reach.edges.iter().filter(|found| found.by_player);
    let mut bound = Bound {
        start,
        states: reach.edges.iter().map(|found| edge(&found.transition).1).chain([start]).collect(),
        edges: reach.edges.iter().map(|found| edge(&found.transition)).collect(),
        by_player: by_player
            .map(|found| edge(&found.transition))
            .map(|(from, to, _)| (from, to))
            .collect(),
        returning: Default::default(),
        nodes: reach.discrete_states,
        exhaustive: true,
    };
    bound.returning = bound.distances_to([start]).into_keys().collect();
    bound
}
