use controller_fsm::State;

use crate::Trace;
use crate::graph::{ParameterId, StateId, TransitionId};

/// One cause. However many runs show it, it gives one finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ailment {
    /// The graph stays in this state, though the controller is in that one.
    Stuck(StateId, State),
    WaitsForExitTime(StateId),
    WaitsForBlend,
    Flash(StateId),
    Stale(ParameterId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    /// The state at fault.
    pub(crate) state: StateId,
    /// The state shown before it, for a flash. Otherwise the same.
    pub(crate) before: StateId,
    /// The transition that is waited for, blends, flashes or fires.
    pub(crate) transition: Option<TransitionId>,
    /// How late the clip is, or how old the trigger.
    pub(crate) seconds: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Symptom {
    pub(crate) sighting: Sighting,
    /// The controller's state, and the parameters, on the trace's last tick.
    pub(crate) expected: State,
    pub(crate) values: Vec<f64>,
    pub(crate) trace: Trace,
}
