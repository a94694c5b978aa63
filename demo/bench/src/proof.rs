//! How long a proof takes, and a graph with no proof.

use std::hint::black_box;
use std::time::Instant;

use anim_graph::{Graph, Verdict, prove_character};

use crate::{characters, compare};

pub(crate) fn run() {
    for (name, player) in [
        ("the default config", characters::default()),
        ("every move", characters::every_move()),
        ("every move and eight own moves", characters::every_move_and_eight_own()),
        ("every move and recipe", characters::every_move_and_recipe()),
    ] {
        let mut prove =
            || milliseconds(|| assert_eq!(prove_character(&player).verdict(), Verdict::Proved));
        let mut graph = || milliseconds(|| drop(black_box(Graph::for_character(&player))));
        let [[proof], [graph]] = compare(5, [&mut prove, &mut graph]);
        println!("proof of {name}: {proof:.1} ms, {:.0}x its graph alone", proof / graph);
    }
}

fn milliseconds(work: impl FnOnce()) -> [f64; 1] {
    let start = Instant::now();
    work();
    [start.elapsed().as_secs_f64() * 1e3]
}
