//! A layer of a graph, as the page shows it.

use serde::Serialize;

use crate::check::BindingReport;
use crate::draw::{DrawOptions, Drawing};
use crate::graph::{Blend, Engine, From, Graph, GroupId, Layer, StateId, To, Transition};
use crate::rules::Finding;
use crate::text::{join, shortened};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GraphView {
    /// `None` for the controller's own.
    pub(super) path: Option<String>,
    pub(super) name: String,
    /// How many of its states show something, as Godot's Start and End do not.
    pub(super) size: usize,
    pub(super) picture: Picture,
    pub(super) states: Vec<StateView>,
    /// Those of one source are in order of priority.
    pub(super) transitions: Vec<TransitionView>,
    pub(super) is_player: bool,
    pub(super) played: Option<BindingReport>,
    pub(super) not_played: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Picture {
    Svg(String),
    /// With these words in its place.
    LeftOut(String),
}

#[derive(Serialize)]
pub(super) struct StateView {
    name: String,
    path: String,
    /// What it plays. Empty if there is nothing to say.
    plays: String,
}

#[derive(Serialize)]
pub(super) struct TransitionView {
    from: End,
    to: End,
    when: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<String>,
}

/// A state by its index, or the name of something that is not a state.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum End {
    State(usize),
    Other(String),
}

impl End {
    fn of_group(layer: &Layer, group: GroupId, part: &str) -> Self {
        Self::Other(match group {
            GroupId::ROOT => part.to_owned(),
            _ => format!("{part} of {}", layer[group].name),
        })
    }

    pub(super) fn source(layer: &Layer, from: From) -> Self {
        match from {
            From::State(state) => Self::State(state.0),
            From::AnyState => Self::Other("Any State".to_owned()),
            From::Entry(group) => Self::of_group(layer, group, "Entry"),
            From::ExitOf(group) => Self::of_group(layer, group, "Exit"),
        }
    }

    fn target(layer: &Layer, to: To) -> Self {
        match to {
            To::State(state) => Self::State(state.0),
            To::Group(group) => Self::of_group(layer, group, "Entry"),
            To::Exit(group) => Self::of_group(layer, group, "Exit"),
            To::Nowhere => Self::Other("nothing".to_owned()),
        }
    }
}

impl Picture {
    pub(super) fn of(graph: &Graph, layer: usize, findings: &[&Finding]) -> Self {
        let (findings, options) = (findings.iter().copied(), DrawOptions::default());
        match Drawing::of_layer(graph, layer, findings, &options) {
            Ok(drawing) => Self::Svg(drawing.to_svg()),
            Err(error) => Self::LeftOut(format!("Not drawn, since {}", error.reason())),
        }
    }
}

impl GraphView {
    pub(super) fn of(graph: &Graph, index: usize, picture: Picture) -> Self {
        let layer = &graph.layers[index];
        let transitions = layer.transitions.iter();
        Self {
            path: None,
            name: layer.name.clone(),
            size: layer.state_ids().filter(|&state| layer.has_clip(state)).count(),
            picture,
            states: layer.state_ids().map(|state| StateView::of(layer, state)).collect(),
            transitions: transitions.map(|one| TransitionView::of(graph, layer, one)).collect(),
            is_player: false,
            played: None,
            not_played: None,
        }
    }
}

impl StateView {
    fn of(layer: &Layer, state: StateId) -> Self {
        let (name, motion) = (&layer[state].name, &layer[state].motion);
        let is_named = !motion.clip.is_empty() && motion.clip != *name;
        let facts = [
            is_named.then(|| format!("plays {}", motion.clip)),
            motion.length.map(|length| format!("{length:.2} s")),
            motion.loops.map(|loops| if loops { "loops" } else { "plays once" }.to_owned()),
            (layer.start() == Some(state)).then(|| "the first state".to_owned()),
        ];
        let plays = join(facts.into_iter().flatten(), ", ");
        Self { name: name.clone(), path: layer.path(state).join("/"), plays }
    }
}

impl TransitionView {
    fn of(graph: &Graph, layer: &Layer, transition: &Transition) -> Self {
        let when = match graph.engine {
            Engine::Derived => transition.causes.join(", "),
            _ => shortened(&transition.describe(&graph.parameters), 400),
        };
        let remark = match transition.blend {
            _ if transition.muted => Some("muted".to_owned()),
            _ if graph.engine.policy().ignores(transition) => Some("never taken".to_owned()),
            _ if transition.manual => Some("only by travel()".to_owned()),
            Blend::Seconds(time) => (time > 0.0).then(|| format!("blends for {time:.2} s")),
            Blend::Share(share) => {
                (share > 0.0).then(|| format!("blends for {:.0}% of the clip", share * 100.0))
            }
        };
        let (from, to) = (End::source(layer, transition.from), End::target(layer, transition.to));
        Self { from, to, when, remark }
    }
}
