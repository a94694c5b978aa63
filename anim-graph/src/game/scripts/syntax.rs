//! What lowering a tree-sitter tree needs in either language.

use std::cell::Cell;
use std::ops::ControlFlow;

use tree_sitter::{Language, Node, ParseOptions, ParseState, Parser, Tree};

use super::model::{Expr, Name, Operator};
use crate::limits::SCRIPT_DEPTH;
use crate::source::Span;

/// `None` if the parser needs far more steps than any script of this length does, as on random text.
pub(super) fn parse(language: &Language, text: &str) -> Option<Tree> {
    // A malformed byte may be part of a name, so it is parsed as a letter of the same length.
    let text = &text.replace(char::REPLACEMENT_CHARACTER, "字");
    let mut parser = Parser::new();
    parser.set_language(language).ok()?;
    // It reports about once in a hundred steps.
    let mut reports_left = 1000 + text.len() / 8;
    let mut on_progress = |_: &ParseState| {
        reports_left -= 1;
        if reports_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut on_progress);
    let mut read = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(options))
}

/// The offset of the first thing that did not parse.
pub(super) fn first_error(tree: &Tree) -> Option<usize> {
    let root = Some(tree.root_node()).filter(Node::has_error);
    let inward = std::iter::successors(root, |node| {
        node.children(&mut node.walk()).find(Node::has_error).filter(|_| !node.is_error())
    });
    inward.last().map(|node| node.start_byte())
}

/// The named children, without comments and directives.
pub(super) fn parts(node: Node<'_>) -> std::vec::IntoIter<Node<'_>> {
    let mut cursor = node.walk();
    // To the C# grammar these two are keywords, though they are values. A kind is slow to ask for.
    let is_value = |part: &Node<'_>| {
        part.is_named() || (part.byte_range().len() == 4 && matches!(part.kind(), "this" | "base"))
    };
    let named = node.children(&mut cursor).filter(is_value);
    named.filter(|part| part.is_error() || !part.is_extra()).collect::<Vec<_>>().into_iter()
}

pub(super) fn part<'tree>(node: Node<'tree>, kind: &str) -> Option<Node<'tree>> {
    parts(node).find(|part| part.kind() == kind)
}

pub(super) struct Syntax<'a> {
    text: &'a str,
    pub(super) script: usize,
    /// Of the text within its file.
    offset: usize,
    depth: Cell<usize>,
    /// Where the nesting first passed its limit.
    pub(super) too_deep_at: Cell<Option<usize>>,
}

impl<'a> Syntax<'a> {
    pub(super) fn new(text: &'a str, script: usize, offset: usize) -> Self {
        Self { text, script, offset, depth: Cell::new(0), too_deep_at: Cell::new(None) }
    }

    pub(super) fn text(&self, node: Node<'_>) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    pub(super) fn field_text(&self, node: Node<'_>, field: &str) -> &'a str {
        node.child_by_field_name(field).map_or("", |child| self.text(child))
    }

    pub(super) fn name(&self, node: Node<'_>) -> Name {
        self.field_text(node, "name").trim_start_matches('@').into()
    }

    pub(super) fn span(&self, node: Node<'_>) -> Span {
        Span {
            file: self.script,
            start: self.offset + node.start_byte(),
            end: self.offset + node.end_byte(),
        }
    }

    /// Runs `lower` some `levels` deeper. This bounds every later recursion over the model.
    pub(super) fn nested<T>(
        &self,
        node: Node<'_>,
        levels: usize,
        lower: impl FnOnce() -> T,
    ) -> Option<T> {
        let depth = self.depth.get();
        if depth + levels > SCRIPT_DEPTH {
            self.too_deep_at.set(self.too_deep_at.get().or(Some(node.start_byte())));
            return None;
        }
        self.depth.set(depth + levels);
        let lowered = lower();
        self.depth.set(depth);
        Some(lowered)
    }
}

/// What an escape such as `\n` or `\u00e9` stands for.
pub(super) fn unescape(escape: &str) -> char {
    match escape.split_at_checked(2) {
        Some(("\\n", _)) => '\n',
        Some(("\\t", _)) => '\t',
        Some(("\\u" | "\\U" | "\\x", digits)) => (u32::from_str_radix(digits, 16).ok())
            .and_then(char::from_u32)
            .unwrap_or(char::REPLACEMENT_CHARACTER),
        _ => escape.chars().last().unwrap_or(char::REPLACEMENT_CHARACTER),
    }
}

/// A literal such as `1_000`, `0x1F` or `.5f`.
pub(super) fn number(literal: &str) -> Option<f64> {
    let digits = literal.replace('_', "").to_ascii_lowercase();
    let whole = |digits: &str, radix| {
        u64::from_str_radix(digits.trim_end_matches(['u', 'l']), radix).ok().map(|n| n as f64)
    };
    match digits.split_at_checked(2) {
        Some(("0x", digits)) => whole(digits, 16),
        Some(("0b", digits)) => whole(digits, 2),
        _ => digits.trim_end_matches(['f', 'd', 'm', 'u', 'l']).parse().ok(),
    }
}

/// The name of a local that holds what is being matched. No script can spell it.
pub(super) fn subject_of(node: Node<'_>) -> Name {
    format!("#{}-{}", node.start_byte(), node.end_byte()).into()
}

/// A balanced tree, so that a thousand cases are not a thousand deep.
pub(super) fn any_of(mut cases: Vec<Expr>) -> Expr {
    if cases.len() < 2 {
        return cases.pop().unwrap_or(Expr::Bool(false));
    }
    let rest = cases.split_off(cases.len() / 2);
    Expr::binary(any_of(cases), Operator::Or, any_of(rest))
}
