//! Lines of the user's files: those around a place, and those that a fix changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::files::Files;
use crate::limits::FILE_BYTES;
use crate::rules::Edit;
use crate::source::Source;
use crate::text::{printable, shortened, slashed};

/// Lines shown on each side of a place or an edit.
const CONTEXT: usize = 2;
const LINE_CHARS: usize = 400;

#[derive(Serialize)]
pub(super) struct Quote {
    path: String,
    line: usize,
    label: String,
    above: Vec<String>,
    /// The line before, in and after the part that is meant.
    parts: [String; 3],
    below: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct FileDiff {
    path: String,
    hunks: Vec<Vec<DiffLine>>,
}

/// Its sign, its number in the file as it is, and its text.
#[derive(Serialize)]
struct DiffLine(char, Option<usize>, String);

/// Reads each file once.
pub(super) struct Quoter<'a> {
    files: &'a Files,
    /// Each file's text, and where its lines start.
    read: BTreeMap<PathBuf, (String, Vec<usize>)>,
}

fn shown(line: &str) -> String {
    printable(&shortened(line, LINE_CHARS).replace('\t', "    ")).into_owned()
}

impl<'a> Quoter<'a> {
    pub(super) fn new(files: &'a Files) -> Self {
        Self { files, read: BTreeMap::new() }
    }

    /// Those of the lines with these numbers, from 1, that the file has.
    fn lines(&mut self, path: &Path, numbers: std::ops::Range<usize>) -> Vec<(usize, String)> {
        if numbers.is_empty() {
            return Vec::new();
        }
        let (text, starts) = self.read.entry(path.to_owned()).or_insert_with(|| {
            let text = Source::read_lossy(self.files, path, FILE_BYTES).unwrap_or_default().text;
            let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
            let starts = [0].into_iter().chain(ends).collect();
            (text, starts)
        });
        let line = |number: usize| {
            let start = *starts.get(number.checked_sub(1)?).filter(|&&at| at < text.len())?;
            let end = starts.get(number).map_or(text.len(), |next| next - 1);
            Some((number, shown(&text[start..end])))
        };
        numbers.filter_map(line).collect()
    }

    pub(super) fn quote(
        &mut self,
        path: &Path,
        line: usize,
        (text, marked): &(String, std::ops::Range<usize>),
        label: &str,
    ) -> Quote {
        // What an editor writes around a line means nothing to a reader.
        let is_written =
            ["cs", "gd", "toml"].iter().any(|kind| path.extension() == Some(kind.as_ref()));
        let context = if is_written { CONTEXT } else { 0 };
        let mut lines =
            |numbers| self.lines(path, numbers).into_iter().map(|(_, text)| text).collect();
        Quote {
            path: slashed(path),
            line,
            label: label.to_owned(),
            above: lines(line.saturating_sub(context)..line),
            parts: [0..marked.start, marked.clone(), marked.end..text.len()]
                .map(|part| text[part].to_owned()),
            below: lines(line + 1..line + 1 + context),
        }
    }

    /// Each edit replaces whole lines, and those of one file are in its order.
    pub(super) fn diff(&mut self, edits: &[Edit]) -> Vec<FileDiff> {
        let files = edits.chunk_by(|one, next| one.path == next.path).map(|edits| {
            let near = |one: &Edit, next: &Edit| next.line <= replaced(one).end + 2 * CONTEXT;
            let hunks = edits.chunk_by(near).map(|edits| self.hunk(edits));
            FileDiff { hunks: hunks.collect(), path: slashed(&edits[0].path) }
        });
        files.collect()
    }

    fn hunk(&mut self, edits: &[Edit]) -> Vec<DiffLine> {
        let mut old = |sign, numbers| {
            let lines = self.lines(&edits[0].path, numbers).into_iter();
            lines.map(move |(number, text)| DiffLine(sign, Some(number), text))
        };
        let (mut hunk, mut next) = (Vec::new(), edits[0].line.saturating_sub(CONTEXT));
        for edit in edits {
            let gone = replaced(edit);
            hunk.extend(old(' ', next..gone.start));
            next = gone.end;
            hunk.extend(old('-', gone));
            hunk.extend(edit.text.lines().map(|line| DiffLine('+', None, shown(line))));
        }
        hunk.extend(old(' ', next..next + CONTEXT));
        hunk
    }
}

/// An edit ends past column 1 only in a last line that has no line end.
fn replaced(edit: &Edit) -> std::ops::Range<usize> {
    edit.line + usize::from(edit.column > 1)..edit.end_line + usize::from(edit.end_column > 1)
}
