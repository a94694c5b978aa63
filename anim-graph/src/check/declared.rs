//! A `[[binding]]` of `anim-graph.toml`, read and written.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use controller_fsm::{Config, Field};
use serde::Deserialize;
use toml::Spanned;

use super::Settings;
use crate::animator::Request;
use crate::binding::{Binding, Formula, Guess, Moves, Origin, Publish, Role, States, named_moves};
use crate::formats::toml::{key, quoted};
use crate::graph::{Kind, Layer, ParameterId, StateId};
use crate::text::{join, printable, unknown};
use crate::{Error, Graph};

const BETWEEN: &str = "between";
const MAX_FRAMES: u8 = 16;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BindingEntry {
    pub(super) file: Spanned<String>,
    layer: Option<Spanned<String>>,
    #[serde(default)]
    publish: Publish,
    frames_per_step: Option<Spanned<i64>>,
    air_dash: Option<bool>,
    moves: Option<Spanned<BTreeMap<String, Spanned<f32>>>>,
    parameters: Option<BTreeMap<String, Spanned<String>>>,
    #[serde(default)]
    travel: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    start: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    states: BTreeMap<String, Spanned<Meanings>>,
}

#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    expecting = r#"a controller state such as "Jump", or "between", or a list of those"#
)]
enum Meanings {
    One(String),
    Many(Vec<String>),
}

impl Meanings {
    fn role(&self) -> Result<Role, String> {
        let names = match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Many(names) => names,
        };
        let mut role = Role::default();
        for name in names {
            if name == BETWEEN {
                role.between = true
            } else {
                role.states.add(States::named(name)?)
            }
        }
        Ok(role)
    }
}

impl Settings {
    pub(crate) fn binds(&self, file: &Path) -> bool {
        self.bindings_of(file).next().is_some()
    }

    fn bindings_of(&self, file: &Path) -> impl Iterator<Item = &Spanned<BindingEntry>> {
        let (entries, file) = (self.document.binding.iter(), self.files.absolute(file));
        entries.filter(move |entry| self.matches(entry.get_ref().file.get_ref(), &file))
    }

    /// The bindings declared for this file, by layer.
    pub(crate) fn bindings_for(
        &self,
        file: &Path,
        graph: &Graph,
        config: &Config,
    ) -> Result<BTreeMap<usize, Binding>, Error> {
        let mut bindings = BTreeMap::new();
        for entry in self.bindings_of(file) {
            let binding = self.bind(entry, graph, config)?;
            if bindings.insert(binding.layer, binding).is_some() {
                return Err(self
                    .source
                    .error(entry.span().start, "this layer has a binding already"));
            }
        }
        Ok(bindings)
    }

    fn bind(
        &self,
        spanned: &Spanned<BindingEntry>,
        graph: &Graph,
        config: &Config,
    ) -> Result<Binding, Error> {
        let entry = spanned.get_ref();
        let refuse =
            |span: std::ops::Range<usize>, cause: String| self.source.error(span.start, cause);
        let layers = || graph.layers.iter().map(|layer| &*layer.name);
        let index = match &entry.layer {
            None if graph.layers.is_empty() => {
                return Err(refuse(spanned.span(), "this file has no layers".to_owned()));
            }
            None => 0,
            Some(name) => (layers().position(|layer| layer == name.get_ref()))
                .ok_or_else(|| refuse(name.span(), unknown("layer", name.get_ref(), layers())))?,
        };
        let layer = &graph.layers[index];
        let mut binding = Binding {
            origin: Origin::Declared,
            ambiguous: Vec::new(),
            publish: entry.publish,
            ..Guess::new(graph, index, config).binding(&[])
        };
        binding.air_dash = entry.air_dash.unwrap_or(binding.air_dash);
        if let Some(values) = &entry.moves {
            let mut moves = Moves { air_dash: binding.air_dash, ..Moves::plain(*config) };
            for (name, value) in values.get_ref() {
                let known = || Field::ALL.iter().map(Field::name);
                let field = Field::named(name)
                    .ok_or_else(|| refuse(value.span(), unknown("field", name, known())))?;
                field
                    .set(&mut moves.config, *value.get_ref())
                    .map_err(|error| refuse(value.span(), error.to_string()))?;
            }
            moves.config.validate().map_err(|error| refuse(values.span(), error.to_string()))?;
            binding.moves = Some(moves);
        }
        if let Some(frames) = &entry.frames_per_step {
            let count = u8::try_from(*frames.get_ref()).ok();
            let cause = format!("frames_per_step must be from 1 to {MAX_FRAMES}");
            binding.frames_per_step = (count.filter(|count| (1..=MAX_FRAMES).contains(count)))
                .ok_or_else(|| refuse(frames.span(), cause))?;
        }
        if entry.parameters.is_some() {
            binding.feeds.retain(|(id, _)| graph.parameters[id.0].signal.is_some());
        }
        for (name, text) in entry.parameters.iter().flatten() {
            let known = || graph.parameters.iter().map(|parameter| &*parameter.name);
            let id = known()
                .position(|known| known == name)
                .ok_or_else(|| refuse(text.span(), unknown("parameter", name, known())))?;
            let formula =
                Formula::parse(text.get_ref()).map_err(|cause| refuse(text.span(), cause))?;
            binding.feeds.retain(|(fed, _)| fed.0 != id);
            binding.feeds.push((ParameterId(id), formula));
        }
        let by_path = states_by(layer, |state| layer.path(state).join("/"));
        let by_name = states_by(layer, |state| layer[state].name.clone());
        let states_named = |name: &String, span| {
            let known = layer.states.iter().map(|node| &*node.name);
            by_path
                .get(name)
                .or(by_name.get(name))
                .ok_or_else(|| refuse(span, unknown("state", name, known)))
        };
        for (table, request) in
            [(&entry.travel, Request::Travel as fn(_) -> _), (&entry.start, Request::Start)]
        {
            for (name, text) in table {
                if !graph.engine.policy().travels {
                    return Err(refuse(
                        text.span(),
                        "only a Godot graph has `travel` and `start`".to_owned(),
                    ));
                }
                let formula =
                    Formula::parse(text.get_ref()).map_err(|cause| refuse(text.span(), cause))?;
                let state = states_named(name, text.span())?[0];
                binding.requests.push((request(state), formula));
                binding.asked_for.push(state);
                // No transition need lead to a state that is asked for.
                if binding.role(state).is_foreign() {
                    binding.roles[state.0].states = named_moves(layer, state);
                }
            }
        }
        for (name, meanings) in &entry.states {
            let role = meanings.get_ref().role().map_err(|cause| refuse(meanings.span(), cause))?;
            states_named(name, meanings.span())?
                .iter()
                .for_each(|state| binding.roles[state.0] = role);
        }
        Ok(binding)
    }
}

