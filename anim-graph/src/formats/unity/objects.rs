//! A Unity text file as objects. It is split on its headers and only what is asked for is parsed:
//! the whole is not valid YAML, and can be mostly orphans.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::yaml::Yaml;
use crate::error::Error;
use crate::limits::{FILE_BYTES, PIECE_BYTES, Parts, check_name, too_large};
use crate::source::{Source, Span};

pub(super) const CLIP: u32 = 74;
pub(super) const CONTROLLER: u32 = 91;
pub(super) const BLEND_TREE: u32 = 206;
pub(super) const OVERRIDE_CONTROLLER: u32 = 221;
pub(super) const STATE_TRANSITION: u32 = 1101;
pub(super) const STATE: u32 = 1102;
pub(super) const MACHINE: u32 = 1107;
pub(super) const HOP: u32 = 1109;

const DAMAGED: &str = "the file is cut off or damaged";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reference {
    pub(crate) id: i64,
    /// Set if the object is in another file.
    pub(crate) guid: Option<String>,
}

pub(super) struct Objects<'a> {
    source: &'a Source,
    index: FxHashMap<i64, (u32, Span)>,
    /// Of what was opened, each as often as it was.
    parts: RefCell<Parts>,
    bytes: Cell<usize>,
}

impl<'a> Objects<'a> {
    pub(super) fn split(source: &'a Source) -> Result<Self, Error> {
        let text = &*source.text;
        let later = memchr::memmem::find_iter(text.as_bytes(), "\n--- !u!").map(|at| at + 1);
        let starts: Vec<usize> =
            text.starts_with("--- !u!").then_some(0).into_iter().chain(later).collect();
        if starts.is_empty() {
            let line = text.trim();
            let cause = if line.is_empty() {
                "the file is empty"
            } else if line.starts_with("%YAML") {
                "there are no objects after the header: the file is cut off"
            } else if !line.contains('\n') && line.to_lowercase().ends_with("controller") {
                "this is a symbolic link that git checked out as text; check the file that it names"
            } else {
                "this is not a Unity text asset, which would start with `%YAML`"
            };
            return Err(source.error(0, cause));
        }
        let mut index = FxHashMap::default();
        for (&start, &end) in starts.iter().zip(starts[1..].iter().chain([&text.len()])) {
            let header = text[start + "--- !u!".len()..end].lines().next().unwrap_or("");
            let (class, id) = header
                .split_once(" &")
                .and_then(|(class, id)| {
                    Some((class.parse().ok()?, id.split_whitespace().next()?.parse::<i64>().ok()?))
                })
                .ok_or_else(|| {
                    source
                        .error(start, format_args!("this object's header is incomplete: {DAMAGED}"))
                })?;
            if index.insert(id, (class, Span::from(start..end))).is_some() {
                return Err(source.error(
                    start,
                    format_args!("a second object has the id {id}, as after a bad merge"),
                ));
            }
        }
        Ok(Self { source, index, parts: RefCell::default(), bytes: Cell::default() })
    }

    pub(super) fn first_of(&self, class: u32) -> Option<i64> {
        let matching = self.index.iter().filter(|(_, (found, _))| *found == class);
        matching.min_by_key(|(_, (_, span))| span.start).map(|(&id, _)| id)
    }

    /// Each object's id, class and place.
    pub(super) fn in_order(&self) -> Vec<(i64, u32, Span)> {
        let mut all: Vec<_> =
            self.index.iter().map(|(&id, &(class, span))| (id, class, span)).collect();
        all.sort_unstable_by_key(|(.., span)| span.start);
        all
    }

    pub(super) fn class_of(&self, id: i64) -> Option<u32> {
        self.index.get(&id).map(|&(class, _)| class)
    }

    pub(super) fn text_of(&self, id: i64) -> Option<&'a str> {
        self.index.get(&id).map(|(_, span)| &self.source.text[span.start..span.end])
    }

    pub(super) fn missing(&self, what: impl Display, at: usize) -> Error {
        self.source.error(at, format_args!("{what} is missing: {DAMAGED}"))
    }

    pub(super) fn count(&self, parts: usize, at: usize) -> Result<(), Error> {
        self.parts.borrow_mut().add(parts).map_err(|cause| self.source.error(at, cause))
    }

    /// The object `id`, which something at offset `at` expects to be of one of these classes.
    pub(super) fn open(&self, id: i64, classes: &[u32], at: usize) -> Result<Object<'a>, Error> {
        let found = self.index.get(&id).filter(|(class, _)| classes.contains(class));
        let &(_, span) = found
            .ok_or_else(|| self.missing(format_args!("object {id}, which this one needs,"), at))?;
        let whole = &self.source.text[span.start..span.end];
        self.count(1, span.start)?;
        self.bytes.update(|bytes| bytes + whole.len());
        let refuse = |what: &str, limit| {
            Err(self.source.error(span.start, format_args!("{what} {}", too_large(limit))))
        };
        if whole.len() > PIECE_BYTES {
            return refuse("this object", PIECE_BYTES);
        }
        if self.bytes.get() > FILE_BYTES {
            return refuse("with each use of a shared object, the file", FILE_BYTES);
        }
        let body = whole.split_once('\n').map_or("", |(_, body)| body);
        let tree = Yaml::parse(body).map_err(|(line, cause)| {
            let offset: usize = whole.split_inclusive('\n').take(line).map(str::len).sum();
            self.source
                .error(span.start + offset.min(whole.len() - 1), format_args!("{cause}: {DAMAGED}"))
        })?;
        Ok(Object { source: self.source, span, tree })
    }
}

