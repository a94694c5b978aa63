use rustc_hash::FxHashMap;

use super::logic::Analysis;
use super::wiring::{Miss, Wiring, WiringFault};
use super::{Doc, Fault, Rule, Severity, Subject};
use crate::game::uses::Action;
use crate::graph::{From, Node};

pub(super) const DOC: Doc = Doc {
    finds: "A script waits for the end of a state that loops and has no way out.",
    level: "Warning.",
    why: "`while (…IsName(\"Attack\")) yield return null` ends only when the state is left. Here no transition out of it can fire and no script plays another state, so the code after the wait never runs.",
    mend: "Add a transition out that has Has Exit Time, or wait for `normalizedTime` to reach 1.",
};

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

pub(super) fn find(wiring: &Wiring<'_>) -> Vec<WiringFault> {
    let (mut misses, mut known) = (Vec::new(), FxHashMap::default());
    for (call, animators) in wiring.calls().filter(|(call, _)| call.action == Action::Wait) {
        let ([name], Some(graphs)) = (&call.names[..], wiring.graphs_of(&animators)) else {
            continue;
        };
        for (animator, controller, graph) in graphs {
            let mut states = graph.layers.iter().flat_map(|layer| &layer.states);
            let Some(state) = states.find(|node| name.matches_state(&node.name)) else { continue };
            let judge = || {
                let uses = wiring.game.uses_of(Some(controller));
                let mut layers = graph.layers.iter();
                layers.any(|layer| is_endless(&Analysis::new(graph, layer, &uses), &state.name))
            };
            if name.exact().is_some()
                && wiring.is_checked(controller)
                && *known.entry((controller, name)).or_insert_with(judge)
            {
                let (name, place) = (state.name.clone(), call.place.clone());
                misses.push(Miss { name, place, call: Some(call), animator, controller, graph });
            }
        }
    }
    let report = |cause: Vec<Miss<'_>>| {
        let name = &cause[0].name;
        let message = format!("this waits for the end of {name}, which loops and has no way out");
        let help = format!(
            "add a transition out of {name} with Has Exit Time, or wait for normalizedTime to reach 1"
        );
        let fault = Fault::new(Rule::EndlessWait, Severity::Warning, Subject::Whole, message, help)
            .assuming("the state is playing when the wait begins");
        wiring.report(fault, &cause, |miss| {
            let mut states = miss.graph.layers.iter().flat_map(|layer| &layer.states);
            let span = states.find(|node| node.name == *name).map(|node: &Node| node.span);
            (span.unwrap_or_default(), "nothing leaves it".to_owned())
        })
    };
    wiring.by_cause(misses).into_iter().map(report).collect()
}