fn states_by(layer: &Layer, key: impl Fn(StateId) -> String) -> BTreeMap<String, Vec<StateId>> {
    let mut states: BTreeMap<_, Vec<_>> = BTreeMap::new();
    layer.state_ids().for_each(|state| states.entry(key(state)).or_default().push(state));
    states
}

/// A `[[binding]]` for a person to correct. Parameters that it does not feed are listed as comments.
pub(crate) fn binding_text(file: &str, graph: &Graph, binding: &Binding) -> String {
    let layer: &Layer = &graph.layers[binding.layer];
    let mut text = format!(
        "[[binding]]\nfile = {}\nlayer = {}\n\
         publish = \"{}\"   # \"before\" if the script sets parameters before it moves the body\n\
         frames_per_step = {} # 2 or more if frames are drawn faster than physics steps\n\
         air_dash = {}\n",
        quoted(file),
        quoted(&layer.name),
        if binding.publish == Publish::Before { "before" } else { "after" },
        binding.frames_per_step,
        binding.air_dash
    );
    if let Some(moves) = &binding.moves {
        text += "\n# The game's moves, as fields of the controller's config. 0 turns one off.\n[binding.moves]\n";
        for field in Field::ALL.iter().filter(|field| !field.name().starts_with("wall.")) {
            let _ = writeln!(text, "{} = {}", quoted(field.name()), field.get(&moves.config));
        }
    }
    text += "\n# What the game feeds each parameter. One left out rests at its default.\n[binding.parameters]\n";
    let mut written = std::collections::BTreeSet::new();
    for (index, parameter) in
        graph.parameters.iter().enumerate().filter(|(_, parameter)| written.insert(&parameter.name))
    {
        if let Kind::Choice(names) = &parameter.kind {
            let numbered = names
                .iter()
                .enumerate()
                .map(|(number, name)| format!("{number} is {}", printable(name)));
            let _ = writeln!(text, "# Here {}.", join(numbered, ", "));
        }
        let _ = match binding.feeds.iter().find(|(id, _)| id.0 == index) {
            Some((_, formula)) => {
                writeln!(text, "{} = {}", key(&parameter.name), quoted(&formula.to_string()))
            }
            None => writeln!(text, "# {} = \"\" # {}", key(&parameter.name), parameter.kind.noun()),
        };
    }
    if graph.engine.policy().travels {
        text += &requests_text(layer, binding);
    }
    text += "\n# What each state stands for: controller states, \"between\" (as Land is), or [] for the game's own.\n[binding.states]\n";
    let mut written = std::collections::BTreeSet::new();
    for state in layer
        .state_ids()
        .filter(|&state| layer.has_clip(state) && written.insert(layer.path(state)))
    {
        let role = binding.role(state);
        let names =
            role.states.iter().map(|state| state.name()).chain(role.between.then_some(BETWEEN));
        let _ = writeln!(
            text,
            "{} = [{}]",
            key(&layer.path(state).join("/")),
            join(names.map(quoted), ", ")
        );
    }
    text
}

/// With no requests known, each state that is named for a move is listed as a comment.
fn requests_text(layer: &Layer, binding: &Binding) -> String {
    let line = |state, formula: &str| {
        format!("{} = {}\n", key(&layer.path(state).join("/")), quoted(formula))
    };
    let mut travel = String::new();
    let mut start = String::new();
    for (request, formula) in &binding.requests {
        match *request {
            Request::Travel(state) => travel += &line(state, &formula.to_string()),
            Request::Start(state) => start += &line(state, &formula.to_string()),
            Request::Next | Request::Stop => {}
        }
    }
    for state in layer.state_ids().filter(|_| binding.requests.is_empty()) {
        let terms =
            named_moves(layer, state).iter().map(|meant| format!("state == {}", meant.name()));
        let formula = join(terms, " || ");
        if !formula.is_empty() {
            travel += &format!("# {}", line(state, &formula));
        }
    }
    let start = if start.is_empty() {
        start
    } else {
        format!("\n# When it calls `start` with each.\n[binding.start]\n{start}")
    };
    format!(
        "\n# When the game calls `travel` or `play` with each state.\n[binding.travel]\n{travel}{start}"
    )
}
