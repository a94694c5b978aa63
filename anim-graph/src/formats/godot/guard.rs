//! Conditions and expressions as guards. Whatever an expression reads becomes a parameter named by its
//! text, so that the same text means the same thing throughout, and nothing more is assumed of it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::Base;
use crate::expression::{Dialect, Expr, Operator, ParseError, Scope, lower, parse};
use crate::graph::{Access, Flaw, Guard, Kind, Op, Parameter, ParameterId};
use crate::text::{listed, shortened};

/// Godot's `Expression` knows no singletons, and no constants of built-in types.
const OUT_OF_REACH: &str = "Input InputMap Engine OS Time DisplayServer ProjectSettings Vector2 Vector2i Vector3 Vector3i Color Transform2D Transform3D Basis Quaternion";
const BODY_METHODS: &str = "is_on_floor is_on_wall is_on_ceiling";
/// What an AnimationTree with no script can still answer to, besides `get_…`, `has_…` and `is_…`.
const OF_ANY_TREE: &str = "self owner name active deterministic multiplayer null PI TAU INF NAN";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Class {
    Condition,
    Number,
    Symbol,
}

#[derive(Default)]
pub(super) struct Variables {
    list: Vec<Parameter>,
    index: FxHashMap<(Class, String), ParameterId>,
    /// Each symbol's place among its variable's names.
    symbols: FxHashMap<(ParameterId, String), usize>,
}

impl Variables {
    pub(super) fn finish(mut self) -> Vec<Parameter> {
        // A binding names a parameter, so a variable must not share a name with a condition.
        for ((class, name), id) in &self.index {
            if *class != Class::Condition
                && self.index.contains_key(&(Class::Condition, name.clone()))
            {
                self.list[id.0].name = format!("self.{name}");
            }
        }
        self.list
    }

    fn find(&mut self, class: Class, name: String, kind: Kind) -> ParameterId {
        *self.index.entry((class, name)).or_insert_with_key(|(_, name)| {
            self.list.push(Parameter { access: Access::Evaluated, ..Parameter::new(name, kind) });
            ParameterId(self.list.len() - 1)
        })
    }

    pub(super) fn condition(&mut self, name: String, saved: bool, path: String) -> Guard {
        let id = self.find(Class::Condition, name, Kind::Bool);
        (self.list[id.0].default, self.list[id.0].access) = (saved.into(), Access::ByPath(path));
        Guard::flag(id, true)
    }

    /// `globals` are the project's autoloads and classes, which an expression does not know.
    pub(super) fn expression(
        &mut self,
        text: &str,
        base: Base,
        globals: &FxHashSet<String>,
        flaws: &mut Vec<Flaw>,
    ) -> Guard {
        if text.trim().is_empty() || base == Base::Unset {
            return Guard::ALWAYS;
        }
        let shown = || shortened(text, 1000).split_whitespace().collect::<Vec<_>>().join(" ");
        let mut never = |cause: String, help: &'static str, certain| {
            flaws.push(Flaw::NeverTrue { cause: format!("`{}` {cause}", shown()), help, certain });
            if certain { Guard::constant(false) } else { Guard::Unknown(shown()) }
        };
        let expr = match parse(text, Dialect::Godot) {
            Ok(expr) => expr,
            Err(ParseError::TooLarge) => return Guard::Unknown(shown()),
            Err(ParseError::Syntax(cause)) => {
                return never(
                    format!("does not parse: {cause}"),
                    "rewrite the Advance Expression; it is not GDScript, \
                     and has no `$`, `%`, `&\"…\"` or comments",
                    true,
                );
            }
        };
        if let Some(name) = find_root(&expr, &|name, usage| {
            (usage == Usage::Owner && (listed(OUT_OF_REACH, name) || globals.contains(name)))
                || listed("True False None", name)
        }) {
            let help = match globals.contains(name) {
                true => {
                    "keep the value in a variable or a constant of the base node's script, and test that"
                }
                false => {
                    "keep the value in a variable of the base node's script, and test that; \
                          write `Vector2(0, 0)` and `true`"
                }
            };
            return never(
                format!("cannot be evaluated: an expression does not know `{name}`"),
                help,
                true,
            );
        }
        if chains_comparisons(&expr) {
            let cause =
                "cannot be evaluated: it compares the result of one comparison with a number";
            return never(cause.to_owned(), "write `a < b and b < c`", true);
        }
        let is_foreign = |name: &str, usage| {
            name.starts_with("is_on_")
                || (usage != Usage::Callee
                    && !listed(OF_ANY_TREE, name)
                    && !name.starts_with(char::is_uppercase)
                    && !name.contains("_mode"))
        };
        if let Some(name) = find_root(&expr, &is_foreign).filter(|_| base == Base::BareTree) {
            let cause = format!(
                "is evaluated on the AnimationTree, which has no script and so no `{name}`"
            );
            return never(
                cause,
                "set the AnimationTree's Advance Expression Base Node to the node that has it",
                false,
            );
        }
        if find_root(&expr, &|name, usage| usage == Usage::Callee && name.starts_with("rand"))
            .is_some()
        {
            return Guard::Unknown(shown());
        }
        let guard = lower(&expr, &mut Reading { variables: self, base })
            .unwrap_or_else(|_| Guard::Unknown(shown()));
        match find_root(&expr, &|name, usage| usage == Usage::Value && listed(BODY_METHODS, name)) {
            Some(name) if guard.judge(&|_| None) == Some(false) => never(
                format!(
                    "is always false: `{name}` is a method, and counts as true unless it is called"
                ),
                "add the brackets: `()`",
                true,
            ),
            _ => guard,
        }
    }
}

