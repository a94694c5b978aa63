use anim_graph::{Cue, Trace};
use controller_fsm::{Config, Input, Tick};

use super::clip_set::{ClipSet, ShownClip};
use crate::sim::{Game, PlayedTick};

/// How far back a run can be rewound: ten minutes at 60 Hz. Older ticks stay in its trace.
const KEPT: usize = 36_000;

/// The whole state of play after one tick.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The character and the clock.
    pub game: Game,
    /// What the tick was given, and what came of it.
    pub played: PlayedTick,
    /// What the chosen graph shows.
    pub shown: ShownClip,
    clip_set: ClipSet,
}

/// A run, tick by tick, and a place in it. The first frame is the moment before its first tick.
#[derive(Clone, Debug)]
pub struct Recording {
    config: Config,
    older_cues: Vec<Cue>,
    frames: Vec<Frame>,
    position: usize,
}

impl Recording {
    pub(super) fn new(mut game: Game, clip_set: ClipSet) -> Self {
        let pause = Tick::new(0.0, Input::new(), game.body.contacts());
        let played = PlayedTick {
            cue: Cue::new(pause),
            step: game.controller.step(pause.dt, pause.input, pause.contacts),
        };
        let config = *game.controller.config();
        Self {
            config,
            older_cues: Vec::new(),
            frames: vec![Frame::new(game, played, clip_set)],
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
    pub(super) fn push(&mut self, game: Game, played: PlayedTick) {
        let frame = Frame::new(game, played, self.now().clip_set.clone());
        self.frames.truncate(self.position + 1);
        self.frames.push(frame);
        if self.frames.len() > KEPT + KEPT / 10 {
            self.older_cues.extend(self.frames[1..=KEPT / 10].iter().map(|frame| frame.played.cue));
            self.frames.drain(..KEPT / 10);
        }
        self.position = self.frames.len() - 1;
    }

    pub(super) fn show_through(&mut self, mut clip_set: ClipSet) {
        for frame in &mut self.frames {
            frame.shown = clip_set.update(&frame.played);
            frame.clip_set = clip_set.clone();
        }
    }

    pub(super) fn trace(&self) -> Trace {
        let cues = self.frames[1..].iter().map(|frame| frame.played.cue);
        Trace::new(self.config, self.older_cues.iter().copied().chain(cues))
            .with_moves(self.now().game.controller.own_moves().clone())
    }
}

impl Frame {
    fn new(game: Game, played: PlayedTick, mut clip_set: ClipSet) -> Self {
        Self { shown: clip_set.update(&played), game, played, clip_set }
    }
}
