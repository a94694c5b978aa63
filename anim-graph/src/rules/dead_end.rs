use super::logic::Analysis;
use super::{Check, Definition, Fault, Player, Rule, Severity, Subject};
use crate::binding::is_final;
use crate::graph::{From, NodeKind, StateId};

pub(super) const RULE: Definition = Definition {
    finds: "Nothing leaves a state.",
    level: "Warning in a player layer, unless the state is meant to be final, such as a death, a victory or a final move of the game's own. Otherwise a note. Where a Unity project's scripts were read, only a movement or an attack that the game enters and no script ends gives a warning.",
    why: "Once there, the character keeps that clip whatever it does. An Any State transition to a final state does not count as a way out.",
    mend: "Add a transition out, often one that waits for the end of the clip.",
    check: Check::Layer(find),
};

fn find(analysis: &Analysis<'_>, player: Option<&Player>) -> Vec<Fault> {
    let (layer, is_player) = (analysis.layer, player.is_some());
    let is_final = |state| {
        let shows_a_final_move = |Player { binding, .. }: &Player| {
            let own = &binding.optional.own;
            binding.role(state).states.iter().any(|one| own.is_final(&one.path(own)))
        };
        is_final(layer, state) || player.is_some_and(shows_a_final_move)
    };
    // A layer that is driven from code is meant to stay where it is put.
    if layer.transitions.is_empty() || analysis.is_travelled() {
        return Vec::new();
    }
    let targets = |from| {
        analysis.live(from).flat_map(|id| {
            let ways = analysis.ways(layer[id].to);
            (0..ways.len()).map(move |way| ways[way].target)
        })
    };
    // Two different targets are enough to give every state a way out.
    let mut moving_on = targets(From::AnyState).filter(|&to| !(is_player && is_final(to)));
    let first = moving_on.next();
    let from_anywhere = [first, moving_on.find(|&other| Some(other) != first)];
    let code_moves_on =
        layer.state_ids().filter(|&state| analysis.is_played(state)).take(2).collect::<Vec<_>>();

    let is_dead_end = |&state: &StateId| {
        let sources = [state].into_iter().chain(layer.holders(state)).map(From::State);
        analysis.is_reached(state)
            && layer[state].kind == NodeKind::Clip
            && from_anywhere
                .into_iter()
                .flatten()
                .chain(sources.flat_map(targets))
                .all(|target| target == state)
    };
    let help = analysis.say(
        "a transition out, such as one with Has Exit Time",
        "an Auto transition out, such as one that switches At End",
        "a transition out, such as one with `at_end = true`",
    );
    let faults = layer.state_ids().filter(is_dead_end).map(|state| {
        let is_meant = is_final(state) || code_moves_on.iter().any(|&played| played != state);
        let severity = if is_player && !is_meant { Severity::Warning } else { Severity::Note };
        let message = format!("nothing leaves {}", analysis.name(state));
        let loops = layer[state].motion.loops == Some(true);
        let ending = analysis.say("", if loops { ", with Break Loop at End on" } else { "" }, "");
        let help = format!("unless it is meant to be final, add {help}{ending}");
        Fault::new(Rule::DeadEnd, severity, Subject::State(state), message, help)
            .assuming("no script plays another state from there")
    });
    faults.collect()
}
