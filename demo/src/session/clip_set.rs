use std::sync::Arc;

use anim_graph::{Animator, Error, Follower, Graph};
use controller_fsm::{Config, ConfigWithMoves, Moves, State};

use crate::clips::clips;
use crate::sim::PlayedTick;

/// What the character looks like on one tick.
#[derive(Clone, Debug)]
pub struct ShownClip {
    /// The graph's name for the clip.
    pub clip: String,
    /// The pose to draw. `None` for a clip that the demo has no pose for, such as Land.
    pub pose: Option<State>,
    /// The pose's frame.
    pub frame: usize,
    /// Whether the clip stands for another state than the controller's.
    pub is_wrong: bool,
}

/// Chooses the clip, by the derived graph or by a user's.
#[derive(Clone, Debug)]
pub(super) struct ClipSet {
    /// Times the demo's own poses, whichever graph picks among them.
    animator: Animator,
    follower: Option<Follower>,
}

impl ClipSet {
    pub(super) fn new(moves: &Moves, follower: Option<Follower>) -> Result<Self, Error> {
        // Every built-in move is on, since tuning can turn any of them on later.
        let mut config = Config::default();
        let Config { wall, crouch, ladder, ledge, .. } = &mut config;
        (wall.slide, wall.climb, crouch.enabled, ladder.enabled, ledge.enabled) =
            (true, true, true, true, true);
        let controller = ConfigWithMoves::new(config, moves.clone()).controller()?;
        let graph = Graph::for_character(&controller).with_clips(clips(moves)?)?;
        Ok(Self { animator: Animator::new(Arc::new(graph)), follower })
    }

    pub(super) fn update(&mut self, PlayedTick { cue, step }: &PlayedTick) -> ShownClip {
        let followed = self.follower.as_mut().map(|follower| follower.follow(&cue.tick, step));
        let mut signals = step.signals();
        if let Some(followed) = &followed {
            let state = followed.stands_for.filter(|&state| state != State::Own);
            (signals.state, signals.own_move) = (state.unwrap_or(State::Idle), None);
            signals.entered = false;
        }
        let shown = self.animator.update(cue.tick.dt, signals);
        match followed {
            Some(followed) => ShownClip {
                clip: followed.shown,
                pose: followed.stands_for,
                frame: shown.frame,
                is_wrong: followed.is_wrong,
            },
            None => {
                let built_in = State::ALL.iter().copied().find(|state| state.name() == shown.state);
                ShownClip {
                    clip: shown.clip.to_owned(),
                    pose: built_in.or(Some(State::Own)),
                    frame: shown.frame,
                    is_wrong: step.path().rsplit('/').next() != Some(shown.state),
                }
            }
        }
    }
}
