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
        for index in self.0.children(parent) {
            let shape = &self.0.shapes[index];
            let name = escape(&shape.name);
            if self.0.anchor(index) != index {
                writeln!(f, "{indent}subgraph cluster_{index} {{\n{indent}  label=\"{name}\";")?;
                self.shapes(f, Some(index), depth + 1)?;
                writeln!(f, "{indent}}}")?;
                continue;
            }
            let look = match shape.kind {
                ShapeKind::Start => ", penwidth=2.5",
                ShapeKind::Pseudo => ", shape=oval",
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
            let (from, to) = (diagram.anchor(arrow.from), diagram.anchor(arrow.to));
            let label = join(arrow.lines.iter().map(|line| escape(line)), "\\n");
            write!(f, "  n{from} -> n{to} [label=\"{label}\"")?;
            if from != arrow.from && !diagram.holds(arrow.from, to) {
                write!(f, ", ltail=cluster_{}", arrow.from)?;
            }
            if to != arrow.to && !diagram.holds(arrow.to, from) {
                write!(f, ", lhead=cluster_{}", arrow.to)?;
            }
            // Room between the boxes, or the label would fall on the part that is clipped away.
            if diagram.shapes[from].parent != diagram.shapes[to].parent {
                write!(f, ", minlen=3")?;
            }
            writeln!(f, "{}];", style(arrow.mark))?;
        }
        writeln!(f, "}}")
    }
}
