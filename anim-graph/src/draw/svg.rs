//! A page that embeds the picture can rely on these groups, and restyle their classes:
//! `<g data-layer="0">` holds a `<g class="state" data-state="2">` for each state, and a
//! `<g class="arrow" data-transitions="3 7">` for each arrow with its label.

use std::collections::BTreeSet;
use std::fmt;

use super::elements::{class, escape, line_and_head, rect, sources_text, text};
use super::legend::Legend;
use crate::layout::{Arrow, Diagram, LINE_HEIGHT, Placement, Point, Route, ShapeKind};
use crate::text::join;

/// The picture brings its own background, so it is legible even where the page's theme is not the
/// system's. No CSS variables: several viewers lack them.
const STYLE: &str = "\
text{font:600 15px system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif;text-anchor:middle;fill:#1f2328}
.page,.label rect{fill:#ffffff}
.group rect,.key-group rect{fill:#f3f6fb;stroke:#c3cede}
.inside rect{fill:#f3f6fb}
.group text{font-size:13px;fill:#4a5b75}
.state rect,.key-state rect{fill:#dcebff;stroke:#2f6fdb;stroke-width:1.3}
.start rect,.key-start rect{stroke-width:3}
.pseudo rect,.key-pseudo rect{fill:#ffffff;stroke:#7b8794;stroke-dasharray:4 3}
.pseudo text{font-size:13px;font-weight:400;fill:#4a5b75}
.arrow path,.key-arrow path{fill:none;stroke:#728198;stroke-width:1.3}
.arrow polygon,.key-arrow polygon{fill:#728198}
.label text{font:12px ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;fill:#2b3542}
.listed rect{fill:none}
.listed text,.legend text{text-anchor:start}
text.sources,.label text.sources,.legend text{font:11px system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif;fill:#4a5b75}
.muted path{stroke-dasharray:2 3}
.muted text{opacity:.8}
.remark text{font-size:11px;font-weight:400}
.note>rect,.note>path{stroke:#8a63d2}
.warning>rect,.warning>path{stroke:#d97b00;stroke-width:2}
.error>rect,.error>path{stroke:#e5484d;stroke-width:2}
.note>polygon,.arrow.note text{fill:#8a63d2}
.warning>polygon,.arrow.warning text{fill:#c26e00}
.error>polygon,.arrow.error text{fill:#e5484d}
.missing path{stroke-dasharray:7 5}
@media (prefers-color-scheme:dark){
text{fill:#e6edf3}
.page,.label rect,.pseudo rect,.key-pseudo rect{fill:#0d1117}
.group rect,.key-group rect,.inside rect{fill:#151c27}
.listed rect{fill:none}
.group text,.pseudo text,text.sources,.label text.sources,.legend text{fill:#9fb0c8}
.state:not(.pseudo) rect,.key-state rect{fill:#16325c}
.state:not(.pseudo,.note,.warning,.error) rect,.key-start rect{stroke:#62a0ff}
.group:not(.note,.warning,.error) rect,.key-group rect{stroke:#36445a}
.label text{fill:#cdd6e1}
}";

pub(super) struct Svg<'a>(pub(super) &'a Diagram, pub(super) &'a Placement);

impl Svg<'_> {
    fn shape(&self, f: &mut fmt::Formatter<'_>, index: usize) -> fmt::Result {
        let (shape, (at, lines)) = (&self.0.shapes[index], &self.1.names[index]);
        let (kind, radius) = match shape.kind {
            ShapeKind::Sources if lines.is_empty() => return Ok(()),
            ShapeKind::Group => ("group", 12.0),
            ShapeKind::State => ("state", 8.0),
            ShapeKind::Start => ("state start", 8.0),
            ShapeKind::Pseudo if shape.state.is_some() => ("state pseudo", 12.0),
            ShapeKind::Pseudo | ShapeKind::Sources => ("pseudo", 12.0),
        };
        let id = shape.state.map(|id| format!(r#" data-state="{}""#, id.0)).unwrap_or_default();
        write!(f, r#"<g class="{kind}{}"{id}>"#, class(shape.mark))?;
        f.write_str(&rect(self.1.shapes[index], radius))?;
        match &shape.remark {
            Some(remark) => {
                f.write_str(&text(at.x, at.y - 1.0, &shape.name))?;
                write!(f, r#"<g class="remark">{}</g>"#, text(at.x, at.y + 14.0, remark))?;
            }
            None if shape.kind == ShapeKind::Sources => {
                let top = at.y - LINE_HEIGHT * lines.len() as f32 / 2.0;
                for (row, line) in lines.iter().enumerate() {
                    f.write_str(&sources_text(at.x, top + baseline(row) - 2.0, line))?;
                }
            }
            None => f.write_str(&text(at.x, at.y + 5.0, &shape.name))?,
        }
        writeln!(f, "</g>")
    }

    fn arrow(&self, f: &mut fmt::Formatter<'_>, arrow: &Arrow, route: &Route) -> fmt::Result {
        let ids: BTreeSet<usize> = arrow.transitions.iter().map(|id| id.0).collect();
        let (class, ids) = (class(arrow.mark), join(ids, " "));
        write!(f, r#"<g class="arrow{class}" data-transitions="{ids}">{}"#, line_and_head(route))?;
        if !arrow.lines.is_empty() || route.is_listed() {
            let mut shapes = self.0.shapes.iter().zip(&self.1.shapes);
            let (place, x) = if route.is_listed() {
                (" listed", route.label.min.x + 4.0)
            } else {
                let is_on_box = shapes.any(|(shape, area)| {
                    shape.kind == ShapeKind::Group && area.overlaps(route.label)
                });
                (if is_on_box { " inside" } else { "" }, route.label.centre().x)
            };
            write!(f, r#"<g class="label{place}">{}"#, rect(route.label, 4.0))?;
            for (row, line) in arrow.lines.iter().chain(&route.sources).enumerate() {
                let element = if row < arrow.lines.len() { text } else { sources_text };
                f.write_str(&element(x, route.label.min.y + baseline(row), line))?;
            }
            f.write_str("</g>")?;
        }
        writeln!(f, "</g>")
    }
}

/// From the top of a label.
fn baseline(row: usize) -> f32 {
    LINE_HEIGHT * (row + 1) as f32 - 1.5
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(diagram, placement) = self;
        let legend = Legend::of(diagram, placement);
        let page = legend.page;
        let (Point { x, y }, width, height) = (page.min, page.width(), page.height());
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width:.0}" height="{height:.0}" viewBox="{x:.1} {y:.1} {width:.1} {height:.1}">"#
        )?;
        writeln!(f, "<title>{}</title>\n<style>\n{STYLE}\n</style>", escape(&diagram.title))?;
        writeln!(f, r#"<g class="page">{}</g>"#, rect(page, 10.0))?;
        writeln!(f, r#"<g data-layer="{}">"#, diagram.layer)?;
        (0..diagram.shapes.len()).try_for_each(|index| self.shape(f, index))?;
        // A label that a line runs through comes last, so that it hides the line.
        let mut arrows: Vec<_> = diagram.arrows.iter().zip(&placement.routes).collect();
        arrows.sort_by_key(|(_, route)| route.is_label_crossed);
        arrows.into_iter().try_for_each(|(arrow, route)| self.arrow(f, arrow, route))?;
        writeln!(f, "</g>\n{legend}</svg>")
    }
}
