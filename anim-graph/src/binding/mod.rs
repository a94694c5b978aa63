//! How a graph is wired to the controller: what feeds each parameter, and what each state stands for.

mod bounds;
mod conditions;
mod fit;
mod formula;
mod guess;
mod meaning;
mod moves;
mod optional;
mod playback;
mod requests;
mod roles;
mod sample;
mod states;

pub(crate) use conditions::Conditions;
use controller_fsm::State;
pub(crate) use fit::Recording;
pub(crate) use formula::{Formula, Reading};
pub(crate) use guess::Guess;
pub(crate) use moves::Moves;
pub(crate) use optional::OptionalMoves;
pub(crate) use playback::{BoundGraph, Frame, Playback, Rig};
pub(crate) use roles::{is_final, is_nameless, named_moves, names_a_players_moves};
pub(crate) use sample::{Asked, Sample};
use serde::{Deserialize, Serialize};
pub(crate) use states::{Activity, States};

use crate::animator::Request;
use crate::graph::{ParameterId, StateId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Publish {
    /// Parameters describe the step before. Events and the raw ground contact are this step's.
    Before,
    #[default]
    After,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// From names.
    Guessed,
    /// From the game's scripts.
    Read,
    /// In `anim-graph.toml`.
    Declared,
}

/// What a graph's state stands for. With nothing set it is the game's own, such as Attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Role {
    pub(crate) states: States,
    /// Such as Land or Turn: showing it on the way is neither a delay nor a flash.
    pub(crate) between: bool,
}

impl Role {
    pub(crate) fn is_foreign(self) -> bool {
        self == Self::default()
    }

    /// Whether showing it says that the character is doing something in particular.
    pub(crate) fn is_definite(self) -> bool {
        !self.states.is_empty() && !self.between
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Binding {
    pub(crate) layer: usize,
    pub(crate) feeds: Vec<(ParameterId, Formula)>,
    /// Each is made on every tick on which its formula holds.
    pub(crate) requests: Vec<(Request, Formula)>,
    /// The states that the game is known to ask for during its moves, however briefly.
    pub(crate) asked_for: Vec<StateId>,
    /// By state of the layer.
    pub(crate) roles: Vec<Role>,
    pub(crate) publish: Publish,
    pub(crate) frames_per_step: u8,
    /// Whether the game lets a dash start in the air.
    pub(crate) air_dash: bool,
    /// `None` for all that the controller has.
    pub(crate) moves: Option<Moves>,
    /// Those that it is played with.
    pub(crate) optional: OptionalMoves,
    pub(crate) origin: Origin,
    /// Flags that the guess could as well have read another way.
    pub(crate) ambiguous: Vec<ParameterId>,
}

impl Binding {
    pub(crate) fn role(&self, state: StateId) -> Role {
        self.roles[state.0]
    }

    pub(crate) fn feeds(&self, parameter: ParameterId) -> bool {
        self.feeds.iter().any(|&(fed, _)| fed == parameter)
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.feeds
            .iter()
            .map(|(_, formula)| formula)
            .chain(self.requests.iter().map(|(_, formula)| formula))
    }

    /// Whether it has states for the ground and for the air, or else for standing and for running.
    pub(crate) fn tells_moves_apart(&self) -> bool {
        let only = |state| self.roles.iter().any(|role| role.states == States::of(&[state]));
        let covered = self.covered();
        (covered.meets(States::GROUND) && covered.meets(States::AIR))
            || (only(State::Idle) && only(State::Run))
    }

    /// The controller's states that some state of the graph stands for. Any clip will do for the rest.
    pub(crate) fn covered(&self) -> States {
        let mut covered = States::default();
        self.roles
            .iter()
            .filter(|role| role.is_definite())
            .for_each(|role| covered.add(role.states));
        covered
    }
}
