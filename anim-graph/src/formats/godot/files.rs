//! Godot text resources, and the references between them.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tscn::{Document, Section, SectionKind, Value};

use crate::Error;
use crate::project::absolute;
use crate::source::{Source, Span};

pub(super) struct File {
    /// Its place among the graph's sources.
    pub(super) index: usize,
    pub(super) source: Source,
    document: Document,
    /// Where each section starts, and then each of its properties.
    offsets: Vec<Vec<usize>>,
    by_id: FxHashMap<(bool, String), usize>,
    pub(super) is_godot_3: bool,
}

/// One section of one file.
#[derive(Clone)]
pub(super) struct Resource {
    pub(super) file: Rc<File>,
    index: usize,
}

pub(super) struct Files<'a> {
    /// The folder that `res://` names, if it is known.
    root: Option<&'a Path>,
    open: RefCell<Vec<Rc<File>>>,
    by_path: RefCell<FxHashMap<PathBuf, Option<Rc<File>>>>,
}

fn id_of(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_num().map(|number| number.to_string()))
}

/// The parser keeps every byte but no positions, so they are added up from the lengths of its pieces.
fn offsets(document: &Document) -> Vec<Vec<usize>> {
    let mut at = document.lead.len();
    let of_section = |section: &Section| {
        let mut starts = vec![at];
        let fields = section.fields.iter().map(|field| {
            [&field.sep_before, &field.name, &field.sep_eq, &field.sep_val, &field.value_raw]
                .map(String::len)
                .iter()
                .sum::<usize>()
                + 1
        });
        at += "[]".len()
            + section.open_sep.len()
            + section.tag.len()
            + fields.sum::<usize>()
            + section.close_sep.len();
        for property in &section.props {
            at += property.lead.len();
            starts.push(at);
            at += property.key_raw.len()
                + property.sep_eq.len()
                + 1
                + property.sep_val.len()
                + property.value_raw.len();
        }
        at += section.trailing.len();
        starts
    };
    document.sections.iter().map(of_section).collect()
}

impl File {
    fn parse(source: Source, index: usize) -> Result<Self, Error> {
        let document = Document::parse(&source.text).map_err(|error| {
            Error::new(format_args!("{}: the file is cut off or damaged", error.kind))
                .in_file(&source.path)
                .at(error.line, error.column)
        })?;
        let format =
            document.header().field("format").and_then(|field| field.value.as_num()).unwrap_or(3.0);
        if !(2.0..=4.0).contains(&format) {
            return Err(source.error(
                0,
                format_args!(
                    "format {format} is unknown; Godot 3 writes 2, and Godot 4 writes 3 or 4"
                ),
            ));
        }
        if !document
            .sections
            .iter()
            .any(|section| matches!(section.kind, SectionKind::Node | SectionKind::Resource))
        {
            return Err(source.error(
                source.text.len(),
                "there is no [node] or [resource]: the file is cut off",
            ));
        }
        let ids = document.sections.iter().enumerate().filter_map(|(index, section)| {
            Some((
                (section.kind == SectionKind::ExtResource, id_of(&section.field("id")?.value)?),
                index,
            ))
        });
        Ok(Self {
            index,
            offsets: offsets(&document),
            by_id: ids.collect(),
            is_godot_3: format < 3.0,
            source,
            document,
        })
    }

    pub(super) fn resources(self: &Rc<Self>) -> impl Iterator<Item = Resource> {
        (0..self.document.sections.len()).map(|index| Resource { file: self.clone(), index })
    }
}

impl<'a> Files<'a> {
    pub(super) fn new(source: Source, root: Option<&'a Path>) -> Result<(Self, Rc<File>), Error> {
        let first = Rc::new(File::parse(source, 0)?);
        let by_path = FxHashMap::from_iter([(absolute(&first.source.path), Some(first.clone()))]);
        Ok((Self { root, open: vec![first.clone()].into(), by_path: by_path.into() }, first))
    }

    pub(super) fn sources(&self) -> Vec<Source> {
        self.open.borrow().iter().map(|file| file.source.clone()).collect()
    }

    /// What `value`, which stands in `holder`, refers to. `None` if it is no reference, or names a file
    /// that is binary or not to be found.
    pub(super) fn follow(
        &self,
        holder: &Resource,
        value: Option<&Value>,
    ) -> Result<Option<Resource>, Error> {
        let Some(Value::Call { name, args }) = value else { return Ok(None) };
        let (is_external, Some(id)) = (name == "ExtResource", args.first().and_then(id_of)) else {
            return Ok(None);
        };
        if !is_external && name != "SubResource" {
            return Ok(None);
        }
        let file = &holder.file;
        let &index = file.by_id.get(&(is_external, id.clone())).ok_or_else(|| {
            file.source.error(
                holder.span().start,
                format_args!("{name}(\"{id}\") is not defined, so Godot cannot load this file"),
            )
        })?;
        let found = Resource { file: file.clone(), index };
        if !is_external {
            return Ok(Some(found));
        }
        let other = found
            .field("path")
            .map(|path| self.open_external(path, &file.source.path))
            .transpose()?
            .flatten();
        Ok(other.and_then(|file| {
            file.resources().find(|resource| resource.section().kind == SectionKind::Resource)
        }))
    }

    fn open_external(&self, path: &str, referrer: &Path) -> Result<Option<Rc<File>>, Error> {
        let here = referrer.parent().unwrap_or(Path::new(""));
        let candidates = match (path.strip_prefix("res://"), self.root) {
            (Some(inside), Some(root)) => vec![root.join(inside)],
            // With no project.godot to go by, any folder above may be the root.
            (Some(inside), None) => {
                absolute(referrer).ancestors().skip(1).map(|folder| folder.join(inside)).collect()
            }
            (None, _) => vec![here.join(path)],
        };
        let is_text = |path: &PathBuf| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tres"))
                && path.is_file()
        };
        let Some(path) = candidates.into_iter().find(is_text).map(|path| absolute(&path)) else {
            return Ok(None);
        };
        if let Some(known) = self.by_path.borrow().get(&path) {
            return Ok(known.clone());
        }
        let source = Source::read(crate::project::nearby(&path))?;
        let file = Rc::new(File::parse(source, self.open.borrow().len())?);
        self.open.borrow_mut().push(file.clone());
        self.by_path.borrow_mut().insert(path, Some(file.clone()));
        Ok(Some(file))
    }
}

impl Resource {
    fn section(&self) -> &Section {
        &self.file.document.sections[self.index]
    }

    pub(super) fn identity(&self) -> (usize, usize) {
        (self.file.index, self.index)
    }

    pub(super) fn is_node(&self) -> bool {
        self.section().kind == SectionKind::Node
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

    pub(super) fn flag(&self, key: &str, default: bool) -> bool {
        self.get(key).map_or(default, |value| {
            matches!(value, Value::Ident(word) if word == "true")
                || value.as_num().is_some_and(|number| number != 0.0)
        })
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
