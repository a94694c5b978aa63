//! A run that can be rewound, retuned and shown through any graph. It knows nothing of windows.

mod graphs;
mod reel;
mod wardrobe;

use anim_graph::{Error, Setup, Trace};
use controller_fsm::{Config, Input, InputLatch};
pub use reel::{Frame, Reel};
pub use wardrobe::Look;
use wardrobe::Wardrobe;

use crate::sim::{Game, Material, World};
use crate::tour::Script;

/// One rendered frame's keys.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keys {
    /// What the controller is given.
    pub input: Input,
    /// With a jump press, drops through a platform.
    pub down: bool,
    /// Back to the start.
    pub respawn: bool,
}

/// The level, the run so far, and how it is being played.
pub struct Session {
    world: World,
    run: Reel,
    /// A finding's trace, shown in place of the run, which is kept.
    staged: Option<Reel>,
    /// A fresh one for the chosen graph.
    wardrobe: Wardrobe,
    setup: Option<Setup>,
    config: Config,
    latch: InputLatch,
    down: bool,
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
        let (mut world, config, wardrobe) =
            (World::default(), Config::default(), Wardrobe::derived()?);
        let run = Reel::new(Game::new(&mut world, config)?, wardrobe.clone());
        let (staged, setup, latch, down, respawn, autoplay) = Default::default();
        Ok(Self {
            world,
            run,
            staged,
            wardrobe,
            setup,
            config,
            latch,
            down,
            respawn,
            autoplay,
            lag: 0.0,
            paused: false,
            hz: 60,
            speed: 1.0,
        })
    }

    /// What is being shown: a finding's trace, or else the run.
    pub fn reel(&self) -> &Reel {
        self.staged.as_ref().unwrap_or(&self.run)
    }

    fn reel_mut(&mut self) -> &mut Reel {
        self.staged.as_mut().unwrap_or(&mut self.run)
    }

    /// The tuning that the next step will use.
    pub fn config(&self) -> Config {
        self.config
    }

    /// Retunes from the next step on.
    ///
    /// # Errors
    /// Names the field that is out of range, and keeps the old tuning.
    pub fn set_config(&mut self, config: Config) -> Result<(), Error> {
        config.validate()?;
        self.config = config;
        Ok(())
    }

    /// Whether time stands still.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Pauses, or plays on from the tick shown. That discards the run's later ticks.
    pub fn set_paused(&mut self, paused: bool) {
        if let Some(staged) = self.staged.as_mut().filter(|staged| !paused && staged.is_at_end()) {
            staged.seek(0);
        }
        (self.paused, self.lag) = (paused, 0.0);
    }

    /// Whether a finding's trace is being shown.
    pub fn is_staged(&self) -> bool {
        self.staged.is_some()
    }

    /// Whether the tour's script is pressing the keys.
    pub fn is_autoplaying(&self) -> bool {
        self.autoplay.is_some()
    }

    /// How far the picture is between the last two ticks.
    pub fn blend(&self) -> f32 {
        if self.paused { 1.0 } else { (self.lag / self.dt()).min(1.0) }
    }

    fn dt(&self) -> f32 {
        if self.is_staged() {
            self.reel().now().moment.cue.tick.dt.max(0.001)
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
        (self.down, self.respawn) = (keys.down, self.respawn || keys.respawn);
        if keys.input != Input::new() {
            self.autoplay = None;
        }
        if self.paused || self.is_staged() {
            self.latch.clear();
        }
        if !self.paused {
            // A trace is a few dozen ticks, which is too quick to follow.
            let speed = if self.is_staged() { self.speed.min(0.15) } else { self.speed };
            self.lag += seconds.min(0.1) * speed;
        }
        while !self.paused && self.lag >= self.dt() {
            self.lag -= self.dt();
            match &mut self.staged {
                Some(staged) => {
                    staged.seek(staged.position() + 1);
                    self.paused = staged.is_at_end();
                }
                None => self.play_tick(false)?,
            }
        }
        Ok(())
    }

    /// Pauses on an earlier or a later tick.
    pub fn seek(&mut self, position: usize) {
        (self.paused, self.autoplay) = (true, None);
        self.reel_mut().seek(position);
    }

    /// One tick on: the next recorded, or else a new one with the keys now held.
    ///
    /// # Errors
    /// If a step is refused, which a valid config never is.
    pub fn step_forward(&mut self) -> Result<(), Error> {
        self.paused = true;
        if self.is_staged() || !self.run.is_at_end() {
            self.seek(self.reel().position() + 1);
            return Ok(());
        }
        self.play_tick(true)
    }

    fn play_tick(&mut self, by_hand: bool) -> Result<(), Error> {
        let now = self.run.now();
        let mut game = now.game.clone();
        let mut input = self.latch.take();
        // A pause stores no press, so while stepping, a key that is newly held counts as one.
        input.jump_pressed |= by_hand && input.jump_held && !now.moment.cue.tick.input.jump_held;
        if let Some(script) = &mut self.autoplay {
            match script.next(&game) {
                Some((scripted, _)) => input = scripted,
                None => self.autoplay = None,
            }
        }
        let mut cue = game.cue(self.dt(), input);
        cue.config = (*game.controller.config() != self.config).then_some(self.config);
        cue.reset = std::mem::take(&mut self.respawn);
        cue.shut_windows = self.down
            && input.jump_pressed
            && matches!(game.body.floor, Some(Material::OneWay | Material::Moving));
        let moment = game.play(&mut self.world, cue)?;
        self.run.push(game, moment);
        Ok(())
    }

    /// Starts a new run, played by the tour's script if `autoplay`.
    ///
    /// # Errors
    /// If the tuning is refused, which a valid config never is.
    pub fn restart(&mut self, autoplay: bool) -> Result<(), Error> {
        self.run = Reel::new(Game::new(&mut self.world, self.config)?, self.wardrobe.clone());
        (self.staged, self.autoplay, self.paused) = (None, autoplay.then(Script::default), false);
        Ok(())
    }

    /// The run up to its last tick, changes of tuning and of rate included.
    pub fn trace(&self) -> Trace {
        self.run.trace()
    }

    /// Plays a trace, slowly, away from the level.
    ///
    /// # Errors
    /// If its config is out of range.
    pub fn stage(&mut self, trace: &Trace) -> Result<(), Error> {
        let mut game = Game::new(&mut self.world, *trace.config())?;
        let mut reel = Reel::new(game.clone(), self.wardrobe.clone());
        for &cue in trace.cues() {
            let moment = game.play_without_level(cue)?;
            reel.push(game.clone(), moment);
        }
        reel.seek(0);
        (self.staged, self.paused, self.lag) = (Some(reel), false, 0.0);
        Ok(())
    }

    /// Back from a trace to the run, as it was left.
    pub fn unstage(&mut self) {
        (self.staged, self.paused) = (None, !self.run.is_at_end());
    }
}
