//! The names that our own guards may use: the controller's signals and the game's parameters.

use toml::Spanned;

use super::document::{ParameterEntry, TypeName};
use crate::expression::{Expr, Scope};
use crate::graph::{Guard, Kind, Op, Parameter, ParameterId, Signal};
use crate::text::unknown;

#[derive(Default)]
pub(super) struct Parameters {
    list: Vec<Parameter>,
    /// Declared by a whole starting value, such as `health = 100`, which may well mean a float.
    untyped: Vec<ParameterId>,
}

impl Parameters {
    pub(super) fn declare(
        &mut self,
        name: &Spanned<String>,
        entry: &ParameterEntry,
    ) -> Result<(), String> {
        let (kind, default) = match entry {
            ParameterEntry::Type(TypeName::Bool) => (Kind::Bool, 0.0),
            ParameterEntry::Type(TypeName::Trigger) => (Kind::Trigger, 0.0),
            ParameterEntry::Type(TypeName::Int) => (Kind::Int, 0.0),
            ParameterEntry::Type(TypeName::Float) => (Kind::Float, 0.0),
            ParameterEntry::Bool(set) => (Kind::Bool, f64::from(*set)),
            ParameterEntry::Int(number) => (Kind::Int, f64::from(*number)),
            ParameterEntry::Float(number) if number.is_finite() => {
                (Kind::Float, f64::from(*number))
            }
            ParameterEntry::Names(names) if !names.is_empty() => (Kind::Choice(names.clone()), 0.0),
            _ => return Err(format!("`{name}` needs a finite value, or at least one name")),
        };
        // `state` may be given more names, for a machine that wraps the controller.
        let signal = match Signal::named(name.get_ref()) {
            Some(Signal::State) if matches!(kind, Kind::Choice(_)) => Some(Signal::State),
            Some(_) => {
                return Err(format!(
                    "`{name}` is one of the controller's signals, and needs no declaring"
                ));
            }
            None => None,
        };
        self.untyped.extend(
            matches!(entry, ParameterEntry::Int(_)).then_some(ParameterId(self.list.len())),
        );
        self.list.push(Parameter {
            default,
            signal,
            span: name.span().into(),
            ..Parameter::new(name.get_ref(), kind)
        });
        Ok(())
    }

    pub(super) fn finish(self) -> Vec<Parameter> {
        self.list
    }

    fn find(&mut self, operand: &Expr) -> Result<(ParameterId, &Kind), String> {
        let Expr::Name(name) = operand else {
            return Err(format!(
                "`{operand}` is too much: a test compares one parameter with one value"
            ));
        };
        let index = match self.list.iter().position(|parameter| parameter.name == *name) {
            Some(index) => index,
            None => {
                let known = self
                    .list
                    .iter()
                    .map(|parameter| &*parameter.name)
                    .chain(Signal::ALL.map(Signal::name));
                let signal = Signal::named(name)
                    .ok_or_else(|| unknown("parameter or signal", name, known))?;
                self.list.push(signal.parameter());
                self.list.len() - 1
            }
        };
        Ok((ParameterId(index), &self.list[index].kind))
    }
}

impl Scope for Parameters {
    fn truth(&mut self, operand: &Expr) -> Result<Guard, String> {
        match self.find(operand)? {
            (id, kind) if kind.is_flag() => Ok(Guard::flag(id, true)),
            (_, kind) => {
                Err(format!("`{operand}` is {}, so compare it with something", kind.noun()))
            }
        }
    }

    fn against_number(&mut self, operand: &Expr, op: Op, number: f64) -> Result<Guard, String> {
        let (id, _) = self.find(operand)?;
        if number.fract() != 0.0 && self.untyped.contains(&id) {
            self.list[id.0].kind = Kind::Float;
        }
        match self.find(operand)? {
            (id, Kind::Int) => Ok(Guard::compare(id, op, number)),
            (id, Kind::Float) => Ok(Guard::compare(id, op, f64::from(number as f32))),
            (_, kind) => {
                Err(format!("`{operand}` is {}, and cannot be compared with a number", kind.noun()))
            }
        }
    }

    fn equal(&mut self, left: &Expr, right: &Expr) -> Result<Guard, String> {
        let (id, kind) = self.find(left)?;
        let Kind::Choice(_) = kind else {
            return Err(format!(
                "`{left}` is {}, and cannot be compared with `{right}`",
                kind.noun()
            ));
        };
        let matching = kind.choices_within(&right.path())?;
        Ok(Guard::any(
            matching.into_iter().map(|index| Guard::compare(id, Op::Equal, index as f64)),
        ))
    }
}
