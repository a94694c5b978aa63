//! Writes the derived graph for an engine. Every state can be entered from every other, on one
//! parameter, `state`, whose numbers are the same in every export and under every config.

mod godot;
mod toml;
mod unity;

use controller_fsm::State;

use crate::graph::{From, Graph, StateId, To};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Target {
    Unity,
    Godot,
    Toml,
}

pub(crate) struct Export {
    pub(crate) text: String,
    /// The few lines that a script needs to feed it.
    pub(crate) feeding: String,
}

/// The lowered graph in the controller's own terms.
struct Plan {
    states: Vec<State>,
    /// Source and target. A state that is entered again keeps playing, since Godot has no such edge.
    pairs: Vec<(State, State)>,
}

/// `as_scene` wraps a Godot machine in a scene with an AnimationTree.
pub(crate) fn export(graph: &Graph, target: Target, as_scene: bool) -> Export {
    let layer = &graph.layers[0];
    let state =
        |id: StateId| State::ALL.iter().copied().find(|state| state.name() == layer[id].name);
    let pairs =
        layer.transitions.iter().filter_map(|transition| match (transition.from, transition.to) {
            (From::State(from), To::State(to)) if from != to => state(from).zip(state(to)),
            _ => None,
        });
    let plan =
        Plan { states: layer.state_ids().filter_map(state).collect(), pairs: pairs.collect() };
    match target {
        Target::Unity => unity::write(&plan),
        Target::Godot => godot::write(&plan, as_scene),
        Target::Toml => toml::write(&plan),
    }
}

impl Plan {
    /// On a ring, so that no transition passes through a state. The start is at the left.
    fn position(&self, state: State) -> [i32; 2] {
        let index = self.states.iter().position(|&known| known == state).unwrap_or(0);
        let (sin, cos) =
            (std::f64::consts::TAU * index as f64 / self.states.len() as f64).sin_cos();
        [60.0 - 30.0 * cos, 25.0 - 20.0 * sin].map(|tens| tens.round() as i32 * 10)
    }

    /// Such as `Idle = 0, Run = 1`.
    fn numbering(&self, name: impl Fn(&str) -> String) -> String {
        crate::text::join(
            self.states.iter().map(|&state| format!("{} = {}", name(state.name()), state as u8)),
            ", ",
        )
    }
}
