//! Writes pictures of graphs.

mod dot;
mod mermaid;
mod svg;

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
        Self {
            diagram: graph
                .layers
                .first()
                .map(|layer| Diagram::of(graph, layer))
                .unwrap_or_default(),
        }
    }

    /// As SVG, which follows the viewer's light or dark theme.
    pub fn to_svg(&self) -> String {
        svg::Svg(&self.diagram, &Placement::of(&self.diagram)).to_string()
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
