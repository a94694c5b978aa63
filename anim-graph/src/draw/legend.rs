//! Explains, under a graph, each kind of shape and line that it has.

use std::fmt;

use super::elements::{class, line_and_head, rect, text};
use crate::layout::{Diagram, Mark, Placement, Point, Rect, Route, ShapeKind, small_text_width};

const SAMPLE_WIDTH: f32 = 28.0;
const ROW_HEIGHT: f32 = 22.0;
const MARGIN: f32 = 20.0;

#[derive(Clone, Copy)]
enum Sample {
    /// With its classes, which differ from the graph's so that a page does not take it for a state.
    Shape(&'static str, Mark),
    Arrow(Mark),
    Listed,
}

pub(super) struct Legend {
    /// Each with the middle of its left edge.
    entries: Vec<(Point, Sample, &'static str)>,
    /// Of the graph and the legend together.
    pub(super) page: Rect,
}

impl Legend {
    pub(super) fn of(diagram: &Diagram, placement: &Placement) -> Self {
        let mut page = placement.bounds;
        let mut next = Point { x: page.min.x + MARGIN, y: page.max.y + ROW_HEIGHT / 2.0 };
        let (left, right) = (next.x, page.max.x.max(page.min.x + 420.0) - MARGIN);
        let entries = entries(diagram, placement).into_iter().map(|(sample, words)| {
            let width = SAMPLE_WIDTH + 8.0 + small_text_width(words);
            if next.x > left && next.x + width > right {
                next = Point { x: left, y: next.y + ROW_HEIGHT };
            }
            let at = next;
            page = page.union(Rect::at(at, Point { x: width + MARGIN, y: MARGIN }));
            next.x += width + 12.0;
            (at, sample, words)
        });
        Self { entries: entries.collect(), page }
    }
}

fn entries(diagram: &Diagram, placement: &Placement) -> Vec<(Sample, &'static str)> {
    let Diagram { shapes, arrows, .. } = diagram;
    let has_mark = |mark| {
        shapes.iter().any(|shape| shape.mark == mark) || arrows.iter().any(|one| one.mark == mark)
    };
    let has_start = !arrows.is_empty() && shapes.iter().any(|shape| shape.kind == ShapeKind::Start);
    let joins_box = diagram.focus.is_none()
        && arrows
            .iter()
            .flat_map(|arrow| [arrow.from, arrow.to])
            .any(|end| shapes[end].kind == ShapeKind::Group);
    let has_any_state =
        shapes.iter().any(|shape| shape.kind == ShapeKind::Pseudo && shape.name == "Any State");
    let box_meaning = match diagram.has_machines {
        true => "a state machine, which is one state to the machine around it",
        false => "an arrow from a box can leave any state in it",
    };
    let shape = |class| Sample::Shape(class, Mark::Plain);
    let finding = |mark, words| (has_mark(mark), Sample::Shape("key-state", mark), words);
    let all = [
        (has_start, shape("key-state key-start"), "the first state"),
        (joins_box, shape("key-group"), box_meaning),
        (has_any_state, shape("key-pseudo"), "Any State stands for every state"),
        (
            placement.routes.iter().any(Route::is_listed),
            Sample::Listed,
            "a way in, from the states named",
        ),
        (
            has_mark(Mark::Muted),
            Sample::Arrow(Mark::Muted),
            "taken only when a script asks, or never",
        ),
        (has_mark(Mark::Missing), Sample::Arrow(Mark::Missing), "a missing transition"),
        finding(Mark::Error, "error"),
        finding(Mark::Warning, "warning"),
        finding(Mark::Note, "note"),
    ];
    all.into_iter().filter(|entry| entry.0).map(|(_, sample, words)| (sample, words)).collect()
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.entries.is_empty() {
            return Ok(());
        }
        writeln!(f, r#"<g class="legend">"#)?;
        for &(at, sample, words) in &self.entries {
            let along = |x: f32| at + Point { x, y: 0.0 };
            let shape = |kind: &str, mark| {
                let area =
                    Rect::around(along(SAMPLE_WIDTH / 2.0), Point { x: SAMPLE_WIDTH, y: 14.0 });
                format!(r#"<g class="{kind}{}">{}</g>"#, class(mark), rect(area, 4.0))
            };
            let arrow = |mark, inset: f32| {
                let points = vec![along(inset), along(SAMPLE_WIDTH - inset)];
                let line = line_and_head(&Route { points, ..Route::default() });
                format!(r#"<g class="key-arrow{}">{line}</g>"#, class(mark))
            };
            let sample = match sample {
                Sample::Shape(kind, mark) => shape(kind, mark),
                Sample::Arrow(mark) => arrow(mark, 0.0),
                Sample::Listed => shape("key-state", Mark::Plain) + &arrow(Mark::Plain, 5.0),
            };
            writeln!(f, "{sample}{}", text(at.x + SAMPLE_WIDTH + 8.0, at.y + 4.0, words))?;
        }
        writeln!(f, "</g>")
    }
}
