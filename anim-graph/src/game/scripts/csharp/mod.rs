//! C#'s declarations, lowered to the shared model.

mod directives;
mod expression;
mod statement;

use std::cell::RefCell;

use tree_sitter::{Node, Tree};

use super::model::{
    Call, Class, Declared, Expr, Field, Function, FunctionKind, Name, Statement, Variable,
};
use super::syntax::{self, Syntax, part, parts};
use crate::limits::SCRIPT_DEPTH;
use crate::text::listed;

const COLLECTIONS: &str = "List IList IReadOnlyList HashSet Queue Stack LinkedList IEnumerable \
                           ICollection Dictionary IDictionary SortedDictionary";

/// Each `<` of `a<b<c` may compare or open a type, and the parser's time grows far faster than their
/// number. So this limit is applied before it runs.
pub(super) fn angles_too_deep_at(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let passes = |&at: &usize| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let opens =
            || !before.ends_with('<') && after.trim_start().starts_with(char::is_alphabetic);
        depth = match text.as_bytes()[at] {
            b'<' => depth + usize::from(opens()),
            b'>' => depth.saturating_sub(1),
            _ => 0,
        };
        depth > SCRIPT_DEPTH
    };
    memchr::memchr3_iter(b'<', b'>', b';', text.as_bytes()).find(passes)
}

/// The tree, and the offset of any text that it leaves out.
pub(super) fn parse(text: &str) -> Option<(Tree, Option<usize>)> {
    let language = tree_sitter_c_sharp::LANGUAGE.into();
    let branches = directives::all_branches(text);
    if let Some(branches) = &branches
        && let Some(tree) = syntax::parse(&language, &branches.text)
        && !tree.root_node().has_error()
    {
        return Some((tree, branches.left_out_at));
    }
    Some((syntax::parse(&language, text)?, branches.map(|branches| branches.first_at)))
}

pub(super) fn lower(syntax: &Syntax<'_>, root: Node<'_>, is_godot: bool) -> Vec<Class> {
    let lowering = Lowering {
        syntax,
        is_godot,
        classes: RefCell::default(),
        local_functions: RefCell::default(),
        receivers: RefCell::default(),
    };
    // What stands outside any class: top-level statements, or members of one that did not parse.
    let mut loose = Class { script: syntax.script, ..Class::default() };
    lowering.members(root, &mut loose);
    let mut classes = lowering.classes.into_inner();
    classes.extend((!loose.functions.is_empty()).then_some(loose));
    classes
}

struct Lowering<'a> {
    syntax: &'a Syntax<'a>,
    is_godot: bool,
    classes: RefCell<Vec<Class>>,
    /// Those of the member being lowered. They become methods of its class.
    local_functions: RefCell<Vec<Function>>,
    /// The `a` of each `a?.b` being lowered.
    receivers: RefCell<Vec<Expr>>,
}

