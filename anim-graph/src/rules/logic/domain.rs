//! The values that a parameter may still take. Floats are counted off in order, one `f32` at a time,
//! so every kind is a range of integers and no reasoning is approximate.

use std::collections::BTreeSet;

use crate::graph::{Kind, Op, Test};

#[derive(Clone, Debug)]
pub(super) struct Domain {
    low: i64,
    high: i64,
    holes: BTreeSet<i64>,
}

#[derive(Clone, Copy)]
pub(super) enum Constraint {
    Within(i64, i64),
    Not(i64),
}

fn ordinal(value: f32) -> i64 {
    let size = i64::from(value.abs().to_bits());
    if value < 0.0 { -size } else { size }
}

fn float_at(ordinal: i64) -> f32 {
    f32::from_bits(ordinal.unsigned_abs() as u32).copysign(ordinal as f32)
}

fn value_at(ordinal: i64, kind: &Kind) -> f64 {
    if *kind == Kind::Float { float_at(ordinal).into() } else { ordinal as f64 }
}

/// A value that few tests hold for. An int is mostly compared with zero or more.
fn resting_ordinal(kind: &Kind) -> i64 {
    if *kind == Kind::Int { i32::MIN.into() } else { 0 }
}

/// What a parameter is taken to be while nothing needs it to be otherwise.
pub(super) fn at_rest(kind: &Kind) -> f64 {
    value_at(resting_ordinal(kind), kind)
}

impl Constraint {
    pub(super) fn of(test: Test, kind: &Kind) -> Self {
        // The nearest values at or below, and at or above, the test's.
        let (floor, ceiling) = match kind {
            Kind::Float => (ordinal(test.value as f32), ordinal(test.value as f32)),
            _ => (test.value.floor() as i64, test.value.ceil() as i64),
        };
        match test.op {
            Op::Less => Self::Within(i64::MIN, ceiling.saturating_sub(1)),
            Op::AtMost => Self::Within(i64::MIN, floor),
            Op::Equal => Self::Within(ceiling, floor),
            Op::NotEqual if floor == ceiling => Self::Not(floor),
            Op::NotEqual => Self::Within(i64::MIN, i64::MAX),
            Op::AtLeast => Self::Within(ceiling, i64::MAX),
            Op::Greater => Self::Within(floor.saturating_add(1), i64::MAX),
        }
    }
}

impl Domain {
    pub(super) fn of(kind: &Kind) -> Self {
        let (low, high) = match kind {
            Kind::Bool | Kind::Trigger => (0, 1),
            Kind::Int => (i32::MIN.into(), i32::MAX.into()),
            Kind::Float => (ordinal(f32::MIN), ordinal(f32::MAX)),
            Kind::Choice(names) => (0, names.len() as i64 - 1),
        };
        Self { low, high, holes: BTreeSet::new() }
    }

    /// Whether every value left meets the constraint, or none does.
    pub(super) fn decides(&self, constraint: Constraint) -> Option<bool> {
        match constraint {
            Constraint::Not(value) => self.decides(Constraint::Within(value, value)).map(|is| !is),
            Constraint::Within(low, high) if low <= self.low && self.high <= high => Some(true),
            Constraint::Within(low, high) => {
                let mut shared = low.max(self.low)..=high.min(self.high);
                shared.all(|value| self.holes.contains(&value)).then_some(false)
            }
        }
    }

    /// The constraint must leave at least one value.
    pub(super) fn narrow(&mut self, constraint: Constraint) {
        match constraint {
            Constraint::Not(value) => _ = self.holes.insert(value),
            Constraint::Within(low, high) => {
                (self.low, self.high) = (self.low.max(low), self.high.min(high))
            }
        }
        while self.holes.contains(&self.low) {
            self.low += 1;
        }
        while self.holes.contains(&self.high) {
            self.high -= 1;
        }
    }

    /// One of the values left, or `None` if the parameter can be at rest.
    pub(super) fn departure(&self, kind: &Kind) -> Option<f64> {
        let rest = resting_ordinal(kind);
        let can_rest = (self.low..=self.high).contains(&rest) && !self.holes.contains(&rest);
        (!can_rest).then(|| value_at(self.high, kind))
    }

    /// For a float, how wide a band is left.
    pub(super) fn band(&self) -> f32 {
        float_at(self.high) - float_at(self.low)
    }
}
