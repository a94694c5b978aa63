//! From an expression to a guard: logic is kept, and each comparison becomes plain tests.

use super::{Expr, Operator};
use crate::graph::{Guard, Op};

/// What the names in one format's guards mean.
pub(crate) trait Scope {
    /// The guard for `operand` standing alone.
    fn truth(&mut self, operand: &Expr) -> Result<Guard, String>;
    /// The guard for `operand op number`.
    fn against_number(&mut self, operand: &Expr, op: Op, number: f64) -> Result<Guard, String>;
    /// The guard for `left == right`, where neither is a number or a bool.
    fn equal(&mut self, left: &Expr, right: &Expr) -> Result<Guard, String>;
}

pub(crate) fn lower(expr: &Expr, scope: &mut impl Scope) -> Result<Guard, String> {
    let (left, operator, right) = match expr {
        Expr::Bool(truth) => return Ok(Guard::constant(*truth)),
        Expr::Not(inner) => return Ok(lower(inner, scope)?.negated()),
        Expr::Binary(left, operator, right) => (&**left, *operator, &**right),
        _ => {
            return expr
                .number()
                .map_or_else(|| scope.truth(expr), |number| Ok(Guard::constant(number != 0.0)));
        }
    };
    match (operator, right) {
        (Operator::And, _) => Ok(Guard::all([lower(left, scope)?, lower(right, scope)?])),
        (Operator::Or, _) => Ok(Guard::any([lower(left, scope)?, lower(right, scope)?])),
        (Operator::Compare(op), _) => {
            compare(left, op, right, scope).unwrap_or_else(|| scope.truth(expr))
        }
        // Each item repeats the left side, so a test there could double the guard at every level.
        (Operator::In, Expr::List(items)) if !matches!(left, Expr::Binary(..) | Expr::Not(_)) => {
            let tests = items.iter().map(|item| {
                compare(left, Op::Equal, item, scope).unwrap_or_else(|| scope.truth(expr))
            });
            Ok(Guard::any(tests.collect::<Result<Vec<_>, _>>()?))
        }
        _ => scope.truth(expr),
    }
}

/// `None` for an ordering of two things that are both unknown.
fn compare(
    left: &Expr,
    op: Op,
    right: &Expr,
    scope: &mut impl Scope,
) -> Option<Result<Guard, String>> {
    let equality = matches!(op, Op::Equal | Op::NotEqual);
    let same = match (left, left.number(), right, right.number()) {
        (_, Some(left), _, Some(right)) => return Some(Ok(Guard::constant(op.holds(left, right)))),
        (_, _, _, Some(number)) => return Some(against_number(left, op, number, scope)),
        (_, Some(number), _, _) => {
            return Some(against_number(right, op.mirrored(), number, scope));
        }
        _ if !equality => return None,
        (flag, _, Expr::Bool(truth), _) | (Expr::Bool(truth), _, flag, _) => {
            lower(flag, scope).map(|guard| if *truth { guard } else { guard.negated() })
        }
        _ => scope.equal(left, right),
    };
    Some(same.map(|guard| if op == Op::Equal { guard } else { guard.negated() }))
}

fn against_number(
    operand: &Expr,
    op: Op,
    number: f64,
    scope: &mut impl Scope,
) -> Result<Guard, String> {
    if let Expr::Negative(inner) = operand {
        return against_number(inner, op.mirrored(), -number, scope);
    }
    let Some(mut inner) = operand.magnitude_of() else {
        return scope.against_number(operand, op, number);
    };
    // Signs and further `abs` change nothing inside, and each would double the guard.
    while let Some(deeper) =
        if let Expr::Negative(deeper) = inner { Some(&**deeper) } else { inner.magnitude_of() }
    {
        inner = deeper;
    }
    let sides = [
        scope.against_number(inner, op, number)?,
        scope.against_number(inner, op.mirrored(), -number)?,
    ];
    Ok(match op {
        _ if number < 0.0 => Guard::constant(op.holds(0.0, number)),
        Op::Less | Op::AtMost | Op::NotEqual => Guard::all(sides),
        Op::Greater | Op::AtLeast | Op::Equal => Guard::any(sides),
    })
}
