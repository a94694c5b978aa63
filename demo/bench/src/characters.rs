//! The characters that are measured.

use controller_fsm::{ConfigWithMoves, Controller};

const EVERY_MOVE: &str = include_str!("../../../anim-graph/tests/fixtures/every-move.toml");

macro_rules! recipes {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../../controller-fsm/recipes/", $name, ".toml"))),*)
    };
}

fn read(text: &str) -> Controller {
    let file: ConfigWithMoves = toml::from_str(text).expect("the file is valid");
    file.controller().expect("its config is in range")
}

pub(crate) fn default() -> Controller {
    read("")
}

pub(crate) fn every_move() -> Controller {
    read(EVERY_MOVE)
}

pub(crate) fn every_move_and_eight_own() -> Controller {
    read(&[EVERY_MOVE, recipes!("combo", "down-slash", "hurt", "death", "glide")].concat())
}

pub(crate) fn every_move_and_recipe() -> Controller {
    let first = recipes!("combo", "down-slash", "hurt", "death", "glide");
    read(&[EVERY_MOVE, first, recipes!("ground-pound", "swim", "charged-jump")].concat())
}
