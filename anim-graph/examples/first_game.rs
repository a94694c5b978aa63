//! A whole small game: a combo, a wall climb, a pogo, an eight-way dash, hurt and death, on a tile
//! map. It plays a scripted run, prints each change of clip, and exits.
//!
//! `cargo run --example first_game`

use std::error::Error;

use anim_graph::{Animator, Graph};
use controller_fsm::tiles::{Body, BodyConfig, Tile};
use controller_fsm::{Button, Config, Controller, Input, Move, MoveError};

const DT: f32 = 1.0 / 60.0;

/// `#` is rock, `o` is something to bounce off, and `^` is spikes.
const MAP: [&str; 8] = [
    "                                 ",
    "                            ^    ",
    "                       ##########",
    "         ####          ##########",
    "         ####     o    ##########",
    "         ####          ##########",
    r"    /\   ####^^^^^^^^^^##########",
    "#################################",
];

/// The keys to hold, and for how many ticks. A real game would read a keyboard.
const SCRIPT: [(&str, u32); 17] = [
    ("attack", 5),
    ("", 5),
    ("attack", 5),
    ("", 5),
    ("attack", 45),
    ("right", 65),
    ("grab up", 75),
    ("", 10),
    ("right", 24),
    ("right jump", 38),
    ("right down attack", 12),
    ("right", 14),
    ("right up dash", 10),
    ("right", 60),
    ("", 70),
    ("right", 40),
    ("right jump", 40),
];

fn cell(column: i32, row: i32) -> Option<char> {
    MAP.iter().rev().nth(row.try_into().ok()?)?.chars().nth(column.try_into().ok()?)
}

fn tile_at(column: i32, row: i32) -> Tile {
    match cell(column, row) {
        Some('#') => Tile::Solid,
        Some('/') => Tile::SLOPE_UP,
        Some('\\') => Tile::SLOPE_DOWN,
        _ => Tile::Empty,
    }
}

pub(crate) fn hero() -> Result<Controller, MoveError> {
    let mut config = Config::default();
    (config.dash.directions, config.dash.charges) = (8, 1);
    (config.wall.climb, config.ledge.enabled) = (true, true);

    let hit = |name, from| Move::new(name).from([from]).on("attack").lasts(0.3).speed(0.0);
    let slash = Move::new("Airborne/DownSlash").from(["Airborne"]).on("attack").held(["down"]);
    let pogo = Move::new("Airborne/Pogo").from(["DownSlash"]).sensor("hit").refill();
    let hurt = Move::new("Hurt").from(["Any"]).sensor("spikes").cooldown(1.0);
    let moves = [
        hit("Combo/Hit1", "Grounded").buffer(0.2),
        hit("Combo/Hit2", "Hit1").after(0.2),
        hit("Combo/Hit3", "Hit2").after(0.2),
        slash.lasts(0.25),
        pogo.height(2.5).lasts(0.1),
        hurt.launch(-6.0, 8.0).no_steering().lasts(0.4),
        Move::new("Dead").from(["Any"]).sensor("dead").no_steering().final_state(),
    ];
    Controller::with_moves(config, moves)
}

/// The input for one tick of holding `keys`. They go down on the first.
fn input(keys: &str, is_first_tick: bool, attack: Button) -> Input {
    let held = |key| keys.contains(key);
    let pressed = |key| is_first_tick && held(key);
    Input::new()
        .with_axis(f32::from(held("right")) - f32::from(held("left")))
        .with_axis_y(f32::from(held("up")) - f32::from(held("down")))
        .with_jump(pressed("jump"), held("jump"))
        .with_dash(pressed("dash"))
        .with_button(Button::GRAB, pressed("grab"), held("grab"))
        .with_button(attack, pressed("attack"), held("attack"))
}

/// Plays the script, and returns a line for each change of clip.
pub(crate) fn play() -> Result<Vec<String>, Box<dyn Error>> {
    let mut player = hero()?;
    let mut body = Body::new(BodyConfig::default(), [1.5, 1.0])?;
    let mut animator = Animator::new(Graph::for_character(&player));

    let moves = player.own_moves();
    let (attack, hit) = (moves.button("attack")?, moves.sensor("hit")?);
    let (spikes, dead) = (moves.sensor("spikes")?, moves.sensor("dead")?);
    let (mut hearts, mut lines) = (2, Vec::new());

    for (keys, ticks) in SCRIPT {
        for tick in 0..ticks {
            let touches =
                |thing| body.cells().any(|(column, row)| cell(column, row) == Some(thing));
            let contacts = body
                .contacts()
                .with_sensor(hit, touches('o'))
                .with_sensor(spikes, touches('^'))
                .with_sensor(dead, hearts == 0);

            let input = input(keys, tick == 0, attack);
            let step = player.step(DT, input, contacts);
            body.follow(&step, input, tile_at, &[]);
            let shown = animator.update(DT, step.signals());

            if shown.entered {
                hearts -= u32::from(step.path() == "Hurt");
                let feet = body.feet();
                lines.push(format!("{:10} at {:4.1}, {:3.1}", shown.clip, feet.x, feet.y));
            }
        }
    }
    Ok(lines)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", play()?.join("\n"));
    Ok(())
}
