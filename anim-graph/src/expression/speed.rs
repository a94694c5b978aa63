//! From a formula to a clip's speed.

use super::{Dialect, Expr, Operator, parse};
use crate::error::Error;
use crate::graph::{Addition, Graph, Kind, Parameter, ParameterId, Signal, Speed};
use crate::text::unknown;

impl Graph {
    /// Makes a clip's speed follow a formula, such as `abs(velocity_x) / 8`, in place of any that it
    /// had. At 1 the clip plays as it was drawn. While the value is zero, negative or not finite, the
    /// clip holds its frame.
    ///
    /// A formula has numbers, signals and parameters that are numbers, `+ - * /`, `abs`, `min` and `max`.
    ///
    /// # Errors
    /// If the graph does not play the clip, or the formula cannot be read.
    pub fn with_speed(mut self, clip: &str, formula: &str) -> Result<Self, Error> {
        self.require_own("a clip's speed")?;
        let speed = self.read_speed(formula).map_err(Error::argument)?;
        self.tracks.add(clip, Addition::Speed(speed), None);
        self.linked()
    }

    /// Adds a parameter for each signal that the graph did not yet read.
    pub(crate) fn read_speed(&mut self, formula: &str) -> Result<Speed, String> {
        parse(formula, Dialect::Own)
            .map_err(String::from)
            .and_then(|expr| lower(&expr, &mut self.parameters))
            .map_err(|cause| format!("in this speed, {cause}"))
    }
}

fn lower(expr: &Expr, parameters: &mut Vec<Parameter>) -> Result<Speed, String> {
    let too_much = || format!("`{expr}` is too much: use numbers, + - * /, abs, min and max");
    if let Some(number) = expr.number() {
        return Ok(Speed::Number(number));
    }
    if let Some(inner) = expr.magnitude_of() {
        return Ok(Speed::Unary(f64::abs, lower(inner, parameters)?.into()));
    }
    let (apply, left, right): (fn(f64, f64) -> f64, _, _) = match expr {
        Expr::Name(name) => return find(name, parameters).map(Speed::Parameter),
        Expr::Negative(inner) => return Ok(Speed::Unary(|x| -x, lower(inner, parameters)?.into())),
        Expr::Binary(left, Operator::Add, right) => (|a, b| a + b, &**left, &**right),
        Expr::Binary(left, Operator::Subtract, right) => (|a, b| a - b, left, right),
        Expr::Binary(left, Operator::Multiply, right) => (|a, b| a * b, left, right),
        Expr::Binary(left, Operator::Divide, right) => (|a, b| a / b, left, right),
        Expr::Call(callee, arguments) => match (&*callee.to_string(), &arguments[..]) {
            ("min", [left, right]) => (f64::min, left, right),
            ("max", [left, right]) => (f64::max, left, right),
            _ => return Err(too_much()),
        },
        _ => return Err(too_much()),
    };
    Ok(Speed::Binary(apply, Box::new([lower(left, parameters)?, lower(right, parameters)?])))
}

fn find(name: &str, parameters: &mut Vec<Parameter>) -> Result<ParameterId, String> {
    let index = match (parameters.iter().position(|one| one.name == name), Signal::named(name)) {
        (Some(index), _) => index,
        (None, Some(signal)) => {
            parameters.push(signal.parameter());
            parameters.len() - 1
        }
        (None, None) => {
            let known = parameters.iter().map(|one| &*one.name);
            let known = known.chain(Signal::ALL.map(Signal::name));
            return Err(unknown("parameter or signal", name, known));
        }
    };
    let parameter = &mut parameters[index];
    parameter.read_elsewhere = true;
    match &parameter.kind {
        Kind::Int | Kind::Float => Ok(ParameterId(index)),
        kind => Err(format!("`{name}` is {}, not a number", kind.noun())),
    }
}
