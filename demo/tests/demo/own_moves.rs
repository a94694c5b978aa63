//! A file of the user's own moves, loaded and reloaded.

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;

use anim_graph::Trace;
use controller_fsm::State;
use eframe::egui::Key;
use tempfile::TempDir;

use crate::window::Window;

const ROLL: &str = r#"
[[moves]]
name = "Roll"
from = ["Grounded"]
button = "roll"
lasts = 0.25
velocity = [4, 0]
"#;

fn open(text: &str) -> (Window, PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hero.toml");
    fs::write(&path, text).unwrap();
    let mut window = Window::new();
    window.drop_file(&path);
    (window, path, folder)
}

/// How far one press of the first own button goes before the move ends.
fn roll(window: &mut Window) -> f32 {
    let start = window.feet().x;
    window.hold(&[Key::J]);
    assert_eq!(window.session().recording().now().shown.clip, "Roll");
    for _ in 1..15 {
        window.hold(&[]);
    }
    let distance = window.feet().x - start;
    window.0.run_steps(15);
    (distance * 100.0).round() / 100.0
}

#[test]
fn a_changed_move_is_reloaded_where_the_character_stands() {
    let (mut window, path, _folder) = open(ROLL);
    assert!(window.shows("roll (J)"));
    assert_eq!(roll(&mut window), 1.0);
    let place = window.feet();
    fs::write(&path, ROLL.replace("[4, 0]", "[12, 0]")).unwrap();
    window.run_until(|window| window.shows("Reloaded"));
    assert_eq!(window.feet(), place);
    assert_eq!(roll(&mut window), 3.0);
}

#[test]
fn a_change_of_tuning_alone_keeps_the_run_even_in_a_pause() {
    let (mut window, path, _folder) = open(ROLL);
    roll(&mut window);
    window.click("Pause");
    let run = window.session().trace();
    fs::write(&path, format!("jump.height = 5\n{ROLL}")).unwrap();
    window.run_until(|window| window.session().config().jump.height == 5.0);
    assert_eq!(window.session().trace(), run);
}

#[test]
fn a_mistake_is_named_and_the_last_good_moves_stay() {
    let (mut window, path, _folder) = open(ROLL);
    fs::write(&path, ROLL.replace("0.25", "-1")).unwrap();
    window.run_until(|window| window.shows("hero.toml:6:9: moves[0].lasts (Roll) is -1"));
    assert_eq!(roll(&mut window), 1.0);
    fs::remove_file(&path).unwrap();
    window.run_until(|window| window.shows("hero.toml: ") && !window.shows("is -1"));
    assert_eq!(roll(&mut window), 1.0);
    fs::write(&path, ROLL).unwrap();
    window.run_until(|window| window.shows("Reloaded"));
}

#[test]
fn a_file_that_is_empty_for_a_moment_as_it_is_saved_loses_nothing() {
    let (mut window, path, _folder) = open(ROLL);
    let before = window.session().recording().position();
    // Each time at another point between two polls.
    for wait in 30..34 {
        fs::write(&path, "").unwrap();
        window.0.run_steps(8);
        fs::write(&path, ROLL).unwrap();
        window.0.run_steps(wait);
    }
    assert_eq!(window.session().recording().position(), before + 4 * 8 + 126);
}

#[test]
fn stop_ends_the_reloading() {
    let (mut window, path, _folder) = open(ROLL);
    window.click("Stop");
    fs::write(&path, "").unwrap();
    window.0.run_steps(60);
    assert_eq!(roll(&mut window), 1.0);
}

#[test]
fn a_move_with_no_way_out_is_refuted_until_the_file_gives_it_one() {
    let (mut window, path, _folder) = open(&ROLL.replace("lasts = 0.25", ""));
    window.click("Watch");
    assert!(window.shows("Roll cannot be left by the player"));
    fs::write(&path, ROLL).unwrap();
    window.run_until(|window| window.shows("proved: 6 states"));
}

#[test]
fn a_sensor_that_the_level_lacks_is_given_by_a_key_or_on_screen() {
    let (mut window, _, _folder) = open(&ROLL.replace("button = \"roll\"", "sensor = \"wind\""));
    window.hold(&[Key::Num1]);
    assert_eq!(window.step().path(), "Roll");
    window.hold(&[]);
    window.run_until(|window| window.state() == State::Idle);
    window.click("wind (1)");
    assert_eq!(window.step().path(), "Roll");
}

#[test]
fn the_moves_are_saved_with_the_tuning_and_with_a_trace() {
    let (mut window, _, folder) = open(ROLL);
    window.click("roll (J)");
    window.click("Pause");
    let [copy, run] = ["copy.toml", "run.json"].map(|name| folder.path().join(name));
    window.fill("File", &copy);
    window.click("Save");
    assert_eq!(anim_graph::read_config_with_moves(copy).unwrap(), *window.session().character());
    window.fill("Trace", &run);
    window.click("Save trace");
    let trace: Trace = serde_json::from_str(&fs::read_to_string(run).unwrap()).unwrap();
    assert_eq!(trace.replay().unwrap().last().unwrap().1.path(), "Roll");
}

#[test]
fn play_goes_on_while_a_graph_is_checked_and_a_check_for_old_moves_is_not_used() {
    thread_local!(static JOBS: RefCell<Vec<Box<dyn FnOnce() + Send>>> = RefCell::default());
    let finish_job = |window: &mut Window| {
        JOBS.with_borrow_mut(Vec::pop).unwrap()();
        window.0.run_steps(2);
    };
    let (mut window, path, _folder) = open("dash.enabled = false");
    window.0.state_mut().set_spawner(|job| JOBS.with_borrow_mut(|jobs| jobs.push(job)));
    window.click("See the bug");
    window.click("A flag-based project's first draft");
    fs::write(&path, format!("dash.enabled = false\n{ROLL}")).unwrap();
    window.run_until(|window| window.shows("Reloaded"));
    finish_job(&mut window);
    assert!(window.shows("Checking the graph") && window.session().setup().is_none());
    assert_eq!(roll(&mut window), 1.0);

    finish_job(&mut window);
    let findings = window.session().setup().unwrap().findings();
    let trace = findings.iter().find_map(|finding| finding.trace.as_ref()).unwrap();
    assert_eq!(*trace.own_moves(), window.session().character().moves);
    window.click("The graph derived from the controller");
    finish_job(&mut window);
    assert!(window.shows("Wrong clip on 0 of") && window.session().setup().is_none());
}

#[test]
fn a_bad_files_error_outlasts_a_good_file_that_is_opened_with_it() {
    let (mut window, good, folder) = open(ROLL);
    window.0.state_mut().open(&folder.path().join("missing.toml"));
    window.drop_file(&good);
    assert!(window.shows("missing.toml: "));
    window.drop_file(&good);
    assert!(!window.shows("missing.toml: "));
}
