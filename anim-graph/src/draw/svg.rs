//! A page that embeds the picture can rely on these groups, and restyle their classes:
//! `<g data-layer="0">` holds a `<g class="state" data-state="2">` for each state, and a
//! `<g class="arrow" data-transitions="3 7">` for each arrow with its label.

use std::fmt;

use crate::layout::{Diagram, LINE_HEIGHT, Mark, Placement, Point, Rect, ShapeKind};
use crate::text::join;

/// The picture brings its own background, so it is legible even where the page's theme is not the
/// system's. No CSS variables: several viewers lack them.
const STYLE: &str = "\
text{font:600 15px system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif;text-anchor:middle;fill:#1f2328}
.page,.label rect{fill:#ffffff}
.group rect{fill:#f3f6fb;stroke:#c3cede}
.inside rect{fill:#f3f6fb}
.group text{font-size:13px;fill:#4a5b75}
.state rect{fill:#dcebff;stroke:#2f6fdb;stroke-width:1.3}
.start rect{stroke-width:3}
.pseudo rect{fill:#ffffff;stroke:#7b8794;stroke-dasharray:4 3}
.pseudo text{font-size:13px;font-weight:400;fill:#4a5b75}
.arrow path{fill:none;stroke:#728198;stroke-width:1.3}
.arrow polygon{fill:#728198}
.label text{font:12px ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;fill:#2b3542}
.muted{opacity:.45}
.muted path{stroke-dasharray:2 4}
.remark text{font-size:11px;font-weight:400}
.note>rect,.note path{stroke:#8a63d2}
.warning>rect,.warning path{stroke:#d97b00;stroke-width:2}
.error>rect,.error path{stroke:#e5484d;stroke-width:2}
.arrow.note>polygon,.arrow.note text{fill:#8a63d2}
.arrow.warning>polygon,.arrow.warning text{fill:#c26e00}
.arrow.error>polygon,.arrow.error text{fill:#e5484d}
.missing path{stroke-dasharray:7 5}
@media (prefers-color-scheme:dark){
text{fill:#e6edf3}
.page,.label rect,.pseudo rect{fill:#0d1117}
.group rect{fill:#151c27;stroke:#36445a}
.inside rect{fill:#151c27}
.group text,.pseudo text{fill:#9fb0c8}
.state:not(.pseudo) rect{fill:#16325c}
.state:not(.pseudo,.note,.warning,.error) rect{stroke:#62a0ff}
.label text{fill:#cdd6e1}
}";

pub(super) struct Svg<'a>(pub(super) &'a Diagram, pub(super) &'a Placement);

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn class(mark: Mark) -> &'static str {
    match mark {
        Mark::Plain => "",
        Mark::Muted => " muted",
        Mark::Note => " note",
        Mark::Warning => " warning",
        Mark::Error => " error",
        Mark::Missing => " missing error",
    }
}

fn rect(area: Rect, radius: f32) -> String {
    let (Point { x, y }, width, height) = (area.min, area.width(), area.height());
    format!(
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}"/>"#
    )
}

fn text(x: f32, baseline: f32, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{baseline:.1}">{}</text>"#, escape(words))
}

fn pairs(points: &[Point]) -> String {
    join(points.iter().map(|point| format!("{:.1},{:.1}", point.x, point.y)), " ")
}

impl Svg<'_> {
    fn shapes(&self, f: &mut fmt::Formatter<'_>, groups: bool) -> fmt::Result {
        let shapes = self.0.shapes.iter().zip(self.1.shapes.iter().zip(&self.1.names));
        for (shape, (&area, at)) in
            shapes.filter(|(shape, _)| (shape.kind == ShapeKind::Group) == groups)
        {
            let name = match &shape.remark {
                Some(remark) => format!(
                    r#"{}<g class="remark">{}</g>"#,
                    text(at.x, at.y - 1.0, &shape.name),
                    text(at.x, at.y + 14.0, remark)
                ),
                None => text(at.x, at.y + 5.0, &shape.name),
            };
            let (kind, radius) = match shape.kind {
                ShapeKind::Group => ("group", 12.0),
                ShapeKind::State => ("state", 8.0),
                ShapeKind::Start => ("state start", 8.0),
                ShapeKind::Pseudo if shape.state.is_some() => ("state pseudo", 16.0),
                ShapeKind::Pseudo => ("pseudo", 16.0),
            };
            let id = shape.state.map(|id| format!(r#" data-state="{}""#, id.0)).unwrap_or_default();
            writeln!(
                f,
                r#"<g class="{kind}{}"{id}>{}{name}</g>"#,
                class(shape.mark),
                rect(area, radius)
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(diagram, placement) = self;
        let page = placement.bounds;
        let (Point { x, y }, width, height) = (page.min, page.width(), page.height());
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width:.0}" height="{height:.0}" viewBox="{x:.1} {y:.1} {width:.1} {height:.1}">"#
        )?;
        writeln!(f, "<title>{}</title>\n<style>\n{STYLE}\n</style>", escape(&diagram.title))?;
        writeln!(f, r#"<g class="page">{}</g>"#, rect(page, 10.0))?;
        writeln!(f, r#"<g data-layer="{}">"#, diagram.layer)?;
        self.shapes(f, true)?;
        self.shapes(f, false)?;
        for (arrow, route) in diagram.arrows.iter().zip(&placement.routes) {
            let mut ids: Vec<usize> = arrow.transitions.iter().map(|id| id.0).collect();
            ids.sort_unstable();
            ids.dedup();
            let (class, ids) = (class(arrow.mark), join(ids, " "));
            let (line, head) = (pairs(&route.points), pairs(&route.head()));
            write!(f, r#"<g class="arrow{class}" data-transitions="{ids}">"#)?;
            write!(f, r#"<path d="M{line}"/><polygon points="{head}"/>"#)?;
            if !arrow.lines.is_empty() {
                let mut shapes = diagram.shapes.iter().zip(&placement.shapes);
                let on_box = shapes.any(|(shape, area)| {
                    shape.kind == ShapeKind::Group && area.overlaps(route.label)
                });
                let inside = if on_box { " inside" } else { "" };
                write!(f, r#"<g class="label{inside}">{}"#, rect(route.label, 4.0))?;
                for (row, line) in arrow.lines.iter().enumerate() {
                    let baseline = route.label.min.y + LINE_HEIGHT * (row + 1) as f32 - 1.5;
                    f.write_str(&text(route.label.centre().x, baseline, line))?;
                }
                f.write_str("</g>")?;
            }
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</g>\n</svg>")
    }
}
