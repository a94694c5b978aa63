//! An `*.anim.toml` that follows a game's own moves, or a machine of its own.

use anim_graph::{Animator, Graph};
use controller_fsm::{Config, Contacts, Controller, Input, Move, Signals};

use crate::command::{Folder, NONE};
use crate::optional_moves::ROLL;

const DT: f32 = 1.0 / 60.0;

/// The signals of the first step in a move with this path.
fn in_move(path: &str) -> Signals {
    let own = Move::new(path).from(["Any"]).on("go").lasts(1.0);
    let mut player = Controller::with_moves(Config::default(), [own]).unwrap();
    let press = Input::new().press(player.own_moves().button("go").unwrap());
    let step = player.step(DT, press, Contacts::AIR.with_ground(!path.starts_with("Airborne")));
    assert_eq!(step.path(), path);
    step.signals()
}

fn on_ground(axis: f32) -> Signals {
    let mut player = Controller::new(Config::default()).unwrap();
    player.step(DT, Input::new().with_axis(axis), Contacts::GROUND).signals()
}

fn text(head: &str, target: &str, guard: &str) -> String {
    format!(
        "{head}\nstates = ['Idle', '{target}']\n\
         transitions = [{{ from = 'Idle', to = '{target}', when = '{guard}' }}]"
    )
}

fn fires(head: &str, target: &str, guard: &str, path: &str) -> bool {
    let mut animator = Animator::new(Graph::from_toml(&text(head, target, guard)).unwrap());
    animator.update(DT, in_move(path)).entered
}

#[test]
fn the_animator_follows_a_move_that_is_a_state_or_is_listed() {
    for path in ["Roll", "Grounded/Roll", "Dodges/Roll"] {
        assert!(fires("", "Roll", r#"state == "Roll""#, path), "{path}");
        assert!(fires("moves = ['Roll']", "Tumble", "state == Roll", path), "{path}");
    }
    assert!(!fires("", "Roll", "state == Roll", "Rolls"));
    assert!(fires("", "Wall Run", r#"state == "Wall Run""#, "Wall Run"));
    let combo = "moves = ['Combo/Hit1', 'Combo/Hit2', 'Roll']";
    assert!(fires(combo, "Swing", "state == Combo", "Combo/Hit2"));
    assert!(!fires(combo, "Swing", "state == Combo", "Roll"));
}

#[test]
fn a_superstate_holds_own_moves_whether_or_not_the_graph_names_them() {
    for head in ["", "moves = ['Glide']"] {
        assert!(fires(head, "Air", "state == Airborne", "Airborne/Glide"));
        assert!(!fires(head, "Air", "state == Airborne", "Grounded/Glide"));
        assert!(!fires(head, "Air", "state == Airborne", "Glide"));
    }
}

#[test]
fn a_misspelt_move_is_refused() {
    let refusal = |text: String| Graph::from_toml(&text).unwrap_err().to_string();
    assert!(refusal(text("", "Roll", r#"state == "Rol""#)).contains("there is no name `Rol`"));
    assert!(refusal(text("moves = ['Jump']", "Roll", "true")).contains("is built in"));

    let folder = |text| Folder::new().with("c.toml", ROLL).with("p.anim.toml", text);
    for misspelt in [text("", "Rol", "state == Rol"), text("moves = ['Rol']", "A", "true")] {
        let run = folder(misspelt).run("check --controller c.toml");
        run.assert_refused("there is no move `Rol`; expected one of: Roll");
    }
    let right = folder(text("", "Roll", "state == Roll"));
    assert_ne!(right.run("check --controller c.toml").status, 2);
    right.run("check").assert_refused("the controller has no move `Roll`");
}

/// Each state follows the name of its own, in a flat list.
fn flat(names: &[&str]) -> String {
    let ways =
        names.iter().map(|to| format!("{{ from = '*', to = '{to}', when = 'state == {to}' }},"));
    format!(
        "states = {names:?}\ntransitions = [{}]\nparameters.state = {names:?}",
        ways.collect::<String>()
    )
}

const FLAT: [&str; 7] = ["Idle", "Run", "Jump", "Fall", "Dashing", "Hurt", "Crouch"];

#[test]
fn flat_state_names_follow_the_controller() {
    let mut animator = Animator::new(Graph::from_toml(&flat(&FLAT)).unwrap());
    assert_eq!(animator.update(DT, on_ground(1.0)).state, "Run");
    animator.set("state", "Free/Airborne/Fall").unwrap();
    assert_eq!(animator.advance(DT).state, "Fall");
    assert!(animator.set("state", "Airborne/Fal").is_err());

    assert_eq!(Folder::new().with("p.anim.toml", flat(&FLAT)).findings(), NONE);
    let broken =
        flat(&FLAT).replace("'*', to = 'Fall'", "['Idle', 'Jump', 'Dashing'], to = 'Fall'");
    assert_eq!(
        Folder::new().with("p.anim.toml", broken).faults(),
        ["warning missing-transition Run"]
    );
}

#[test]
fn update_keeps_a_state_of_the_games_own_until_another_is_set() {
    let mut animator = Animator::new(Graph::from_toml(&flat(&FLAT)).unwrap());
    for own in ["Hurt", "Crouch"] {
        animator.set("state", own).unwrap();
        for _ in 0..3 {
            assert_eq!(animator.update(DT, on_ground(1.0)).state, own);
        }
    }
    animator.set("state", "Idle").unwrap();
    assert_eq!(animator.update(DT, on_ground(1.0)).state, "Idle");
    assert_eq!(animator.update(DT, on_ground(1.0)).state, "Run");

    // A game that calls `advance` while in its own state hands back by calling `update`.
    animator.set("state", "Hurt").unwrap();
    assert_eq!(animator.advance(DT).state, "Hurt");
    assert_eq!(animator.update(DT, on_ground(0.0)).state, "Idle");
}

#[test]
fn a_list_with_none_of_the_controllers_states_is_the_games_alone() {
    let graph = r#"
        states = ["Idle", "Run", "Air", "Hurt"]
        transitions = [
          { from = "*", to = "Hurt", when = "state == Hurt" },
          { from = "*", to = "Air", when = "state == Free && !grounded" },
          { from = "*", to = "Run", when = "state == Free && grounded && speed > 0" },
          { from = "*", to = "Idle", when = "state == Free && grounded && speed == 0" },
        ]
        parameters.state = ["Free", "Hurt"]
    "#;
    let mut animator = Animator::new(Graph::from_toml(graph).unwrap());
    assert_eq!(animator.update(DT, on_ground(1.0)).state, "Run");
    let summary = Folder::new().with("p.anim.toml", graph).run("check").stdout;
    assert!(summary.contains("No fault found") && !summary.contains("never"), "{summary}");
}
