use std::time::Duration;

use crate::graph::{StateId, TransitionId};

/// Ticks and lengths are each rounded to `f32`, so thirty sixtieths can fall just short of half a
/// second. Times this close count as equal.
pub(crate) const ROUNDING: Duration = Duration::from_micros(20);

/// Seconds as a time. Anything but a positive number is no time, and a year is for ever.
pub(crate) fn seconds(amount: f32) -> Duration {
    if amount > 0.0 { Duration::from_secs_f32(amount.min(3e7)) } else { Duration::ZERO }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Playhead {
    pub(crate) state: StateId,
    /// Since the clip began. It runs on past the end.
    pub(crate) time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fade {
    pub(crate) by: TransitionId,
    pub(crate) from: Playhead,
    pub(crate) left: Duration,
}

/// All that a layer remembers between updates.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cursor {
    /// During a blend, the state being entered.
    pub(crate) current: Playhead,
    pub(crate) fade: Option<Fade>,
}

impl Cursor {
    pub(crate) fn at(state: StateId) -> Self {
        Self { current: Playhead { state, time: Duration::ZERO }, fade: None }
    }

    pub(crate) fn state(&self) -> StateId {
        self.current.state
    }

    pub(super) fn advanced(&self, dt: Duration) -> Self {
        let advance = |head: Playhead| Playhead { time: head.time.saturating_add(dt), ..head };
        let fade = self.fade.filter(|fade| fade.left > dt + ROUNDING);
        Self {
            current: advance(self.current),
            fade: fade.map(|fade| Fade { from: advance(fade.from), left: fade.left - dt, ..fade }),
        }
    }
}
