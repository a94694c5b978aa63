//! The SVG elements that the graph and its legend are both made of.

use crate::layout::{Mark, Point, Rect, Route};
use crate::text::join;

pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// To follow another class.
pub(super) fn class(mark: Mark) -> &'static str {
    match mark {
        Mark::Plain => "",
        Mark::Muted => " muted",
        Mark::Note => " note",
        Mark::Warning => " warning",
        Mark::Error => " error",
        Mark::Missing => " missing error",
    }
}

pub(super) fn rect(area: Rect, radius: f32) -> String {
    let (Point { x, y }, width, height) = (area.min, area.width(), area.height());
    format!(
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}"/>"#
    )
}

pub(super) fn text(x: f32, baseline: f32, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{baseline:.1}">{}</text>"#, escape(words))
}

/// The small text that names where an arrow comes from.
pub(super) fn sources_text(x: f32, baseline: f32, words: &str) -> String {
    format!(r#"<text class="sources" x="{x:.1}" y="{baseline:.1}">{}</text>"#, escape(words))
}

pub(super) fn line_and_head(route: &Route) -> String {
    let pairs = |points: &[Point]| {
        join(points.iter().map(|point| format!("{:.1},{:.1}", point.x, point.y)), " ")
    };
    format!(r#"<path d="M{}"/><polygon points="{}"/>"#, pairs(&route.points), pairs(&route.head()))
}
