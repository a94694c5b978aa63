//! The values that a script works with.

use std::ops::{Add, Mul};
use std::rc::Rc;

use super::control::{Control, Phase};
use crate::formats::saved::Saved;
use crate::game::objects::{ComponentId, ObjectId, Target};
use crate::game::scripts::ClassId;
use crate::game::scripts::model::{Function, Operator};
use crate::graph::{GroupId, Op};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

#[derive(Clone, Default)]
pub(super) enum Value<'a> {
    /// It comes from something that is not modelled. As a condition it is false.
    #[default]
    Unknown,
    Null,
    Bool(bool),
    Number(f64),
    Text(Rc<str>),
    /// A part that is unknown is NaN.
    Vector(Vector),
    /// A member of an enum.
    Constant(ClassId, f64),
    Class(ClassId),
    Instance(usize),
    Collection(usize),
    /// A delegate or an event.
    Functions(Rc<[Closure<'a>]>),
    Coroutine(usize),
    /// The time at which a coroutine goes on.
    WaitFor(f64),
    /// A coroutine goes on when the functions give this.
    WaitUntil(Rc<[Closure<'a>]>, bool),

    /// One of the engine's classes, such as `Input`.
    Engine(&'a str),
    /// Also its transform.
    Object(ObjectId),
    /// A component that is not modelled, such as a collider.
    Part(ObjectId),
    Bounds(Vector),
    /// The keys of an AnimationCurve.
    Curve(&'a [Saved<Target>]),
    Body,
    Animator,
    /// Of this layer.
    StateInfo(usize),
    /// The ground, as a collider, an object, a contact or a ray's hit.
    Ground,
    /// The ground's tag, layer or name.
    GroundLabel,
    /// A key, or an action of the Input System.
    Control(Control),
    /// Such as `action.performed`.
    ControlEvent(Control, Phase),
    /// What a handler of that event is given, or a Godot input event.
    ControlContext(Control, Phase),
    Signal(Signal),
    /// A Godot timer, by its place among the scene tree's.
    Timer(usize),
    /// Of a state machine in a Godot animator: its layer, and the machine.
    Playback(ComponentId, usize, GroupId),
}

#[derive(Clone)]
pub(super) struct Closure<'a> {
    pub(super) function: &'a Function,
    pub(super) class: ClassId,
    pub(super) this: Value<'a>,
    pub(super) captured: Vec<(&'a str, Value<'a>)>,
}

/// One of Godot's.
#[derive(Clone, PartialEq)]
pub(super) struct Signal {
    pub(super) from: Emitter,
    pub(super) name: Rc<str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Emitter {
    Node(ObjectId),
    /// A resource, or a node that a script made.
    Instance(usize),
    Timer(usize),
}

impl Vector {
    pub(super) const UNKNOWN: Self = Self::new(f64::NAN, f64::NAN);

    pub(super) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(super) fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub(super) fn normalized(self) -> Self {
        if self.length() == 0.0 { self } else { self * self.length().recip() }
    }

    /// Its unknown parts are taken from `other`.
    pub(super) fn or(self, other: Self) -> Self {
        let pick = |own: f64, other| if own.is_finite() { own } else { other };
        Self::new(pick(self.x, other.x), pick(self.y, other.y))
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(product(self.x, factor), product(self.y, factor))
    }
}

/// Zero times an unknown number is zero.
fn product(left: f64, right: f64) -> f64 {
    if left == 0.0 || right == 0.0 { 0.0 } else { left * right }
}

impl From<f64> for Value<'_> {
    fn from(number: f64) -> Self {
        if number.is_nan() { Self::Unknown } else { Self::Number(number) }
    }
}

impl From<bool> for Value<'_> {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<Vector> for Value<'_> {
    fn from(vector: Vector) -> Self {
        Self::Vector(vector)
    }
}

impl<'a> Closure<'a> {
    pub(super) fn new(this: Value<'a>, (class, function): (ClassId, &'a Function)) -> Self {
        Self { function, class, this, captured: Vec::new() }
    }
}

impl<'a> Value<'a> {
    pub(super) fn is_true(&self) -> bool {
        match self {
            Self::Unknown | Self::Null | Self::Bool(false) => false,
            Self::Number(number) | Self::Constant(_, number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::Vector(vector) => vector.length() > 0.0,
            _ => true,
        }
    }

    /// NaN for anything but a number.
    pub(super) fn number(&self) -> f64 {
        match *self {
            Self::Number(number) | Self::Constant(_, number) => number,
            _ => f64::NAN,
        }
    }

    pub(super) fn vector(&self) -> Vector {
        if let Self::Vector(vector) = self { *vector } else { Vector::UNKNOWN }
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Something unknown is not null, and is neither equal nor unequal to anything else.
    pub(super) fn equals(&self, other: &Self) -> Option<bool> {
        Some(match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Null, _) | (_, Self::Null) => false,
            (Self::Unknown, Self::Bool(truth)) | (Self::Bool(truth), Self::Unknown) => !truth,
            (Self::Unknown, _) | (_, Self::Unknown) => return None,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Bool(truth), other) | (other, Self::Bool(truth)) => other.is_true() == *truth,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Vector(a), Self::Vector(b)) => a == b,
            (Self::Class(a), Self::Class(b)) => a == b,
            (Self::Instance(a), Self::Instance(b)) => a == b,
            (Self::Object(a), Self::Object(b)) => a == b,
            (Self::Control(a), Self::Control(b)) => a == b,
            (Self::Engine(a), Self::Engine(b)) => a == b,
            (Self::Ground, Self::Ground) => true,
            _ => self.number() == other.number(),
        })
    }

    pub(super) fn combined(&self, operator: Operator, other: &Self) -> Self {
        use Operator::{Add, Compare, Divide, Multiply, Subtract};
        match (self, operator, other) {
            (_, Compare(op @ (Op::Equal | Op::NotEqual)), _) => {
                self.equals(other).map_or(Self::Unknown, |same| (same == (op == Op::Equal)).into())
            }
            (_, Compare(_), _) if (self.number() + other.number()).is_nan() => Self::Unknown,
            (_, Compare(op), _) => op.holds(self.number(), other.number()).into(),
            (Self::Null | Self::Unknown, Add, Self::Functions(_)) => other.clone(),
            (Self::Functions(a), Add, Self::Functions(b)) => {
                const MOST: usize = 64;
                Self::Functions(a.iter().chain(b.iter()).take(MOST).cloned().collect())
            }
            (Self::Functions(a), Subtract, Self::Functions(b)) => {
                let is_gone =
                    |one: &Closure<'_>| b.iter().any(|b| std::ptr::eq(b.function, one.function));
                Self::Functions(a.iter().filter(|one| !is_gone(one)).cloned().collect())
            }
            (Self::Vector(a), Multiply, Self::Vector(b)) => {
                Vector::new(product(a.x, b.x), product(a.y, b.y)).into()
            }
            // An unknown rotation leaves it as it is.
            (Self::Unknown, Multiply, Self::Vector(_)) => other.clone(),
            (Self::Vector(vector), Multiply, by) | (by, Multiply, Self::Vector(vector)) => {
                (*vector * by.number()).into()
            }
            (Self::Vector(a), Divide, Self::Vector(b)) => Vector::new(a.x / b.x, a.y / b.y).into(),
            (Self::Vector(vector), Divide, by) => (*vector * by.number().recip()).into(),
            (Self::Vector(a), Add, b) | (b, Add, Self::Vector(a)) => (*a + b.vector()).into(),
            (Self::Vector(a), Subtract, b) => (*a + b.vector() * -1.0).into(),
            (_, Multiply, _) => product(self.number(), other.number()).into(),
            _ => {
                operator.on_numbers(self.number(), other.number()).map_or(Self::Unknown, Self::from)
            }
        }
    }
}
