//! `Mathf` and the vectors.

use crate::formats::saved::Saved;
use crate::game::character::simulation::value::{Value, Vector};
use crate::game::objects::Target;

pub(super) fn constant<'a>(class: &str, name: &str) -> Option<Value<'a>> {
    let vector = |x, y| Vector::new(x, y).into();
    Some(match (class.trim_end_matches("Int"), name) {
        ("Vector2" | "Vector3", "up") => vector(0.0, 1.0),
        ("Vector2" | "Vector3", "down") => vector(0.0, -1.0),
        ("Vector2" | "Vector3", "right") => vector(1.0, 0.0),
        ("Vector2" | "Vector3", "left") => vector(-1.0, 0.0),
        ("Vector2" | "Vector3", "one") => vector(1.0, 1.0),
        ("Vector2" | "Vector3", _) => vector(0.0, 0.0),
        ("Mathf" | "Math", "PI") => std::f64::consts::PI.into(),
        ("Mathf", "Deg2Rad") => 1_f64.to_radians().into(),
        ("Mathf", "Rad2Deg") => 1_f64.to_degrees().into(),
        (_, "Epsilon") => f64::from(f32::MIN_POSITIVE).into(),
        (_, "Infinity" | "PositiveInfinity" | "MaxValue") => f64::from(f32::MAX).into(),
        (_, "NegativeInfinity" | "MinValue") => f64::from(f32::MIN).into(),
        _ => return None,
    })
}

pub(super) fn vector_member<'a>(vector: Vector, name: &str) -> Value<'a> {
    match name {
        "x" => vector.x.into(),
        "y" => vector.y.into(),
        "z" => 0.0.into(),
        "magnitude" => vector.length().into(),
        "sqrMagnitude" => vector.length().powi(2).into(),
        "normalized" => vector.normalized().into(),
        _ => Value::Unknown,
    }
}

/// The share of the way that `SmoothDamp` goes in one frame, leaving out its momentum.
fn damped(time: f64, dt: f64) -> f64 {
    1.0 - (-dt / time.max(1e-4)).exp()
}

pub(super) fn call<'a>(name: &str, arguments: &[Value<'a>], dt: f64) -> Value<'a> {
    let numbers: Vec<_> = arguments.iter().map(Value::number).collect();
    let share = |share: f64| share.clamp(0.0, 1.0);
    let result = match (name, &numbers[..]) {
        ("SmoothDamp", &[from, to, _, time, ..]) => from + (to - from) * damped(time, dt),
        _ if numbers.iter().any(|number| number.is_nan()) => f64::NAN,
        ("Abs" | "abs", &[x]) => x.abs(),
        ("Sign", &[x]) => {
            if x < 0.0 {
                -1.0
            } else {
                1.0
            }
        }
        ("Sqrt", &[x]) => x.sqrt(),
        ("Pow", &[x, power]) => x.powf(power),
        ("Exp", &[x]) => x.exp(),
        ("Sin", &[x]) => x.sin(),
        ("Cos", &[x]) => x.cos(),
        ("Tan", &[x]) => x.tan(),
        ("Round" | "RoundToInt", &[x]) => x.round(),
        ("Round", &[x, _]) => x,
        ("Floor" | "FloorToInt", &[x]) => x.floor(),
        ("Ceil" | "CeilToInt" | "Ceiling", &[x]) => x.ceil(),
        ("Min", _) => numbers.iter().copied().fold(f64::NAN, f64::min),
        ("Max", _) => numbers.iter().copied().fold(f64::NAN, f64::max),
        ("Clamp", &[x, low, high]) => {
            if x < low {
                low
            } else {
                x.min(high)
            }
        }
        ("Clamp01", &[x]) => share(x),
        ("Lerp" | "SmoothStep", &[from, to, by]) => from + (to - from) * share(by),
        ("InverseLerp", &[from, to, x]) => share((x - from) / (to - from)),
        ("MoveTowards", &[from, to, most]) => {
            if (to - from).abs() <= most {
                to
            } else {
                from + most.copysign(to - from)
            }
        }
        ("Approximately", &[a, b]) => return ((a - b).abs() < 1e-6).into(),
        _ => f64::NAN,
    };
    result.into()
}

pub(super) fn call_on_vectors<'a>(name: &str, arguments: &[Value<'a>], dt: f64) -> Value<'a> {
    let vector = |index: usize| arguments.get(index).map_or(Vector::UNKNOWN, Value::vector);
    let number = |index: usize| arguments.get(index).map_or(f64::NAN, Value::number);
    let (a, b) = (vector(0), vector(1));
    let (way, dot) = (b + a * -1.0, a.x * b.x + a.y * b.y);
    let at_most = |vector: Vector, length: f64| vector.normalized() * vector.length().min(length);
    match name {
        "Lerp" => (a + way * number(2).clamp(0.0, 1.0)).into(),
        "SmoothDamp" => (a + way * damped(number(3), dt)).into(),
        "MoveTowards" => (a + at_most(way, number(2))).into(),
        "ClampMagnitude" => at_most(a, number(1)).into(),
        "Scale" => Vector::new(a.x * b.x, a.y * b.y).into(),
        "Perpendicular" => Vector::new(-a.y, a.x).into(),
        "Normalize" => a.normalized().into(),
        "Distance" => way.length().into(),
        "Dot" => dot.into(),
        "Angle" | "SignedAngle" if a.length() * b.length() == 0.0 => 0.0.into(),
        "Angle" | "SignedAngle" => {
            (dot / a.length() / b.length()).clamp(-1.0, 1.0).acos().to_degrees().into()
        }
        _ => Value::Unknown,
    }
}

/// With straight lines between the keys.
pub(super) fn on_curve<'a>(keys: &[Saved<Target>], time: f64) -> Value<'a> {
    const MOST_KEYS: usize = 32;
    let keys =
        keys.iter().take(MOST_KEYS).filter_map(|key| key.number("time").zip(key.number("value")));
    let (before, after): (Vec<_>, Vec<_>) = keys.partition(|&(at, _)| at <= time);
    match (before.last(), after.first()) {
        _ if time.is_nan() => Value::Unknown,
        (Some(&(start, from)), Some(&(end, to))) => {
            (from + (to - from) * (time - start) / (end - start)).into()
        }
        (before, after) => before.or(after).map_or(Value::Unknown, |&(_, value)| value.into()),
    }
}
