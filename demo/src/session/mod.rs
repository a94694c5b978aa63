//! A run that can be rewound, retuned and shown through any graph. It knows nothing of windows.

mod clip_set;
mod graphs;
mod recording;

use anim_graph::{Error, Setup, Trace};
pub use clip_set::ShownClip;
use controller_fsm::{Config, ConfigWithMoves, Input, InputLatch};
pub use graphs::GraphSource;
pub(crate) use graphs::OpenGraph;
pub use recording::{Frame, Recording};

use crate::script::Script;
use crate::sim::Game;
use crate::sim::level::{self, PlacedRoom};

/// One rendered frame's keys.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keys {
    /// What the controller is given.
    pub input: Input,
    /// Sensors to report besides the level's, a bit each.
    pub sensors: u64,
    /// Back to the start of the room.
    pub respawn: bool,
}

/// The run so far, and how it is being played.
pub struct Session {
    run: Recording,
    /// A finding's trace, shown in place of the run, which is kept.
    preview: Option<Recording>,
    graph: OpenGraph,
    character: ConfigWithMoves,
    latch: InputLatch,
    /// Those of the latest frame, and those of any frame since the last tick.
    sensors_now: u64,
    sensors_waiting: u64,
    respawn: bool,
    autoplay: Option<Script>,
    /// Seconds that have passed and are not yet a whole step.
    lag: f32,
    paused: bool,
    /// Steps a second.
    pub hz: u16,
    /// Game seconds in one real second.
    pub speed: f32,
}

impl Session {
    /// A character at the start, shown through the derived graph.
    ///
    /// # Errors
    /// If the demo's own clips are faulty.
    pub fn new() -> Result<Self, Error> {
        let character = ConfigWithMoves::default();
        let graph = OpenGraph::new(GraphSource::Derived, &character)?;
        let game = Game::new(&character, level::rooms()[0].start())?;
        Ok(Self {
            run: Recording::new(game, graph.clip_set.clone()),
            preview: None,
            graph,
            character,
            latch: InputLatch::default(),
            sensors_now: 0,
            sensors_waiting: 0,
            respawn: false,
            autoplay: None,
            lag: 0.0,
            paused: false,
            hz: 60,
            speed: 1.0,
        })
    }

    /// What is being shown: a finding's trace, or else the run.
    pub fn recording(&self) -> &Recording {
        self.preview.as_ref().unwrap_or(&self.run)
    }

    fn recording_mut(&mut self) -> &mut Recording {
        self.preview.as_mut().unwrap_or(&mut self.run)
    }

    /// The tuning that the next step will use.
    pub fn config(&self) -> Config {
        self.character.config
    }

    /// Retunes from the next step on.
    ///
    /// # Errors
    /// Names the field that is out of range, and keeps the old tuning.
    pub fn set_config(&mut self, config: Config) -> Result<(), Error> {
        config.validate()?;
        self.character.config = config;
        Ok(())
    }

    /// The tuning, with the character's own moves.
    pub fn character(&self) -> &ConfigWithMoves {
        &self.character
    }

    /// Retunes. A controller's moves are fixed, so other moves start a new run, from the place shown
    /// and through the derived graph.
    ///
    /// # Errors
    /// If the tuning is out of range. Nothing changes then.
    pub fn set_character(&mut self, character: ConfigWithMoves) -> Result<(), Error> {
        if character.moves == self.character.moves {
            return self.set_config(character.config);
        }
        let game = Game { controller: character.controller()?, ..self.run.now().game.clone() };
        self.graph = OpenGraph::new(GraphSource::Derived, &character)?;
        self.character = character;
        self.begin(game);
        Ok(())
    }

    /// The graph that picks the clips.
    pub fn graph_source(&self) -> &GraphSource {
        &self.graph.source
    }

    /// That graph and its findings. `None` for the derived one.
    pub fn setup(&self) -> Option<&Setup> {
        self.graph.setup.as_ref()
    }

    /// Shows the whole run through a graph that was opened for the character's present moves.
    pub(crate) fn use_graph(&mut self, graph: OpenGraph) {
        (self.graph, self.preview) = (graph, None);
        self.run.show_through(self.graph.clip_set.clone());
    }

    /// Whether time stands still.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Pauses, or plays on from the tick shown. That discards the run's later ticks.
    pub fn set_paused(&mut self, paused: bool) {
        if let Some(preview) =
            self.preview.as_mut().filter(|preview| !paused && preview.is_at_end())
        {
            preview.seek(0);
        }
        (self.paused, self.lag) = (paused, 0.0);
    }

    /// Whether a finding's trace is being shown.
    pub fn is_previewing(&self) -> bool {
        self.preview.is_some()
    }

    /// Whether a script is pressing the keys.
    pub fn is_autoplaying(&self) -> bool {
        self.autoplay.is_some()
    }

    /// How far the picture is between the last two ticks.
    pub fn blend(&self) -> f32 {
        if self.paused { 1.0 } else { (self.lag / self.dt()).min(1.0) }
    }

