use std::sync::Arc;

use anim_graph::{Animator, Error, Follower, Graph};
use controller_fsm::{Config, Controller, State};

use crate::clips::clips;
use crate::sim::Moment;

/// What the character looks like on one tick.
#[derive(Clone, Debug)]
pub struct Look {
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
pub(super) struct Wardrobe {
    graph: Arc<Graph>,
    /// Times the demo's own poses, whichever graph picks among them.
    animator: Animator,
    follower: Option<Follower>,
}

impl Wardrobe {
    pub(super) fn derived() -> Result<Self, Error> {
        // Every move is on, since tuning can turn any of them on later.
        let mut config = Config::default();
        let Config { wall, crouch, ladder, ledge, .. } = &mut config;
        (wall.slide, wall.climb, crouch.enabled, ladder.enabled, ledge.enabled) =
            (true, true, true, true, true);
        let graph = Arc::new(Graph::for_character(&Controller::new(config)?).with_clips(clips()?)?);
        Ok(Self { animator: Animator::new(graph.clone()), graph, follower: None })
    }

    pub(super) fn following(&self, follower: Option<Follower>) -> Self {
        Self { graph: self.graph.clone(), animator: Animator::new(self.graph.clone()), follower }
    }

    pub(super) fn dress(&mut self, Moment { cue, step }: &Moment) -> Look {
        let followed = self.follower.as_mut().map(|follower| follower.follow(&cue.tick, step));
        let mut signals = step.signals();
        if let Some(followed) = &followed {
            (signals.state, signals.entered) = (followed.stands_for.unwrap_or(State::Idle), false);
        }
        let shown = self.animator.update(cue.tick.dt, signals);
        match followed {
            Some(followed) => Look {
                clip: followed.shown,
                pose: followed.stands_for,
                frame: shown.frame,
                is_wrong: followed.is_wrong,
            },
            None => Look {
                clip: shown.clip.to_owned(),
                pose: State::ALL.iter().copied().find(|state| state.name() == shown.state),
                frame: shown.frame,
                is_wrong: shown.state != step.state.name(),
            },
        }
    }
}
