//! The least and the most that a formula gives over a range of velocities.

use super::formula::Term;
use super::{Formula, Reading};
use crate::expression::Operator;
use crate::graph::{Kind, Op, Signal};

type Bounds = [f64; 2];

const ANYTHING: Bounds = [f64::NEG_INFINITY, f64::INFINITY];

impl Formula {
    pub(crate) fn reads(&self, signal: Signal) -> bool {
        self.term.reads(signal)
    }

    /// Bounds [`Self::value`] for `reading` with any velocity within these, across and up. `None` if its
    /// arithmetic may overflow.
    pub(crate) fn bounds(
        &self,
        reading: &Reading,
        velocity: [[f32; 2]; 2],
        kind: &Kind,
    ) -> Option<Bounds> {
        if !self.term.reads_velocity() {
            return Some([self.value(reading, kind); 2]);
        }
        let bounds = self.term.bounds(reading, velocity)?;
        Some(match (&self.term, kind) {
            (Term::Signal(_), Kind::Choice(_)) => bounds,
            (_, Kind::Bool | Kind::Trigger) => truth(bounds),
            (_, Kind::Float) => bounds.map(|end| f64::from(end as f32)),
            (_, Kind::Int | Kind::Choice(_)) => bounds.map(f64::trunc),
        })
    }
}

fn flag(always: bool, ever: bool) -> Bounds {
    [always.into(), ever.into()]
}

fn truth([low, high]: Bounds) -> Bounds {
    flag(low > 0.0 || high < 0.0, low != 0.0 || high != 0.0)
}

fn compare(op: Op, left @ [a, b]: Bounds, right @ [c, d]: Bounds) -> Bounds {
    match op {
        Op::Less | Op::AtMost => flag(op.holds(b, c), op.holds(a, d)),
        Op::Greater | Op::AtLeast => flag(op.holds(a, d), op.holds(b, c)),
        Op::Equal => flag(a == d && b == c, a <= d && c <= b),
        Op::NotEqual => {
            let [always, ever] = compare(Op::Equal, left, right);
            [1.0 - ever, 1.0 - always]
        }
    }
}

/// Rounding keeps order, so the corners bound the result in floats too.
fn corners([a, b]: Bounds, [c, d]: Bounds, join: fn(f64, f64) -> f64) -> Option<Bounds> {
    let all = [join(a, c), join(a, d), join(b, c), join(b, d)];
    let widen = |[low, high]: Bounds, &one: &f64| [low.min(one), high.max(one)];
    all.iter().all(|one| one.is_finite()).then(|| all.iter().fold([all[0]; 2], widen))
}

impl Term {
    fn reads(&self, signal: Signal) -> bool {
        self.uses(&|term| matches!(term, Self::Signal(read) if *read == signal))
    }

    fn reads_velocity(&self) -> bool {
        self.reads(Signal::VelocityX) || self.reads(Signal::VelocityY)
    }

    fn bounds(&self, reading: &Reading, velocity: [[f32; 2]; 2]) -> Option<Bounds> {
        let of = |term: &Self| term.bounds(reading, velocity);
        match self {
            Self::Signal(Signal::VelocityX) => Some(velocity[0].map(f64::from)),
            Self::Signal(Signal::VelocityY) => Some(velocity[1].map(f64::from)),
            Self::Abs(inner) => {
                of(inner).map(|[low, high]| [low.max(-high).max(0.0), high.max(-low)])
            }
            Self::Binary(left, operator, right) => {
                let (left, right) = (of(left)?, of(right)?);
                match operator {
                    Operator::Or => corners(truth(left), truth(right), f64::max),
                    Operator::And => corners(truth(left), truth(right), f64::min),
                    Operator::Compare(op) => Some(compare(*op, left, right)),
                    Operator::Add => corners(left, right, |a, b| a + b),
                    Operator::Subtract => corners(left, right, |a, b| a - b),
                    Operator::Multiply => corners(left, right, |a, b| a * b),
                    Operator::Divide if truth(right) == [1.0; 2] => {
                        corners(left, right, |a, b| a / b)
                    }
                    Operator::Divide if right != [0.0; 2] => Some(ANYTHING),
                    Operator::Divide | Operator::In | Operator::Other(_) => Some([0.0; 2]),
                }
            }
            leaf => Some([leaf.value(reading); 2]),
        }
    }
}
