//! GDScript's statements.

use tree_sitter::Node;

use super::Lowering;
use crate::game::scripts::godot::{self, AWAIT};
use crate::game::scripts::model::{Block, Expr, Name, Operator, Statement, Variable};
use crate::game::scripts::syntax::{any_of, part, parts, subject_of};
use crate::graph::Op;

impl Lowering<'_> {
    pub(super) fn body(&self, node: Node<'_>) -> Block {
        let mut block = Vec::new();
        node.child_by_field_name("body").inspect(|&body| self.add(body, &mut block));
        block
    }

    pub(super) fn add(&self, node: Node<'_>, block: &mut Block) {
        let only = || parts(node).next().map(|value| self.expr(value));
        self.syntax.nested(node, 1, || {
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
                "match_statement" => {
                    let (name, initial) = (subject_of(node), Some(self.part(node, "value")));
                    let sections = node.child_by_field_name("body").into_iter().flat_map(parts);
                    let sections = sections.filter(|one| one.kind() == "pattern_section");
                    let branches = sections
                        .map(|section| (self.case(section, &name), self.body(section)))
                        .collect();
                    block.push(Statement::Local(Variable { name, initial, ..Variable::default() }));
                    Statement::If(branches)
                }
                "while_statement" => Statement::While {
                    condition: self.part(node, "condition"),
                    body: self.body(node),
                    step: Vec::new(),
                },
                "for_statement" => Statement::Each {
                    item: Variable {
                        name: self.identifier(self.syntax.field_text(node, "left")),
                        declared: self.declared(node.child_by_field_name("type")),
                        initial: None,
                    },
                    list: self.part(node, "right"),
                    body: self.body(node),
                },
                "return_statement" => Statement::Return(only()),
                "break_statement" => Statement::Break,
                "continue_statement" => Statement::Continue,
                "await_expression" => Statement::Yield(self.expr(node)),
                "attribute"
                | "call"
                | "base_call"
                | "assignment"
                | "augmented_assignment"
                | "conditional_expression"
                | "binary_operator" => match self.expr(node) {
                    Expr::Call(call) if &*call.name == AWAIT => Statement::Yield(Expr::Call(call)),
                    work => Statement::Do(work),
                },
                _ => return parts(node).for_each(|inner| self.add(inner, block)),
            };
            block.push(statement);
        });
    }

    fn case(&self, section: Node<'_>, subject: &Name) -> Expr {
        let patterns = parts(section).filter(|one| !matches!(one.kind(), "body" | "pattern_guard"));
        let matches = any_of(
            patterns
                .map(|pattern| match pattern.kind() {
                    "array" | "dictionary" => Expr::UNKNOWN,
                    kind if kind == "pattern_binding" || self.syntax.text(pattern) == "_" => {
                        Expr::Bool(true)
                    }
                    _ => {
                        let (subject, span) =
                            (Expr::Name(subject.clone()), self.syntax.span(pattern));
                        godot::binary(
                            subject,
                            Operator::Compare(Op::Equal),
                            self.expr(pattern),
                            span,
                        )
                    }
                })
                .collect(),
        );
        match part(section, "pattern_guard").and_then(|guard| parts(guard).next()) {
            Some(guard) => Expr::binary(matches, Operator::And, self.expr(guard)),
            None => matches,
        }
    }
}
