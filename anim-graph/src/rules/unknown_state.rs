use super::misses::{Lookup, Misses};
use super::names::nearest;
use super::wiring::{Miss, Wiring, WiringFault};
use super::{Check, Definition, Fault, Rule, Severity, Subject};
use crate::game::uses::{Action, Pattern, Use};
use crate::graph::{Graph, GroupId, Layer, Node};

pub(super) const RULE: Definition = Definition {
    finds: "A script plays, travels to or tests for a state that the graph lacks.",
    level: "Error. A warning if the same line also plays it on objects whose graphs have it, or the name is built as the game runs.",
    why: "`Play`, `CrossFade` and Godot's `travel` and `start` log a message and leave the old clip on, and a test for the name is false without a word. They take the name of the state, which need not be that of its clip.",
    mend: "Correct the name in the script, or rename or add the state.",
    check: Check::Game(find),
};

fn states(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph.layers.iter().flat_map(|layer| &layer.states)
}

struct StateNames;

impl Lookup for StateNames {
    fn is_wanted(call: &Use, graph: &Graph) -> bool {
        call.action.names_a_state() && !graph.is_clip_list()
    }

    fn fits(call: &Use, name: &Pattern, graph: &Graph) -> bool {
        if graph.mixer.as_ref().is_some_and(|mixer| mixer.has_unread_nodes || mixer.lack.is_some())
        {
            return true;
        }
        if let Some((path, name)) =
            call.playback.as_ref().and_then(Pattern::exact).zip(name.exact())
        {
            // A playback that is not there is `unknown-parameter`'s to report.
            return machine_at(graph, path)
                .is_none_or(|(layer, group)| layer.state_in(group, name).is_some());
        }
        let groups = graph.layers.iter().flat_map(|layer| &layer.groups).map(|group| &group.name);
        states(graph).map(|node| &node.name).chain(groups).any(|known| name.matches_state(known))
    }

    fn known(graph: &Graph) -> Vec<&str> {
        states(graph).map(|node| &*node.name).collect()
    }
}

fn machine_at<'a>(graph: &'a Graph, playback: &str) -> Option<(&'a Layer, GroupId)> {
    let mut machines =
        graph.layers.iter().flat_map(|layer| layer.group_ids().map(move |group| (layer, group)));
    machines.find(|&(layer, group)| layer.playback_path(group) == playback)
}

/// The playback of the machine that has a state of this very name.
fn playback_with(graph: &Graph, name: &str) -> Option<String> {
    graph.layers.iter().find_map(|layer| {
        Some(layer.playback_path(layer.states.iter().find(|node| node.name == name)?.group))
    })
}

/// The state whose clip has this name, or else the one whose own name is nearest.
fn meant<'a>(wiring: &Wiring<'_>, miss: &Miss<'a>) -> Option<&'a Node> {
    let assets = &wiring.game.project.assets;
    let has_the_clip = |node: &&Node| {
        let mut clips = node.motion.assets.iter().filter_map(|guid| assets.find(guid));
        match miss.graph.mixer {
            Some(_) => node.motion.clip == miss.name,
            None => clips
                .any(|clip| assets[clip].path.file_stem().is_some_and(|stem| *stem == *miss.name)),
        }
    };
    states(miss.graph).find(has_the_clip).or_else(|| {
        let near = nearest(&miss.name, states(miss.graph).map(|node| &*node.name))?;
        states(miss.graph).find(|node| node.name == near)
    })
}

fn find(wiring: &Wiring<'_>) -> Vec<WiringFault> {
    let Misses { all: mut misses, evidence } = wiring.misses::<StateNames>();
    let is_played = |miss: &Miss<'_>| miss.call.is_some_and(|call| call.action == Action::Play);
    // A shared script may well ask whether an object is in a state that only others have.
    misses.retain(|miss| is_played(miss) || !evidence.works_elsewhere(miss));

    let report = |mut cause: Vec<Miss<'_>>| {
        cause.sort_by_key(|miss| !is_played(miss));
        let (first, graphs) = (&cause[0], wiring.graph_names(&cause));
        let (name, verb) = (&first.name, if is_played(first) { "played" } else { "tested for" });
        let (message, help) = match (meant(wiring, first), playback_with(first.graph, name)) {
            (_, Some(playback)) => (
                format!("`{name}` is {verb} here, but is a state of another machine of {graphs}"),
                format!("ask the playback at `{playback}` for it"),
            ),
            (found, None) => (
                format!("`{name}` is {verb} here, but is no state of {graphs}"),
                match found {
                    Some(found) => format!("did you mean `{}`? If not, add the state", found.name),
                    None => format!("add a state called `{name}`, or drop the call"),
                },
            ),
        };
        let fault = Fault::new(Rule::UnknownState, Severity::Error, Subject::Whole, message, help);
        let fault = evidence.weigh(wiring, fault, &cause);
        wiring.report(fault, &cause, |miss| match meant(wiring, miss) {
            Some(found) => (found.span, format!("the nearest is `{}`", found.name)),
            None => {
                let first = states(miss.graph).next();
                (first.map(|node| node.span).unwrap_or_default(), format!("no `{name}` here"))
            }
        })
    };
    wiring.by_cause(misses).into_iter().map(report).collect()
}
