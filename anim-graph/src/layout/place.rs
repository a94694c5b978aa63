//! Tries a few arrangements of a diagram, and keeps the one that is easiest to read.
//!
//! Effort is limited by counts and not by time, so that the picture is the same on every machine.

use std::cell::Cell;

use super::diagram::{Diagram, ShapeKind};
use super::geometry::{Point, Rect};
use super::list::{Lists, name_size};
use super::placement::{Placement, Route};
use super::router::{Routed, Router};
use super::search::{Search, page_cost};
use super::spacing::Spacing;
use super::{columns, editor};

/// With more shapes and arrows than this, every arrow is listed and none is drawn.
const MAX_PARTS: usize = 600;
// Each in pairs of things compared.
const SEARCH_BUDGET: usize = 40_000_000;
const ROUTER_BUDGET: usize = 80_000_000;
const MOVES_PER_SHAPE: usize = 250;
const MAX_SEARCHES: usize = 12;
// What every gap is multiplied by.
const FIRST_ROOM: f32 = 1.3;
const OTHER_ROOMS: [f32; 5] = [1.0, 1.5, 1.15, 1.75, 2.1];

pub(crate) fn place(diagram: &Diagram) -> Placement {
    if diagram.focus.is_some() {
        return columns::place(diagram);
    }
    let arrows = diagram.arrows.iter();
    let mut is_listed: Vec<bool> = arrows
        .map(|arrow| {
            let is_nested =
                diagram.holds(arrow.from, arrow.to) != diagram.holds(arrow.to, arrow.from);
            is_nested || diagram.shapes[arrow.from].kind == ShapeKind::Sources
        })
        .collect();
    let drawn = is_listed.iter().filter(|&&is_listed| !is_listed).count();
    let shown = diagram.shapes.iter().filter(|shape| shape.kind != ShapeKind::Sources).count();
    if shown + drawn <= MAX_PARTS {
        let budget = Cell::new(ROUTER_BUDGET);
        let mut candidates = rough_positions(diagram, &Lists::new(diagram, &is_listed));
        // An arrow with no clear way is listed instead. That makes its target larger, so all is redone.
        for _ in 0..8 {
            let lists = Lists::new(diagram, &is_listed);
            let best = best_attempt(diagram, &lists, &candidates, &budget);
            if best.routed.faulty.is_empty() {
                return finish(diagram, best.areas, best.routed.routes);
            }
            best.routed.faulty.iter().for_each(|&arrow| is_listed[arrow] = true);
            candidates = vec![candidates.swap_remove(best.candidate)];
        }
    }
    let lists = Lists::new(diagram, &vec![true; diagram.arrows.len()]);
    let areas = Spacing::new(diagram, &lists).areas_in_rows();
    let arrows = diagram.arrows.iter().enumerate();
    let routes = arrows.filter_map(|(index, arrow)| lists.route(index, areas[arrow.to])).collect();
    finish(diagram, areas, routes)
}

/// One or more sets of positions: the editor's in each box that has them, and searched for in the rest.
fn rough_positions(diagram: &Diagram, lists: &Lists) -> Vec<Vec<Point>> {
    let spacing = Spacing::new(diagram, lists);
    let mut positions = vec![Point::default(); diagram.shapes.len()];
    let mut unplaced = Vec::new();
    for shapes in spacing.boxes() {
        match editor::positions(diagram, shapes) {
            Some(given) => shapes.iter().zip(given).for_each(|(&shape, at)| positions[shape] = at),
            None => unplaced.push(shapes),
        }
    }
    let wanted = MOVES_PER_SHAPE * unplaced.iter().map(|shapes| shapes.len()).sum::<usize>();
    if wanted == 0 {
        return vec![positions];
    }
    let search = Search::new(diagram, lists, &spacing, unplaced);
    // With no arrows there is nothing to gain, and the file's order is the easiest to search by eye.
    let affordable =
        if diagram.arrows.is_empty() { 0 } else { SEARCH_BUDGET / search.work_per_move() };
    let seeds = 0..(affordable / wanted).clamp(1, MAX_SEARCHES) as u64;
    let arranged = seeds.map(|seed| {
        search.arrange(&mut positions, wanted.min(affordable), seed);
        positions.clone()
    });
    arranged.collect()
}

struct Attempt {
    candidate: usize,
    areas: Vec<Rect>,
    routed: Routed,
    cost: f32,
}

/// Routes each candidate, and then the best few with more and less room.
fn best_attempt(
    diagram: &Diagram,
    lists: &Lists,
    candidates: &[Vec<Point>],
    budget: &Cell<usize>,
) -> Attempt {
    let spacing = Spacing::new(diagram, lists);
    let attempt = |candidate: usize, room: f32| {
        let areas = spacing.areas(&candidates[candidate], room);
        let routed = Router::new(diagram, lists, &areas, budget).route();
        let page = areas.iter().copied().reduce(Rect::union).unwrap_or_default();
        Attempt { candidate, cost: routed.cost + 0.4 * page_cost(page), areas, routed }
    };
    let can_spare = |share: usize| budget.get() > ROUTER_BUDGET / share;
    let mut attempts = vec![attempt(0, FIRST_ROOM)];
    let others = (1..candidates.len()).take_while(|_| can_spare(2));
    attempts.extend(others.map(|candidate| attempt(candidate, FIRST_ROOM)));
    attempts.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let finalists: Vec<usize> = attempts.iter().take(3).map(|one| one.candidate).collect();
    let trials =
        finalists.into_iter().flat_map(|candidate| OTHER_ROOMS.map(|room| (candidate, room)));
    let trials =
        trials.take_while(|_| can_spare(8)).map(|(candidate, room)| attempt(candidate, room));
    trials
        .fold(attempts.swap_remove(0), |best, next| if next.cost < best.cost { next } else { best })
}

fn finish(diagram: &Diagram, mut areas: Vec<Rect>, routes: Vec<Route>) -> Placement {
    for (arrow, route) in diagram.arrows.iter().zip(&routes) {
        if diagram.shapes[arrow.from].kind == ShapeKind::Sources {
            areas[arrow.from] = Rect::holding(&route.points[..1]);
        }
    }
    let names = diagram.shapes.iter().zip(&areas).map(|(shape, area)| {
        let middle = area.min + name_size(shape) * 0.5;
        match shape.kind {
            ShapeKind::Sources => (area.min, Vec::new()),
            ShapeKind::Group => (middle, vec![shape.name.clone()]),
            _ => (Point { x: area.centre().x, ..middle }, vec![shape.name.clone()]),
        }
    });
    let names = names.collect();
    Placement::new(areas, names, routes)
}
