//! A flowchart rather than a state diagram, which cannot join states in different superstates.

use std::fmt;

use crate::layout::{Diagram, Mark, ShapeKind};
use crate::text::join;

pub(super) struct Mermaid<'a>(pub(super) &'a Diagram);

/// Labels are read as HTML and Markdown, so all but plain punctuation is written as an entity.
fn escape(text: &str) -> String {
    let plain = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || " -.,!=/()".contains(c);
    let escaped: String = text
        .chars()
        .map(|c| if plain(c) { c.into() } else { format!("#{};", u32::from(c)) })
        .collect();
    if escaped.trim().is_empty() { "#160;".to_owned() } else { escaped }
}

fn colour(mark: Mark) -> Option<&'static str> {
    match mark {
        Mark::Plain | Mark::Muted => None,
        Mark::Note => Some("purple"),
        Mark::Warning => Some("darkorange"),
        Mark::Error | Mark::Missing => Some("red"),
    }
}

impl Mermaid<'_> {
    fn shapes(
        &self,
        f: &mut fmt::Formatter<'_>,
        parent: Option<usize>,
        depth: usize,
    ) -> fmt::Result {
        let indent = "  ".repeat(depth);
        for &index in self.0.children(parent) {
            let shape = &self.0.shapes[index];
            let name = join(shape.lines().map(escape), "<br>");
            match shape.kind {
                ShapeKind::Group => {
                    writeln!(f, "{indent}subgraph n{index}[\"{name}\"]")?;
                    self.shapes(f, Some(index), depth + 1)?;
                    writeln!(f, "{indent}end")?;
                }
                ShapeKind::Pseudo | ShapeKind::Sources => {
                    writeln!(f, "{indent}n{index}([\"{name}\"])")?
                }
                ShapeKind::State | ShapeKind::Start => writeln!(f, "{indent}n{index}(\"{name}\")")?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for Mermaid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "flowchart TB")?;
        self.shapes(f, None, 1)?;
        for arrow in &self.0.arrows {
            let line =
                if matches!(arrow.mark, Mark::Muted | Mark::Missing) { "-.->" } else { "-->" };
            let label = join(arrow.lines.iter().map(|line| escape(line)), "<br>");
            let label = if label.is_empty() { label } else { format!("|\"{label}\"|") };
            writeln!(f, "  n{} {line}{label} n{}", arrow.from, arrow.to)?;
        }
        for (index, shape) in self.0.shapes.iter().enumerate() {
            if shape.kind == ShapeKind::Start {
                writeln!(f, "  style n{index} stroke-width:3px")?;
            }
            if let Some(colour) = colour(shape.mark) {
                writeln!(f, "  style n{index} stroke:{colour}")?;
            }
        }
        for (index, arrow) in self.0.arrows.iter().enumerate() {
            if let Some(colour) = colour(arrow.mark) {
                writeln!(f, "  linkStyle {index} stroke:{colour}")?;
            }
        }
        Ok(())
    }
}
