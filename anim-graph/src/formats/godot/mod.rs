//! Godot's AnimationNodeStateMachine, in `.tscn` and `.tres`.
//!
//! A machine is a layer, and a machine that is a state of another is a group in that layer. One inside
//! a blend tree or a blend space plays by itself, and so is a layer of its own.

mod document;
mod files;
mod guard;
mod machine;
mod resource;
mod tree;

use std::path::Path;

use files::Files;
use guard::Variables;
use machine::{MACHINE, Machine};
use resource::Resource;
use rustc_hash::FxHashSet;
use tree::Tree;

use crate::Error;
use crate::graph::{Engine, Graph, GroupId, Layer};
use crate::limits::{NESTING, Parts};
use crate::source::Source;

/// Whether a file may lead to a state machine. Most scenes do not, and are not worth parsing.
pub(crate) fn may_hold_machine(bytes: &[u8]) -> bool {
    let mentions = |word: &str| memchr::memmem::find(bytes, word.as_bytes()).is_some();
    mentions(MACHINE) || mentions("tree_root")
}

struct Reader<'a> {
    files: &'a Files<'a>,
    variables: Variables,
    layers: Vec<Layer>,
    /// The resources being read, outermost first.
    open: Vec<(usize, usize)>,
    visited: FxHashSet<(usize, usize)>,
    parts: Parts,
}

/// The graph, and the files that its spans point into. `root` is the folder that `res://` names.
pub(crate) fn read(
    store: &crate::files::Files,
    source: Source,
    root: Option<&Path>,
) -> Result<(Graph, Vec<Source>), Error> {
    let (files, file) = Files::new(store, source, root)?;
    let mut reader = Reader {
        files: &files,
        variables: Variables::default(),
        layers: Vec::new(),
        open: Vec::new(),
        visited: FxHashSet::default(),
        parts: Parts::default(),
    };
    for node in file.resources().filter(Resource::is_node) {
        if let Some(top) = files.follow(&node, node.get("tree_root"))? {
            let first = reader.layers.len();
            let tree = Tree::of(&node, &files);
            reader.count(tree.clip_count(), &node)?;
            reader.add_layers(&top, &tree, "")?;
            let name = node.checked_name(node.field("name").unwrap_or(""))?;
            for layer in &mut reader.layers[first..] {
                layer.name = format!("{name}/{}", layer.name).trim_end_matches('/').to_owned();
            }
        }
    }
    // A resource is written after those that it uses, so going backwards meets the outermost first.
    let rest: Vec<_> =
        file.resources().filter(|resource| resource.class().starts_with("AnimationNode")).collect();
    for resource in rest.iter().rev() {
        if !reader.visited.contains(&resource.identity()) {
            reader.add_layers(resource, &Tree::default(), "")?;
        }
    }
    for layer in reader.layers.iter_mut().filter(|layer| layer.name.is_empty()) {
        layer.name = "Root".to_owned();
    }
    let engine = if file.is_godot_3 { Engine::Godot3 } else { Engine::Godot4 };
    Ok((Graph::new(engine, reader.variables.finish(), reader.layers), files.sources()))
}

impl Reader<'_> {
    /// Adds a layer for `resource` if it is a machine, or else for each machine within it.
    fn add_layers(&mut self, resource: &Resource, tree: &Tree, path: &str) -> Result<(), Error> {
        if resource.class() == MACHINE {
            let (index, mut layer) = (self.layers.len(), Layer::new(path.trim_end_matches('/')));
            self.add_machine(&mut layer, &Machine { resource, tree, path, group: GroupId::ROOT })?;
            self.layers.insert(index, layer);
            return Ok(());
        }
        self.enter(resource)?;
        for (key, value, _) in resource.properties() {
            let name = key
                .strip_suffix("/node")
                .and_then(|rest| rest.strip_prefix("nodes/").or(rest.strip_prefix("blend_point_")));
            if let Some((name, inner)) =
                name.zip(self.files.follow(resource, name.and(Some(value)))?)
            {
                self.add_layers(&inner, tree, &format!("{path}{}/", resource.checked_name(name)?))?;
            }
        }
        self.leave();
        Ok(())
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

/// The scripts that a scene holds in its own text.
pub(crate) fn built_in_scripts(scene: &str) -> impl Iterator<Item = String> {
    let sources = scene.split("script/source = \"").skip(1);
    sources.filter_map(|rest| Some(rest.split("\"\n\n[").next()?.replace("\\\"", "\"")))
}
