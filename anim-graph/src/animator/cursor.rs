use std::time::Duration;

use super::chain::Timing;
use crate::graph::{GroupId, StateId, TransitionId};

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
    /// Since the clip began. Unless transitions chain, it runs on past the end.
    pub(crate) time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fade {
    pub(crate) by: TransitionId,
    pub(crate) from: Playhead,
    pub(crate) left: Duration,
    /// The state fading out has yet to go back to its beginning.
    pub(super) rewind: bool,
}

/// All that a layer remembers between updates.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cursor {
    /// During a blend, the state being entered.
    pub(crate) current: Playhead,
    pub(crate) fade: Option<Fade>,
    // The rest is used only where transitions chain.
    pub(super) started: bool,
    /// The current clip goes back to its beginning in the next update.
    pub(super) rewind: bool,
    /// The clip of the last state that was left for anything but End.
    pub(super) left_behind: Timing,
    /// Where the clips of other states were left.
    pub(super) parked: Vec<Playhead>,
    /// The machines nested in this one.
    pub(super) inner: Vec<(GroupId, Cursor)>,
}

impl Cursor {
    pub(crate) fn at(state: StateId) -> Self {
        Self::playing(Playhead { state, time: Duration::ZERO }, None)
    }

    pub(super) fn playing(current: Playhead, fade: Option<Fade>) -> Self {
        Self {
            current,
            fade,
            started: false,
            rewind: false,
            left_behind: Timing::default(),
            parked: Vec::new(),
            inner: Vec::new(),
        }
    }

    pub(super) fn inner(&self, group: GroupId) -> Option<&Self> {
        self.inner.iter().find(|(known, _)| *known == group).map(|(_, cursor)| cursor)
    }

    pub(super) fn inner_mut(&mut self, group: GroupId, start: StateId) -> &mut Self {
        let index = self.inner.iter().position(|(known, _)| *known == group).unwrap_or_else(|| {
            self.inner.push((group, Self::at(start)));
            self.inner.len() - 1
        });
        &mut self.inner[index].1
    }

    pub(crate) fn state(&self) -> StateId {
        self.current.state
    }

    pub(super) fn advanced(&self, dt: Duration) -> Self {
        let advance = |head: Playhead| Playhead { time: head.time.saturating_add(dt), ..head };
        let fade = self.fade.filter(|fade| fade.left > dt + ROUNDING);
        Self::playing(
            advance(self.current),
            fade.map(|fade| Fade { from: advance(fade.from), left: fade.left - dt, ..fade }),
        )
    }
}
