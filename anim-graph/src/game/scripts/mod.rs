//! The second stage: a game's scripts, as classes with fields and functions.

mod csharp;
mod gdscript;
pub(crate) mod godot;
pub(crate) mod model;
mod program;
mod syntax;
#[cfg(test)]
mod tests;

use model::{Class, Expr, Script, Statement};
pub(crate) use program::{ClassId, Member, Program};
use syntax::Syntax;

use crate::error::Error;
use crate::files::FileKind;
use crate::limits::SCRIPT_DEPTH;
use crate::source::Source;

/// A script, and its classes.
pub(crate) type Parsed = (Script, Vec<Class>);

/// Where a script stands.
#[derive(Default)]
pub(crate) struct Origin {
    /// Among the program's scripts.
    pub(crate) index: usize,
    /// In a Godot project, its path from `res://`.
    pub(crate) resource: Option<String>,
    /// Of its text, if that is within a scene's.
    pub(crate) offset: usize,
}

pub(crate) fn parse(
    source: &Source,
    Origin { index, resource, offset }: Origin,
) -> Result<Parsed, Error> {
    let (text, is_csharp) =
        (&source.text[offset..], FileKind::of(&source.path) == Some(FileKind::CSharp));
    let too_deep = |at| {
        source.error(
            offset + at,
            format!("this is nested or chained more than the limit of {SCRIPT_DEPTH} deep"),
        )
    };
    if let Some(at) = csharp::angles_too_deep_at(text).filter(|_| is_csharp) {
        return Err(too_deep(at));
    }
    let parsed = match is_csharp {
        true => csharp::parse(text),
        false => syntax::parse(&tree_sitter_gdscript::LANGUAGE.into(), &gdscript::plain(text))
            .map(|tree| (tree, None)),
    };
    let (tree, left_out_at) = parsed.ok_or_else(|| {
        Error::data("parsing it passed the limit on steps, so it may not be a script")
            .in_file(&source.path)
    })?;
    let syntax = Syntax::new(text, index, offset);
    let classes = match is_csharp {
        true => csharp::lower(&syntax, tree.root_node(), resource.is_some()),
        false => gdscript::lower(&syntax, tree.root_node(), resource.as_deref().unwrap_or("")),
    };
    if let Some(at) = syntax.too_deep_at.get() {
        return Err(too_deep(at));
    }
    let broken_at = syntax::first_error(&tree).or(left_out_at).map(|at| offset + at);
    Ok((Script { broken_at, resource: resource.map(Into::into), ..Script::of(source) }, classes))
}

/// Unknown if it does not parse.
pub(crate) fn gdscript_expression(text: &str) -> Expr {
    let source = Source::new("expression.gd".as_ref(), format!("func f():\n\treturn {text}\n"));
    let classes = parse(&source, Origin::default()).map(|(_, classes)| classes).unwrap_or_default();
    let functions = classes.into_iter().flat_map(|class| class.functions);
    match functions.flat_map(|function| function.body).next() {
        Some(Statement::Return(Some(expr))) => expr,
        _ => Expr::UNKNOWN,
    }
}

impl Script {
    pub(crate) fn of(source: &Source) -> Self {
        let mentions_animation = source.text.contains("Anim") || source.text.contains("anim");
        Self {
            path: source.path.as_path().into(),
            resource: None,
            broken_at: None,
            mentions_animation,
        }
    }
}
