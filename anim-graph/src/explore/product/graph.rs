//! The graph's half of the product: its cursor with no times, and the triggers that are set.

use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::inputs::{Input, Target};
use super::table::Table;
use super::{Obstacle, Scope};
use crate::animator::Cursor;
use crate::explore::playtest::Effort;
use crate::graph::{Kind, ParameterId, StateId};

/// Ways that one step's updates can go.
const MAX_UPDATES: usize = 4096;
/// An update that is kept costs this many that are only played.
const UPDATE_COST: usize = 10;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    cursor: Cursor,
    triggers: Vec<ParameterId>,
}

/// One way that the graph can follow one step of the controller.
#[derive(Clone, PartialEq)]
pub(super) struct Change {
    pub(super) to: usize,
    /// The states that began to show, in any of the step's frames.
    pub(super) started: Vec<StateId>,
    /// Whether it took a transition or was teleported, if only to where it was.
    pub(super) has_moved: bool,
    /// The longest that steps can keep going this way, if there is a limit.
    pub(super) wait: Option<Duration>,
}

pub(super) struct Positions<'a> {
    scope: &'a Scope<'a>,
    effort: &'a Effort,
    table: Table<Position, (Position, StateId)>,
    changes: FxHashMap<(usize, usize), Rc<[Change]>>,
    /// Those that a guard tests.
    triggers: Vec<ParameterId>,
}

impl<'a> Positions<'a> {
    pub(super) const START: usize = 0;

    pub(super) fn new(scope: &'a Scope<'a>, effort: &'a Effort, mut start: Cursor) -> Self {
        let stepper = scope.rig.stepper;
        let tests = stepper.layer.transitions.iter().flat_map(|one| one.guard.tests());
        let mut triggers: Vec<_> = tests.map(|test| test.parameter).collect();
        triggers.retain(|id| stepper.graph.parameters[id.0].kind == Kind::Trigger);
        triggers.sort();
        triggers.dedup();
        let (table, changes) = Default::default();
        let mut positions = Self { scope, effort, table, changes, triggers };
        stepper.forget_times(&mut start);
        positions.number(start, &stepper.graph.defaults());
        positions
    }

    fn number(&mut self, cursor: Cursor, values: &[f64]) -> usize {
        let triggers = self.triggers.iter().copied().filter(|id| values[id.0] != 0.0).collect();
        let stepper = self.scope.rig.stepper;
        let describe = |position: &Position| (position.clone(), stepper.shown(&position.cursor));
        self.table.number(Position { cursor, triggers }, describe)
    }

    pub(super) fn shown(&self, position: usize) -> StateId {
        self.table[position].1
    }

    /// Every way to go on from `position`, given this input, which has that number.
    pub(super) fn changes(
        &mut self,
        position: usize,
        (number, input): (usize, &Input),
    ) -> Result<Rc<[Change]>, Obstacle> {
        if let Some(known) = self.changes.get(&(position, number)) {
            return Ok(known.clone());
        }
        let rig = self.scope.rig;
        let (mut cursor, mut values) =
            (self.table[position].0.cursor.clone(), rig.stepper.graph.defaults());
        self.load_triggers(position, &mut values);
        for (feed, &value) in self.scope.feeds.all().zip(&input.values) {
            match feed.target {
                Target::Parameter(_) if *feed.kind == Kind::Trigger && value == 0.0 => {}
                Target::Parameter(id) => values[id.0] = value,
                Target::Request(request) if value != 0.0 => rig.ask(&mut cursor, request),
                Target::Request(_) => {}
            }
        }
        let to = self.number(cursor, &values);
        let mut changes = vec![Change { to, started: Vec::new(), has_moved: false, wait: None }];
        for _ in 0..rig.binding.frames_per_step {
            for so_far in std::mem::take(&mut changes) {
                self.add_frame(&so_far, &mut values, &mut changes)?;
            }
        }
        Ok(self.changes.entry((position, number)).or_insert(changes.into()).clone())
    }

    fn load_triggers(&self, position: usize, values: &mut [f64]) {
        self.triggers.iter().for_each(|id| values[id.0] = 0.0);
        self.table[position].0.triggers.iter().for_each(|id| values[id.0] = 1.0);
    }

    fn add_frame(
        &mut self,
        so_far: &Change,
        values: &mut [f64],
        changes: &mut Vec<Change>,
    ) -> Result<(), Obstacle> {
        let (stepper, before) = (self.scope.rig.stepper, self.shown(so_far.to));
        self.load_triggers(so_far.to, values);
        let updates = stepper.untimed_steps(&self.table[so_far.to].0.cursor, values, MAX_UPDATES);
        for (update, wait) in updates.ok_or(Obstacle::Limit)? {
            self.effort.spend(UPDATE_COST * self.scope.tick_cost + changes.len());
            if self.effort.is_spent() || changes.len() > MAX_UPDATES {
                return Err(Obstacle::Limit);
            }
            self.load_triggers(so_far.to, values);
            stepper.consume_triggers(&update.route, values);
            let mut change = Change {
                to: self.number(update.cursor, values),
                started: so_far.started.clone(),
                has_moved: so_far.has_moved || update.teleported || !update.route.is_empty(),
                wait: so_far.wait.into_iter().chain(wait).min(),
            };
            let shown = self.shown(change.to);
            if shown != before && !change.started.contains(&shown) {
                change.started.push(shown);
            }
            if !changes.contains(&change) {
                changes.push(change);
            }
        }
        Ok(())
    }
}
