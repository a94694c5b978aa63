//! All that the handlers may know.

use serde::{Deserialize, Serialize};

use crate::set::{Member, Set};
use crate::{Config, State, Timer, Vec2};

/// The discrete part of a config.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Abilities {
    pub(crate) air_jumps: u8,
    pub(crate) wall_slide: bool,
    pub(crate) wall_jump: bool,
    /// The timers whose length is not zero.
    pub(crate) timers: Set<Timer>,
}

impl Abilities {
    pub(crate) fn new(config: &Config) -> Self {
        Self {
            air_jumps: u8::try_from(config.jump.air_jumps).unwrap_or(u8::MAX),
            wall_slide: config.wall.slide,
            wall_jump: config.wall.jump,
            timers: Set::matching(Timer::ALL, |timer| timer.length(config) > 0.0),
        }
    }

    pub(crate) fn enables(self, state: State) -> bool {
        match state {
            State::Idle | State::Run | State::Jump | State::Fall => true,
            State::WallSlide => self.wall_slide,
            State::Dashing => self.timers.has(Timer::Dash),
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
    pub(crate) const SHUT_WINDOWS: Self = Self { reset: false, shut_windows: true, push: None };

    pub(crate) fn push(push: Push) -> Self {
        Self { push: Some(push), ..Self::default() }
    }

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

/// Something that is so, or not, on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    Ground,
    DirectionHeld,
    JumpPressed,
    DashPressed,
    /// No upward speed is left.
    RiseOver,
    Ceiling,
    GroundNear,
    /// The direction is held into a wall. Never so unless sliding is on.
    PushingWall,
    /// There is a wall to jump from. Never so unless wall jumps are on.
    AtWall,
}

impl Member for Fact {
    #[inline(always)]
    fn index(self) -> u8 {
        self as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Facts {
    pub(crate) holding: Set<Fact>,
    pub(crate) expired: Set<Timer>,
    pub(crate) orders: Orders,
}

impl Facts {
    #[inline]
    pub(crate) fn has(&self, fact: Fact) -> bool {
        self.holding.has(fact)
    }

    /// Every combination, possible in a real level or not, with no orders. Only a timer that runs
    /// can expire.
    pub(crate) fn all(
        running: Set<Timer>,
        abilities: Abilities,
    ) -> impl Iterator<Item = Self> + Clone {
        use Fact::{
            Ceiling, DashPressed, DirectionHeld, Ground, GroundNear, JumpPressed, RiseOver,
        };
        let always =
            [Ground, DirectionHeld, JumpPressed, DashPressed, RiseOver, Ceiling, GroundNear];
        let possible = Set::matching(&always, |_| true)
            .with(Fact::PushingWall, abilities.wall_slide)
            .with(Fact::AtWall, abilities.wall_jump);
        running.subsets().flat_map(move |expired| {
            possible.subsets().map(move |holding| Self {
                holding,
                expired,
                orders: Orders::default(),
            })
        })
    }
}
