//! A remedy, as edits to the user's files.

mod patch;

pub(crate) use patch::{Patch, edits_between};

use crate::formats::{godot, toml, unity};
use crate::graph::{Engine, Graph, Remedy};
use crate::source::Source;

/// Each of the graph's `sources` that the remedy changes, with its new text. `None` where the format
/// has no way to say it.
pub(crate) fn edited(
    sources: &[Source],
    graph: &Graph,
    layer: usize,
    remedy: &Remedy,
) -> Option<Vec<Source>> {
    let layer = &graph.layers[layer];
    let texts = match graph.engine {
        Engine::Unity => vec![(0, unity::edit(&sources[0], graph, layer, remedy)?)],
        Engine::Godot3 | Engine::Godot4 => godot::edit(sources, graph, layer, remedy)?,
        Engine::Own | Engine::Derived => vec![(0, toml::edit(&sources[0], graph, layer, remedy)?)],
    };
    let changed = texts.into_iter().filter(|(index, text)| sources[*index].text != *text);
    let changed = changed.map(|(index, text)| Source { path: sources[index].path.clone(), text });
    Some(changed.collect::<Vec<_>>()).filter(|changed| !changed.is_empty())
}
