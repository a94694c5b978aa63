//! The example that the tutorial builds.

#[allow(dead_code)]
#[path = "../../examples/first_game.rs"]
pub(crate) mod game;

use crate::moves_proof::{assert_witnessed, told};

#[test]
fn its_whole_graph_is_proved() {
    let hero = game::hero().unwrap();
    let proof = anim_graph::prove_character(&hero);
    assert_witnessed(&hero, &proof);
    insta::assert_snapshot!(told(&proof));
}

#[test]
fn its_run_uses_every_move() {
    let run = game::play().unwrap().join("\n");
    let mut rest = run.as_str();
    for clip in ["Hit1", "Hit2", "Hit3", "Climb", "DownSlash", "Pogo", "Dashing", "Hurt", "Dead"] {
        rest = rest.split_once(clip).unwrap_or_else(|| panic!("no {clip} in its turn:\n{run}")).1;
    }
    insta::assert_snapshot!(run);
}

#[test]
fn it_is_under_200_lines() {
    assert!(include_str!("../../examples/first_game.rs").lines().count() < 200);
}
