//! Writes pictures of graphs.

mod dot;
#[cfg(feature = "check")]
mod marks;
mod mermaid;
mod placed;
mod svg;

pub use placed::{Layout, PlacedArrow, PlacedShape};

use crate::Graph;
use crate::layout::{Diagram, Placement};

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
        Self { diagram: Diagram::of(graph, 0) }
    }

    /// A layer of a checked file, with its findings marked and missing transitions dashed. Without a
    /// name, it is the player's layer, or else the first.
    ///
    /// # Errors
    /// If there is no such layer, or it has more than 30,000 states and transitions.
    #[cfg(feature = "check")]
    pub fn of_setup(setup: &crate::Setup, layer: Option<&str>) -> Result<Self, crate::Error> {
        let layers = &setup.graph.layers;
        let names = || layers.iter().map(|layer| &*layer.name);
        let by_number =
            |name: &str| name.parse().ok().filter(|&index: &usize| index < layers.len());
        let index = match layer {
            Some(name) => names().position(|known| known == name).or_else(|| by_number(name)),
            None => setup.bindings.first().map(|binding| binding.layer).or(by_number("0")),
        };
        let no_layer = || {
            crate::Error::new(crate::text::unknown("layer", layer.unwrap_or("0"), names()))
                .in_file(&setup.path)
        };
        let index = index.ok_or_else(no_layer)?;
        crate::limits::check_drawing(&layers[index])
            .map_err(|cause| crate::Error::new(cause).in_file(&setup.path))?;
        let mut diagram = Diagram::of(&setup.graph, index);
        marks::mark(
            &mut diagram,
            &layers[index],
            setup.findings().iter().filter(|finding| finding.detail.layer == Some(index)),
        );
        Ok(Self { diagram })
    }

    /// As SVG, which follows the viewer's light or dark theme.
    pub fn to_svg(&self) -> String {
        svg::Svg(&self.diagram, &Placement::of(&self.diagram)).to_string()
    }

    /// The shapes and places that the SVG is made from, to paint yourself.
    pub fn layout(&self) -> Layout {
        Layout::of(&self.diagram, &Placement::of(&self.diagram))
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
