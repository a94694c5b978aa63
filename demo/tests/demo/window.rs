//! The workbench with no display, driven as a user would.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use controller_fsm::{State, Step, Vec2};
use demo::session::Session;
use demo::workbench::Workbench;
use eframe::egui::{DroppedFile, Event, Key, Modifiers, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

pub(crate) struct Window(pub(crate) Harness<'static, Workbench>);

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    /// Each frame is one tick.
    pub(crate) fn new() -> Self {
        Self::with_frame_time(1.0 / 60.0)
    }

    /// Laying out the first screen's graph takes longer than most tests, so that one job is dropped.
    pub(crate) fn with_frame_time(seconds: f32) -> Self {
        let mut workbench = Workbench::new(Session::new().unwrap());
        workbench.set_spawner(drop);
        let mut window = Self::of(workbench, seconds);
        window.0.run_steps(2);
        window.0.state_mut().set_spawner(|job| job());
        window
    }

    pub(crate) fn of(workbench: Workbench, seconds: f32) -> Self {
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(seconds);
        Self(builder.build_ui_state(|ui, workbench: &mut Workbench| workbench.show(ui), workbench))
    }

    pub(crate) fn session(&self) -> &Session {
        self.0.state().session()
    }

    pub(crate) fn step(&self) -> Step {
        self.session().recording().now().played.step
    }

    pub(crate) fn state(&self) -> State {
        self.step().state
    }

    pub(crate) fn feet(&self) -> Vec2 {
        self.session().recording().now().game.body.feet()
    }

    pub(crate) fn click(&mut self, label: &str) {
        self.0.get_all_by_label(label).next().unwrap().click();
        self.0.run_steps(3);
    }

    pub(crate) fn fill(&mut self, label: &str, path: &Path) {
        self.0.get_by_role_and_label(Role::TextInput, label).focus();
        self.0.run_steps(2);
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.get_by_role_and_label(Role::TextInput, label).type_text(path.to_str().unwrap());
        self.0.run_steps(2);
    }

    pub(crate) fn drop_file(&mut self, path: &Path) {
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.0.run_steps(5);
    }

    pub(crate) fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// One frame with exactly these keys down. The harness's own methods take a frame for each key.
    pub(crate) fn hold(&mut self, keys: &[Key]) {
        let before = self.0.ctx.input(|input| input.keys_down.clone());
        let releases = before.iter().filter(|key| !keys.contains(key)).map(|&key| (key, false));
        let presses = keys.iter().filter(|key| !before.contains(key)).map(|&key| (key, true));
        self.0.input_mut().events.extend(releases.chain(presses).map(|(key, pressed)| {
            let modifiers = Modifiers::NONE;
            Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
        }));
        self.0.step();
    }

    #[track_caller]
    pub(crate) fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let came = (0..300).any(|_| {
            self.0.step();
            is_done(self)
        });
        assert!(
            came,
            "it never came; the character is in {} at {:?}",
            self.step().path(),
            self.feet()
        );
    }

    pub(crate) fn run_off_the_ledge_and_jump(&mut self) {
        self.0.key_down(Key::D);
        self.run_until(|window| window.state() == State::Fall);
        self.0.key_down(Key::Space);
        self.0.run_steps(10);
    }
}
