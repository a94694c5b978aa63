//! Which clips may start on a tick, and when the right one is due. Both searches judge by this.

use controller_fsm::State;

use super::Scope;
use crate::binding::{Activity, Reading, Rig, States};
use crate::graph::StateId;

/// What matters of one tick.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Moment {
    pub(super) activity: Activity,
    /// Those whose clips may start.
    fitting: States,
    /// The stick moved, or the speed across passed one of the graph's thresholds.
    is_steered: bool,
    /// Nothing happened, and the speed is as usual for the state, so the graph has all that it needs.
    pub(super) is_due: bool,
}

impl Scope<'_> {
    /// A reading's velocity may be any in the same bands as the real one.
    pub(super) fn moment(&self, before: &Reading, now: &Reading) -> Moment {
        let (signals, config, [across, up]) = (now.signals, self.config(), &self.bands);
        let activity = Activity::new(signals.state, signals.own_move);
        let band = across.number(signals.velocity_x);
        let falls_at = |speed: f32| up.number(signals.velocity_y) <= up.number(-speed);
        let is_usual = match signals.state {
            State::Idle | State::Run => band == across.number(now.axis * config.run.speed),
            State::Jump => signals.velocity_y >= self.slow_rise(),
            State::Fall => falls_at(config.fall.max_speed),
            State::WallSlide => falls_at(config.wall.slide_speed),
            _ => true,
        };
        let has_clip = self.rig.covers(activity);
        let fitting = match signals.state {
            State::Idle | State::Run if !is_usual || !has_clip => States::GROUND,
            State::Jump if !is_usual || !has_clip => States::AIR,
            State::Fall if !has_clip => States::AIR,
            _ if !has_clip => self.rig.binding.covered(),
            _ => States::only(activity),
        };
        let is_eventful = signals.entered || signals.landed || now.jump_pressed;
        Moment {
            activity,
            fitting,
            is_steered: before.axis != now.axis || across.number(before.signals.velocity_x) != band,
            is_due: has_clip && is_usual && !is_eventful,
        }
    }
}

/// The states that the character has been in since the right clip last showed, whose clips a graph that
/// is catching up may still pass through. `None` until it first shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Recent(Option<States>);

impl Recent {
    pub(super) fn at_start(rig: &Rig<'_>, shown: StateId) -> Self {
        Self(rig.binding.role(shown).states.has(State::Idle).then(|| States::only(State::Idle)))
    }

    /// An opening clip may take as long as it likes.
    pub(super) fn is_opening(self) -> bool {
        self.0.is_none()
    }

    pub(super) fn during(self, moment: Moment) -> Self {
        Self(self.0.map(|mut states| {
            states.add(moment.fitting);
            // A stick that moves as the ground comes or goes counts as moving on the ground.
            if moment.is_steered && states.meets(States::GROUND) {
                states.add(States::GROUND);
            }
            states
        }))
    }

    /// Whether it is a flash for this clip to start.
    pub(super) fn forbids(self, rig: &Rig<'_>, moment: Moment, started: StateId) -> bool {
        rig.is_wrong(started, moment.activity)
            && self.0.is_some_and(|states| !rig.binding.role(started).states.meets(states))
    }

    pub(super) fn after(self, rig: &Rig<'_>, moment: Moment, shown: StateId) -> Self {
        let has_caught_up = rig.covers(moment.activity) && rig.is_right(shown, moment.activity);
        if has_caught_up { Self(Some(moment.fitting)) } else { self }
    }

    /// Whether it forbids all that `other` does.
    pub(super) fn is_as_strict_as(self, other: Self) -> bool {
        other.0.is_none_or(|other| self.0.is_some_and(|states| states.without(other).is_empty()))
    }
}
