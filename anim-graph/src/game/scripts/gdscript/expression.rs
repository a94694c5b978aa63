//! GDScript's expressions.

use tree_sitter::Node;

use super::Lowering;
use crate::game::scripts::godot::{self, DICTIONARY, FORMAT, IN, INDEX, SET_INDEX};
use crate::game::scripts::model::{Assign, Call, Declared, Expr, New, Operator};
use crate::game::scripts::syntax::{number, parts};

fn unquoted(literal: &str) -> &str {
    literal.trim_start_matches(['&', '^', '@', '$', 'r']).trim_matches(['"', '\''])
}

/// Adds the members, calls and indexes that follow an operand.
type Rest<'a> = &'a dyn Fn(Expr) -> Option<Expr>;

impl Lowering<'_> {
    pub(super) fn part(&self, node: Node<'_>, field: &str) -> Expr {
        node.child_by_field_name(field).map_or(Expr::UNKNOWN, |child| self.expr(child))
    }

    fn all(&self, list: Option<Node<'_>>) -> Vec<Expr> {
        list.into_iter().flat_map(parts).map(|item| self.expr(item)).collect()
    }

    pub(super) fn expr(&self, node: Node<'_>) -> Expr {
        self.syntax.nested(node, 1, || self.lower(node)).flatten().unwrap_or(Expr::UNKNOWN)
    }

    fn lower(&self, node: Node<'_>) -> Option<Expr> {
        let (text, span) = (self.syntax.text(node), self.syntax.span(node));
        let first = || parts(node).next().map(|inner| self.expr(inner));
        Some(match node.kind() {
            "identifier" if text == "self" => Expr::This,
            "identifier" if text == "super" => Expr::Base,
            "identifier" => Expr::Name(self.identifier(text)),
            "null" => Expr::Null,
            "true" | "false" => Expr::Bool(text == "true"),
            "integer" | "float" => Expr::Number(number(text)?),
            "string" | "string_name" | "node_path" => Expr::Text(unquoted(text).into()),
            "get_node" => {
                let path = text.trim_start_matches('$').replace(['"', '\''], "");
                godot::call(None, "get_node", vec![Expr::Text(path.into())], span)
            }
            "call" => self.call(None, node)?,
            "base_call" => self.call(Some(Expr::Base), node)?,
            "attribute" => self.syntax.nested(node, parts(node).len(), || self.chain(node))??,
            "subscript" => {
                self.after(parts(node).next()?, &|owner| Some(self.index(owner, node)))?
            }
            "array" => Expr::List(self.all(Some(node))),
            "dictionary" => {
                let pairs = parts(node).filter(|one| one.kind() == "pair");
                godot::call(
                    None,
                    DICTIONARY,
                    pairs.flat_map(|pair| self.pair(pair)).collect(),
                    span,
                )
            }
            "binary_operator" => self.binary(node, &Some)?,
            "unary_operator" => self.unary(node, first()?),
            "assignment" | "augmented_assignment" => {
                let operator = self.syntax.field_text(node, "op").strip_suffix('=');
                let operator = operator.filter(|one| !one.is_empty()).map(Operator::of);
                let (target, value) = (self.part(node, "left"), self.part(node, "right"));
                match target {
                    // What `+=` leaves in an item is not worked out.
                    Expr::Call(mut read) if &*read.name == INDEX => {
                        (read.name, read.span) = (SET_INDEX.into(), span);
                        read.arguments.push(if operator.is_some() {
                            Expr::Other(vec![value])
                        } else {
                            value
                        });
                        Expr::Call(read)
                    }
                    _ => Expr::Assign(Assign { target, operator, value, span }.into()),
                }
            }
            "conditional_expression" => {
                Expr::Choose(["condition", "left", "right"].map(|one| self.part(node, one)).into())
            }
            "parenthesized_expression" => first()?,
            "await_expression" => self.awaited(node, first()?),
            "lambda" => Expr::Lambda(self.function(node).into()),
            _ => Expr::Other(self.all(Some(node))),
        })
    }

    /// `{ idle = 1 }` has the key `"idle"`.
    fn pair(&self, pair: Node<'_>) -> [Expr; 2] {
        let is_named = pair.child(1).is_some_and(|sign| sign.kind() == "=");
        let key = self.syntax.field_text(pair, "left");
        [
            if is_named { Expr::Text(key.into()) } else { self.part(pair, "left") },
            self.part(pair, "value"),
        ]
    }

    fn binary(&self, node: Node<'_>, rest: Rest<'_>) -> Option<Expr> {
        let [left, right] = ["left", "right"].map(|side| node.child_by_field_name(side));
        let mut cursor = node.walk();
        let words: Vec<_> =
            node.children_by_field_name("op", &mut cursor).map(|word| word.kind()).collect();
        let symbol = *words.iter().find(|&&word| word != "not")?;
        let (span, operator) = (self.syntax.span(node), Operator::of(symbol));
        let mut is_negated = words.contains(&"not");
        // The grammar binds `not` tightly, but `not a == b` means `not (a == b)`.
        let is_bare = self.syntax.text(left?).starts_with(['!', 'n'])
            && !matches!(operator, Operator::And | Operator::Or);
        let left = match self.expr(left?) {
            Expr::Not(inner) if is_bare => {
                is_negated = !is_negated;
                *inner
            }
            left => left,
        };
        let result = match (symbol, left) {
            ("is", left) => Expr::Is(left.into(), self.declared(right).name),
            ("as", left) => Expr::Cast(left.into(), self.declared(right).name),
            ("**", left) => godot::call(None, "pow", vec![left, self.after(right?, rest)?], span),
            ("in", left) => godot::call(None, IN, vec![left, self.after(right?, rest)?], span),
            ("%", format @ Expr::Text(_)) => {
                let values = match self.after(right?, rest)? {
                    Expr::List(values) => values,
                    only => vec![only],
                };
                godot::call(None, FORMAT, [format].into_iter().chain(values).collect(), span)
            }
            (_, left) => godot::binary(left, operator, self.after(right?, rest)?, span),
        };
        Some(if is_negated { Expr::Not(result.into()) } else { result })
    }

    fn unary(&self, node: Node<'_>, operand: Expr) -> Expr {
        match self.syntax.text(node).as_bytes().first() {
            Some(b'-') => operand.negative(),
            Some(b'!' | b'n') => Expr::Not(operand.into()),
            Some(b'+') => operand,
            _ => Expr::Other(vec![operand]),
        }
    }

    fn awaited(&self, node: Node<'_>, operand: Expr) -> Expr {
        match operand {
            Expr::Member(holder, signal) => {
                godot::awaited(*holder, &signal, self.syntax.span(node))
            }
            Expr::Name(signal) => godot::awaited(Expr::This, &signal, self.syntax.span(node)),
            other => other,
        }
    }

    /// The grammar may read `not a.b` as `(not a).b`, and `a and b.c` as `(a and b).c`. So the rest goes
    /// to the last operand of `first`.
    fn after(&self, first: Node<'_>, rest: Rest<'_>) -> Option<Expr> {
        let operand = || self.after(parts(first).next()?, rest);
        let lower = || match first.kind() {
            "unary_operator" => Some(self.unary(first, operand()?)),
            "await_expression" => Some(self.awaited(first, operand()?)),
            "binary_operator" => self.binary(first, rest),
            _ => rest(self.lower(first).unwrap_or(Expr::UNKNOWN)),
        };
        self.syntax.nested(first, 1, lower)?
    }

    /// Such as `a.b(c).d[0]`.
    fn chain(&self, node: Node<'_>) -> Option<Expr> {
        self.after(parts(node).next()?, &|first| {
            parts(node).skip(1).try_fold(first, |owner, link| {
                let member =
                    |owner, name| Expr::Member(Box::new(owner), self.syntax.text(name).into());
                match link.kind() {
                    "attribute_call" => self.call(Some(owner), link),
                    "attribute_subscript" => {
                        Some(self.index(member(owner, parts(link).next()?), link))
                    }
                    _ => Some(member(owner, link)),
                }
            })
        })
    }

    fn index(&self, owner: Expr, node: Node<'_>) -> Expr {
        let index = self.all(node.child_by_field_name("arguments")).pop();
        godot::call(
            Some(owner),
            INDEX,
            vec![index.unwrap_or(Expr::UNKNOWN)],
            self.syntax.span(node),
        )
    }

    fn call(&self, receiver: Option<Expr>, node: Node<'_>) -> Option<Expr> {
        let name = self.syntax.text(parts(node).next()?);
        let (arguments, span) =
            (self.all(node.child_by_field_name("arguments")), self.syntax.span(node));
        Some(match (receiver, name, &arguments[..]) {
            (None, "super", _) => {
                godot::call(Some(Expr::Base), &self.function.borrow(), arguments, span)
            }
            (Some(Expr::Base), "_init", _) => godot::call(Some(Expr::Base), "", arguments, span),
            (None, "preload" | "load", [Expr::Text(path)]) if path.ends_with(".gd") => {
                Expr::Name(self.resolved(path))
            }
            (Some(Expr::Name(class)), "new", _)
                if class.starts_with(char::is_uppercase) || class.contains("://") =>
            {
                let name = self.scripts.borrow().get(&class).cloned().unwrap_or(class);
                let declared = Declared { name, ..Declared::default() };
                Expr::New(New { declared, arguments, fields: Vec::new(), span }.into())
            }
            (receiver, ..) => godot::plain(Call {
                receiver,
                name: name.into(),
                type_argument: None,
                arguments,
                span,
            }),
        })
    }
}
