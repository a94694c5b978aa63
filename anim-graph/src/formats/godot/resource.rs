use std::rc::Rc;

use tscn::{Section, SectionKind, Value};

use super::document::{File, path_of};
use crate::Error;
use crate::limits::check_name;
use crate::source::Span;

/// One section of one file.
#[derive(Clone)]
pub(super) struct Resource {
    pub(super) file: Rc<File>,
    pub(super) index: usize,
}

pub(super) fn is_true(value: &Value) -> bool {
    matches!(value, Value::Ident(word) if word == "true")
        || value.as_num().is_some_and(|number| number != 0.0)
}

impl File {
    pub(super) fn resources(self: &Rc<Self>) -> impl Iterator<Item = Resource> {
        (0..self.document.sections.len()).map(|index| Resource { file: self.clone(), index })
    }
}

impl Resource {
    pub(super) fn section(&self) -> &Section {
        &self.file.document.sections[self.index]
    }

    pub(super) fn identity(&self) -> (usize, usize) {
        (self.file.index, self.index)
    }

    pub(super) fn is_node(&self) -> bool {
        self.section().kind == SectionKind::Node
    }

    /// The node that a NodePath in this one names.
    pub(super) fn node_at(&self, path: &str) -> Option<Self> {
        let mut names = if path.starts_with('%') { Vec::new() } else { path_of(self.section()) };
        for name in path.split('/').filter(|&name| name != ".") {
            if name == ".." { _ = names.pop()? } else { names.push(name) }
        }
        Some(Self { file: self.file.clone(), index: *self.file.nodes.get(&names.join("/"))? })
    }

    pub(super) fn checked_name<'n>(&self, name: &'n str) -> Result<&'n str, Error> {
        check_name(name).map_err(|cause| self.error("", cause))
    }

    /// Its class, if it is defined here.
    pub(super) fn class(&self) -> &str {
        match self.section().kind {
            SectionKind::Resource => self.file.document.header().field_str("type"),
            SectionKind::SubResource | SectionKind::Node => self.field("type"),
            _ => None,
        }
        .unwrap_or("")
    }

    pub(super) fn field(&self, name: &str) -> Option<&str> {
        self.section().field_str(name)
    }

    pub(super) fn properties(&self) -> impl Iterator<Item = (&str, &Value, Span)> {
        let starts = self.file.offsets[self.index][1..].iter();
        self.section().props.iter().zip(starts).map(|(property, &start)| {
            (
                &*property.key,
                &property.value,
                Span { file: self.file.index, start, end: start + property.key_raw.len() },
            )
        })
    }

    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        self.section().prop(key).map(|property| &property.value)
    }

    pub(super) fn text(&self, key: &str) -> Option<&str> {
        match self.get(key)? {
            Value::Str(text) | Value::Name(text) => Some(text),
            Value::Call { args, .. } => args.first()?.as_str(),
            _ => None,
        }
    }

    pub(super) fn number(&self, key: &str, default: f32) -> Result<f32, Error> {
        let Some(value) = self.get(key) else { return Ok(default) };
        let number = value.as_num().filter(|number| !number.is_nan()).map(|number| number as f32);
        number.ok_or_else(|| self.error(key, format_args!("`{key}` should be a number")))
    }

    /// A `Vector2`.
    pub(super) fn point(&self, key: &str) -> Option<[f32; 2]> {
        let Value::Call { args, .. } = self.get(key)? else { return None };
        Some([args.first()?.as_num()? as f32, args.get(1)?.as_num()? as f32])
    }

    pub(super) fn flag(&self, key: &str, default: bool) -> bool {
        self.get(key).map_or(default, is_true)
    }

    /// Its header line.
    pub(super) fn span(&self) -> Span {
        let start = self.file.offsets[self.index][0];
        Span { file: self.file.index, start, end: start + 1 + self.section().tag.len() }
    }

    pub(super) fn span_of(&self, key: &str) -> Option<Span> {
        self.properties().find(|(name, ..)| *name == key).map(|(.., span)| span)
    }

    pub(super) fn error(&self, key: &str, cause: impl std::fmt::Display) -> Error {
        self.file.source.error(self.span_of(key).unwrap_or(self.span()).start, cause)
    }
}
