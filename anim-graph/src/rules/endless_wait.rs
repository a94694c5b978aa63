use rustc_hash::FxHashMap;

use super::logic::Analysis;
use super::wiring::{Miss, Wiring, WiringFault};
use super::{Check, Definition, Fault, Rule, Severity, Subject};
use crate::game::objects::ComponentId;
use crate::game::uses::{Action, Pattern, Use};
use crate::graph::{Engine, From, Graph, MixerKind, Node};

pub(super) const RULE: Definition = Definition {
    finds: "A script waits for the end of a clip that loops, or of a looping state that has no way out.",
    level: "Warning.",
    why: "`while (…IsName(\"Attack\")) yield return null` ends only when the state is left. Here no transition out of it can fire and no script plays another state, so the code after the wait never runs. In Godot, a clip that loops never sends `animation_finished`, except on a Godot 3 sprite.",
    mend: "Add a transition out that has Has Exit Time, or wait for `normalizedTime` to reach 1. In Godot, turn off the clip's looping.",
    check: Check::Game(find),
};

fn names(graph: &Graph, name: &Pattern, node: &Node) -> bool {
    if graph.mixer.is_some() {
        graph.is_clip_list() && name.matches(&node.name)
    } else {
        name.matches_state(&node.name)
    }
}

fn is_endless(analysis: &Analysis<'_>, name: &str) -> bool {
    let mut named = analysis.layer.state_ids().filter(|&state| analysis.name(state) == name);
    named.any(|state| {
        let mut ways = analysis.live(From::State(state)).chain(analysis.live(From::AnyState));
        analysis.layer[state].motion.loops == Some(true)
            && analysis.is_entered(state)
            && !analysis.may_be_left_by_script(state)
            && !ways.any(|id| analysis.may_fire(id) && analysis.leads_away(id, state))
    })
}

/// Whether a Godot node is made to play this clip, and never says that it has ended. A handler may
/// well name a movement among the clips that it ignores.
fn never_finishes(analysis: &Analysis<'_>, name: &str, action: &Action) -> bool {
    let (graph, layer) = (analysis.graph, analysis.layer);
    let is_sprite = graph.mixer.as_ref().is_some_and(|mixer| mixer.kind == MixerKind::Sprite);
    !(is_sprite && graph.engine == Engine::Godot3)
        && layer.state_ids().any(|state| {
            layer[state].name == name
                && layer[state].motion.loops == Some(true)
                && analysis.is_played(state)
                && (*action == Action::Wait || !analysis.is_movement(state))
        })
}

/// Whether the editor connected the script to the end of other animators' clips, and not this one's.
fn hears_another(wiring: &Wiring<'_>, call: &Use, animator: ComponentId) -> bool {
    let objects = &wiring.game.project.objects;
    let listener = call.by.and_then(|script| objects[script].object);
    let mut heard = objects
        .nodes
        .connections
        .iter()
        .filter(|one| Some(one.to) == listener && one.signal == "animation_finished")
        .peekable();
    heard.peek().is_some() && heard.all(|one| Some(one.from) != objects[animator].object)
}

fn find(wiring: &Wiring<'_>) -> Vec<WiringFault> {
    let (mut misses, mut known) = (Vec::new(), FxHashMap::default());
    for (call, animators) in
        wiring.calls().filter(|(call, _)| matches!(call.action, Action::Wait | Action::HearEnd))
    {
        let ([name], Some(graphs)) = (&call.names[..], wiring.graphs_of(&animators)) else {
            continue;
        };
        for (animator, controller, graph) in graphs {
            if call.action == Action::HearEnd && hears_another(wiring, call, animator) {
                continue;
            }
            let mut states = graph.layers.iter().flat_map(|layer| &layer.states);
            let Some(state) = states.find(|node| names(graph, name, node)) else { continue };
            let judge = || {
                let uses = wiring.game.uses_of(&[controller]);
                let mut layers = graph.layers.iter();
                layers.any(|layer| {
                    let analysis = &Analysis::new(graph, layer, &uses);
                    match layer.is_clip_list {
                        true => never_finishes(analysis, &state.name, &call.action),
                        false => is_endless(analysis, &state.name),
                    }
                })
            };
            if name.exact().is_some()
                && wiring.is_checked(controller)
                && *known
                    .entry((controller, name, call.action == Action::Wait))
                    .or_insert_with(judge)
            {
                let (name, place) = (state.name.clone(), call.place.clone());
                misses.push(Miss { name, place, call: Some(call), animator, controller, graph });
            }
        }
    }
    let report = |cause: Vec<Miss<'_>>| {
        let name = &cause[0].name;
        let (message, help, assumption) = wiring.say(
(format!("this waits for the end of {name}, which loops and has no way out"),
format!("add a transition out of {name} with Has Exit Time, or wait for normalizedTime to reach 1"),
"the state is playing when the wait begins"),
(format!("this waits for `{name}` to finish, but it loops, so `animation_finished` never comes"),
format!("turn off Animation Looping for `{name}`"),
"no script turns its looping off"),
);
        let fault = Fault::new(Rule::EndlessWait, Severity::Warning, Subject::Whole, message, help)
            .assuming(assumption);
        wiring.report(fault, &cause, |miss| {
            let mut states = miss.graph.layers.iter().flat_map(|layer| &layer.states);
            let span = states.find(|node| node.name == *name).map(|node: &Node| node.span);
            (span.unwrap_or_default(), wiring.say("nothing leaves it", "it loops").to_owned())
        })
    };
    wiring.by_cause(misses).into_iter().map(report).collect()
}