pub(super) struct Object<'a> {
    source: &'a Source,
    pub(super) span: Span,
    tree: Yaml<'a>,
}

impl Object<'_> {
    pub(super) fn fields(&self) -> Fields<'_> {
        Fields { object: self, yaml: self.tree.items().next().unwrap_or(&self.tree) }
    }

    /// Each line whose first key is `key`.
    pub(super) fn lines_of(&self, key: &str) -> impl Iterator<Item = Span> {
        let mut start = self.span.start;
        self.source.text[start..self.span.end].split_inclusive('\n').filter_map(move |line| {
            let content = line.trim_start_matches([' ', '-']);
            let begins = start + line.len() - content.len();
            start += line.len();
            let matches = content.strip_prefix(key).is_some_and(|rest| rest.starts_with(':'));
            matches.then(|| Span::from(begins..begins + content.trim_end().len()))
        })
    }

    pub(super) fn line_of(&self, key: &str) -> Span {
        self.lines_of(key).next().unwrap_or(Span { end: self.span.start + 3, ..self.span })
    }
}

/// A map within an object, whose errors point at that object.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    object: &'a Object<'a>,
    yaml: &'a Yaml<'a>,
}

impl<'a> Fields<'a> {
    pub(super) fn error(self, key: &str, cause: impl Display) -> Error {
        self.object.source.error(self.object.line_of(key).start, cause)
    }

    pub(super) fn optional(self, key: &str) -> Option<Self> {
        self.yaml.get(key).map(|yaml| Self { yaml, ..self })
    }

    pub(super) fn field(self, key: &str) -> Result<Self, Error> {
        let at = self.object.span.start;
        self.optional(key).ok_or_else(|| {
            self.object.source.error(at, format_args!("`{key}` is missing: {DAMAGED}"))
        })
    }

    pub(super) fn text(self, key: &str) -> Result<&'a str, Error> {
        self.field(key)?
            .yaml
            .text()
            .ok_or_else(|| self.error(key, format_args!("`{key}` should be text")))
    }

    pub(super) fn optional_text(self, key: &str) -> Option<&'a str> {
        self.yaml.get(key)?.text()
    }

    pub(super) fn name(self) -> Result<&'a str, Error> {
        check_name(self.text("m_Name")?).map_err(|cause| self.error("m_Name", cause))
    }

    pub(super) fn number<T: FromStr>(self, key: &str) -> Result<T, Error> {
        let text = self.text(key)?;
        let number = text
            .parse()
            .ok()
            .filter(|_| !text.trim_start_matches(['+', '-']).eq_ignore_ascii_case("nan"));
        number.ok_or_else(|| {
            self.error(key, format_args!("`{key}` should be a number, not `{text}`"))
        })
    }

    /// For a field that older editors did not write.
    pub(super) fn number_or<T: FromStr>(self, key: &str, default: T) -> Result<T, Error> {
        self.optional(key).map_or(Ok(default), |_| self.number(key))
    }

    pub(super) fn flag(self, key: &str) -> Result<bool, Error> {
        self.number::<u8>(key).map(|number| number != 0)
    }

    pub(super) fn flag_or(self, key: &str, default: bool) -> Result<bool, Error> {
        self.number_or(key, u8::from(default)).map(|number| number != 0)
    }

    pub(super) fn items(self) -> impl Iterator<Item = Self> {
        self.yaml.items().map(move |yaml| Self { yaml, ..self })
    }

    pub(super) fn list(self, key: &str) -> Result<impl Iterator<Item = Self>, Error> {
        match self.field(key)? {
            Self { yaml: Yaml::Text(_), .. } => {
                Err(self.error(key, format_args!("`{key}` should be a list: {DAMAGED}")))
            }
            list => Ok(list.items()),
        }
    }

    /// `None` for a null reference.
    pub(super) fn as_reference(self) -> Result<Option<Reference>, Error> {
        let id = self.number("fileID")?;
        let guid = self.optional_text("guid").map(str::to_owned);
        Ok((id != 0).then_some(Reference { id, guid }))
    }

    pub(super) fn reference(self, key: &str) -> Result<Option<Reference>, Error> {
        self.field(key)?.as_reference()
    }

    /// The id of a state, machine or transition, which must be in this file.
    pub(super) fn as_id(self) -> Result<Option<i64>, Error> {
        match self.as_reference()? {
            Some(Reference { guid: Some(guid), .. }) => {
                let cause =
                    format!("part of this state machine is kept in another asset (guid {guid})");
                Err(self.error("", cause + ", which is not supported"))
            }
            local => Ok(local.map(|reference| reference.id)),
        }
    }

    pub(super) fn id(self, key: &str) -> Result<Option<i64>, Error> {
        self.field(key)?.as_id()
    }
}
