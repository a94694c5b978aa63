//! What a report says of a layer that was played, or should have been.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::BindingReport;
use super::player::Unplayed;
use crate::animator::Request;
use crate::binding::{OptionalMoves, Origin, States};
use crate::graph::Layer;
use crate::rules::logic::Analysis;
use crate::rules::{Fault, Player, Rule, Severity, Subject};
use crate::text::{printable, slashed};

impl Unplayed {
    pub(super) fn reason(&self) -> &str {
        match self {
            Self::NeedsBinding(reason) => reason,
            Self::NoTransitions => {
                "its scripts play each clip by name, and only transitions can be checked that way"
            }
        }
    }

    pub(super) fn note(&self, layer: &Layer, file: &Path) -> Fault {
        let message = format!("{} was not run with the controller: {}", layer.name, self.reason());
        let help = match self {
            Self::NoTransitions => {
                "nothing need change; the names that they play were checked".to_owned()
            }
            Self::NeedsBinding(_) => {
                format!(
                    "run `anim-graph init \"{}\"`, and correct the binding",
                    printable(&slashed(file))
                )
            }
        };
        Fault::new(Rule::NoBinding, Severity::Note, Subject::Whole, message, help)
    }
}

/// `wanted` are the controller's, which a binding may leave out.
pub(super) fn describe(
    analysis: &Analysis<'_>,
    player: &Player,
    wanted: &OptionalMoves,
) -> BindingReport {
    let binding = &player.binding;
    let mut states: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for state in analysis.layer.state_ids() {
        for meant in binding.role(state).states.iter() {
            states.entry(meant).or_default().push(analysis.name(state).to_owned());
        }
    }
    let feeds = binding
        .feeds
        .iter()
        .map(|(id, formula)| (analysis.graph.parameters[id.0].name.clone(), formula.to_string()));
    let requests = binding.requests.iter().filter_map(|(request, formula)| {
        let call = match request {
            _ if analysis.layer.is_clip_list => "play",
            Request::Start(_) => "start",
            _ => "travel",
        };
        Some((format!("{call}({})", analysis.name(request.target()?)), formula.to_string()))
    });
    let places = player.read.iter().flat_map(|read| {
        binding
            .feeds
            .iter()
            .map(|(id, _)| &read.writes[id.0])
            .chain([&read.jump])
            .flatten()
            .chain(read.requests.values())
    });
    let paths = |states: States| states.iter().map(|one| one.path(&wanted.own)).collect();
    let (covered, played) = (binding.covered(), binding.optional.states);
    // A binding's own table of moves may turn one of the controller's on or off.
    let expected = if binding.origin == Origin::Read { wanted.states } else { played };
    let never_played = expected.without(player.outcome.reached);
    BindingReport {
        object: player.read.as_ref().map(|read| read.object.clone()),
        scripts: places.map(|place| slashed(&place.path)).collect::<BTreeSet<_>>(),
        moves: binding.moves.map(|moves| moves.names()),
        layer: analysis.layer.name.clone(),
        declared: binding.origin == Origin::Declared,
        parameters: feeds.collect(),
        requests: requests.collect(),
        states: states.into_iter().map(|(one, names)| (one.path(&wanted.own), names)).collect(),
        never_shown: paths(covered.without(player.outcome.shown).without(never_played)),
        without_clip: paths(played.without(covered)),
        never_played: paths(never_played),
        runs: player.outcome.nodes,
    }
}