/// As in `-20 < velocity.y < 20`.
fn chains_comparisons(expr: &Expr) -> bool {
    let compares = |expr: &Expr| matches!(expr, Expr::Binary(_, Operator::Compare(_), _));
    match expr {
        Expr::Binary(left, Operator::Compare(op), right) if compares(left) => {
            right.number().is_some() || !(matches!(op, Op::Equal | Op::NotEqual) || compares(right))
        }
        Expr::Binary(left, _, right) => chains_comparisons(left) || chains_comparisons(right),
        Expr::Not(inner) => chains_comparisons(inner),
        _ => false,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Usage {
    Value,
    Owner,
    Callee,
}

/// The first name, not itself a member, that `wanted` picks.
fn find_root<'a>(expr: &'a Expr, wanted: &impl Fn(&str, Usage) -> bool) -> Option<&'a str> {
    let used = |inner: &'a Expr, usage| match inner {
        Expr::Name(name) => wanted(name, usage).then_some(&**name),
        other => find_root(other, wanted),
    };
    let among = |items: &'a [Expr]| items.iter().find_map(|item| used(item, Usage::Value));
    match expr {
        Expr::Name(_) => used(expr, Usage::Value),
        Expr::Member(owner, _) => used(owner, Usage::Owner),
        Expr::Call(callee, arguments) => used(callee, Usage::Callee).or_else(|| among(arguments)),
        Expr::List(items) => among(items),
        Expr::Not(inner) | Expr::Negative(inner) => used(inner, Usage::Value),
        Expr::Index(left, right) | Expr::Binary(left, _, right) => {
            used(left, Usage::Value).or_else(|| used(right, Usage::Value))
        }
        Expr::Bool(_) | Expr::Int(_) | Expr::Float(_) | Expr::Text(_) => None,
    }
}

struct Reading<'a> {
    variables: &'a mut Variables,
    base: Base,
}

impl Reading<'_> {
    /// A variable starts as a bool, and widens as its uses demand. `!= 0` means the same throughout.
    fn number(&mut self, operand: &Expr, at_least: Kind) -> ParameterId {
        let name = operand.to_string();
        let is_measure = [".x", ".y", ".z", "length()", "length_squared()"]
            .iter()
            .any(|ending| name.ends_with(ending));
        let id = self.variables.find(Class::Number, name, Kind::Bool);
        let kind = &mut self.variables.list[id.0].kind;
        match (&*kind, at_least) {
            _ if is_measure && !matches!(operand, Expr::Binary(..)) => *kind = Kind::Float,
            (Kind::Bool, wider) | (Kind::Int, wider @ Kind::Float) => *kind = wider,
            _ => {}
        }
        id
    }
}

/// The text of a string, `null`, or a constant such as `State.RUN`.
fn symbol(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Text(text) => Some(format!("\"{text}\"")),
        Expr::Name(name) | Expr::Member(_, name)
            if name == "null"
                || (name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)) =>
        {
            Some(expr.to_string())
        }
        _ => None,
    }
}

impl Scope for Reading<'_> {
    fn truth(&mut self, operand: &Expr) -> Result<Guard, String> {
        // A method without its brackets is an object, and so true.
        if self.base == Base::CharacterBody
            && matches!(operand, Expr::Name(name) if listed(BODY_METHODS, name))
        {
            return Ok(Guard::ALWAYS);
        }
        Ok(Guard::flag(self.number(operand, Kind::Bool), true))
    }

    fn against_number(&mut self, operand: &Expr, op: Op, number: f64) -> Result<Guard, String> {
        let names_a_case =
            matches!(op, Op::Equal | Op::NotEqual) && number.fract() == 0.0 && number.abs() < 1e6;
        let id = self.number(operand, if names_a_case { Kind::Int } else { Kind::Float });
        Ok(Guard::compare(id, op, f64::from(number as f32)))
    }

    fn equal(&mut self, left: &Expr, right: &Expr) -> Result<Guard, String> {
        let (variable, name) = match (symbol(left), symbol(right)) {
            (None, Some(name)) => (left, name),
            (Some(name), None) => (right, name),
            _ => {
                return self.truth(&Expr::Binary(
                    left.clone().into(),
                    Operator::Compare(Op::Equal),
                    right.clone().into(),
                ));
            }
        };
        let id = self.variables.find(
            Class::Symbol,
            variable.to_string(),
            Kind::Choice(vec!["anything else".to_owned()]),
        );
        let Kind::Choice(names) = &mut self.variables.list[id.0].kind else { return Err(name) };
        let index = *self.variables.symbols.entry((id, name)).or_insert_with_key(|(_, name)| {
            names.push(name.clone());
            names.len() - 1
        });
        Ok(Guard::compare(id, Op::Equal, index as f64))
    }
}
