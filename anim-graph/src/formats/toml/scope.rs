//! The names that our own guards may use: the controller's signals and the game's parameters.

use controller_fsm::State;
use rustc_hash::{FxHashMap, FxHashSet};
use toml::Spanned;

use super::document::{ParameterEntry, TypeName};
use super::state_signal::StateSignal;
use crate::expression::{Expr, Scope};
use crate::graph::{Guard, Kind, Op, Parameter, ParameterId, Signal, is_always_listed};
use crate::limits::check_name;
use crate::text::unknown;

/// In one parameter's list. A test against a superstate unfolds to one for each name in it.
const MAX_NAMES: usize = 1000;

#[derive(Default)]
pub(super) struct Parameters {
    list: Vec<Parameter>,
    by_name: FxHashMap<String, ParameterId>,
    /// Declared by a whole starting value, such as `health = 100`, which may well mean a float.
    untyped: FxHashSet<ParameterId>,
    /// `None` where the graph lists the names of `state` itself.
    state: Option<StateSignal>,
}

impl Parameters {
    pub(super) fn new(state: Option<StateSignal>) -> Self {
        Self { state, ..Self::default() }
    }

    pub(super) fn declare(
        &mut self,
        name: &Spanned<String>,
        entry: &ParameterEntry,
    ) -> Result<(), String> {
        check_name(name.get_ref())?;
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
            ParameterEntry::Names(names) if names.len() > MAX_NAMES => {
                return Err(format!("`{name}` passes the limit of {MAX_NAMES} names"));
            }
            ParameterEntry::Names(names) if !names.is_empty() => {
                names.iter().try_for_each(|name| check_name(name).map(drop))?;
                (Kind::Choice(names.clone()), 0.0)
            }
            _ => return Err(format!("`{name}` needs a finite value, or at least one name")),
        };
        // `state` may be given more names, for a machine that wraps the controller. A signal that is
        // added after schema 1 must give way to a parameter of its name, or stored graphs would break.
        let signal = match Signal::named(name.get_ref()) {
            Some(Signal::State) if matches!(kind, Kind::Choice(_)) => {
                // A list with none of the controller's states in it is for the game alone to set.
                let mut usual = State::ALL.iter().filter(|&&state| is_always_listed(state));
                usual.any(|state| kind.choice(state.name()).is_some()).then_some(Signal::State)
            }
            Some(_) => {
                return Err(format!(
                    "`{name}` is one of the controller's signals, and needs no declaring"
                ));
            }
            None => None,
        };
        let id = self.add(Parameter {
            default,
            signal,
            span: name.span().into(),
            ..Parameter::new(name.get_ref(), kind)
        });
        self.untyped.extend(matches!(entry, ParameterEntry::Int(_)).then_some(id));
        Ok(())
    }

    fn add(&mut self, parameter: Parameter) -> ParameterId {
        let id = ParameterId(self.list.len());
        self.by_name.insert(parameter.name.clone(), id);
        self.list.push(parameter);
        id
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
        let id = match (self.by_name.get(name), Signal::named(name)) {
            (Some(&id), _) => id,
            (None, Some(signal)) => {
                let mut parameter = signal.parameter();
                if let (Signal::State, Some(state)) = (signal, &self.state) {
                    parameter.kind = Kind::Choice(state.values.clone());
                }
                self.add(parameter)
            }
            (None, None) => {
                let declared = self.list.iter().map(|parameter| &*parameter.name);
                let known = declared.chain(Signal::ALL.map(Signal::name));
                return Err(unknown("parameter or signal", name, known));
            }
        };
        Ok((id, &self.list[id.0].kind))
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
        let matching = match (&self.list[id.0], &self.state) {
            (Parameter { signal: Some(_), .. }, Some(state)) => state.within(&right.path())?,
            (parameter, _) => parameter.kind.choices_within(&right.path())?,
        };
        Ok(Guard::any(
            matching.into_iter().map(|index| Guard::compare(id, Op::Equal, index as f64)),
        ))
    }
}
