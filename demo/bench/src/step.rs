//! `Controller::step` against the flag-based controller, and alone against in a crowd.

use std::hint::black_box;
use std::time::Instant;

use controller_fsm::{Config, Controller, Tick};

use crate::flags::FlagController;
use crate::{characters, compare, play};

const TICKS: usize = 100_000;
const ROUNDS: usize = 101;

pub(crate) fn run() {
    let config = black_box(Config::default());
    let (player, full) = (characters::default(), characters::every_move_and_recipe());
    for (style, player, pace) in [
        ("ordinary play", &player, 1.0),
        ("frantic play", &player, 10.0),
        ("ordinary play with every move and recipe", &full, 1.0),
        ("frantic play with every move and recipe", &full, 10.0),
    ] {
        let ticks = play::record(player.clone(), TICKS, pace);
        let (mut machine, mut flags) = (player.clone(), FlagController::new(config));
        let [machine, flags] = compare(
            ROUNDS,
            [&mut || [nanoseconds_each(TICKS, || step_machine(&mut machine, &ticks))], &mut || {
                [nanoseconds_each(TICKS, || tick_flags(&mut flags, &ticks))]
            }],
        )
        .map(|[time]| time);
        println!("step, {style}: {:.2}x flags ({machine:.1} ns, {flags:.1} ns)", machine / flags);
    }

    let ticks = play::record(player.clone(), TICKS, 1.0);
    let [[cached], [uncached]] = compare(
        ROUNDS,
        [
            &mut || [nanoseconds_each(TICKS, || step_after_impulse(player.clone(), &ticks, false))],
            &mut || [nanoseconds_each(TICKS, || step_after_impulse(player.clone(), &ticks, true))],
        ],
    );
    println!(
        "the cache saves {:.0}% of a step in ordinary play",
        100.0 * (1.0 - cached / uncached)
    );

    let ticks = play::record(player.clone(), 10_000, 1.0);
    let [mut few, mut many] = [100, 100_000].map(|count| Crowd::new(&player, count, &ticks));
    let [[few], [many]] = compare(21, [&mut || [few.time()], &mut || [many.time()]]);
    println!("step among 100,000: {:.2}x among 100 ({many:.1} ns, {few:.1} ns)", many / few);
    println!("a Controller with its config: {} bytes", size_of::<Controller>());
}

pub(crate) fn nanoseconds_each(count: usize, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9 / count as f64
}

// Each passes through `black_box` on every tick, so that it lives in memory as a game's would.

#[inline(never)]
fn step_machine(player: &mut Controller, ticks: &[Tick]) {
    for tick in ticks {
        let step = player.step(tick.dt, tick.input, tick.contacts);
        black_box((&step, &mut *player));
    }
}

/// An impulse of nothing changes no result, but makes the next step run the handlers.
#[inline(never)]
fn step_after_impulse(mut player: Controller, ticks: &[Tick], empty_cache: bool) {
    let mut other = player.clone();
    for tick in ticks {
        black_box(if empty_cache { &mut player } else { &mut other }).impulse([0.0, 0.0]);
        step_machine(&mut player, std::slice::from_ref(tick));
    }
}

#[inline(never)]
fn tick_flags(player: &mut FlagController, ticks: &[Tick]) {
    for tick in ticks {
        player.update(tick.dt, tick.input);
        let jumped = player.fixed_update(tick.dt, tick.contacts);
        black_box((&(jumped, player.velocity(), player.parameters()), &mut *player));
    }
}

/// Characters that each play the recording from a different place.
struct Crowd<'a> {
    players: Vec<(Controller, usize)>,
    ticks: &'a [Tick],
}

impl<'a> Crowd<'a> {
    const STEPS: usize = 2_000_000;

    fn new(player: &Controller, count: usize, ticks: &'a [Tick]) -> Self {
        let mut dice = fastrand::Rng::with_seed(1);
        let players = (0..count).map(|_| (player.clone(), dice.usize(..ticks.len())));
        Self { players: players.collect(), ticks }
    }

    fn time(&mut self) -> f64 {
        nanoseconds_each(Self::STEPS, || {
            for _ in 0..Self::STEPS / self.players.len() {
                for (player, at) in &mut self.players {
                    *at = if *at + 1 < self.ticks.len() { *at + 1 } else { 0 };
                    step_machine(player, &self.ticks[*at..=*at]);
                }
            }
        })
    }
}
