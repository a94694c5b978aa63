use std::time::Duration;

/// How near a state's clip is to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Timing {
    pub(super) position: Duration,
    pub(super) left: Duration,
    pub(super) loops: bool,
    /// A looping clip wraps in this update or the next.
    pub(super) wraps: bool,
    /// A machine that is not about to finish.
    pub(super) endless: bool,
}

impl Timing {
    pub(super) const NONE: Self = Self {
        position: Duration::ZERO,
        left: Duration::ZERO,
        loops: false,
        wraps: false,
        endless: false,
    };

    pub(super) fn remaining(self, breaks_loop: bool) -> Duration {
        match self {
            _ if self.endless || (self.loops && !breaks_loop) => Duration::MAX,
            _ if self.loops && self.wraps => Duration::ZERO,
            _ => self.left,
        }
    }
}
