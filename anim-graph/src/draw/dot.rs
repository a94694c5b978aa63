use std::fmt;

use crate::layout::{Diagram, Mark, ShapeKind};
use crate::text::join;

pub(super) struct Dot<'a>(pub(super) &'a Diagram);

/// Graphviz reads HTML entities even in a quoted label, so `&` needs escaping too.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

fn style(mark: Mark) -> &'static str {
    match mark {
        Mark::Plain => "",
        Mark::Muted => ", style=dotted, color=gray50, fontcolor=gray50",
        Mark::Note => ", color=purple",
        Mark::Warning => ", color=darkorange",
        Mark::Error => ", color=red",
        Mark::Missing => ", style=dashed, color=red, fontcolor=red",
    }
}

impl Dot<'_> {
    fn shapes(
        &self,
        f: &mut fmt::Formatter<'_>,
        parent: Option<usize>,
        depth: usize,
    ) -> fmt::Result {
        let indent = "  ".repeat(depth);
        for &index in self.0.children(parent) {
            let shape = &self.0.shapes[index];
            let name = join(shape.lines().map(escape), "\\n");
            if self.0.anchor(index) != index {
                writeln!(f, "{indent}subgraph cluster_{index} {{\n{indent}  label=\"{name}\";")?;
                self.shapes(f, Some(index), depth + 1)?;
                writeln!(f, "{indent}}}")?;
                continue;
            }
            let look = match shape.kind {
                ShapeKind::Start => ", penwidth=2.5",
                ShapeKind::Pseudo | ShapeKind::Sources => ", shape=oval",
                ShapeKind::State | ShapeKind::Group => "",
            };
            writeln!(f, "{indent}n{index} [label=\"{name}\"{look}{}];", style(shape.mark))?;
        }
        Ok(())
    }
}

impl fmt::Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let diagram = self.0;
        writeln!(f, "digraph \"{}\" {{", escape(&diagram.title))?;
        writeln!(
            f,
            "  graph [compound=true, nodesep=0.5, style=rounded, labeljust=l, fontname=\"Helvetica\"];"
        )?;
        writeln!(f, "  node [shape=box, style=rounded, fontname=\"Helvetica\"];")?;
        writeln!(f, "  edge [fontname=\"Helvetica\", fontsize=10];")?;
        self.shapes(f, None, 1)?;
        for arrow in &diagram.arrows {
            // Graphviz piles up the labels of a cycle between clusters, so such an edge is always
            // written downward, and given room to clear the boxes.
            let parent = |shape| diagram.shapes[diagram.anchor(shape)].parent;
            let crosses = parent(arrow.from) != parent(arrow.to);
            let back = crosses && arrow.from > arrow.to;
            let (tail, head) = if back { (arrow.to, arrow.from) } else { (arrow.from, arrow.to) };
            let label = join(arrow.lines.iter().map(|line| escape(line)), "\\n");
            write!(
                f,
                "  n{} -> n{} [label=\"{label}\"",
                diagram.anchor(tail),
                diagram.anchor(head)
            )?;
            for (attribute, shape) in [("ltail", tail), ("lhead", head)] {
                if diagram.anchor(shape) != shape && tail != head {
                    write!(f, ", {attribute}=cluster_{shape}")?;
                }
            }
            f.write_str(if crosses { ", minlen=3" } else { "" })?;
            f.write_str(if back { ", dir=back" } else { "" })?;
            writeln!(f, "{}];", style(arrow.mark))?;
        }
        writeln!(f, "}}")
    }
}
