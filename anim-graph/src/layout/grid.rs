//! A plain arrangement for a box with too many links for dagre, whose time grows steeply: a grid of
//! nodes, each with the labels of its links listed below it.

use super::Point;
use super::rank::{Lane, Link, Rows};

const GAP: f32 = 48.0;

pub(super) fn arrange(sizes: &[Point], links: &[Link]) -> Rows {
    let mut cells = sizes.to_vec();
    let mut label_tops = Vec::new();
    for link in links {
        let cell = &mut cells[link.from];
        label_tops.push(cell.y + GAP / 4.0);
        *cell = Point { x: cell.x.max(link.label.x), y: cell.y + GAP / 4.0 + link.label.y };
    }
    let area: f32 = cells.iter().map(|cell| (cell.x + GAP) * (cell.y + GAP)).sum();
    let (mut next, mut row_height) = (Point::default(), 0.0_f32);
    // The middle of each cell's top edge.
    let tops = cells.iter().map(|cell| {
        if next.x > (area * 1.6).sqrt() {
            (next, row_height) = (Point { x: 0.0, y: next.y + row_height + GAP }, 0.0);
        }
        let top = Point { x: next.x + cell.x / 2.0, ..next };
        (next.x, row_height) = (next.x + cell.x + GAP, row_height.max(cell.y));
        top
    });
    let tops: Vec<Point> = tops.collect();
    let below = |node: usize, y: f32| tops[node] + Point { x: 0.0, y };
    let lanes = links.iter().zip(label_tops).map(|(link, top)| {
        let label = below(link.from, top + link.label.y / 2.0);
        let side = Point { x: (link.label.x / 2.0).copysign(tops[link.to].x - label.x), y: 0.0 };
        Lane {
            ends: [below(link.from, sizes[link.from].y), tops[link.to]],
            points: vec![label, label + side, below(link.to, -GAP / 3.0)],
            label,
        }
    });
    Rows {
        lanes: lanes.collect(),
        centres: (0..sizes.len()).map(|node| below(node, sizes[node].y / 2.0)).collect(),
    }
}
