//! The moves that ship as recipes in `controller-fsm/recipes`.

use controller_fsm::{ConfigWithMoves, Move, MoveError, Moves};

/// The text of one recipe's file.
#[derive(Clone, Copy, Debug)]
pub struct Recipe(&'static str);

macro_rules! recipe {
    ($name:literal) => {
        Recipe(include_str!(concat!("../../controller-fsm/recipes/", $name, ".toml")))
    };
}

pub(crate) const CHARGED_JUMP: Recipe = recipe!("charged-jump");
pub(crate) const COMBO: Recipe = recipe!("combo");
pub(crate) const DEATH: Recipe = recipe!("death");
pub(crate) const DOWN_SLASH: Recipe = recipe!("down-slash");
pub(crate) const GLIDE: Recipe = recipe!("glide");
pub(crate) const GROUND_POUND: Recipe = recipe!("ground-pound");
pub(crate) const HURT: Recipe = recipe!("hurt");
pub(crate) const SWIM: Recipe = recipe!("swim");

impl Recipe {
    pub(crate) fn moves(self) -> Moves {
        toml::from_str::<ConfigWithMoves>(self.0).expect("a recipe is valid").moves
    }
}

/// Whether `all` has a move by each name in `some`.
pub(crate) fn has(all: &Moves, some: &Moves) -> bool {
    some.ids().all(|wanted| all.ids().any(|id| id.path() == wanted.path()))
}

/// `all` without the moves named in `some`, and then with `some` if `on`.
pub(crate) fn switch(all: &Moves, some: &Moves, on: bool) -> Result<Moves, MoveError> {
    let others =
        all.ids().zip(all.iter()).filter(|(id, _)| some.ids().all(|one| one.path() != id.path()));
    let moves: Vec<Move> =
        others.map(|(_, other)| other).chain(some.iter().filter(|_| on)).cloned().collect();
    Moves::new(moves)
}
