//! What a script says, in terms that C# and GDScript share.

use std::path::Path;
use std::sync::Arc;

use crate::source::Span;

pub(crate) type Name = Box<str>;
pub(crate) type Block = Vec<Statement>;

/// A span's `file` is the index of its script.
#[derive(Debug)]
pub(crate) struct Script {
    pub(crate) path: Arc<Path>,
    /// In a Godot project, its path from `res://`, by which other scripts can name its class.
    pub(crate) resource: Option<Name>,
    /// Where it first fails to parse. What it says is kept, but it may do more.
    pub(crate) broken_at: Option<usize>,
    /// Whether the word is anywhere in its text, parsed or not.
    pub(crate) mentions_animation: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Class {
    pub(crate) name: Name,
    pub(crate) namespace: Name,
    pub(crate) script: usize,
    /// The class that it is declared in.
    pub(crate) outer: Option<Name>,
    /// Its base class and its interfaces.
    pub(crate) bases: Vec<Name>,
    pub(crate) is_partial: bool,
    pub(crate) is_struct: bool,
    /// The members, if it is an enum.
    pub(crate) constants: Vec<(Name, f64)>,
    pub(crate) fields: Vec<Field>,
    pub(crate) functions: Vec<Function>,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) variable: Variable,
    pub(crate) is_static: bool,
    /// The key under which the editor saves a value for it, if it does.
    pub(crate) saved_as: Option<Name>,
}

#[derive(Debug, Default)]
pub(crate) struct Variable {
    pub(crate) name: Name,
    pub(crate) declared: Declared,
    pub(crate) initial: Option<Expr>,
}

