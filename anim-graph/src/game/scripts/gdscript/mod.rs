//! GDScript's declarations, lowered to the shared model. A file is a class.

mod expression;
mod statement;

use std::cell::RefCell;
mod text;

use rustc_hash::FxHashMap;
pub(super) use text::plain;
use tree_sitter::Node;

use super::godot::{ON_READY, SIGNAL};
use super::model::{
    Assign, Class, Declared, Expr, Field, Function, FunctionKind, Name, Statement, Variable,
};
use super::syntax::{Syntax, part, parts};

/// `path` is the script's own, from `res://`. It names a class that has no `class_name`.
pub(super) fn lower(syntax: &Syntax<'_>, root: Node<'_>, path: &str) -> Vec<Class> {
    let (scripts, stored, function) = Default::default();
    let (lowering, mut classes) =
        (Lowering { syntax, path, scripts, stored, function }, Vec::new());
    lowering.class(root, root, None, &mut classes);
    classes
}

struct Lowering<'a> {
    syntax: &'a Syntax<'a>,
    path: &'a str,
    /// The constants that hold a script, with its path.
    scripts: RefCell<FxHashMap<Name, Name>>,
    /// The properties whose names, in the code at hand, mean the stored value and not an accessor.
    stored: RefCell<Vec<Name>>,
    /// The one being lowered, which `super()` calls.
    function: RefCell<Name>,
}

/// The field behind a property.
fn backing(property: &str) -> Name {
    format!("#{property}").into()
}