    fn dt(&self) -> f32 {
        if self.is_previewing() {
            self.recording().now().played.cue.tick.dt.max(0.001)
        } else {
            1.0 / f32::from(self.hz)
        }
    }

    /// Lets one rendered frame pass.
    ///
    /// # Errors
    /// If a step is refused, which a valid config never is.
    pub fn advance(&mut self, seconds: f32, keys: Keys) -> Result<(), Error> {
        self.latch.record(keys.input);
        self.respawn |= keys.respawn;
        (self.sensors_now, self.sensors_waiting) =
            (keys.sensors, self.sensors_waiting | keys.sensors);
        if keys.input != Input::new() {
            self.autoplay = None;
        }
        if self.paused || self.is_previewing() {
            self.latch.clear();
            self.sensors_waiting = 0;
        }
        if !self.paused {
            // A trace is a few dozen ticks, which is too quick to follow.
            let speed = if self.is_previewing() { self.speed.min(0.15) } else { self.speed };
            self.lag += seconds.min(0.1) * speed;
        }
        while !self.paused && self.lag >= self.dt() {
            self.lag -= self.dt();
            match &mut self.preview {
                Some(preview) => {
                    preview.seek(preview.position() + 1);
                    self.paused = preview.is_at_end();
                }
                None => self.play_tick(false)?,
            }
        }
        Ok(())
    }

    /// Pauses on an earlier or a later tick.
    pub fn seek(&mut self, position: usize) {
        (self.paused, self.autoplay) = (true, None);
        self.recording_mut().seek(position);
    }

    /// One tick on: the next recorded, or else a new one with the keys now held.
    ///
    /// # Errors
    /// If a step is refused, which a valid config never is.
    pub fn step_forward(&mut self) -> Result<(), Error> {
        self.paused = true;
        if self.is_previewing() || !self.run.is_at_end() {
            self.seek(self.recording().position() + 1);
            return Ok(());
        }
        self.play_tick(true)
    }

    fn play_tick(&mut self, by_hand: bool) -> Result<(), Error> {
        let now = self.run.now();
        let mut game = now.game.clone();
        let mut input = self.latch.take();
        // A pause stores no press, so while stepping, a key that is newly held counts as one.
        if by_hand {
            let before = now.played.cue.tick.input;
            input.jump_pressed |= input.jump_held && !before.jump_held;
            input.buttons_pressed |= input.buttons_held & !before.buttons_held;
        }
        if let Some(script) = &mut self.autoplay {
            match script.next(&game) {
                Some(scripted) => input = scripted,
                None => self.autoplay = None,
            }
        }
        let mut cue = game.cue(self.dt(), input);
        cue.config = (*game.controller.config() != self.config()).then_some(self.config());
        cue.reset = std::mem::take(&mut self.respawn);
        cue.tick.contacts.sensors |= self.sensors_now | std::mem::take(&mut self.sensors_waiting);
        let played = game.play(cue)?;
        self.run.push(game, played);
        Ok(())
    }

    /// Starts a new run at the start of a room.
    ///
    /// # Errors
    /// If the tuning is refused, which a valid config never is.
    pub fn restart(&mut self, room: &PlacedRoom) -> Result<(), Error> {
        self.begin(Game::new(&self.character, room.start())?);
        self.set_paused(false);
        Ok(())
    }

    /// Starts a new run that `script` plays, until it ends or a key is pressed.
    ///
    /// # Errors
    /// If the tuning is refused, which a valid config never is.
    pub fn autoplay(&mut self, script: Script) -> Result<(), Error> {
        self.restart(script.room())?;
        self.autoplay = Some(script);
        Ok(())
    }

    fn begin(&mut self, game: Game) {
        self.run = Recording::new(game, self.graph.clip_set.clone());
        (self.preview, self.autoplay, self.latch) = (None, None, InputLatch::default());
    }

    /// The run up to its last tick, changes of tuning and of rate included.
    pub fn trace(&self) -> Trace {
        self.run.trace()
    }

    /// Plays a trace, slowly, away from the level.
    ///
    /// # Errors
    /// If its config is out of range.
    pub fn preview(&mut self, trace: &Trace) -> Result<(), Error> {
        let character = ConfigWithMoves::new(*trace.config(), trace.own_moves().clone());
        let mut game = Game::new(&character, level::rooms()[0].start())?;
        let mut recording = Recording::new(game.clone(), self.graph.clip_set.clone());
        for &cue in trace.cues() {
            let played = game.play_without_level(cue)?;
            recording.push(game.clone(), played);
        }
        recording.seek(0);
        (self.preview, self.paused, self.lag) = (Some(recording), false, 0.0);
        Ok(())
    }

    /// Back from a trace to the run, as it was left.
    pub fn end_preview(&mut self) {
        (self.preview, self.paused) = (None, !self.run.is_at_end());
    }
}
