use super::names::nearest;
use super::wiring::{Miss, Wiring, WiringFault};
use super::{Doc, Fault, Rule, Severity, Subject};
use crate::game::uses::{Action, Use};
use crate::graph::{Graph, Node};

pub(super) const DOC: Doc = Doc {
    finds: "A script plays or tests for a state that the graph lacks.",
    level: "Error. A warning if the same line also plays it on objects whose graphs have it, or the name is built as the game runs.",
    why: "`Play` and `CrossFade` log a warning and leave the old clip on, and `IsName` is false without a word. They take the name of the state, which need not be that of its clip.",
    mend: "Correct the name in the script, or rename or add the state.",
};

fn states(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph.layers.iter().flat_map(|layer| &layer.states)
}

fn fits(call: &Use, graph: &Graph) -> bool {
    let groups = graph.layers.iter().flat_map(|layer| &layer.groups).map(|group| &group.name);
    let mut known = states(graph).map(|node| &node.name).chain(groups);
    known.any(|known| call.names.iter().any(|name| name.matches_state(known)))
}

/// The state whose clip has this name, or else the one whose own name is nearest.
fn meant<'a>(wiring: &Wiring<'_>, miss: &Miss<'a>) -> Option<&'a Node> {
    let assets = &wiring.game.project.assets;
    let has_the_clip = |node: &&Node| {
        let mut clips = node.motion.assets.iter().filter_map(|guid| assets.find(guid));
        clips.any(|clip| assets[clip].path.file_stem().is_some_and(|stem| *stem == *miss.name))
    };
    states(miss.graph).find(has_the_clip).or_else(|| {
        let near = nearest(&miss.name, states(miss.graph).map(|node| &*node.name))?;
        states(miss.graph).find(|node| node.name == near)
    })
}

pub(super) fn find(wiring: &Wiring<'_>) -> Vec<WiringFault> {
    let is_wanted = |call: &Use| {
        matches!(call.action, Action::Play | Action::Test | Action::Wait)
            && !wiring.game.asks_first(call)
    };
    let (mut misses, hits) = wiring.misses(is_wanted, fits);
    let is_played = |miss: &Miss<'_>| miss.call.is_some_and(|call| call.action == Action::Play);
    let works_elsewhere = |miss: &Miss<'_>| hits.contains(&(miss.place.clone(), miss.name.clone()));
    // A shared script may well ask whether an object is in a state that only others have.
    misses.retain(|miss| is_played(miss) || !works_elsewhere(miss));

    let report = |mut cause: Vec<Miss<'_>>| {
        cause.sort_by_key(|miss| !is_played(miss));
        let (first, graphs) = (&cause[0], wiring.graph_names(&cause));
        let (name, verb) = (&first.name, if is_played(first) { "played" } else { "tested for" });
        let message = format!("`{name}` is {verb} here, but is no state of {graphs}");
        let help = match meant(wiring, first) {
            Some(found) => format!("did you mean `{}`? If not, add the state", found.name),
            None => format!("add a state called `{name}`, or drop the call"),
        };
        let mut fault =
            Fault::new(Rule::UnknownState, Severity::Error, Subject::Whole, message, help);
        if cause.iter().all(works_elsewhere) {
            fault = wiring.shared(
                fault,
                &cause,
                "this line runs on these objects too; on others it works",
            );
        } else if first.call.is_some_and(|call| call.names.iter().any(|one| one.exact().is_none()))
        {
            fault = fault.assumed("the name is built as it seems to be");
        }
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
