use crate::binding::Activity;
use crate::graph::{ParameterId, StateId, TransitionId};
use crate::trace::Trace;

/// One cause. However many runs show it, it gives one finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FaultKind {
    /// The graph stays in this state, though the controller is in that one.
    Stuck(StateId, Activity),
    WaitsForExitTime(StateId),
    WaitsForBlend,
    /// This state flashes, entered by this transition.
    Flash(StateId, TransitionId),
    Stale(ParameterId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Observation {
    /// The state at fault.
    pub(crate) state: StateId,
    /// The state to be left: for a flash the one shown before it, and for a wait the one that waits.
    pub(crate) before: StateId,
    /// The transition that is waited for, blends, flashes or fires.
    pub(crate) transition: Option<TransitionId>,
    /// How late the clip is, or how old the trigger.
    pub(crate) seconds: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Symptom {
    pub(crate) observation: Observation,
    /// The controller's state on the trace's last tick.
    pub(crate) expected: Activity,
    pub(crate) trace: Trace,
    /// Each way in which it was seen. A mend has to deal with them all.
    pub(crate) cases: Vec<Case>,
}

/// With these values, the graph should get from this state to a clip for the controller's.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) from: StateId,
    pub(crate) expected: Activity,
    pub(crate) values: Vec<f64>,
    /// The state that the scripts last asked for.
    pub(crate) asked: Option<StateId>,
}
