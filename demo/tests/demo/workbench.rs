//! The interface, driven as a user would.

use std::path::Path;

use anim_graph::Trace;
use controller_fsm::{Field, State};
use demo::session::Session;
use demo::workbench::Workbench;
use eframe::egui::{Key, Rect, Role, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

struct Bench(Harness<'static, Workbench>);

impl Bench {
    fn new() -> Self {
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0);
        Self(builder.build_ui_state(
            |ui, workbench: &mut Workbench| workbench.show(ui),
            Workbench::new(Session::new().unwrap()),
        ))
    }

    fn session(&self) -> &Session {
        self.0.state().session()
    }

    fn state(&self) -> State {
        self.session().reel().now().moment.step.state
    }

    fn click(&mut self, label: &str) {
        self.0.get_all_by_label(label).next().unwrap().click();
        self.0.run_steps(3);
    }

    fn fill(&mut self, label: &str, path: &Path) {
        self.0.get_by_role_and_label(Role::TextInput, label).focus();
        self.0.run_steps(2);
        self.0.key_press_modifiers(eframe::egui::Modifiers::COMMAND, Key::A);
        self.0.get_by_role_and_label(Role::TextInput, label).type_text(path.to_str().unwrap());
        self.0.run_steps(2);
    }

    fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    fn run_off_the_ledge_and_jump(&mut self) {
        self.0.key_down(Key::D);
        assert!((0..200).any(|_| {
            self.0.step();
            self.state() == State::Fall
        }));
        self.0.key_down(Key::Space);
        self.0.run_steps(10);
    }
}

#[test]
fn a_late_press_is_forgiven_and_told_unless_coyote_time_is_off() {
    let mut bench = Bench::new();
    bench.run_off_the_ledge_and_jump();
    assert!(bench.shows("Coyote jump: pressed") && bench.shows("coyote-jump"));

    let mut bench = Bench::new();
    bench.click("Coyote time");
    bench.run_off_the_ledge_and_jump();
    assert!(bench.shows("No jump: too late by"));
    bench.click("Coyote time");
    assert_eq!(bench.session().config().jump.coyote_time, 0.1);
}

#[test]
fn a_run_is_paused_stepped_scrubbed_and_played_on() {
    let mut bench = Bench::new();
    bench.run_off_the_ledge_and_jump();
    bench.click("Pause");
    let last = bench.session().reel().position();
    bench.0.run_steps(10);
    bench.click("Step");
    assert_eq!(bench.session().reel().position(), last + 1);
    bench.click("Back");
    assert_eq!(bench.session().reel().position(), last);

    let early = bench.0.get_by_label("Timeline").rect().left_center() + vec2(100.0, 0.0);
    bench.0.drag_at(early);
    bench.0.drop_at(early);
    bench.0.run_steps(2);
    assert_eq!((bench.state(), bench.session().reel().frames().len()), (State::Run, last + 2));
    bench.0.key_up(Key::D);
    bench.click("Play");
    assert!(bench.state() == State::Idle && bench.session().reel().frames().len() < last / 2);
}

#[test]
fn a_saved_trace_replays_exactly_through_changes_of_tuning_and_rate() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    let mut bench = Bench::new();
    bench.run_off_the_ledge_and_jump();
    bench.click("Tune");
    bench.click("Floaty");
    bench.0.get_by_role_and_label(Role::Slider, "Tick rate").click();
    bench.0.run_steps(20);
    bench.0.key_press(Key::R);
    bench.click("Pause");
    assert_ne!(bench.session().hz, 60);
    bench.fill("Trace", &path);
    bench.click("Save trace");

    let trace: Trace = serde_json::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
    let replayed: Vec<_> = trace.replay().unwrap().map(|(_, step)| step).collect();
    assert_eq!(
        replayed,
        bench.session().reel().frames()[1..]
            .iter()
            .map(|frame| frame.moment.step)
            .collect::<Vec<_>>()
    );
    assert!(trace.cues().any(|cue| cue.config.is_some()) && trace.cues().any(|cue| cue.reset));
}

#[test]
fn a_tuning_is_saved_only_with_leave_and_loaded_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, "jump.height = -1").unwrap();
    let mut bench = Bench::new();
    bench.click("Tune");
    assert!(Field::ALL.iter().all(|field| bench.shows(field.name())));
    bench.click("Heavy");
    let heavy = bench.session().config();
    bench.fill("Tuning", &path);
    bench.click("Load");
    assert!(bench.shows("jump.height is -1") && bench.session().config() == heavy);
    bench.click("Save");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "jump.height = -1");
    bench.click("Replace it");
    bench.click("Icy");
    bench.click("Load");
    assert_eq!(bench.session().config(), heavy);
}

#[test]
fn the_first_draft_shows_wrong_clips_and_a_finding_plays_its_trace() {
    let mut bench = Bench::new();
    bench.run_off_the_ledge_and_jump();
    bench.click("Pause");
    bench.click("See the bug");
    assert!(bench.shows("Wrong clip on 0 of"));
    bench.click("A flag-based project's first draft");
    assert!(
        !bench.shows("Wrong clip on 0 of")
            && bench.shows("Run keeps playing when you run off a ledge")
    );

    let run = bench.session().trace();
    bench.click("Play it");
    bench.0.run_steps(200);
    assert!(bench.session().is_paused() && bench.session().reel().now().look.is_wrong);
    assert_eq!(bench.session().trace(), run);
    bench.click("Back to my run");
    assert!(!bench.session().is_staged());
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl eframe::egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_graph_is_played_and_a_bad_one_loses_nothing() {
    let mut bench = Bench::new();
    let mut drop_file = |name: &str| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../anim-graph/tests/fixtures/unity")
            .join(name);
        bench.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
        bench.0.run_steps(5);
    };
    drop_file("no-fall-to-jump.controller");
    drop_file("EXPECTED.tsv");
    assert!(bench.shows("EXPECTED.tsv: this is not a") && bench.shows("Fall keeps playing"));
    assert!(bench.session().reel().frames().len() > 8);
}

#[test]
fn the_controls_stay_inside_the_window() {
    for size in [vec2(1280.0, 720.0), vec2(2560.0, 1440.0)] {
        let mut bench = Bench::new();
        bench.0.set_size(size);
        for tab in ["Watch", "Tune", "See the bug"] {
            bench.click(tab);
            let buttons: Vec<Rect> =
                bench.0.get_all_by_role(Role::Button).map(|button| button.rect()).collect();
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
