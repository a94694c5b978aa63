//! The interface, driven as a user would.

use std::path::Path;

use anim_graph::Trace;
use controller_fsm::{Field, State};
use demo::session::Session;
use demo::workbench::Workbench;
use eframe::egui::{Key, Rect, Role, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::window::Window;

#[test]
fn the_first_screen_has_only_these_controls() {
    let mut window = Window::of(Workbench::new(Session::new().unwrap()), 1.0 / 60.0);
    window.0.run_steps(3);
    let nodes = [Role::Button, Role::CheckBox].map(|role| window.0.query_all_by_role(role));
    let mut labels: Vec<_> =
        nodes.into_iter().flatten().filter_map(|node| node.accesskit_node().label()).collect();
    labels.sort();
    assert_eq!(
        labels.join(", "),
        "10%, 100%, 30%, Back, Coyote time, Jump buffer, Moves, Pause, Restart, Save trace, \
         See the bug, Show me, Step, Tune, Watch"
    );
    assert!(window.shows("proved: 5 states and 75 transitions"));
}

#[test]
fn a_late_press_is_forgiven_and_told_unless_coyote_time_is_off() {
    let mut window = Window::new();
    window.run_off_the_ledge_and_jump();
    assert!(window.shows("Coyote jump: pressed") && window.shows("coyote-jump"));

    let mut window = Window::new();
    window.click("Coyote time");
    window.run_off_the_ledge_and_jump();
    assert!(window.shows("No jump: too late by"));
    window.click("Coyote time");
    assert_eq!(window.session().config().jump.coyote_time, 0.1);
}

#[test]
fn a_run_is_paused_stepped_scrubbed_and_played_on() {
    let mut window = Window::new();
    window.run_off_the_ledge_and_jump();
    window.click("Pause");
    let last = window.session().recording().position();
    window.0.run_steps(10);
    window.click("Step");
    assert_eq!(window.session().recording().position(), last + 1);
    window.click("Back");
    assert_eq!(window.session().recording().position(), last);

    let early = window.0.get_by_label("Timeline").rect().left_center() + vec2(100.0, 0.0);
    window.0.drag_at(early);
    window.0.drop_at(early);
    window.0.run_steps(2);
    assert_eq!(
        (window.state(), window.session().recording().frames().len()),
        (State::Run, last + 2)
    );
    window.0.key_up(Key::D);
    window.click("Play");
    assert!(
        window.state() == State::Idle && window.session().recording().frames().len() < last / 2
    );
}

#[test]
fn a_saved_trace_replays_exactly_through_changes_of_tuning_and_rate() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    let mut window = Window::new();
    window.run_off_the_ledge_and_jump();
    window.click("Tune");
    window.click("Floaty");
    window.0.get_by_role_and_label(Role::Slider, "Tick rate").click();
    window.0.run_steps(20);
    window.0.key_press(Key::R);
    window.click("Pause");
    assert_ne!(window.session().hz, 60);
    window.fill("Trace", &path);
    window.click("Save trace");

    let trace: Trace = serde_json::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
    let replayed: Vec<_> = trace.replay().unwrap().map(|(_, step)| step).collect();
    assert_eq!(
        replayed,
        window.session().recording().frames()[1..]
            .iter()
            .map(|frame| frame.played.step)
            .collect::<Vec<_>>()
    );
    assert!(trace.cues().any(|cue| cue.config.is_some()) && trace.cues().any(|cue| cue.reset));
}

#[test]
fn a_tuning_is_saved_only_with_permission_and_loaded_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, "jump.height = -1").unwrap();
    let mut window = Window::new();
    window.click("Tune");
    assert!(Field::ALL.iter().all(|field| window.shows(field.name())));
    window.click("Heavy");
    let heavy = window.session().config();
    window.fill("File", &path);
    window.click("Load");
    assert!(window.shows("jump.height is -1") && window.session().config() == heavy);
    window.click("Save");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "jump.height = -1");
    window.click("Replace it");
    window.click("Icy");
    window.click("Load");
    assert_eq!(window.session().config(), heavy);
}

#[test]
fn the_first_draft_shows_wrong_clips_and_a_finding_plays_its_trace() {
    let mut window = Window::new();
    window.run_off_the_ledge_and_jump();
    window.click("Pause");
    window.click("See the bug");
    assert!(window.shows("Wrong clip on 0 of"));
    window.click("A flag-based project's first draft");
    assert!(
        !window.shows("Wrong clip on 0 of")
            && window.shows("Run keeps playing when you run off a ledge")
    );

    let run = window.session().trace();
    window.click("Play it");
    window.0.run_steps(200);
    assert!(window.session().is_paused() && window.session().recording().now().shown.is_wrong);
    assert_eq!(window.session().trace(), run);
    window.click("Back to my run");
    assert!(!window.session().is_previewing());
}

#[test]
fn a_dropped_graph_is_played_and_a_bad_one_loses_nothing() {
    let mut window = Window::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../anim-graph/tests/fixtures/unity");
    window.drop_file(&folder.join("no-fall-to-jump.controller"));
    window.drop_file(&folder.join("EXPECTED.tsv"));
    assert!(window.shows("EXPECTED.tsv: this is not a") && window.shows("Fall keeps playing"));
    assert!(window.session().recording().frames().len() > 8);
}

#[test]
fn the_controls_stay_inside_the_window() {
    for size in [vec2(1100.0, 620.0), vec2(1280.0, 720.0), vec2(2560.0, 1440.0)] {
        let mut window = Window::new();
        window.0.set_size(size);
        for tab in ["Watch", "Tune", "Moves", "See the bug"] {
            window.click(tab);
            let buttons: Vec<Rect> =
                window.0.get_all_by_role(Role::Button).map(|button| button.rect()).collect();
            for (index, button) in buttons.iter().enumerate() {
                assert!(
                    Rect::from_min_size(pos2(0.0, 0.0), size).contains_rect(*button),
                    "{tab}: {button}"
                );
                assert!(
                    buttons[..index].iter().all(|other| !other.shrink(1.0).intersects(*button)),
                    "{tab}: {button}"
                );
            }
        }
    }
}
