//! Our own format, `*.anim.toml`.

mod document;
mod scope;
mod write;

use std::path::Path;

use document::{Document, StateEntry, TransitionEntry};
use scope::Parameters;
use toml::Spanned;
pub(crate) use write::{key, quoted};

use crate::expression::{Dialect, lower, parse};
use crate::graph::{Engine, From, Guard, Layer, MAX_NESTING, StateId, To, Transition};
use crate::source::Source;
use crate::text::unknown;
use crate::{Clips, Error, Graph};

impl Graph {
    /// Reads the text of an `*.anim.toml` file.
    ///
    /// # Errors
    /// Names the line and the cause.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        read(&Source::new(Path::new("<text>"), text.to_owned()))
    }
}

pub(crate) fn read(source: &Source) -> Result<Graph, Error> {
    let document: Document = source.parse_toml()?;
    let mut reader = Reader {
        source,
        layer: Layer::new("Base Layer"),
        parameters: Parameters::default(),
        paths: Default::default(),
    };
    let mut declared: Vec<_> = document.parameters.iter().collect();
    declared.sort_by_key(|(name, _)| name.span().start);
    for (name, entry) in declared {
        reader
            .parameters
            .declare(name, entry)
            .map_err(|cause| source.error(name.span().start, cause))?;
    }
    for state in document.states.get_ref() {
        reader.add_state(state)?;
    }
    if reader.layer.states.is_empty() {
        return Err(source.error(document.states.span().start, "a graph needs at least one state"));
    }
    let start = document.start.as_ref().map(|name| reader.state(name.get_ref(), name.span().start));
    reader.layer.groups[0].default = Some(start.transpose()?.unwrap_or(StateId(0)));
    for transition in &document.transitions {
        reader.add_transition(transition)?;
    }

    let graph = Graph::new(Engine::Own, reader.parameters.finish(), vec![reader.layer]);
    let Some(entries) = &document.clips else { return Ok(graph) };
    let mut clips = Clips::new();
    for (name, entry) in entries {
        let clip = entry.get_ref().clip();
        clips = clips
            .with(name, clip.map_err(|error| source.error(entry.span().start, error.cause()))?);
    }
    let first_clip = entries.values().map(|entry| entry.span().start).min();
    graph.with_clips(clips).map_err(|error| source.error(first_clip.unwrap_or(0), error.cause()))
}

struct Reader<'a> {
    source: &'a Source,
    layer: Layer,
    parameters: Parameters,
    /// The states that each path, and each tail of a path, may mean.
    paths: std::collections::BTreeMap<String, Vec<StateId>>,
}

impl Reader<'_> {
    fn add_state(&mut self, entry: &Spanned<StateEntry>) -> Result<(), Error> {
        let (path, clip) = entry.get_ref().parts();
        let refuse = |cause: String| Err(self.source.error(entry.span().start, cause));
        if path == "*" || path.split('/').any(str::is_empty) {
            return refuse(format!(
                "`{path}` cannot name a state; write a name, or a path such as `Grounded/Idle`"
            ));
        }
        if path.split('/').count() > MAX_NESTING {
            return refuse(format!("this state is nested more than {MAX_NESTING} deep"));
        }
        if self.exact(path).is_some() {
            return refuse(format!("state `{path}` is listed twice"));
        }
        let state = self.layer.add_state_at(path);
        let node = &mut self.layer.states[state.0];
        node.span = entry.span().into();
        node.motion.clip = clip.unwrap_or(&node.name).to_owned();
        for start in [0].into_iter().chain(path.match_indices('/').map(|(at, _)| at + 1)) {
            self.paths.entry(path[start..].to_owned()).or_default().push(state);
        }
        Ok(())
    }

    fn exact(&self, path: &str) -> Option<StateId> {
        self.paths
            .get(path)?
            .iter()
            .copied()
            .find(|&state| self.layer.path(state).join("/") == path)
    }

    fn state(&self, name: &str, at: usize) -> Result<StateId, Error> {
        let found = match self.paths.get(name).map(Vec::as_slice) {
            Some(&[only]) => Ok(only),
            Some(_) => self
                .exact(name)
                .ok_or(format!("several states are called `{name}`; write its whole path")),
            None => Err(unknown("state", name, self.layer.states.iter().map(|node| &*node.name))),
        };
        found.map_err(|cause| self.source.error(at, cause))
    }

    /// `*`, a state, or a superstate, which stands for each state in it but the target.
    fn sources(&self, name: &str, target: StateId, at: usize) -> Result<Vec<From>, Error> {
        if name == "*" {
            return Ok(vec![From::AnyState]);
        }
        let layer = &self.layer;
        self.state(name, at).map(|state| vec![From::State(state)]).or_else(|error| {
            let within = |&state: &StateId| {
                format!("/{}", layer.path(state).join("/")).contains(&format!("/{name}/"))
            };
            let children: Vec<_> = layer.state_ids().filter(within).collect();
            let others =
                children.iter().filter(|&&state| state != target).map(|&state| From::State(state));
            if children.is_empty() { Err(error) } else { Ok(others.collect()) }
        })
    }

    fn add_transition(&mut self, spanned: &Spanned<TransitionEntry>) -> Result<(), Error> {
        let entry = spanned.get_ref();
        let target = self.state(entry.to.get_ref(), entry.to.span().start)?;
        let guard = match &entry.when {
            None => Guard::ALWAYS,
            Some(when) => parse(when.get_ref(), Dialect::Own)
                .and_then(|expr| lower(&expr, &mut self.parameters))
                .map_err(|cause| {
                    self.source.error(when.span().start, format_args!("in this guard, {cause}"))
                })?,
        };
        for name in entry.from.get_ref().names() {
            for from in self.sources(name, target, entry.from.span().start)? {
                self.layer.add_transition(Transition {
                    exit_time: entry.at_end.then_some(1.0),
                    to_self: entry.restart,
                    span: spanned.span().into(),
                    ..Transition::new(from, To::State(target), guard.clone())
                });
            }
        }
        Ok(())
    }
}
