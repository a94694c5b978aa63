use anim_graph::{Cue, Trace};
use controller_fsm::{Config, Input, Tick};

use super::wardrobe::{Look, Wardrobe};
use crate::sim::{Game, Moment};

/// How far back a run can be rewound: ten minutes at 60 Hz. Older ticks stay in its trace.
const KEPT: usize = 36_000;

/// The whole state of play after one tick.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The character and the clock.
    pub game: Game,
    /// What the tick was given, and what came of it.
    pub moment: Moment,
    /// What the chosen graph shows.
    pub look: Look,
    wardrobe: Wardrobe,
}

/// A run, tick by tick, and a place in it. The first frame is the moment before its first tick.
#[derive(Clone, Debug)]
pub struct Reel {
    config: Config,
    forgotten: Vec<Cue>,
    frames: Vec<Frame>,
    position: usize,
}

impl Reel {
    pub(super) fn new(mut game: Game, wardrobe: Wardrobe) -> Self {
        let pause = Tick::new(0.0, Input::new(), game.body.contacts);
        let moment = Moment {
            cue: Cue::new(pause),
            step: game.controller.step(pause.dt, pause.input, pause.contacts),
        };
        let config = *game.controller.config();
        Self {
            config,
            forgotten: Vec::new(),
            frames: vec![Frame::new(game, moment, wardrobe)],
            position: 0,
        }
    }

    /// Every frame that can be gone back to.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The frames up to and including the one shown.
    pub fn past(&self) -> &[Frame] {
        &self.frames[..=self.position]
    }

    /// The frame shown.
    pub fn now(&self) -> &Frame {
        &self.frames[self.position]
    }

    /// Its index.
    pub fn position(&self) -> usize {
        self.position
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.position + 1 == self.frames.len()
    }

    pub(super) fn seek(&mut self, position: usize) {
        self.position = position.min(self.frames.len() - 1);
    }

    /// Adds a tick after the one shown, in place of any that followed it.
    pub(super) fn push(&mut self, game: Game, moment: Moment) {
        let frame = Frame::new(game, moment, self.now().wardrobe.clone());
        self.frames.truncate(self.position + 1);
        self.frames.push(frame);
        if self.frames.len() > KEPT + KEPT / 10 {
            self.forgotten.extend(self.frames[1..=KEPT / 10].iter().map(|frame| frame.moment.cue));
            self.frames.drain(..KEPT / 10);
        }
        self.position = self.frames.len() - 1;
    }

    pub(super) fn redress(&mut self, mut wardrobe: Wardrobe) {
        for frame in &mut self.frames {
            frame.look = wardrobe.dress(&frame.moment);
            frame.wardrobe = wardrobe.clone();
        }
    }

    pub(super) fn trace(&self) -> Trace {
        Trace::new(
            self.config,
            self.forgotten
                .iter()
                .copied()
                .chain(self.frames[1..].iter().map(|frame| frame.moment.cue)),
        )
    }
}

impl Frame {
    fn new(game: Game, moment: Moment, mut wardrobe: Wardrobe) -> Self {
        Self { look: wardrobe.dress(&moment), game, moment, wardrobe }
    }
}