/// A type as it is written, without its namespace. Empty where it is inferred.
#[derive(Clone, Debug, Default)]
pub(crate) struct Declared {
    /// For a collection, the type of its items.
    pub(crate) name: Name,
    pub(crate) is_collection: bool,
    /// Of a parameter: what the function leaves in it goes back to the caller's variable.
    pub(crate) is_reference: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum FunctionKind {
    #[default]
    Method,
    Constructor,
    Getter,
    Setter,
}

#[derive(Debug, Default)]
pub(crate) struct Function {
    pub(crate) name: Name,
    pub(crate) kind: FunctionKind,
    pub(crate) is_static: bool,
    /// Its first parameter is written before the dot.
    pub(crate) is_extension: bool,
    pub(crate) parameters: Vec<Variable>,
    pub(crate) returns: Declared,
    pub(crate) body: Block,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Do(Expr),
    Local(Variable),
    /// The first branch whose condition holds. `else` has the condition `true`.
    If(Vec<(Expr, Block)>),
    /// A block that `break` leaves, as the cases of a `switch` are.
    Switch(Block),
    While {
        condition: Expr,
        body: Block,
        step: Vec<Expr>,
    },
    Each {
        item: Variable,
        list: Expr,
        body: Block,
    },
    Return(Option<Expr>),
    /// Carries on in a later frame.
    Yield(Expr),
    Break,
    Continue,
}

#[derive(Debug)]
pub(crate) enum Expr {
    Null,
    Bool(bool),
    Number(f64),
    Text(Name),
    Name(Name),
    This,
    Base,
    Member(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    New(Box<New>),
    List(Vec<Expr>),
    Not(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
    /// A condition, and the values for true and for false.
    Choose(Box<[Expr; 3]>),
    Assign(Box<Assign>),
    Cast(Box<Expr>, Name),
    Is(Box<Expr>, Name),
    /// A local that is declared where it is first set, as by `out var`.
    Declare(Box<Variable>),
    Lambda(Box<Function>),
    /// Something whose value is not modelled, with the expressions inside it.
    Other(Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    And,
    Or,
    Compare(crate::graph::Op),
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// The left, unless it is null.
    OrElse,
    /// Evaluates the left, and gives the right.
    Then,
    Other,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub(crate) receiver: Option<Expr>,
    /// Empty for a base class's constructor.
    pub(crate) name: Name,
    pub(crate) type_argument: Option<Name>,
    pub(crate) arguments: Vec<Expr>,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct New {
    pub(crate) declared: Declared,
    pub(crate) arguments: Vec<Expr>,
    pub(crate) fields: Vec<(Name, Expr)>,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct Assign {
    pub(crate) target: Expr,
    /// As in `+=`.
    pub(crate) operator: Option<Operator>,
    pub(crate) value: Expr,
    pub(crate) span: Span,
}

impl Operator {
    pub(crate) fn of(symbol: &str) -> Self {
        use crate::graph::Op;
        match symbol {
            "&&" | "and" => Self::And,
            "||" | "or" => Self::Or,
            "==" => Self::Compare(Op::Equal),
            "!=" => Self::Compare(Op::NotEqual),
            "<" => Self::Compare(Op::Less),
            "<=" => Self::Compare(Op::AtMost),
            ">" => Self::Compare(Op::Greater),
            ">=" => Self::Compare(Op::AtLeast),
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            "??" => Self::OrElse,
            _ => Self::Other,
        }
    }

    pub(crate) fn on_numbers(self, left: f64, right: f64) -> Option<f64> {
        match self {
            Self::Add => Some(left + right),
            Self::Subtract => Some(left - right),
            Self::Multiply => Some(left * right),
            Self::Divide => Some(left / right),
            Self::Remainder => Some(left % right),
            _ => None,
        }
    }
}

impl Expr {
    pub(crate) const UNKNOWN: Self = Self::Other(Vec::new());

    pub(crate) fn binary(left: Self, operator: Operator, right: Self) -> Self {
        Self::Binary(left.into(), operator, right.into())
    }

    pub(crate) fn negative(self) -> Self {
        match self {
            Self::Number(number) => Self::Number(-number),
            other => Self::binary(other, Operator::Multiply, Self::Number(-1.0)),
        }
    }

    /// The last name in `a.b.c`, `a.b[0]` or `a.b()`.
    pub(crate) fn last_name(&self) -> &str {
        match self {
            Self::Name(name) | Self::Member(_, name) => name,
            Self::Declare(variable) => &variable.name,
            Self::Call(call) => call.type_argument.as_deref().unwrap_or(&call.name),
            Self::Index(inner, _) | Self::Cast(inner, _) => inner.last_name(),
            _ => "",
        }
    }

    /// Itself, and then every expression within it.
    pub(crate) fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Member(inner, _)
            | Self::Not(inner)
            | Self::Cast(inner, _)
            | Self::Is(inner, _) => inner.visit(visit),
            Self::Index(left, right) | Self::Binary(left, _, right) => {
                left.visit(visit);
                right.visit(visit);
            }
            Self::Call(call) => {
                call.receiver.iter().chain(&call.arguments).for_each(|part| part.visit(visit))
            }
            Self::New(new) => {
                let values = new.fields.iter().map(|(_, value)| value);
                new.arguments.iter().chain(values).for_each(|part| part.visit(visit))
            }
            Self::List(parts) | Self::Other(parts) => {
                parts.iter().for_each(|part| part.visit(visit))
            }
            Self::Choose(parts) => parts.iter().for_each(|part| part.visit(visit)),
            Self::Assign(assign) => {
                assign.target.visit(visit);
                assign.value.visit(visit);
            }
            Self::Lambda(function) => visit_block(&function.body, visit),
            _ => {}
        }
    }

    /// The name or the text that this one node holds.
    pub(crate) fn word(&self) -> Option<&str> {
        match self {
            Self::Name(name) | Self::Member(_, name) | Self::Text(name) => Some(name),
            Self::Call(call) => Some(&call.name),
            _ => None,
        }
    }
}

pub(crate) fn visit_block<'a>(block: &'a [Statement], visit: &mut impl FnMut(&'a Expr)) {
    for statement in block {
        match statement {
            Statement::Do(expr) | Statement::Yield(expr) | Statement::Return(Some(expr)) => {
                expr.visit(visit)
            }
            Statement::Local(variable) => variable.initial.iter().for_each(|one| one.visit(visit)),
            Statement::If(branches) => {
                for (condition, body) in branches {
                    condition.visit(visit);
                    visit_block(body, visit);
                }
            }
            Statement::Switch(body) => visit_block(body, visit),
            Statement::While { condition, body, step } => {
                [condition].into_iter().chain(step).for_each(|one| one.visit(visit));
                visit_block(body, visit);
            }
            Statement::Each { list, body, .. } => {
                list.visit(visit);
                visit_block(body, visit);
            }
            Statement::Return(None) | Statement::Break | Statement::Continue => {}
        }
    }
}

impl Class {
    pub(crate) fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        let initials = self.fields.iter().filter_map(|field| field.variable.initial.as_ref());
        initials.for_each(|initial| initial.visit(visit));
        self.functions.iter().for_each(|function| visit_block(&function.body, visit));
    }
}
