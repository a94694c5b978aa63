//! Gives each arrow the line and the place for its label that get least in the way of the rest.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::choice::Choice;
use super::curve::{Curve, Variant, variants};
use super::diagram::{Diagram, ShapeKind};
use super::geometry::{Point, Rect, is_slanted, segments_cross};
use super::list::Lists;
use super::measure::label_size;
use super::placement::Route;

/// The price of a label on a state or on another label, or of a line through a state.
const FAULT: f32 = 4000.0;
const THROUGH_TEXT: f32 = 600.0;
const THROUGH_BOX: f32 = 400.0;
const ON_BORDER: f32 = 300.0;
/// Of two lines, ends or labels that are too close to tell apart.
const TOO_CLOSE: f32 = 130.0;
const CROSSING: f32 = 60.0;
/// Of an end that runs along its shape's border.
const GRAZING: f32 = 70.0;
const SLANT: f32 = 40.0;
const PASSES: usize = 4;

pub(super) struct Routed {
    pub(super) routes: Vec<Route>,
    pub(super) cost: f32,
    /// The arrows for which there was no clear way, or no free place for the label.
    pub(super) faulty: Vec<usize>,
}

pub(super) struct Router<'a> {
    diagram: &'a Diagram,
    lists: &'a Lists,
    areas: &'a [Rect],
    states: Vec<usize>,
    /// Each with the area of its text.
    boxes: Vec<(usize, Rect)>,
    /// Whether each arrow has another that runs the opposite way.
    is_paired: Vec<bool>,
    chosen: Vec<Option<Choice>>,
    /// How many more pairs of things may be compared.
    budget: &'a Cell<usize>,
}

impl<'a> Router<'a> {
    pub(super) fn new(
        diagram: &'a Diagram,
        lists: &'a Lists,
        areas: &'a [Rect],
        budget: &'a Cell<usize>,
    ) -> Self {
        let shown = (0..areas.len()).filter(|&at| diagram.shapes[at].kind != ShapeKind::Sources);
        let (states, boxes): (Vec<_>, Vec<_>) =
            shown.partition(|&shape| diagram.children(Some(shape)).is_empty());
        let text = |shape: usize| Rect::at(areas[shape].min, lists.sizes[shape]).grown(-6.0, -5.0);
        let boxes = boxes.into_iter().map(|shape| (shape, text(shape))).collect();
        let chosen = vec![None; diagram.arrows.len()];
        let drawn = diagram.arrows.iter().enumerate().filter(|(index, _)| !lists.is_listed(*index));
        let ends: BTreeSet<_> = drawn.map(|(_, arrow)| (arrow.from, arrow.to)).collect();
        let is_paired =
            diagram.arrows.iter().map(|arrow| ends.contains(&(arrow.to, arrow.from))).collect();
        Self { diagram, lists, areas, states, boxes, is_paired, chosen, budget }
    }

    pub(super) fn route(mut self) -> Routed {
        let variants = variants();
        let mut order: Vec<usize> =
            (0..self.chosen.len()).filter(|&arrow| !self.lists.is_listed(arrow)).collect();
        // The shortest have the least choice, so they choose first.
        order.sort_by_key(|&arrow| {
            let [from, to] = self.ends(arrow);
            from.nearest(to.centre()).distance(to.nearest(from.centre())) as u32
        });
        for pass in 0..PASSES {
            for &arrow in &order {
                let before = self.chosen[arrow].take();
                let is_spent = pass > 0 && self.budget.get() == 0;
                self.chosen[arrow] = if is_spent { before } else { self.best(arrow, &variants) };
            }
            order.reverse();
        }
        let (mut cost, mut faulty) = (0.0, Vec::new());
        let mut routes = Vec::new();
        for arrow in 0..self.chosen.len() {
            let [from, to] = self.ends(arrow);
            let Some(choice) = self.chosen[arrow].take() else {
                routes.extend(self.lists.route(arrow, to));
                continue;
            };
            let label_cost = choice.label.map_or(0.0, |label| self.label_cost(label, &choice));
            // Most of what is counted here is counted again for another arrow.
            cost += choice.price + (label_cost + self.line_cost(arrow, &choice, f32::MAX)) / 2.0;
            cost += price(is_slanted(choice.ends()), SLANT);
            let points = choice.curve.line(from, to, 24);
            let label = choice.label.unwrap_or(Rect::holding(&points[..1]));
            let is_label_crossed = self.others().any(|other| other.meets(label));
            routes.push(Route { points, label, is_label_crossed, sources: Vec::new() });
            // Of two labels that overlap, the second can stay.
            if self.is_faulty(arrow, &choice) {
                faulty.push(arrow);
            } else {
                self.chosen[arrow] = Some(choice);
            }
        }
        Routed { routes, cost, faulty }
    }

    fn ends(&self, arrow: usize) -> [Rect; 2] {
        let arrow = &self.diagram.arrows[arrow];
        [self.areas[arrow.from], self.areas[arrow.to]]
    }

    fn others(&self) -> impl Iterator<Item = &Choice> {
        self.chosen.iter().flatten()
    }

    fn spend(&self, work: usize) {
        self.budget.set(self.budget.get().saturating_sub(work));
    }

