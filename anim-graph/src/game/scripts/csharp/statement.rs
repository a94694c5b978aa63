//! C#'s statements.

use tree_sitter::Node;

use super::Lowering;
use crate::game::scripts::model::{Block, Expr, Name, Operator, Statement, Variable};
use crate::game::scripts::syntax::{any_of, part, parts, subject_of};

impl Lowering<'_> {
    /// A function's block, or the expression that stands for it.
    pub(super) fn body(&self, node: Option<Node<'_>>) -> Block {
        match node {
            None => Vec::new(),
            Some(block) if block.kind() == "block" => self.block(block),
            Some(value) => vec![Statement::Return(Some(self.expr(value)))],
        }
    }

    pub(super) fn block(&self, node: Node<'_>) -> Block {
        let mut block = Vec::new();
        self.add(node, &mut block);
        block
    }

    fn field_block(&self, node: Node<'_>, field: &str) -> Block {
        node.child_by_field_name(field).map(|body| self.block(body)).unwrap_or_default()
    }

    fn add(&self, node: Node<'_>, block: &mut Block) {
        self.syntax.nested(node, 1, || {
            let statement = self.statement(node, block);
            block.extend(statement);
        });
    }

    /// What comes before the statement itself is added to `block`.
    fn statement(&self, node: Node<'_>, block: &mut Block) -> Option<Statement> {
        let only = || parts(node).next().map(|value| self.expr(value));
        Some(match node.kind() {
            "expression_statement" => match parts(node).next()? {
                awaited if awaited.kind() == "await_expression" => Statement::Yield(only()?),
                _ => Statement::Do(only()?),
            },
            "variable_declaration" => {
                block.extend(self.variables(node).into_iter().map(Statement::Local));
                return None;
            }
            "if_statement" => self.branches(node),
            "switch_statement" => self.switch(node),
            "for_statement" | "while_statement" | "do_statement" => {
                let mut cursor = node.walk();
                let mut all = |field| -> Vec<_> {
                    node.children_by_field_name(field, &mut cursor).filter(Node::is_named).collect()
                };
                all("initializer").into_iter().for_each(|first| self.add(first, block));
                let step = all("update").into_iter().map(|step| self.expr(step)).collect();
                let mut condition = self.optional(node, "condition").unwrap_or(Expr::Bool(true));
                let mut body = self.field_block(node, "body");
                if node.kind() == "do_statement" {
                    let is_done =
                        Expr::Not(std::mem::replace(&mut condition, Expr::Bool(true)).into());
                    body.push(Statement::If(vec![(is_done, vec![Statement::Break])]));
                }
                Statement::While { condition, body, step }
            }
            "foreach_statement" => Statement::Each {
                item: Variable {
                    name: self.syntax.field_text(node, "left").into(),
                    declared: self.declared(node.child_by_field_name("type")),
                    initial: None,
                },
                list: self.field(node, "right"),
                body: self.field_block(node, "body"),
            },
            "return_statement" => Statement::Return(only()),
            "throw_statement" => Statement::Return(None),
            "yield_statement" => only().map_or(Statement::Return(None), Statement::Yield),
            "break_statement" => Statement::Break,
            "continue_statement" => Statement::Continue,
            "local_function_statement" => {
                let function = self.function(node);
                self.local_functions.borrow_mut().push(function);
                return None;
            }
            "catch_clause" => Statement::If(vec![(Expr::UNKNOWN, self.field_block(node, "body"))]),
            kind if kind.ends_with("_expression") => Statement::Do(self.expr(node)),
            _ => {
                parts(node).for_each(|inner| self.add(inner, block));
                return None;
            }
        })
    }

    /// A chain of `else if` stays flat, however long it is.
    fn branches(&self, first: Node<'_>) -> Statement {
        let chain = std::iter::successors(Some(first), |node| {
            node.child_by_field_name("alternative").filter(|_| node.kind() == "if_statement")
        });
        let branches = chain.map(|node| match node.kind() {
            "if_statement" => {
                (self.field(node, "condition"), self.field_block(node, "consequence"))
            }
            _ => (Expr::Bool(true), self.block(node)),
        });
        Statement::If(branches.collect())
    }

    fn switch(&self, node: Node<'_>) -> Statement {
        let subject = subject_of(node);
        let (mut branches, mut default, mut labels) = (Vec::new(), None, Vec::new());
        for section in node.child_by_field_name("body").into_iter().flat_map(parts) {
            let is_statement =
                |one: &Node<'_>| one.kind() == "block" || one.kind().ends_with("_statement");
            let label = parts(section).next().filter(|first| !is_statement(first));
            labels.push(label.map(|label| self.case(section, label, &subject)));
            let mut body = Vec::new();
            parts(section).filter(is_statement).for_each(|one| self.add(one, &mut body));
            if !body.is_empty() {
                match labels.drain(..).collect::<Option<Vec<_>>>() {
                    Some(cases) => branches.push((any_of(cases), body)),
                    None => default = Some((Expr::Bool(true), body)),
                }
            }
        }
        branches.extend(default);
        let initial = self.optional(node, "value");
        let subject = Variable { name: subject, initial, ..Variable::default() };
        Statement::Switch(vec![Statement::Local(subject), Statement::If(branches)])
    }

    /// A pattern, with any `when` clause that stands beside it in `section`.
    pub(super) fn case(&self, section: Node<'_>, pattern: Node<'_>, subject: &Name) -> Expr {
        let matches = self.pattern(pattern, subject);
        match part(section, "when_clause") {
            Some(clause) => Expr::binary(matches, Operator::And, self.expr(clause)),
            None => matches,
        }
    }
}
