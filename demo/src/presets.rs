//! Characters with distinct feels. Each tuning is a file in `assets/presets`.

use std::sync::LazyLock;

use controller_fsm::{ConfigWithMoves, Moves};

use crate::lessons;
use crate::recipes::{COMBO, DEATH, DOWN_SLASH, GROUND_POUND, HURT, Recipe, SWIM};

/// A character to start from.
#[derive(Debug)]
pub struct Preset {
    /// Its name.
    pub name: &'static str,
    /// How it plays.
    pub feel: &'static str,
    /// Its tuning and its own moves.
    pub character: ConfigWithMoves,
}

macro_rules! tuning {
    ($name:literal) => {
        include_str!(concat!("../assets/presets/", $name, ".toml"))
    };
}

fn preset(name: &'static str, feel: &'static str, tuning: &str, recipes: &[Recipe]) -> Preset {
    let lists: Vec<Moves> = recipes.iter().map(|recipe| recipe.moves()).collect();
    let moves = Moves::new(lists.iter().flat_map(Moves::iter).cloned());
    let character = ConfigWithMoves::new(
        toml::from_str(tuning).expect("a preset is valid"),
        moves.expect("the recipes work together"),
    );
    Preset { name, feel, character }
}

static FEELS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    let everything = lessons::all().iter().fold(ConfigWithMoves::default(), |all, lesson| {
        lesson.switched(&all, true).expect("the recipes work together")
    });
    vec![
        preset("Balanced", "The defaults", "", &[]),
        preset("Snappy", "Instant turns, a quick arc and a short dash", tuning!("snappy"), &[]),
        preset("Floaty", "A slow arc, a gentle fall and a double jump", tuning!("floaty"), &[]),
        preset("Heavy", "One height, little steering in the air, no dash", tuning!("heavy"), &[]),
        preset("Icy", "Slow to start and slower to stop", tuning!("icy"), &[]),
        Preset { name: "Everything", feel: "The defaults, with every move", character: everything },
    ]
});

static GENRES: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    vec![
        preset(
            "Precision",
            "In the manner of Celeste: one eight-way dash, a climb with stamina, a hang at the apex",
            tuning!("precision"),
            &[DEATH],
        ),
        preset(
            "Metroidvania",
            "In the manner of Hollow Knight: no inertia, a double jump, a combo and a down-slash",
            tuning!("metroidvania"),
            &[COMBO, DOWN_SLASH, HURT, DEATH],
        ),
        preset(
            "Mascot",
            "In the manner of Mario: momentum, skids, a heavy fall, a ground pound and swimming",
            tuning!("mascot"),
            &[GROUND_POUND, SWIM, HURT, DEATH],
        ),
        preset(
            "Action",
            "In the manner of Mega Man X: a ground dash to jump out of, and wall kicks",
            tuning!("action"),
            &[HURT, DEATH],
        ),
        preset(
            "Speedrun",
            "In the manner of Super Meat Boy: very fast, with long jumps and slippery walls",
            tuning!("speedrun"),
            &[DEATH],
        ),
        preset(
            "Cinematic",
            "In the manner of Prince of Persia: slow starts, committed jumps, and ledges",
            tuning!("cinematic"),
            &[DEATH],
        ),
    ]
});

/// The default moves under other tunings, and then every move at once.
pub fn feels() -> &'static [Preset] {
    &FEELS
}

/// Characters like those of well-known kinds of game.
pub fn genres() -> &'static [Preset] {
    &GENRES
}
