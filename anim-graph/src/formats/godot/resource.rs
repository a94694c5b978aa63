use std::rc::Rc;

use tscn::{Section, SectionKind, Value};

use super::document::File;
use crate::error::Error;
use crate::limits::check_name;
use crate::source::{Place, Span};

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

/// A string, a name or a NodePath.
pub(super) fn text_of(value: &Value) -> Option<&str> {
    match value {
        Value::Str(text) | Value::Name(text) => Some(text),
        Value::Call { args, .. } => args.first()?.as_str(),
        _ => None,
    }
}

/// Those of a dictionary whose keys are text.
pub(super) fn entries(value: Option<&Value>) -> impl Iterator<Item = (&str, &Value)> {
    let pairs = match value {
        Some(Value::Dict(pairs) | Value::TypedDict { entries: pairs, .. }) => &pairs[..],
        _ => &[],
    };
    pairs.iter().filter_map(|(key, value)| Some((key.as_str()?, value)))
}

pub(super) fn entry<'a>(dictionary: &'a Value, key: &str) -> Option<&'a Value> {
    entries(Some(dictionary)).find(|(name, _)| *name == key).map(|(_, value)| value)
}

/// Those of any kind of array.
pub(super) fn items(value: Option<&Value>) -> &[Value] {
    match value {
        Some(Value::Array(items) | Value::TypedArray { items, .. }) => items,
        Some(Value::Call { name, args }) if name.ends_with("Array") => args,
        _ => &[],
    }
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
        text_of(self.get(key)?)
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

    pub(super) fn place(&self) -> Place {
        Place { path: self.file.source.path.as_path().into(), span: self.span() }
    }

    pub(super) fn span_of(&self, key: &str) -> Option<Span> {
        self.properties().find(|(name, ..)| *name == key).map(|(.., span)| span)
    }

    pub(super) fn error(&self, key: &str, cause: impl std::fmt::Display) -> Error {
        self.file.source.error(self.span_of(key).unwrap_or(self.span()).start, cause)
    }
}
