use controller_fsm::Input;
use demo::presets::{self, Preset};
use demo::sim::Game;

use crate::window::Window;

fn all() -> impl Iterator<Item = &'static Preset> {
    presets::feels().iter().chain(presets::genres())
}

#[test]
fn every_preset_is_chosen_proved_and_unlike_the_others() {
    let mut window = Window::new();
    window.click("Tune");
    for preset in all() {
        window.click(preset.name);
        assert_eq!(*window.session().character(), preset.character);
        assert_eq!(all().filter(|other| other.character == preset.character).count(), 1);
        let proof = anim_graph::prove_character(&preset.character.controller().unwrap());
        assert_eq!(proof.verdict(), anim_graph::Verdict::Proved, "{}", preset.name);
    }
}

/// Holds a direction for five seconds, and presses jump whenever `jumps` says so. Returns each tick.
fn play(preset: &Preset, feet: [f32; 2], axis: f32, jumps: fn(&Game) -> bool) -> Vec<Game> {
    let mut game = Game::new(&preset.character, feet.into()).unwrap();
    let tick = |_| {
        let input = Input::new().with_axis(axis).with_jump(jumps(&game), true);
        game.play(game.cue(1.0 / 60.0, input)).unwrap();
        game.clone()
    };
    (0..300).map(tick).collect()
}

#[test]
fn every_preset_gets_out_of_the_deepest_pit_of_the_course() {
    for preset in all() {
        let ticks = play(preset, [56.0, 0.0], 1.0, |game| {
            game.body.contacts().ground || game.body.contacts().ledge
        });
        assert!(ticks.iter().any(|game| game.body.feet().x > 57.5), "{}", preset.name);
    }
}

#[test]
fn action_kicks_up_one_wall_and_mascot_cannot() {
    let highest = |name| {
        let preset = all().find(|preset| preset.name == name).unwrap();
        let ticks = play(preset, [0.5, 3.0], -1.0, |game| {
            game.body.contacts().wall_left && game.controller.velocity().y <= 0.0
        });
        ticks.iter().map(|game| game.body.feet().y).fold(0.0, f32::max)
    };
    assert!(highest("Action") > 20.0 && highest("Mascot") < 12.0);
}
