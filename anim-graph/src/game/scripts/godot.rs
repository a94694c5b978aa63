//! Godot has many ways to call a function by its name. In GDScript and C# alike, they become plain calls.

use std::borrow::Cow;

use super::model::{Assign, Call, Expr, Function, Name, Operator, Statement};
use crate::graph::Op;
use crate::source::Span;
use crate::text::listed;

// Calls that stand for syntax. No script can spell their names.
/// Compares its first argument with its second, which is text.
pub(crate) const EQUALS: &str = "==";
/// Its first argument is the format, and the rest fill the holes.
pub(crate) const FORMAT: &str = "%";
pub(crate) const IN: &str = "#in";
/// `holder[key]` and `holder[key] = value`, which on a tree read and set a parameter.
pub(crate) const INDEX: &str = "[]";
pub(crate) const SET_INDEX: &str = "[]=";
/// Its arguments are keys and values in turn.
pub(crate) const DICTIONARY: &str = "{}";
/// Gives the receiver's signal that its argument names.
pub(crate) const AWAIT: &str = "#await";
/// Calls its argument at the end of the frame.
pub(crate) const DEFER: &str = "#defer";
/// The function that sets a class's `@onready` variables.
pub(crate) const ON_READY: &str = "#onready";
/// The type of a field that is a signal.
pub(crate) const SIGNAL: &str = "Signal";

/// The engine's name for one of its members, which C# spells as `IsOnFloor`.
pub(crate) fn engine_name(name: &str) -> Cow<'_, str> {
    if !name.contains(|letter: char| letter.is_ascii_uppercase())
        || !name.contains(char::is_lowercase) && name.len() > 1
    {
        return name.into();
    }
    let mut snake = String::with_capacity(name.len() + 4);
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !snake.is_empty() && !snake.ends_with('_') {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake.into()
}

pub(super) fn call(receiver: Option<Expr>, name: &str, arguments: Vec<Expr>, span: Span) -> Expr {
    Expr::Call(Call { receiver, name: name.into(), type_argument: None, arguments, span }.into())
}

/// A comparison with text keeps its place, since the text may name a clip.
pub(super) fn binary(left: Expr, operator: Operator, right: Expr, span: Span) -> Expr {
    let (Operator::Compare(op @ (Op::Equal | Op::NotEqual)), Expr::Text(_)) = (operator, &right)
    else {
        return Expr::binary(left, operator, right);
    };
    let equals = call(None, EQUALS, vec![left, right], span);
    if op == Op::Equal { equals } else { Expr::Not(equals.into()) }
}

pub(super) fn awaited(holder: Expr, signal: &str, span: Span) -> Expr {
    match (holder, signal) {
        (coroutine, "completed") => coroutine,
        (holder, _) => call(Some(holder), AWAIT, vec![Expr::Text(signal.into())], span),
    }
}

/// The member that `"name"`, `SignalName.Name` or the like stands for.
fn named(expr: Option<&Expr>) -> Option<Name> {
    match expr? {
        Expr::Text(name) if !name.contains(['/', ':']) => Some(name.clone()),
        Expr::Member(class, name)
            if listed("SignalName MethodName PropertyName", class.last_name()) =>
        {
            Some(name.clone())
        }
        _ => None,
    }
}

fn member(holder: Option<Expr>, name: Name) -> Expr {
    Expr::Member(holder.unwrap_or(Expr::This).into(), name)
}

fn deferred(work: Expr, span: Span) -> Expr {
    let later = Function { body: vec![Statement::Do(work)], span, ..Function::default() };
    call(None, DEFER, vec![Expr::Lambda(later.into())], span)
}

/// `holder.call_deferred("travel", "Hurt")` as `holder.travel("Hurt")` at the end of the frame, and so on.
pub(super) fn plain(mut old: Call) -> Expr {
    let (verb, span) = (engine_name(&old.name).into_owned(), old.span);
    let name = named(old.arguments.first());
    let later = |work| if verb.ends_with("_deferred") { deferred(work, span) } else { work };
    let rest = |old: &mut Call| old.arguments.split_off(1);
    let is_function = matches!(&old.receiver, Some(Expr::Member(_, name)) if listed("travel play start emit", name));
    match (&*verb, name) {
        ("call" | "call_deferred" | "rpc", Some(name)) if !is_function => {
            let arguments = rest(&mut old);
            later(plain(Call { name, arguments, ..old }))
        }
        ("call" | "call_deferred" | "rpc", _) => match old.receiver {
            Some(Expr::Member(holder, name)) => {
                later(call(Some(*holder), &name, old.arguments, span))
            }
            Some(Expr::Name(name)) => later(call(None, &name, old.arguments, span)),
            _ => Expr::Call(old.into()),
        },
        ("set" | "set_deferred", Some(name)) if old.arguments.len() == 2 => {
            let value = old.arguments.swap_remove(1);
            later(Expr::Assign(
                Assign { target: member(old.receiver, name), operator: None, value, span }.into(),
            ))
        }
        ("emit_signal", Some(name)) => {
            let arguments = rest(&mut old);
            call(Some(member(old.receiver, name)), "emit", arguments, span)
        }
        ("connect" | "disconnect", Some(signal)) if old.arguments.len() > 1 => {
            let method = named(old.arguments.get(2));
            let listener = old.arguments.swap_remove(1);
            let listener = match method {
                Some(method) => member(Some(listener), method),
                None => listener,
            };
            call(Some(member(old.receiver, signal)), &verb, vec![listener], span)
        }
        ("bind" | "unbind", _) if old.receiver.is_some() => old.receiver.unwrap_or(Expr::UNKNOWN),
        ("callable" | "funcref" | "yield" | "to_signal", _) => match named(old.arguments.get(1)) {
            Some(name) if verb.starts_with(['c', 'f']) => {
                member(Some(old.arguments.swap_remove(0)), name)
            }
            Some(signal) => awaited(old.arguments.swap_remove(0), &signal, span),
            None => Expr::Call(old.into()),
        },
        _ => Expr::Call(old.into()),
    }
}

/// With those of the LimboAI states, whose base class has no source.
const CALLBACKS: &str = "_ready _enter_tree _exit_tree _process _physics_process _input _unhandled_input \
    _unhandled_key_input _gui_input _input_event _integrate_forces _notification _pressed _setup _enter _update _exit";

pub(crate) fn is_callback(function: &str) -> bool {
    function == ON_READY || (function.starts_with('_') && listed(CALLBACKS, &engine_name(function)))
}

/// The methods that may do something to a mixer, and the properties that may.
pub(crate) const MIXER_METHODS: &str = "travel start next play play_backwards queue add_animation \
    add_animation_library rename_animation set_animation set_current_animation set_active set_sprite_frames set_tree_root";
pub(crate) const MIXER_PROPERTIES: &str = "animation current_animation assigned_animation autoplay active sprite_frames frames libraries tree_root anim_player";