impl Lowering<'_> {
    fn class(
        &self,
        header: Node<'_>,
        body: Node<'_>,
        outer: Option<&Name>,
        classes: &mut Vec<Class>,
    ) {
        let syntax = self.syntax;
        let named = part(body, "class_name_statement").unwrap_or(header);
        let extends = part(named, "extends_statement").or_else(|| part(body, "extends_statement"));
        let name = Some(syntax.name(named)).filter(|name| !name.is_empty());
        let mut class = Class {
            name: name.unwrap_or_else(|| self.path.into()),
            script: syntax.script,
            outer: outer.cloned(),
            bases: extends
                .into_iter()
                .flat_map(parts)
                .map(|base| self.declared(Some(base)).name)
                .collect(),
            ..Class::default()
        };
        let function = |name: &str| Function {
            name: name.into(),
            span: syntax.span(body),
            ..Function::default()
        };
        let (mut loose, mut on_ready) = (function("#loose"), function(ON_READY));
        let accessors = self.accessors_by_name(body);
        let mut annotations = String::new();
        for member in parts(body) {
            match (member.kind(), member.child_by_field_name("body")) {
                ("annotation" | "annotations", _) => {
                    annotations += syntax.text(member);
                    continue;
                }
                ("class_definition", Some(inner)) => {
                    syntax.nested(member, 1, || {
                        self.class(member, inner, Some(&class.name), classes)
                    });
                }
                ("enum_definition", Some(list)) => {
                    classes.extend(self.enumeration(member, list, &mut class))
                }
                ("function_definition" | "constructor_definition", _) => {
                    let own = accessors.get(syntax.field_text(member, "name")).cloned();
                    class.functions.push(self.storing(own, || self.function(member)));
                }
                ("const_statement", _) => {
                    let variable = self.variable(member);
                    if let Some(Expr::Name(path)) = &variable.initial
                        && path.starts_with("res://")
                    {
                        self.scripts.borrow_mut().insert(variable.name.clone(), path.clone());
                    }
                    class.fields.push(Field { variable, is_static: true, saved_as: None });
                }
                ("signal_statement", _) => class.fields.push(Field::signal(syntax.name(member))),
                (kind, _) if kind.ends_with("variable_statement") => {
                    annotations += syntax.text(member).split("var ").next().unwrap_or_default();
                    self.field(member, &annotations, &mut class, &mut on_ready);
                }
                ("class_name_statement" | "extends_statement", _) => {}
                _ => self.add(member, &mut loose.body),
            }
            annotations.clear();
        }
        class.functions.extend([loose, on_ready].into_iter().filter(|one| !one.body.is_empty()));
        classes.push(class);
    }

    /// For each function that a property names as an accessor, that property. Under Godot 3's `setget`,
    /// a bare name goes round the accessors everywhere in the class.
    fn accessors_by_name(&self, body: Node<'_>) -> FxHashMap<&str, Name> {
        let mut named = FxHashMap::default();
        for (member, accessors) in
            parts(body).filter_map(|member| Some((member, part(member, "setget")?)))
        {
            if self.syntax.text(accessors).starts_with("setget") {
                self.stored.borrow_mut().push(self.syntax.name(member));
            }
            named.extend(
                parts(accessors).map(|one| (self.syntax.text(one), self.syntax.name(member))),
            );
        }
        named
    }

    fn storing<T>(&self, property: Option<Name>, lower: impl FnOnce() -> T) -> T {
        let before = self.stored.borrow().len();
        self.stored.borrow_mut().extend(property);
        let lowered = lower();
        self.stored.borrow_mut().truncate(before);
        lowered
    }

    fn identifier(&self, name: &str) -> Name {
        if self.stored.borrow().iter().any(|one| **one == *name) {
            backing(name)
        } else {
            name.into()
        }
    }

    fn field(&self, node: Node<'_>, annotations: &str, class: &mut Class, on_ready: &mut Function) {
        let (name, accessors) = (self.syntax.name(node), part(node, "setget"));
        let mut variable = self.variable(node);
        let is_static = node.child_by_field_name("static").is_some();
        if let Some(accessors) = accessors {
            variable.name = backing(&name);
            for kind in [FunctionKind::Getter, FunctionKind::Setter] {
                let accessor =
                    self.storing(Some(name.clone()), || self.accessor(accessors, kind, &name));
                class.functions.push(Function { name: name.clone(), kind, is_static, ..accessor });
            }
        }
        if let Some(value) = variable.initial.take_if(|_| annotations.contains("onready")) {
            let (target, span) = (Expr::Name(variable.name.clone()), self.syntax.span(node));
            on_ready.body.push(Statement::Do(Expr::Assign(
                Assign { target, operator: None, value, span }.into(),
            )));
        }
        class.fields.push(Field { variable, is_static, saved_as: Some(name) });
    }

    fn accessor(&self, accessors: Node<'_>, kind: FunctionKind, property: &str) -> Function {
        let is_getter = kind == FunctionKind::Getter;
        if let Some(body) = part(accessors, if is_getter { "get_body" } else { "set_body" }) {
            return self.function(body);
        }
        let (span, stored) = (self.syntax.span(accessors), Expr::Name(backing(property)));
        let given = (!is_getter).then(|| Expr::Name("#value".into()));
        let named = part(accessors, if is_getter { "getter" } else { "setter" });
        let work = match (named, given) {
            (Some(named), given) => {
                super::godot::call(None, self.syntax.text(named), given.into_iter().collect(), span)
            }
            (None, Some(value)) => {
                Expr::Assign(Assign { target: stored, operator: None, value, span }.into())
            }
            (None, None) => stored,
        };
        let parameter =
            (!is_getter).then(|| Variable { name: "#value".into(), ..Variable::default() });
        let body = vec![Statement::Return(Some(work))];
        Function { parameters: parameter.into_iter().collect(), body, span, ..Function::default() }
    }

    /// The members of one with no name become constants of `around`.
    fn enumeration(&self, node: Node<'_>, list: Node<'_>, around: &mut Class) -> Option<Class> {
        let mut last = -1.0;
        let constants = parts(list).map(|member| {
            last = match member.child_by_field_name("right").map(|value| self.expr(value)) {
                None => last + 1.0,
                Some(Expr::Number(number)) => number,
                Some(_) => f64::NAN,
            };
            (Name::from(self.syntax.field_text(member, "left")), last)
        });
        let (name, script) = (self.syntax.name(node), self.syntax.script);
        if !name.is_empty() {
            let outer = Some(around.name.clone());
            return Some(Class {
                name,
                script,
                outer,
                constants: constants.collect(),
                ..Class::default()
            });
        }
        around.fields.extend(constants.map(|(name, value)| Field {
            variable: Variable { name, initial: Some(Expr::Number(value)), ..Variable::default() },
            is_static: true,
            saved_as: None,
        }));
        None
    }

    /// Also an accessor or a lambda.
    fn function(&self, node: Node<'_>) -> Function {
        let name =
            Some(self.syntax.name(node)).filter(|name| &**name != "_init").unwrap_or_default();
        let is_constructor = node.kind().ends_with("_definition") && name.is_empty();
        if node.kind() != "lambda" {
            self.function.replace(name.clone());
        }
        let parameters = part(node, "parameters").into_iter().flat_map(parts);
        Function {
            name,
            kind: if is_constructor { FunctionKind::Constructor } else { FunctionKind::Method },
            is_static: part(node, "static_keyword").is_some(),
            parameters: parameters.map(|parameter| self.variable(parameter)).collect(),
            returns: self.declared(node.child_by_field_name("return_type")),
            body: self.body(node),
            span: self.syntax.span(node),
            ..Function::default()
        }
    }

    fn variable(&self, node: Node<'_>) -> Variable {
        let name = node.child_by_field_name("name").or_else(|| part(node, "identifier"));
        let mut declared = self.declared(part(node, "type"));
        let given = node.child_by_field_name("value").map(|value| self.expr(value));
        if declared.name.is_empty() && matches!(given, Some(Expr::Bool(_))) {
            declared.name = "bool".into();
        }
        let default = || match &*declared.name {
            _ if !node.kind().ends_with("_statement") => None,
            _ if declared.is_collection => Some(Expr::List(Vec::new())),
            "string" => Some(Expr::Text(Name::default())),
            _ => None,
        };
        let initial = given.or_else(default);
        Variable {
            name: self.identifier(self.syntax.text(name.unwrap_or(node))),
            declared,
            initial,
        }
    }

    fn declared(&self, node: Option<Node<'_>>) -> Declared {
        let written = node.map_or("", |node| self.syntax.text(node));
        if written.starts_with(['"', '\'']) {
            return Declared {
                name: self.resolved(written.trim_matches(['"', '\''])),
                ..Declared::default()
            };
        }
        let is_collection = written.starts_with("Dictionary")
            || written.split('[').next().is_some_and(|one| one.ends_with("Array"));
        let items = || {
            written
                .strip_suffix(']')
                .and_then(|rest| rest.rsplit(['[', ',']).next())
                .unwrap_or("")
                .trim()
        };
        let name = match if is_collection { items() } else { written }
            .rsplit('.')
            .next()
            .unwrap_or_default()
        {
            "String" | "StringName" => "string".into(),
            "Variant" | "void" => Name::default(),
            name => self.scripts.borrow().get(name).cloned().unwrap_or_else(|| name.into()),
        };
        Declared { name, is_collection, is_reference: false }
    }

    /// A path from `res://`, given one that may start from the script's own folder.
    fn resolved(&self, path: &str) -> Name {
        let Some(own) = self.path.strip_prefix("res://").filter(|_| !path.contains("://")) else {
            return path.into();
        };
        let mut names: Vec<_> = own.split('/').collect();
        names.pop();
        for name in path.split('/').filter(|&name| name != ".") {
            if name == ".." { _ = names.pop() } else { names.push(name) }
        }
        format!("res://{}", names.join("/")).into()
    }
}

impl Field {
    pub(super) fn signal(name: Name) -> Self {
        let declared = Declared { name: SIGNAL.into(), ..Declared::default() };
        Self {
            variable: Variable { name, declared, initial: None },
            is_static: false,
            saved_as: None,
        }
    }
}
