//! The one place where files become text.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::limits::{FILE_BYTES, PIECE_BYTES, too_large};
use crate::text::boundary;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    /// Which of a graph's sources. A Godot scene can draw on several.
    pub(crate) file: usize,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl From<std::ops::Range<usize>> for Span {
    fn from(range: std::ops::Range<usize>) -> Self {
        Self { file: 0, start: range.start, end: range.end }
    }
}

/// A file's text, as UTF-8 with `\n` line ends however it was saved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
}

impl Source {
    pub(crate) fn new(path: &Path, text: String) -> Self {
        let text =
            if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
        let text = text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text);
        Self { path: path.to_owned(), text }
    }

    /// Text that is in no file.
    pub(crate) fn unnamed(text: &str) -> Self {
        Self::new(Path::new("<text>"), text.to_owned())
    }

    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        Self::decode(path, read_bytes(path)?)
    }

    pub(crate) fn decode(path: &Path, bytes: Vec<u8>) -> Result<Self, Error> {
        let source = Self::new(path, decode(bytes).map_err(|error| error.in_file(path))?);
        if source.text.starts_with("version https://git-lfs") {
            let cause = "this is a Git LFS pointer, not the file itself; run `git lfs pull`";
            return Err(source.error(0, cause));
        }
        if let Some(at) = merge_conflict(&source.text) {
            return Err(source.error(at, "this is an unresolved merge conflict; resolve it first"));
        }
        Ok(source)
    }

    pub(crate) fn error(&self, offset: usize, cause: impl Display) -> Error {
        let (line, column) = place(&self.text, offset);
        Error::new(cause).in_file(&self.path).at(line, column)
    }

    /// Makes an error that points at a value.
    #[cfg(feature = "toml")]
    pub(crate) fn error_at<T, C: Display>(&self, value: &toml::Spanned<T>) -> impl Fn(C) -> Error {
        move |cause| self.error(value.span().start, cause)
    }

    #[cfg(feature = "toml")]
    pub(crate) fn parse_toml<T: serde::de::DeserializeOwned>(&self) -> Result<T, Error> {
        if self.text.len() > PIECE_BYTES {
            return Err(Error::new(too_large(PIECE_BYTES)).in_file(&self.path));
        }
        toml::from_str(&self.text).map_err(|error| match error.span() {
            Some(span) if span.end > 0 => self.error(span.start, error.message()),
            _ => Error::new(error.message()).in_file(&self.path),
        })
    }

    #[cfg(feature = "aseprite")]
    pub(crate) fn parse_json<T: serde::de::DeserializeOwned>(&self) -> Result<T, Error> {
        let explain = |error: &serde_json::Error, key: &str| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let key = if matches!(key, "." | "?") { String::new() } else { format!("{key}: ") };
            let failure = Error::new(format_args!("{key}{cause}")).in_file(&self.path);
            if error.line() == 0 {
                failure
            } else {
                failure.at(error.line(), error.column().max(1))
            }
        };
        let mut json = serde_json::Deserializer::from_str(&self.text);
        let value = serde_path_to_error::deserialize(&mut json)
            .map_err(|error| explain(error.inner(), &error.path().to_string()))?;
        json.end().map(|()| value).map_err(|error| explain(&error, "."))
    }
}

fn merge_conflict(text: &str) -> Option<usize> {
    let mut marks = text.match_indices('<').map(|(at, _)| at);
    let opens =
        |&at: &usize| text[at..].starts_with("<<<<<<< ") && (at == 0 || text[..at].ends_with('\n'));
    marks.find(opens).filter(|&at| text[at..].contains("\n======="))
}

/// The line and column, from 1, of a byte offset.
fn place(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..boundary(text, offset)];
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    (
        before.bytes().filter(|&byte| byte == b'\n').count() + 1,
        before[line_start..].chars().count() + 1,
    )
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let failed = |cause: &dyn Display| Error::new(cause).in_file(path);
    let unreadable = |error: std::io::Error| failed(&format_args!("cannot be read: {error}"));
    let (limit, too_large) = (FILE_BYTES as u64, || failed(&too_large(FILE_BYTES)));
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size > limit {
        return Err(too_large());
    }
    // A pipe has no size, so the limit is applied again as it is read.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    utf16_order(bytes).is_none() && bytes.iter().take(1024).any(|&byte| byte == 0)
}

/// Recognises UTF-16 by its mark, or by opening with ASCII as all our formats do.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] => None,
        [0xff, 0xfe, ..] | [9..=126, 0, 9..=126, 0, 9..=126, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 9..=126, 0, 9..=126, 0, 9..=126, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn decode(bytes: Vec<u8>) -> Result<String, Error> {
    if let Some(unit) = utf16_order(&bytes) {
        let (pairs, odd_byte) = bytes.as_chunks();
        let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>();
        let text = text.ok().filter(|_| odd_byte.is_empty());
        return text.ok_or_else(|| Error::new("this is damaged UTF-16; save it again as UTF-8"));
    }
    if is_binary(&bytes) {
        return Err(Error::new("this is a binary file, not text"));
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        let (line, column) = place(&valid, valid.len());
        Error::new("this is not UTF-8 or UTF-16 text; save it again as UTF-8").at(line, column)
    })
}
