//! One Godot text file, parsed.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use tscn::{Document, ParseError, Section, SectionKind, Value};

use crate::error::Error;
use crate::source::Source;

/// Outside packed arrays. Each takes up to a few hundred bytes once parsed.
const MAX_VALUES: usize = 2_000_000;

pub(crate) struct File {
    /// Its place in the library.
    pub(super) index: usize,
    pub(super) source: Source,
    pub(super) document: Document,
    /// Where each section starts, and then each of its properties.
    pub(super) offsets: Vec<Vec<usize>>,
    /// Sections, by whether they are external and by id.
    pub(super) by_id: FxHashMap<(bool, String), usize>,
    pub(super) is_godot_3: bool,
}

pub(super) fn id_of(value: &Value) -> Option<String> {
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

/// Blanks the numbers in long packed arrays. Meshes and tile maps can be most of a scene, and would
/// take thirty times their size once parsed. Every offset stays as it is.
fn without_bulk(text: &str) -> Cow<'_, str> {
    const LONG: usize = 1000;
    let mut lean = Cow::Borrowed(text);
    for at in memchr::memmem::find_iter(text.as_bytes(), "Array(") {
        let start = at + "Array(".len();
        let numbers =
            text[start..].bytes().take_while(|byte| b"0123456789, .-+einfa".contains(byte));
        let end = start + numbers.count();
        if end - start > LONG && text[end..].starts_with(')') {
            lean.to_mut().replace_range(start..end, &" ".repeat(end - start));
        }
    }
    lean
}

/// `text` is what is parsed of `source`.
pub(super) fn check_size(source: &Source, text: &str) -> Result<(), Error> {
    match memchr::memchr3_iter(b',', b'=', b'[', text.as_bytes()).nth(MAX_VALUES) {
        Some(at) => {
            Err(source.error(at, format_args!("this passes the limit of {MAX_VALUES} values")))
        }
        None => Ok(()),
    }
}

pub(super) fn damaged(source: &Source, error: &ParseError) -> Error {
    Error::data(format_args!(
        "{}: the file is cut off or damaged, or was edited by hand",
        error.kind
    ))
    .in_file(&source.path)
    .at(error.line, error.column)
}

impl File {
    pub(crate) fn parse(source: Source) -> Result<Self, Error> {
        let text = without_bulk(&source.text);
        check_size(&source, &text)?;
        let document = Document::parse(&text).map_err(|error| damaged(&source, &error))?;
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
            index: 0,
            offsets: offsets(&document),
            by_id: ids.collect(),

            is_godot_3: format < 3.0,
            source,
            document,
        })
    }
}
