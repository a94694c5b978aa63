//! Arranges the children of one box in rows, with dagre. Always top to bottom: callers transpose.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{Acyclicer, EdgeLabel, LayoutOptions, NodeLabel};

use super::{Point, Rect};

/// A link between two nodes, with the size of its label.
pub(super) struct Link {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) label: Point,
}

/// A link's way between its nodes' rows. It runs straight through each row, so it meets no node.
#[derive(Clone, Debug, Default)]
pub(super) struct Lane {
    /// Where it leaves its first row and enters its last; the x is settled later.
    pub(super) ends: [Point; 2],
    pub(super) points: Vec<Point>,
    pub(super) label: Point,
}

pub(super) struct Rows {
    pub(super) centres: Vec<Point>,
    pub(super) lanes: Vec<Lane>,
}

/// With an `order` of the nodes, each link runs down it. Without one, dagre chooses.
pub(super) fn arrange(sizes: &[Point], links: &[Link], order: Option<&[usize]>) -> Rows {
    let flipped = |link: &Link| order.is_some_and(|order| order[link.from] > order[link.to]);
    let name = |link: &Link| {
        let (upper, lower) =
            if flipped(link) { (link.to, link.from) } else { (link.from, link.to) };
        (upper.to_string(), lower.to_string())
    };
    let options = GraphOptions { directed: true, multigraph: true, compound: true };
    let mut graph = Graph::<NodeLabel, EdgeLabel>::with_options(options);
    for (index, size) in sizes.iter().enumerate() {
        let node =
            NodeLabel { width: size.x.into(), height: size.y.into(), ..NodeLabel::default() };
        graph.set_node(index.to_string(), Some(node));
    }
    for (index, link) in links.iter().enumerate() {
        let (width, height) = (link.label.x.into(), link.label.y.into());
        let edge = EdgeLabel { width, height, labelpos: LabelPos::Center, ..EdgeLabel::default() };
        let (upper, lower) = name(link);
        graph.set_edge(upper, lower, Some(edge), Some(&index.to_string()));
    }
    let acyclicer = Some(Acyclicer::Greedy);
    let options =
        LayoutOptions { nodesep: 28.0, edgesep: 14.0, acyclicer, ..LayoutOptions::default() };
    dagre::layout(&mut graph, Some(options));

    let point = |x: Option<f64>, y: Option<f64>| Point {
        x: x.unwrap_or(0.0) as f32,
        y: y.unwrap_or(0.0) as f32,
    };
    let centre = |index: usize| graph.node(&index.to_string()).map(|node| point(node.x, node.y));
    let centres: Vec<Point> =
        (0..sizes.len()).map(|index| centre(index).unwrap_or_default()).collect();
    let lanes = links.iter().enumerate().map(|(index, link)| {
        let (upper, lower) = name(link);
        let mut lane = Lane { ends: [centres[link.from], centres[link.to]], ..Lane::default() };
        if let Some(edge) = graph.edge(&upper, &lower, Some(&index.to_string())) {
            let inner = edge.points.get(1..edge.points.len().saturating_sub(1)).unwrap_or_default();
            lane.points.extend(inner.iter().map(|at| point(Some(at.x), Some(at.y))));
            lane.label = point(edge.x, edge.y);
        }
        if flipped(link) {
            lane.points.reverse();
        }
        lane
    });
    respace(Rows { lanes: lanes.collect(), centres }, sizes, links)
}

struct Row {
    y: f32,
    height: f32,
    /// The furthest that a link moves sideways on its way from the row above.
    swerve: f32,
}

/// Widens the gaps in which links swerve far, and stretches each lane's points across their rows.
fn respace(mut rows: Rows, sizes: &[Point], links: &[Link]) -> Rows {
    let turns = rows.lanes.iter().flat_map(|lane| lane.points.iter().chain([&lane.label]));
    let mut levels: Vec<f32> = rows.centres.iter().chain(turns).map(|point| point.y).collect();
    levels.sort_by(f32::total_cmp);
    levels.dedup();
    let row_of = |point: Point| levels.partition_point(|&y| y < point.y);
    let mut table: Vec<Row> =
        levels.iter().map(|_| Row { y: 0.0, height: 0.0, swerve: 0.0 }).collect();
    let labels = rows.lanes.iter().zip(links).map(|(lane, link)| (&lane.label, &link.label));
    for (&centre, size) in rows.centres.iter().zip(sizes).chain(labels) {
        let row = &mut table[row_of(centre)];
        row.height = row.height.max(size.y);
    }
    for lane in &rows.lanes {
        let way: Vec<Point> = [&lane.ends[..1], &lane.points, &lane.ends[1..]].concat();
        for pair in way.windows(2) {
            let lower = &mut table[row_of(pair[0]).max(row_of(pair[1]))];
            lower.swerve = lower.swerve.max((pair[0].x - pair[1].x).abs());
        }
    }
    let mut bottom = 0.0;
    for row in &mut table {
        row.y = bottom + (20.0 + row.swerve * 0.13).min(160.0) + row.height / 2.0;
        bottom = row.y + row.height / 2.0;
    }
    // From the row's top (-1) through its middle (0) to its bottom (1).
    let moved = |point: Point, side: f32| {
        let row = &table[row_of(point)];
        Point { x: point.x, y: row.y + side * row.height / 2.0 }
    };
    for lane in &mut rows.lanes {
        let down = (lane.ends[1].y - lane.ends[0].y).signum();
        lane.points =
            lane.points.iter().flat_map(|&at| [moved(at, -down), moved(at, down)]).collect();
        lane.ends = [moved(lane.ends[0], down), moved(lane.ends[1], -down)];
        lane.label = moved(lane.label, 0.0);
    }
    rows.centres.iter_mut().for_each(|centre| *centre = moved(*centre, 0.0));
    rows
}

impl Rows {
    pub(super) fn bounds(&self, sizes: &[Point], links: &[Link]) -> Rect {
        let nodes =
            self.centres.iter().zip(sizes).map(|(&centre, &size)| Rect::around(centre, size));
        let labels =
            self.lanes.iter().zip(links).map(|(lane, link)| Rect::around(lane.label, link.label));
        let turns =
            self.lanes.iter().flat_map(|lane| &lane.points).map(|&at| Rect { min: at, max: at });
        nodes.chain(labels).chain(turns).reduce(Rect::union).unwrap_or_default()
    }
}
