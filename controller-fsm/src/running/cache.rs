use crate::set::Set;
use crate::timer::Timer;

/// The facts that the handlers asked about on the last tick, if they changed nothing on it. While
/// those stay the same, as they do on most ticks, the handlers would do the same and are not run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepCache {
    pub(super) facts: u64,
    pub(super) asked: u64,
    pub(super) started: Set<Timer>,
}

impl StepCache {
    /// No tick has these facts.
    pub(crate) const EMPTY: Self = Self { facts: u64::MAX, asked: 0, started: Set::EMPTY };
}

/// It saves work and changes no result, so it is no part of equality.
impl PartialEq for StepCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
