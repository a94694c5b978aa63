use std::hash::Hash;

use controller_fsm::{Drive, State};

/// A state machine that can be searched. The value that you pass to [`prove`](crate::prove) is its
/// start; its successors are its clones after each of its moves.
pub trait Machine: Clone {
    /// One thing that can happen to it, such as a statig event.
    type Move: Clone;
    /// All that its future depends on. Machines with equal keys are searched once.
    type Key: Eq + Hash;

    /// The states that it is meant to have.
    fn declared(&self) -> Vec<Declared>;
    /// Its state, as a path of names such as `Alive/Hurt`. Superstates are drawn as boxes.
    fn path(&self) -> String;
    /// See [`Key`](Self::Key).
    fn key(&self) -> Self::Key;
    /// Everything that can happen next. Put the plainest first, for the plainest witnesses.
    fn moves(&self) -> Vec<Self::Move>;
    /// Makes a move. Returns the cause if it changed state, or entered its state again.
    fn apply(&mut self, chosen: &Self::Move) -> Option<&'static str>;

    /// Whether a move is the game's doing and not the player's, as a respawn is. A state's way back to
    /// the start never uses one.
    fn uses_host(&self, _chosen: &Self::Move) -> bool {
        false
    }
}

/// A state that a [`Machine`] is meant to have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declared {
    pub(super) path: String,
    pub(super) enabled: bool,
    /// One of the game's own moves that is not final: the player must be able to get out of it.
    pub(super) must_end: bool,
}

impl Declared {
    /// A state that must be reachable.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), enabled: true, must_end: false }
    }

    /// A state that is turned off, and so must not be reached.
    pub fn off(path: impl Into<String>) -> Self {
        Self { path: path.into(), enabled: false, must_end: false }
    }

    /// The controller's states and the game's own moves, each after `prefix`, such as `"Alive/"` or `""`.
    pub fn of_controller(controller: &impl Drive, prefix: &str) -> Vec<Self> {
        let declare = |&state: &State| Self {
            path: format!("{prefix}{state}"),
            enabled: controller.enables(state),
            must_end: false,
        };
        let moves = controller.own_moves();
        let own = moves.ids().map(|id| Self {
            must_end: !moves.is_final(id.path()),
            ..Self::new(format!("{prefix}{id}"))
        });
        State::ALL.iter().map(declare).chain(own).collect()
    }
}
