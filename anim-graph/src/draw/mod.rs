//! Writes pictures of graphs.

mod dot;
mod elements;
mod legend;
#[cfg(feature = "check")]
mod marks;
mod mermaid;
mod options;
mod placed;
mod svg;

pub use options::DrawOptions;
pub use placed::{Layout, PlacedArrow, PlacedShape};

use crate::error::Error;
use crate::graph::Graph;
use crate::layout::{Diagram, View, diagram_of, place};

/// A picture of one layer of a graph.
///
/// Superstates are nested boxes, and a transition that all of a superstate's children share is drawn
/// once, from or to its box.
#[derive(Clone, Debug)]
pub struct Drawing {
    diagram: Diagram,
}

impl Drawing {
    /// The graph's first layer.
    pub fn new(graph: &Graph) -> Self {
        Self { diagram: diagram_of(graph, 0, &View::default()) }
    }

    /// As [`new`](Self::new), with a choice of what to show.
    ///
    /// # Errors
    /// If the focus is not the name of exactly one state.
    pub fn new_with(graph: &Graph, options: &DrawOptions) -> Result<Self, Error> {
        let view = options.view(graph.layers.first()).map_err(Error::argument)?;
        Ok(Self { diagram: diagram_of(graph, 0, &view) })
    }

    /// A layer of a checked file, with its findings marked and missing transitions dashed. Without a
    /// name, it is the player's layer, or else the first.
    ///
    /// # Errors
    /// If there is no such layer, or it has more than 30,000 states and transitions.
    #[cfg(feature = "check")]
    pub fn of_setup(setup: &crate::check::Setup, layer: Option<&str>) -> Result<Self, Error> {
        Self::of_setup_with(setup, layer, &DrawOptions::default())
    }

    /// As [`of_setup`](Self::of_setup), with a choice of what to show.
    ///
    /// # Errors
    /// Also if the focus is not the name of exactly one of the layer's states.
    #[cfg(feature = "check")]
    pub fn of_setup_with(
        setup: &crate::check::Setup,
        layer: Option<&str>,
        options: &DrawOptions,
    ) -> Result<Self, Error> {
        let layers = &setup.graph.layers;
        let names = || layers.iter().map(|layer| &*layer.name);
        let by_number =
            |name: &str| name.parse().ok().filter(|&index: &usize| index < layers.len());
        let index = match layer {
            Some(name) => names().position(|known| known == name).or_else(|| by_number(name)),
            None => setup.bindings.first().map(|binding| binding.layer).or(by_number("0")),
        };
        let unknown = || crate::text::unknown("layer", layer.unwrap_or("0"), names());
        index
            .ok_or_else(|| Error::argument(unknown()))
            .and_then(|index| Self::of_layer(&setup.graph, index, setup.findings().iter(), options))
            .map_err(|error| error.in_file(&setup.path))
    }

    /// With those of `findings` that are about this layer marked.
    #[cfg(feature = "check")]
    pub(crate) fn of_layer<'a>(
        graph: &Graph,
        index: usize,
        findings: impl Iterator<Item = &'a crate::rules::Finding> + Clone,
        options: &DrawOptions,
    ) -> Result<Self, Error> {
        let layer = &graph.layers[index];
        let parts = layer.states.len() + layer.groups.len() + layer.transitions.len();
        crate::limits::check_drawing(&layer.name, parts).map_err(Error::unsupported)?;
        let findings = findings.filter(|finding| finding.detail.layer == Some(index));
        let mut view = options.view(Some(layer)).map_err(Error::argument)?;
        marks::make_visible(&mut view, findings.clone());
        let mut diagram = diagram_of(graph, index, &view);
        marks::mark(&mut diagram, layer, findings);
        Ok(Self { diagram })
    }

    /// The index of the layer that it shows.
    #[cfg(feature = "check")]
    pub(crate) fn layer(&self) -> usize {
        self.diagram.layer
    }

    /// As SVG, which follows the viewer's light or dark theme.
    pub fn to_svg(&self) -> String {
        svg::Svg(&self.diagram, &place(&self.diagram)).to_string()
    }

    /// The shapes and places that the SVG is made from, to paint yourself.
    pub fn layout(&self) -> Layout {
        Layout::of(&self.diagram, &place(&self.diagram))
    }

    /// As DOT, for Graphviz.
    pub fn to_dot(&self) -> String {
        dot::Dot(&self.diagram).to_string()
    }

    /// As a Mermaid flowchart.
    pub fn to_mermaid(&self) -> String {
        mermaid::Mermaid(&self.diagram).to_string()
    }
}
