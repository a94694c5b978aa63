//! Playback requests by name, for callers outside the crate.

use super::{Animator, Request, Stepper};
use crate::error::Error;
use crate::graph::{GroupId, Layer, NodeKind, StateId};
use crate::text::unknown;

/// A call on the playback of a Godot state machine, for [`Animator::call`].
///
/// A state is named as the machine knows it: `Run`, or `Air/Fall` for one in a Grouped machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaybackCall<'a> {
    /// `travel()`: goes to the state by transitions, or teleports if none lead there.
    Travel(&'a str),
    /// `start()`: teleports to the state, and plays its clip from the beginning.
    Start(&'a str),
    /// `next()`: takes the transition that is waiting for a fade or for the clip's end.
    Next,
    /// `stop()`.
    Stop,
}

impl Animator {
    /// Makes a call on a Godot machine's playback. It takes effect in that machine's next update.
    /// `machine` is empty for the outermost, or else the path of a nested one, such as `Ground/Moving`.
    ///
    /// # Errors
    /// If there is no such machine or state, the graph is not Godot's, or Godot refuses the call.
    pub fn call(&mut self, machine: &str, call: PlaybackCall<'_>) -> Result<(), Error> {
        let (Some(cursor), Some(layer)) = (&mut self.cursor, self.graph.layers.first()) else {
            return Err(Error::unsupported("the graph has no states"));
        };
        let stepper = Stepper::new(&self.graph, layer);
        let group = match machine {
            "" => GroupId::ROOT,
            path => machine_of(layer, find(layer, GroupId::ROOT, path)?)?,
        };
        let request = match call {
            PlaybackCall::Travel(path) => Request::Travel(find(layer, group, path)?),
            PlaybackCall::Start(path) => Request::Start(find(layer, group, path)?),
            PlaybackCall::Next => Request::Next,
            PlaybackCall::Stop => Request::Stop,
        };
        if let Some(cause) = stepper.refusal(group, request) {
            return Err(Error::argument(cause));
        }
        stepper.request(cursor, group, request);
        Ok(())
    }
}

fn find(layer: &Layer, mut group: GroupId, path: &str) -> Result<StateId, Error> {
    let named = |group, name: &str| {
        let states = layer.state_ids().filter(|&state| layer[state].group == group);
        states.clone().find(|&state| layer[state].name == name).ok_or_else(|| {
            Error::argument(unknown("state", name, states.map(|state| &*layer[state].name)))
        })
    };
    let mut names = path.split('/');
    let last = names.next_back().unwrap_or(path);
    for name in names {
        group = machine_of(layer, named(group, name)?)?;
    }
    named(group, last)
}

fn machine_of(layer: &Layer, state: StateId) -> Result<GroupId, Error> {
    match layer[state].kind {
        NodeKind::Machine(group) => Ok(group),
        _ => Err(Error::argument(format_args!("`{}` is not a state machine", layer[state].name))),
    }
}
