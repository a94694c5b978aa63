//! A finding's trace, played frame by frame.

use serde::Serialize;

use crate::binding::{BoundGraph, Rig};
use crate::check::{PlayedTick, play};
use crate::graph::{Kind, Parameter, StateId};
use crate::rules::Finding;

/// Each value, and for how many of the animator's frames in a row it holds.
type Lane<T> = Vec<(usize, T)>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Timeline {
    /// What the player does.
    moves: Vec<String>,
    frames_per_tick: usize,
    seconds_per_tick: f32,
    keys: Lane<String>,
    contacts: Lane<String>,
    controller: Lane<Doing>,
    /// The state that a script last asked for by name, if it ever does.
    asked: Option<Lane<String>>,
    shown: Lane<Showing>,
    /// What the graph shows once the finding's fix is made.
    mended: Option<Lane<String>>,
    /// Each frame on which the graph took transitions, with those.
    taken: Vec<(usize, Vec<usize>)>,
    /// Those that the binding feeds.
    parameters: Vec<(String, Lane<String>)>,
}

#[derive(PartialEq, Serialize)]
struct Doing {
    name: String,
    /// The graph's states that stand for it.
    wants: Vec<usize>,
}

#[derive(PartialEq, Serialize)]
struct Showing {
    state: usize,
    wrong: bool,
}

fn lane<T: PartialEq>(
    ticks: &[PlayedTick<'_>],
    value: impl Fn(&PlayedTick<'_>, StateId) -> T,
) -> Lane<T> {
    let mut lane = Lane::new();
    for tick in ticks {
        for value in tick.frames.iter().map(|&(shown, _)| value(tick, shown)) {
            match lane.last_mut() {
                Some((frames, last)) if *last == value => *frames += 1,
                _ => lane.push((1, value)),
            }
        }
    }
    lane
}

fn spelt(parameter: &Parameter, value: f64) -> String {
    match &parameter.kind {
        Kind::Bool => (value != 0.0).to_string(),
        Kind::Trigger => if value == 0.0 { "not set" } else { "set" }.to_owned(),
        Kind::Int | Kind::Float => ((value * 100.0).round() / 100.0 + 0.0).to_string(),
        Kind::Choice(names) => names.get(value as usize).cloned().unwrap_or_default(),
    }
}

impl Timeline {
    pub(super) fn of(finding: &Finding, bound: &BoundGraph, layer: usize) -> Option<Self> {
        let (trace, rig) = (finding.trace.as_ref()?, bound.rig(layer)?);
        let (ticks, moves) = (play(trace, &rig), trace.own_moves());
        let first = ticks.first().filter(|tick| !tick.frames.is_empty())?;
        let routes = ticks.iter().flat_map(|tick| &tick.frames).map(|(_, route)| route);
        let taken = routes.enumerate().filter(|(_, route)| !route.is_empty());
        let parameters = rig.binding.feeds.iter().map(|(id, _)| {
            let parameter = &bound.graph.parameters[id.0];
            (parameter.name.clone(), lane(&ticks, |tick, _| spelt(parameter, tick.values[id.0])))
        });
        let mended = finding.detail.mended.as_ref().and_then(|mended| mended.rig(layer));
        let names = |rig: Rig<'_>| {
            lane(&play(trace, &rig), |_, shown| rig.stepper.layer[shown].name.clone())
        };
        let asked = |tick: &PlayedTick<'_>, _| {
            tick.asked.map(|state| rig.stepper.layer[state].name.clone()).unwrap_or_default()
        };
        Some(Self {
            moves: trace.moves(),
            frames_per_tick: first.frames.len(),
            seconds_per_tick: first.cue.tick.dt,
            keys: lane(&ticks, |tick, _| tick.cue.doing(moves)),
            contacts: lane(&ticks, |tick, _| tick.cue.touching(moves)),
            controller: lane(&ticks, |tick, _| {
                let states = rig.stepper.layer.state_ids();
                let wants = states.filter(|&state| rig.binding.role(state).states.has(tick.state));
                Doing { name: tick.state.name(moves), wants: wants.map(|state| state.0).collect() }
            }),
            asked: ticks.iter().any(|tick| tick.asked.is_some()).then(|| lane(&ticks, asked)),
            shown: lane(&ticks, |tick, shown| Showing {
                state: shown.0,
                wrong: tick.wrong == Some(shown),
            }),
            mended: mended.map(names),
            taken: taken.map(|(at, route)| (at, route.iter().map(|id| id.0).collect())).collect(),
            parameters: parameters.collect(),
        })
    }
}
