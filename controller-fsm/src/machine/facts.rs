//! All that the handlers may know.

use serde::{Deserialize, Serialize};

use crate::timer::TimerSet;
use crate::{Config, State, Timer, Vec2};

/// The discrete part of a config.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Abilities {
    pub(crate) air_jumps: u8,
    pub(crate) wall_slide: bool,
    pub(crate) wall_jump: bool,
    /// The timers whose length is not zero.
    pub(crate) timers: TimerSet,
}

impl Abilities {
    pub(crate) fn new(config: &Config) -> Self {
        Self {
            air_jumps: u8::try_from(config.jump.air_jumps).unwrap_or(u8::MAX),
            wall_slide: config.wall.slide,
            wall_jump: config.wall.jump,
            timers: TimerSet::matching(|timer| timer.length(config) > 0.0),
        }
    }

    pub(crate) fn enables(self, state: State) -> bool {
        match state {
            State::Idle | State::Run | State::Jump | State::Fall => true,
            State::WallSlide => self.wall_slide,
            State::Dashing => self.timers.contains(Timer::Dash),
        }
    }
}

/// A velocity set by the host, without its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Push {
    LaunchUp,
    Launch,
    ResumeUp,
    Resume,
}

impl Push {
    pub(crate) fn launch(velocity: Vec2) -> Self {
        if velocity.tamed().y > 0.0 { Self::LaunchUp } else { Self::Launch }
    }

    pub(crate) fn resume(velocity: Vec2) -> Self {
        if velocity.tamed().y > 0.0 { Self::ResumeUp } else { Self::Resume }
    }

    pub(crate) fn is_upward(self) -> bool {
        matches!(self, Self::LaunchUp | Self::ResumeUp)
    }

    pub(crate) fn is_launch(self) -> bool {
        matches!(self, Self::LaunchUp | Self::Launch)
    }
}

/// What the host asked for since the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Orders {
    pub(crate) reset: bool,
    pub(crate) shut_windows: bool,
    pub(crate) push: Option<Push>,
}

impl Orders {
    /// A reset cancels the orders before it.
    pub(crate) const RESET: Self = Self { reset: true, shut_windows: false, push: None };

    /// Every combination that the host's controls can leave waiting.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        use Push::{Launch, LaunchUp, Resume, ResumeUp};
        [None, Some(LaunchUp), Some(Launch), Some(ResumeUp), Some(Resume)].into_iter().flat_map(
            |push| (0..4).map(move |n| Self { reset: n & 1 != 0, shut_windows: n & 2 != 0, push }),
        )
    }

    /// These orders followed by `later` ones.
    pub(crate) fn then(self, later: Self) -> Self {
        if later.reset {
            return later;
        }
        let shut_windows = self.shut_windows || later.shut_windows;
        Self { reset: self.reset, shut_windows, push: later.push.or(self.push) }
    }

    /// Whether the host sets the state this tick, whatever is pressed.
    #[inline]
    pub(crate) fn take_over(self) -> bool {
        self.reset || self.push.is_some()
    }

    #[inline]
    pub(crate) fn any(self) -> bool {
        self.take_over() || self.shut_windows
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Facts {
    pub(crate) direction_held: bool,
    pub(crate) jump_pressed: bool,
    pub(crate) dash_pressed: bool,
    pub(crate) ground: bool,
    pub(crate) ground_near: bool,
    pub(crate) ceiling: bool,
    /// The direction is held into a wall. Never set unless sliding is on.
    pub(crate) pushing_wall: bool,
    /// There is a wall to jump from. Never set unless wall jumps are on.
    pub(crate) at_wall: bool,
    /// No upward speed is left.
    pub(crate) rise_over: bool,
    pub(crate) expired: TimerSet,
    pub(crate) orders: Orders,
}

impl Facts {
    /// Every combination, possible in a real level or not, with no orders. Only a timer that runs
    /// can expire; the handlers never look at the expiry of any other.
    pub(crate) fn all(
        running: TimerSet,
        abilities: Abilities,
    ) -> impl Iterator<Item = Self> + Clone {
        const SWITCHES: u32 = 9;
        let all = running.subsets().flat_map(|expired| {
            (0..1u32 << SWITCHES).map(move |bits| {
                let switches: [bool; SWITCHES as usize] =
                    core::array::from_fn(|n| bits >> n & 1 != 0);
                let [
                    ground,
                    direction_held,
                    jump_pressed,
                    dash_pressed,
                    rise_over,
                    ceiling,
                    ground_near,
                    pushing_wall,
                    at_wall,
                ] = switches;
                Self {
                    direction_held,
                    jump_pressed,
                    dash_pressed,
                    ground,
                    ground_near,
                    ceiling,
                    pushing_wall,
                    at_wall,
                    rise_over,
                    expired,
                    orders: Orders::default(),
                }
            })
        });
        all.filter(move |facts| {
            (abilities.wall_slide || !facts.pushing_wall) && (abilities.wall_jump || !facts.at_wall)
        })
    }
}
