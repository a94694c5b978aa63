//! Godot's functions of numbers and vectors.

use std::f64::consts::{PI, TAU};

use crate::game::character::simulation::value::{Value, Vector};

const EPSILON: f64 = 1e-5;

/// `class` is empty for a global constant.
pub(super) fn constant<'a>(class: &str, name: &str) -> Option<Value<'a>> {
    let is_vector = class.starts_with("Vector2");
    let vector = |x, y| is_vector.then(|| Vector::new(x, y).into());
    match name {
        "ZERO" | "zero" => vector(0.0, 0.0),
        "ONE" | "one" => vector(1.0, 1.0),
        "UP" | "up" => vector(0.0, -1.0),
        "DOWN" | "down" => vector(0.0, 1.0),
        "LEFT" | "left" => vector(-1.0, 0.0),
        "RIGHT" | "right" => vector(1.0, 0.0),
        _ if is_vector => None,
        "PI" | "pi" => Some(PI.into()),
        "TAU" | "tau" => Some(TAU.into()),
        "INF" | "inf" => Some(f64::INFINITY.into()),
        _ => None,
    }
}

fn sign(number: f64) -> f64 {
    if number == 0.0 { 0.0 } else { number.signum() }
}

/// Unlike `f64::min`, it keeps an unknown number unknown.
fn least(a: f64, b: f64) -> f64 {
    if a < b || a.is_nan() { a } else { b }
}

fn most(a: f64, b: f64) -> f64 {
    -least(-a, -b)
}

pub(super) fn call<'a>(name: &str, arguments: &[Value<'a>]) -> Option<Value<'a>> {
    if let [Value::Vector(vector), rest @ ..] = arguments {
        return call_on_vector(*vector, name, rest);
    }
    let numbers: Vec<_> = arguments.iter().map(Value::number).collect();
    let number = match (name, &numbers[..]) {
        ("abs" | "absf" | "absi", &[a]) => a.abs(),
        ("sign" | "signf" | "signi", &[a]) => sign(a),
        ("floor" | "floorf" | "floori" | "floor_to_int", &[a]) => a.floor(),
        ("ceil" | "ceilf" | "ceili" | "ceil_to_int", &[a]) => a.ceil(),
        ("round" | "roundf" | "roundi" | "round_to_int", &[a]) => a.round(),
        ("sqrt", &[a]) => a.sqrt(),
        ("exp", &[a]) => a.exp(),
        ("log", &[a]) => a.ln(),
        ("sin", &[a]) => a.sin(),
        ("cos", &[a]) => a.cos(),
        ("deg_to_rad" | "deg2rad", &[a]) => a.to_radians(),
        ("rad_to_deg" | "rad2deg", &[a]) => a.to_degrees(),
        ("pow", &[a, b]) => a.powf(b),
        ("fmod", &[a, b]) => a % b,
        ("snapped" | "snappedf" | "stepify", &[a, step]) => (a / step).round() * step,
        ("min" | "minf" | "mini", all) => all.iter().copied().reduce(least)?,
        ("max" | "maxf" | "maxi", all) => all.iter().copied().reduce(most)?,
        ("clamp" | "clampf" | "clampi", &[a, low, high]) => least(most(a, low), high),
        ("lerp" | "lerpf", &[a, b, share]) => a + (b - a) * share,
        ("inverse_lerp", &[a, b, value]) => (value - a) / (b - a),
        ("remap" | "range_lerp", &[value, a, b, c, d]) => c + (d - c) * (value - a) / (b - a),
        ("move_toward", &[a, b, step]) if (b - a).abs() <= step => b,
        ("move_toward", &[a, b, step]) => a + sign(b - a) * step,
        ("is_zero_approx", &[a]) if !a.is_nan() => return Some((a.abs() < EPSILON).into()),
        ("is_equal_approx", &[a, b]) if !(a - b).is_nan() => {
            return Some(((a - b).abs() < EPSILON).into());
        }
        _ => return None,
    };
    Some(number.into())
}

pub(super) fn call_on_vector<'a>(
    own: Vector,
    name: &str,
    arguments: &[Value<'a>],
) -> Option<Value<'a>> {
    let (other, last) =
        (arguments.first().map_or(Vector::UNKNOWN, Value::vector), arguments.last());
    let (toward, amount) = (other + own * -1.0, last.map_or(1.0, Value::number));
    let each = |work: fn(f64) -> f64| Vector::new(work(own.x), work(own.y)).into();
    Some(match name {
        "length" => own.length().into(),
        "length_squared" => own.length().powi(2).into(),
        "normalized" => own.normalized().into(),
        "abs" => each(f64::abs),
        "sign" => each(sign),
        "round" => each(f64::round),
        "floor" => each(f64::floor),
        "dot" => (own.x * other.x + own.y * other.y).into(),
        "distance_to" => toward.length().into(),
        "direction_to" => toward.normalized().into(),
        "lerp" | "linear_interpolate" => (own + toward * amount).into(),
        "move_toward" if toward.length() <= amount => other.into(),
        "move_toward" => (own + toward.normalized() * amount).into(),
        "limit_length" | "clamped" if own.length() > amount => (own.normalized() * amount).into(),
        "limit_length" | "clamped" => own.into(),
        "clamp" => {
            let high = last?.vector();
            Vector::new(least(most(own.x, other.x), high.x), least(most(own.y, other.y), high.y))
                .into()
        }
        "rotated" => {
            // The level is taken to be flat.
            let (sin, cos) = if amount.is_nan() { (0.0, 1.0) } else { amount.sin_cos() };
            Vector::new(own.x * cos - own.y * sin, own.x * sin + own.y * cos).into()
        }
        "is_zero_approx" => call(name, &[own.length().into()])?,
        "is_equal_approx" => call("is_zero_approx", &[toward.length().into()])?,
        _ => return None,
    })
}
