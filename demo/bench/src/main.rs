//! Measures ratios within one run. `run`, beside the manifest, builds and runs it all.

mod characters;
mod command;
#[allow(dead_code, unreachable_pub)]
#[path = "../../src/flags/controller.rs"]
mod flags;
mod games;
mod generate;
#[cfg(feature = "rapier")]
mod level;
mod play;
mod proof;
mod step;
#[cfg(feature = "rapier")]
mod tiles;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["step"] => step::run(),
        #[cfg(feature = "rapier")]
        ["tiles"] => tiles::run(),
        ["proof"] => proof::run(),
        ["scaling", program] => command::scaling(program),
        ["corpus", program, folder] => {
            command::corpus(program, folder);
            command::drawing(program, folder);
        }
        ["games", program, folder] => games::run(program, folder),
        _ => panic!("run demo/bench/run instead"),
    }
}

/// The least of each figure that each side gives, since a busy machine only ever adds. The sides take
/// turns, so that a slow spell falls on all alike.
fn compare<const SIDES: usize, const FIGURES: usize>(
    rounds: usize,
    mut sides: [&mut dyn FnMut() -> [f64; FIGURES]; SIDES],
) -> [[f64; FIGURES]; SIDES] {
    let mut least = [[f64::INFINITY; FIGURES]; SIDES];
    for _ in 0..rounds {
        for (side, least) in sides.iter_mut().zip(&mut least) {
            least.iter_mut().zip(side()).for_each(|(least, figure)| *least = least.min(figure));
        }
    }
    least
}
