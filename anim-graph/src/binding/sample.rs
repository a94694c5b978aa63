//! What a game's scripts were seen to do on one tick.

use super::Reading;
use crate::animator::Request;
use crate::graph::{GroupId, StateId};
use crate::source::Span;

/// A script may be this many ticks ahead of or behind the body.
pub(super) const LAG: usize = 2;

/// One tick of a character, as its scripts play it.
pub(crate) struct Sample {
    pub(crate) reading: Reading,
    /// By parameter. A trigger is true on the tick that sets it.
    pub(crate) values: Vec<f64>,
    /// By layer.
    pub(crate) shown: Vec<Option<StateId>>,
    pub(crate) asked: Vec<Asked>,
}

/// A call of `travel`, `start` or `play`. To play a clip is to travel to it.
#[derive(Clone, Copy)]
pub(crate) struct Asked {
    pub(crate) layer: usize,
    pub(crate) group: GroupId,
    pub(crate) request: Request,
    pub(crate) place: Span,
}