impl Lowering<'_> {
    fn members(&self, list: Node<'_>, class: &mut Class) {
        for member in parts(list) {
            self.syntax.nested(member, 1, || self.member(member, class));
            class.functions.append(&mut self.local_functions.borrow_mut());
        }
    }

    fn member(&self, node: Node<'_>, class: &mut Class) {
        match node.kind() {
            "namespace_declaration" => {
                let inner = format!("{}.{}", class.namespace, self.syntax.name(node));
                let outer = std::mem::replace(&mut class.namespace, inner.into());
                node.child_by_field_name("body").inspect(|&body| self.members(body, class));
                class.namespace = outer;
            }
            "file_scoped_namespace_declaration" => {
                class.namespace = format!(".{}", self.syntax.name(node)).into();
                self.members(node, class);
            }
            "class_declaration"
            | "struct_declaration"
            | "record_declaration"
            | "interface_declaration"
            | "enum_declaration" => self.class(node, class),
            "field_declaration" | "event_field_declaration" => {
                let variables = part(node, "variable_declaration").map(|one| self.variables(one));
                for variable in variables.into_iter().flatten() {
                    let is_static = self.is(node, "static") || self.is(node, "const");
                    let is_saved = !is_static
                        && !self.is(node, "readonly")
                        && !self.has_attribute(node, "NonSerialized")
                        && (self.is(node, "public")
                            || self.has_attribute(node, "Serialize")
                            || self.has_attribute(node, "Export"));
                    let saved_as = is_saved.then(|| variable.name.clone());
                    class.fields.push(Field { variable, is_static, saved_as });
                }
            }
            "delegate_declaration" if self.has_attribute(node, "Signal") => class.fields.push(
                Field::signal(self.syntax.name(node).trim_end_matches("EventHandler").into()),
            ),
            "property_declaration" => self.property(node, class),
            "method_declaration" => class.functions.push(self.function(node)),
            "constructor_declaration" => class.functions.push(self.constructor(node)),
            "ERROR" => self.members(node, class),
            kind if kind.ends_with("_statement") || kind.ends_with("_expression") => {
                if class.functions.last().is_none_or(|last| !last.name.is_empty()) {
                    class
                        .functions
                        .push(Function { span: self.syntax.span(node), ..Default::default() });
                }
                let body = self.block(node);
                class
                    .functions
                    .last_mut()
                    .into_iter()
                    .zip([body])
                    .for_each(|(loose, body)| loose.body.extend(body));
            }
            _ => {}
        }
    }

    fn class(&self, node: Node<'_>, around: &Class) {
        let bases = part(node, "base_list").into_iter().flat_map(parts);
        let mut class = Class {
            name: self.syntax.name(node),
            namespace: around.namespace.clone(),
            script: self.syntax.script,
            outer: (!around.name.is_empty()).then(|| around.name.clone()),
            bases: bases.map(|base| self.declared(Some(base)).name).collect(),
            is_partial: self.is(node, "partial"),
            is_struct: node.kind() == "struct_declaration",
            ..Class::default()
        };
        let Some(body) = node.child_by_field_name("body") else { return };
        let mut next = 0.0;
        for member in parts(body).filter(|member| member.kind() == "enum_member_declaration") {
            let value = match self.optional(member, "value") {
                None => next,
                Some(Expr::Number(number)) => number,
                Some(_) => f64::NAN,
            };
            class.constants.push((self.syntax.name(member), value));
            next = value + 1.0;
        }
        self.members(body, &mut class);
        self.classes.borrow_mut().push(class);
    }

    fn property(&self, node: Node<'_>, class: &mut Class) {
        let (name, is_static) = (self.syntax.name(node), self.is(node, "static"));
        let declared = self.declared(node.child_by_field_name("type"));
        let value = node.child_by_field_name("value");
        let accessors = node.child_by_field_name("accessors").into_iter().flat_map(parts);
        let mut bodies: Vec<_> = accessors
            .filter_map(|one| {
                Some((&*self.syntax.name(one) == "get", one.child_by_field_name("body")?))
            })
            .collect();
        bodies.extend(
            value.filter(|one| one.kind() == "arrow_expression_clause").map(|one| (true, one)),
        );
        if bodies.is_empty() && !self.is(node, "abstract") {
            let saved_as = (self.has_attribute(node, "Serialize"))
                .then(|| format!("<{name}>k__BackingField").into())
                .or(self.has_attribute(node, "Export").then(|| name.clone()));
            let initial = value.map(|value| self.expr_as(value, &declared));
            let variable = Variable { name, declared, initial };
            return class.fields.push(Field { variable, is_static, saved_as });
        }
        for (is_getter, body) in bodies {
            let value =
                Variable { name: "value".into(), declared: declared.clone(), initial: None };
            class.functions.push(Function {
                name: name.clone(),
                kind: if is_getter { FunctionKind::Getter } else { FunctionKind::Setter },
                is_static,
                is_extension: false,
                parameters: (!is_getter).then_some(value).into_iter().collect(),
                returns: declared.clone(),
                body: self.body(Some(body)),
                span: self.syntax.span(body),
            });
        }
    }

    /// A method, a local function or a lambda.
    fn function(&self, node: Node<'_>) -> Function {
        let list = node.child_by_field_name("parameters");
        let parameters = match list {
            Some(only) if only.kind() == "implicit_parameter" => {
                vec![Variable { name: self.syntax.text(only).into(), ..Variable::default() }]
            }
            _ => (list.into_iter().flat_map(parts))
                .filter(|one| one.kind() == "parameter")
                .map(|one| {
                    let declared = self.declared(one.child_by_field_name("type"));
                    let is_reference = self.is(one, "ref") || self.is(one, "out");
                    self.variable(one, &Declared { is_reference, ..declared })
                })
                .collect(),
        };
        Function {
            name: self.syntax.name(node),
            kind: FunctionKind::Method,
            is_static: self.is(node, "static"),
            is_extension: (list.and_then(|list| part(list, "parameter")))
                .is_some_and(|first| self.is(first, "this")),
            parameters,
            returns: self.declared(node.child_by_field_name("returns")),
            body: self.body(node.child_by_field_name("body").or_else(|| part(node, "block"))),
            span: self.syntax.span(node),
        }
    }

    fn constructor(&self, node: Node<'_>) -> Function {
        let mut function = self.function(node);
        let chained = part(node, "constructor_initializer");
        let is_own = chained.and_then(|one| one.child(1)).is_some_and(|word| word.kind() == "this");
        let first = Call {
            receiver: Some(if is_own { Expr::This } else { Expr::Base }),
            name: Name::default(),
            type_argument: None,
            arguments: self.arguments(chained.and_then(|one| part(one, "argument_list"))),
            span: function.span,
        };
        function.body.insert(0, Statement::Do(Expr::Call(first.into())));
        Function { name: Name::default(), kind: FunctionKind::Constructor, ..function }
    }

    fn variables(&self, declaration: Node<'_>) -> Vec<Variable> {
        let declared = self.declared(declaration.child_by_field_name("type"));
        let declarators = parts(declaration).filter(|one| one.kind() == "variable_declarator");
        declarators.map(|declarator| self.variable(declarator, &declared)).collect()
    }

    fn variable(&self, node: Node<'_>, declared: &Declared) -> Variable {
        let name = node.child_by_field_name("name");
        let initial = parts(node).next_back().filter(|&last| Some(last) != name);
        Variable {
            name: self.syntax.name(node),
            declared: declared.clone(),
            initial: initial.map(|value| self.expr_as(value, declared)),
        }
    }

    fn declared(&self, mut node: Option<Node<'_>>) -> Declared {
        let mut declared = Declared::default();
        while let Some(at) = node {
            node = match at.kind() {
                "qualified_name" | "alias_qualified_name" | "member_access_expression" => {
                    at.child_by_field_name("name")
                }
                "array_type" | "nullable_type" | "ref_type" | "type_pattern" => {
                    declared.is_collection |= at.kind() == "array_type";
                    at.child_by_field_name("type")
                }
                "generic_name" => {
                    let name = part(at, "identifier");
                    let is_collection =
                        name.is_some_and(|one| listed(COLLECTIONS, self.syntax.text(one)));
                    declared.is_collection |= is_collection;
                    let item = || parts(part(at, "type_argument_list")?).next_back();
                    if is_collection { item() } else { name }
                }
                "identifier" | "predefined_type" => {
                    declared.name = self.syntax.text(at).into();
                    None
                }
                _ => None,
            };
        }
        declared
    }

    fn is(&self, node: Node<'_>, modifier: &str) -> bool {
        parts(node).any(|one| one.kind() == "modifier" && self.syntax.text(one) == modifier)
    }

    fn has_attribute(&self, node: Node<'_>, word: &str) -> bool {
        let lists = parts(node).filter(|one| one.kind() == "attribute_list");
        let mut names = lists.flat_map(parts).map(|one| self.syntax.field_text(one, "name"));
        names.any(|name| name.rsplit('.').next().is_some_and(|last| last.starts_with(word)))
    }
}
