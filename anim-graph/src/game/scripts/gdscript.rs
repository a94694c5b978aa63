//! GDScript, lowered to the shared model. A file is a class.

use tree_sitter::Node;

use super::model::{
    Assign, Block, Call, Class, Declared, Expr, Field, Function, Operator, Statement, Variable,
};
use super::syntax::{Syntax, number, part, parts};

pub(super) fn lower(syntax: &Syntax<'_>, root: Node<'_>) -> Vec<Class> {
    let mut classes = Vec::new();
    Lowering(syntax).class(root, root, &mut classes);
    classes
}

struct Lowering<'a>(&'a Syntax<'a>);

impl Lowering<'_> {
    fn class(&self, header: Node<'_>, body: Node<'_>, classes: &mut Vec<Class>) {
        let syntax = self.0;
        let named = part(body, "class_name_statement").unwrap_or(header);
        let extends = part(named, "extends_statement").or_else(|| part(body, "extends_statement"));
        let mut class = Class {
            name: syntax.name(named),
            script: syntax.script,
            bases: extends.into_iter().flat_map(parts).map(|one| syntax.text(one).into()).collect(),
            ..Class::default()
        };
        let mut loose = Function { span: syntax.span(body), ..Function::default() };
        for member in parts(body) {
            match (member.kind(), member.child_by_field_name("body")) {
                ("class_definition", Some(inner)) => {
                    syntax.nested(member, 1, || self.class(member, inner, classes));
                }
                ("enum_definition", Some(list)) => classes.push(self.enumeration(member, list)),
                ("function_definition" | "constructor_definition", _) => {
                    class.functions.push(self.function(member))
                }
                ("const_statement", _) => class.fields.push(Field {
                    variable: self.variable(member),
                    is_static: true,
                    saved_as: None,
                }),
                (kind, _) if kind.ends_with("variable_statement") => {
                    let variable = self.variable(member);
                    let is_exported =
                        syntax.text(member).trim_start_matches('@').starts_with("export");
                    let saved_as = is_exported.then(|| variable.name.clone());
                    class.fields.push(Field { variable, is_static: false, saved_as });
                    // Its getter and setter.
                    part(member, "setget")
                        .inspect(|&accessors| self.add(accessors, &mut loose.body));
                }
                ("class_name_statement" | "extends_statement" | "signal_statement", _) => {}
                _ => self.add(member, &mut loose.body),
            }
        }
        class.functions.push(loose);
        classes.push(class);
    }

    fn enumeration(&self, node: Node<'_>, list: Node<'_>) -> Class {
        let mut last = -1.0;
        let constants = parts(list).map(|member| {
            last = number(self.0.field_text(member, "right")).unwrap_or(last + 1.0);
            (self.0.field_text(member, "left").into(), last)
        });
        let (name, script) = (self.0.name(node), self.0.script);
        Class { name, script, constants: constants.collect(), ..Class::default() }
    }

    fn function(&self, node: Node<'_>) -> Function {
        let parameters = node.child_by_field_name("parameters").into_iter().flat_map(parts);
        Function {
            name: self.0.name(node),
            parameters: parameters.map(|parameter| self.variable(parameter)).collect(),
            body: self.body(node),
            span: self.0.span(node),
            ..Function::default()
        }
    }

    fn variable(&self, node: Node<'_>) -> Variable {
        let name = node.child_by_field_name("name").or_else(|| part(node, "identifier"));
        let declared = part(node, "type").map_or("", |declared| self.0.text(declared));
        Variable {
            name: self.0.text(name.unwrap_or(node)).into(),
            declared: Declared { name: declared.into(), ..Declared::default() },
            initial: node.child_by_field_name("value").map(|value| self.expr(value)),
        }
    }

    fn body(&self, node: Node<'_>) -> Block {
        let mut block = Vec::new();
        node.child_by_field_name("body").inspect(|&body| self.add(body, &mut block));
        block
    }

    fn add(&self, node: Node<'_>, block: &mut Block) {
        let only = || parts(node).next().map(|value| self.expr(value));
        self.0.nested(node, 1, || {
            let statement = match node.kind() {
                "variable_statement" | "const_statement" => Statement::Local(self.variable(node)),
                "if_statement" => {
                    let clauses = parts(node).filter(|one| one.kind().ends_with("_clause"));
                    let branches = [node].into_iter().chain(clauses).map(|branch| {
                        let condition = branch.child_by_field_name("condition");
                        (
                            condition.map_or(Expr::Bool(true), |one| self.expr(one)),
                            self.body(branch),
                        )
                    });
                    Statement::If(branches.collect())
                }
                "pattern_section" => Statement::If(vec![(Expr::UNKNOWN, self.body(node))]),
                "while_statement" => Statement::While {
                    condition: self.field(node, "condition"),
                    body: self.body(node),
                    step: Vec::new(),
                },
                "for_statement" => Statement::Each {
                    item: Variable {
                        name: self.0.field_text(node, "left").into(),
                        ..Default::default()
                    },
                    list: self.field(node, "right"),
                    body: self.body(node),
                },
                "return_statement" => Statement::Return(only()),
                "break_statement" => Statement::Break,
                "continue_statement" => Statement::Continue,
                "attribute"
                | "call"
                | "assignment"
                | "augmented_assignment"
                | "await_expression"
                | "conditional_expression" => Statement::Do(self.expr(node)),
                _ => return parts(node).for_each(|inner| self.add(inner, block)),
            };
            block.push(statement);
        });
    }

    fn field(&self, node: Node<'_>, field: &str) -> Expr {
        node.child_by_field_name(field).map_or(Expr::UNKNOWN, |child| self.expr(child))
    }

    fn all(&self, list: Option<Node<'_>>) -> Vec<Expr> {
        list.into_iter().flat_map(parts).map(|item| self.expr(item)).collect()
    }

    fn expr(&self, node: Node<'_>) -> Expr {
        self.0.nested(node, 1, || self.lower(node)).flatten().unwrap_or(Expr::UNKNOWN)
    }

    fn lower(&self, node: Node<'_>) -> Option<Expr> {
        let text = self.0.text(node);
        let operator = self.0.field_text(node, "op");
        Some(match node.kind() {
            "identifier" if text == "self" => Expr::This,
            "identifier" => Expr::Name(text.into()),
            "null" => Expr::Null,
            "true" | "false" => Expr::Bool(text == "true"),
            "integer" | "float" => Expr::Number(number(text)?),
            "string" | "string_name" | "node_path" => Expr::Text(
                text.trim_start_matches(['&', '^', '@']).trim_matches(['"', '\'']).into(),
            ),
            "call" => self.call(None, node)?,
            "attribute" => self.0.nested(node, parts(node).len(), || self.chain(node))??,
            "subscript" => self.index(self.expr(parts(node).next()?), node),
            "array" | "dictionary" => Expr::List(self.all(Some(node))),
            "pair" => self.field(node, "value"),
            "binary_operator" => {
                // With text on its left, `%` formats.
                let operator =
                    if operator == "%" { Operator::Other } else { Operator::of(operator) };
                Expr::binary(self.field(node, "left"), operator, self.field(node, "right"))
            }
            "unary_operator" if text.starts_with('-') => self.expr(parts(node).next()?).negative(),
            "unary_operator" if text.starts_with(['!', 'n']) => {
                Expr::Not(self.expr(parts(node).next()?).into())
            }
            "assignment" | "augmented_assignment" => {
                let operator =
                    operator.strip_suffix('=').filter(|one| !one.is_empty()).map(Operator::of);
                let (target, value) = (self.field(node, "left"), self.field(node, "right"));
                Expr::Assign(Assign { target, operator, value, span: self.0.span(node) }.into())
            }
            "conditional_expression" => {
                Expr::Choose(["condition", "left", "right"].map(|one| self.field(node, one)).into())
            }
            "parenthesized_expression" | "await_expression" => self.expr(parts(node).next()?),
            "lambda" => Expr::Lambda(self.function(node).into()),
            _ => Expr::Other(self.all(Some(node))),
        })
    }

    /// Such as `a.b(c).d[0]`.
    fn chain(&self, node: Node<'_>) -> Option<Expr> {
        let mut links = parts(node);
        let first = self.expr(links.next()?);
        links.try_fold(first, |owner, link| {
            let member = |owner, name| Expr::Member(Box::new(owner), self.0.text(name).into());
            match link.kind() {
                "attribute_call" => self.call(Some(owner), link),
                "attribute_subscript" => Some(self.index(member(owner, parts(link).next()?), link)),
                _ => Some(member(owner, link)),
            }
        })
    }

    fn index(&self, owner: Expr, node: Node<'_>) -> Expr {
        let index = self.all(node.child_by_field_name("arguments")).pop();
        Expr::Index(owner.into(), index.unwrap_or(Expr::UNKNOWN).into())
    }

    fn call(&self, receiver: Option<Expr>, node: Node<'_>) -> Option<Expr> {
        let name = self.0.text(parts(node).next()?).into();
        let (arguments, span) =
            (self.all(node.child_by_field_name("arguments")), self.0.span(node));
        Some(Expr::Call(Call { receiver, name, type_argument: None, arguments, span }.into()))
    }
}
