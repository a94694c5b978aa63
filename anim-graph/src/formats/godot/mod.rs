//! Godot's scenes and resources, in `.tscn` and `.tres`.
//!
//! A machine is a layer, and a machine that is a state of another is a group in that layer. One inside
//! a blend tree or a blend space plays by itself, and so is a layer of its own. The clips of an
//! AnimationPlayer or a sprite are a layer with no transitions.

mod blend;
mod clips;
mod document;
mod edit;
mod guard;
mod hierarchy;
mod library;
mod machine;
mod methods;
mod mixers;
mod project;
mod resource;
mod scene;
mod spell;
mod tree;
mod values;

use std::rc::Rc;

pub(crate) use document::File;
pub(crate) use edit::edit;
use guard::Variables;
pub(crate) use hierarchy::Hierarchy;
pub(crate) use library::{BINARY, Index, Library};
use machine::MACHINE;
pub(crate) use methods::is_node_method;
pub(crate) use mixers::{MixerKey, read_file, read_mixer};
pub(crate) use project::ProjectFile;
use resource::Resource;
use rustc_hash::FxHashSet;
pub(crate) use scene::Scene;
pub(crate) use values::{Link, built_in_scripts};

use crate::error::Error;
use crate::files::Files;
use crate::graph::{Engine, Graph, Layer};
use crate::limits::{NESTING, Parts};
use crate::source::{Source, Span};

/// Whether a file may lead to a state machine. Most scenes do not, and are not worth parsing.
pub(crate) fn may_hold_machine(bytes: &[u8]) -> bool {
    let mentions = |word: &str| memchr::memmem::find(bytes, word.as_bytes()).is_some();
    mentions(MACHINE) || mentions("tree_root")
}

/// The machines of a file that is read without its project, and the files that their spans point into.
pub(crate) fn read(store: &Files, source: Source) -> Result<(Graph, Vec<Source>), Error> {
    let (mut graph, sources) = read_in(store, &Index::default(), source)?;
    graph.layers.retain(|layer| !layer.is_clip_list);
    Ok((graph, sources))
}

/// As `read`, for a file of a project, and with its lists of clips.
pub(crate) fn read_in(
    store: &Files,
    index: &Index,
    source: Source,
) -> Result<(Graph, Vec<Source>), Error> {
    let library = Library::new(store, index);
    let file = library.add(store.absolute(&source.path), File::parse(source))?;
    let Read { graph, files, .. } = read_file(&library, &file, &Scene::of(&library, &file)?)?;
    Ok((graph, files.iter().map(|file| file.source.clone()).collect()))
}

pub(crate) struct Read {
    pub(crate) graph: Graph,
    /// Those that its spans point into.
    files: Vec<Rc<File>>,
    /// Each node that it was read from, with that node's layers.
    pub(crate) mixers: Vec<(usize, std::ops::Range<usize>)>,
}

impl Read {
    pub(crate) fn paths(&self) -> Vec<std::sync::Arc<std::path::Path>> {
        self.files.iter().map(|file| file.source.path.as_path().into()).collect()
    }
}

struct Reader<'a> {
    library: &'a Library<'a>,
    variables: Variables,
    layers: Vec<Layer>,
    /// The resources being read, outermost first.
    open: Vec<(usize, usize)>,
    visited: FxHashSet<(usize, usize)>,
    parts: Parts,
    paths: Vec<String>,
    has_unread_nodes: bool,
}

impl<'a> Reader<'a> {
    fn new(library: &'a Library<'a>) -> Self {
        let (variables, layers, open, visited, parts, paths) = Default::default();
        Self { library, variables, layers, open, visited, parts, paths, has_unread_nodes: false }
    }

    /// Numbers the files that the graph draws on from `file`, which is the first.
    fn finish(self, file: &Rc<File>, mixer: Option<crate::graph::Mixer>) -> Read {
        let engine = if file.is_godot_3 { Engine::Godot3 } else { Engine::Godot4 };
        let mut graph = Graph { mixer, ..Graph::new(engine, self.variables.finish(), self.layers) };
        let mut indexes = vec![file.index];
        let mut renumber = |span: &mut Span| {
            let known = indexes.iter().position(|&index| index == span.file);
            indexes.extend(known.is_none().then_some(span.file));
            span.file = known.unwrap_or(indexes.len() - 1);
        };
        for layer in &mut graph.layers {
            layer.states.iter_mut().for_each(|node| renumber(&mut node.span));
            layer.transitions.iter_mut().for_each(|transition| renumber(&mut transition.span));
            layer.dropped.iter_mut().for_each(|dropped| renumber(&mut dropped.span));
        }
        if let Some(mixer) = &mut graph.mixer {
            renumber(&mut mixer.span);
            mixer.loose.iter_mut().for_each(|node| renumber(&mut node.span));
        }
        let files = indexes.into_iter().map(|index| self.library.file(index)).collect();
        Read { graph, files, mixers: Vec::new() }
    }

    fn enter(&mut self, resource: &Resource) -> Result<(), Error> {
        if self.open.contains(&resource.identity()) {
            return Err(resource.error("", "this resource contains itself"));
        }
        if self.open.len() >= NESTING {
            return Err(resource
                .error("", format_args!("animation nodes are nested more than {NESTING} deep")));
        }
        self.open.push(resource.identity());
        self.visited.insert(resource.identity());
        // Each use reads all its properties again, though most of them are no part of the graph.
        self.count(1 + resource.properties().count() / 16, resource)
    }

    fn leave(&mut self) {
        self.open.pop();
    }

    fn count(&mut self, parts: usize, resource: &Resource) -> Result<(), Error> {
        self.parts.add(parts).map_err(|cause| resource.error("", cause))
    }
}