    fn best(&self, arrow: usize, variants: &[Variant]) -> Option<Choice> {
        let [from, to] = self.ends(arrow);
        let size = label_size(&self.diagram.arrows[arrow].lines);
        let half_across = |side: Point| (side.x.abs() * size.x + side.y.abs() * size.y) / 2.0;
        let mut best: Option<Choice> = None;
        // Says whether a curve at this price is still worth trying.
        let mut offer = |curve: Curve, price: f32, loop_side: Option<Point>| {
            let limit = best.as_ref().map_or(f32::MAX, |best| best.cost);
            if price >= limit || (best.is_some() && self.budget.get() == 0) {
                return false;
            }
            let line = curve.line(from, to, 8);
            let bounds = Rect::holding(&line).grown(1.0, 1.0);
            let mut choice = Choice { curve, line, bounds, label: None, price, cost: price };
            choice.cost += self.line_cost(arrow, &choice, limit - price);
            if size.x > 0.0 && choice.cost < limit {
                let places = match loop_side {
                    Some(out) => vec![(curve.at(0.5) + out * (half_across(out) + 2.0), 0.0)],
                    None => choice.label_places(half_across),
                };
                let mut least = f32::MAX;
                for (centre, price) in places {
                    if price < least && choice.cost + price < limit {
                        let label = Rect::around(centre, size);
                        let cost = price + self.label_cost(label, &choice);
                        if cost < least {
                            (least, choice.label) = (cost, Some(label));
                        }
                    }
                }
                choice.cost += least;
            }
            if choice.cost < limit {
                best = Some(choice);
            }
            true
        };
        if from == to {
            let mut loops = Curve::loops(from).zip(0_u8..);
            loops.all(|((curve, out), rank)| offer(curve, f32::from(rank) * 3.0, Some(out)));
        } else {
            let is_paired = self.is_paired[arrow];
            variants.iter().all(|&variant| {
                let (curve, extra) = Curve::between(from, to, variant, is_paired);
                offer(curve, variant.cost + extra, None) || extra > 0.0
            });
        }
        best
    }

    fn is_faulty(&self, arrow: usize, choice: &Choice) -> bool {
        self.passes_through_state(arrow, choice)
            || choice.label.is_some_and(|label| self.is_taken(label))
    }

    fn passes_through_state(&self, arrow: usize, choice: &Choice) -> bool {
        let arrow = &self.diagram.arrows[arrow];
        self.states.iter().any(|&state| {
            state != arrow.from
                && state != arrow.to
                && choice.meets(self.areas[state].grown(7.0, 7.0))
        })
    }

    fn is_taken(&self, label: Rect) -> bool {
        let (wide, narrow) = (label.grown(5.0, 4.0), label.grown(2.0, 1.0));
        self.states.iter().any(|&state| self.areas[state].overlaps(wide))
            || self.boxes.iter().any(|(_, text)| text.overlaps(label))
            || self.has_label_in(narrow)
    }

    fn has_label_in(&self, area: Rect) -> bool {
        self.others().any(|other| other.label.is_some_and(|label| label.overlaps(area)))
    }

    /// It stops counting at `limit`.
    fn line_cost(&self, arrow: usize, choice: &Choice, limit: f32) -> f32 {
        self.spend(100 + self.states.len());
        let mut total = if self.passes_through_state(arrow, choice) { FAULT } else { 0.0 };
        let next_to_ends = [choice.line[1], choice.line[choice.line.len() - 2]];
        for ((end, next), area) in choice.ends().into_iter().zip(next_to_ends).zip(self.ends(arrow))
        {
            let along = end.towards(next, 12.0 / end.distance(next).max(0.01));
            total += price(area.grown(5.0, 5.0).contains(along), GRAZING);
        }
        let arrow = &self.diagram.arrows[arrow];
        for &(shape, text) in &self.boxes {
            let area = self.areas[shape];
            let is_astray = match [arrow.from, arrow.to].map(|end| self.diagram.holds(shape, end)) {
                [false, false] => choice.meets(area.grown(6.0, 6.0)),
                [true, true] => shape != arrow.from && !area.encloses(choice.bounds),
                _ => false,
            };
            total += price(is_astray, THROUGH_BOX) + price(choice.meets(text), THROUGH_TEXT);
        }
        let probes = [0.2, 0.5, 0.8].map(|share| choice.at(share).0);
        let near = choice.bounds.grown(12.0, 12.0);
        for other in self.others() {
            if total >= limit {
                break;
            }
            self.spend(2);
            total += price(other.label.is_some_and(|label| choice.meets(label)), THROUGH_TEXT);
            if !near.overlaps(other.bounds) {
                continue;
            }
            self.spend((choice.line.len() + 3) * other.line.len() / 2);
            let crosses = |one| other.segments().any(|segment| segments_cross(one, segment));
            total += CROSSING * choice.segments().filter(|&one| crosses(one)).count() as f32;
            let is_beside =
                |at: &&Point| other.segments().any(|segment| at.distance_to_segment(segment) < 9.0);
            total += price(probes.iter().filter(is_beside).count() > 1, 2.0 * TOO_CLOSE);
            for end in choice.ends() {
                let is_near = other.ends().iter().any(|other| other.distance(end) < 11.0);
                total += price(is_near, TOO_CLOSE);
            }
        }
        total
    }

    fn label_cost(&self, label: Rect, own: &Choice) -> f32 {
        self.spend(self.states.len() + 2 * self.chosen.len());
        if self.is_taken(label) {
            return FAULT;
        }
        let wide = label.grown(3.0, 2.0);
        let borders = self.boxes.iter().map(|&(shape, _)| self.areas[shape]);
        let borders = borders.filter(|area| area.overlaps(wide) && !area.encloses(wide));
        let hides_end = own.ends().into_iter().any(|end| label.grown(13.0, 13.0).contains(end));
        ON_BORDER * borders.count() as f32
            + THROUGH_TEXT * self.others().filter(|other| other.meets(wide)).count() as f32
            + price(hides_end, THROUGH_TEXT)
            + price(self.has_label_in(label.grown(8.0, 7.0)), TOO_CLOSE)
    }
}

fn price(applies: bool, price: f32) -> f32 {
    if applies { price } else { 0.0 }
}
