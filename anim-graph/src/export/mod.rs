//! Writes the derived graph for an engine. Every state can be entered from every other, on one
//! parameter, `state`, whose numbers are the same in every export and under every config.

mod godot;
mod names;
mod toml;
mod unity;

use controller_fsm::{Controller, Drive, State};

use crate::text::last_name;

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

/// One of the controller's states, or one of the game's own moves.
struct Exported {
    path: String,
    number: u32,
}

impl Exported {
    fn name(&self) -> &str {
        last_name(&self.path)
    }

    fn is_own(&self) -> bool {
        self.number >= State::Own as u32
    }
}

struct Plan {
    /// Idle comes first.
    states: Vec<Exported>,
}

/// `as_scene` wraps a Godot machine in a scene with an AnimationTree.
pub(crate) fn export(controller: &Controller, target: Target, as_scene: bool) -> Export {
    let enabled = State::ALL.iter().filter(|&&state| controller.enables(state));
    let built_in = enabled.map(|&state| Exported { path: state.to_string(), number: state as u32 });
    let own = controller.own_moves().ids();
    let own = own.map(|id| Exported { path: id.to_string(), number: id.number().unsigned_abs() });
    let plan = Plan { states: built_in.chain(own).collect() };
    match target {
        Target::Unity => unity::write(&plan),
        Target::Godot => godot::write(&plan, as_scene),
        Target::Toml => toml::write(&plan),
    }
}

impl Plan {
    /// Source and target, by index. A state that is entered again keeps playing, since Godot has no
    /// such edge.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let all = 0..self.states.len();
        let pairs = all.clone().flat_map(move |from| all.clone().map(move |to| (from, to)));
        pairs.filter(|(from, to)| from != to)
    }

    /// How many times its usual size the ring of states must be, so that none overlap.
    fn scale(&self) -> i32 {
        self.states.len().div_ceil(6) as i32
    }

    /// On a ring, so that no transition passes through a state. The start is at the left.
    fn position(&self, index: usize) -> [i32; 2] {
        let (sin, cos) =
            (std::f64::consts::TAU * index as f64 / self.states.len() as f64).sin_cos();
        let scale = f64::from(self.scale());
        [30.0 + 30.0 * scale * (1.0 - cos), 25.0 - 20.0 * scale * sin]
            .map(|tens| tens.round() as i32 * 10)
    }

    /// How far to the right the ring reaches.
    fn right_edge(&self) -> i32 {
        300 + 600 * self.scale()
    }
}
