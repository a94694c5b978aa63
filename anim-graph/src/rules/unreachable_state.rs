use rustc_hash::FxHashMap;

use super::logic::{Analysis, TransitionStatus};
use super::{Check, Definition, Fault, Player, Rule, Severity, Subject, way_in};
use crate::graph::{From, StateId, TransitionId};

pub(super) const RULE: Definition = Definition {
    finds: "No path that can be taken enters a state, and no script plays it.",
    level: "Warning. A note if its way in is muted, or if the scripts cannot be seen and it is wholly unwired or in a graph that `travel()` drives. Where a Unity project's scripts were read it is taken for parked work, and is a note, unless its way in cannot fire or it is the player's only clip for running, jumping or falling.",
    why: "Its clip never shows. A script counts as playing a state if it passes the name to an animator's `Play`, `CrossFade` or `travel`, however the name gets there.",
    mend: "Add a transition into it, mend the one that cannot fire, or delete the state.",
    check: Check::Layer(find),
};

fn find(analysis: &Analysis<'_>, player: Option<&Player>) -> Vec<Fault> {
    let layer = analysis.layer;
    let lost: Vec<StateId> = layer
        .state_ids()
        .filter(|&state| {
            layer.has_clip(state)
                && !analysis.is_reached(state)
                && layer.holders(state).all(|holder| analysis.is_reached(holder))
        })
        .collect();
    if lost.is_empty() {
        return Vec::new();
    }
    let is_blocked =
        |id| !matches!(analysis.status(id), TransitionStatus::Live | TransitionStatus::Manual);
    let mut ways_in: Vec<Vec<TransitionId>> = vec![Vec::new(); layer.states.len()];
    // Very many can lead to one Exit. A few of each kind are enough to name one.
    let mut alike: FxHashMap<_, usize> = FxHashMap::default();
    for id in layer.transitions_by_path() {
        let count = alike.entry((layer[id].to, is_blocked(id))).or_default();
        *count += 1;
        if *count <= 16 {
            let ways = analysis.ways(layer[id].to);
            let inward = ways.iter().filter(|way| layer[id].from != From::State(way.target));
            inward.for_each(|way| ways_in[way.target.0].push(id));
        }
    }
    let is_unwired = |state: StateId| {
        ways_in[state.0].is_empty() && layer.leaving(From::State(state)).is_empty()
    };
    let may_teleport =
        analysis.is_travelled() && (!analysis.scripts.seen || analysis.scripts.plays_freely);
    let if_unmuted =
        analysis.reach(|status| matches!(status, TransitionStatus::Live | TransitionStatus::Muted));

    let faults = lost.into_iter().map(|state| {
        let name = analysis.name(state);
        let blocked = ways_in[state.0].iter().find(|&&id| is_blocked(id));
        let (cause, help) = match (blocked, ways_in[state.0].first()) {
            (Some(&id), _) if layer[id].muted => (
                format!("{} is turned off", analysis.arrow(id)),
                if analysis.graph.engine.policy().ignores(&layer[id]) {
                    "turn that transition back on and give it a condition, or delete the state"
                } else {
                    "turn that transition back on, or delete the state"
                },
            ),
            (Some(&id), _) => {
                (format!("{} never fires", analysis.arrow(id)), "mend that transition")
            }
            (None, Some(&id)) => (
                format!("no run gets to take {}", analysis.arrow(id)),
                "give it, or a state that leads to it, a way in",
            ),
            (None, None) => {
                ("no transition enters it".to_owned(), "add a transition into it, or delete it")
            }
        };
        let may_be_played = layer.transitions.is_empty()
            || may_teleport
            || (is_unwired(state) && !analysis.scripts.seen);
        let severity =
            if if_unmuted[state.0] || blocked.is_some_and(|&id| layer[id].muted) || may_be_played {
                Severity::Note
            } else {
                Severity::Warning
            };
        let message = format!("{name} is never shown: {cause}");
        let fault =
            Fault::new(Rule::UnreachableState, severity, Subject::State(state), message, help);
        let remedies = player.filter(|_| blocked.is_none());
        let remedies = remedies.map(|player| way_in::remedies(analysis, player, state));
        Fault { remedies: remedies.unwrap_or_default(), ..fault }.assuming(
            if analysis.scripts.seen {
                "no script builds its name at run time"
            } else {
                "no script plays it; none was found beside this file"
            },
        )
    });
    faults.collect()
}
