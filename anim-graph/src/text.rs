//! Small helpers for text that people read.

use std::borrow::Cow;
use std::fmt::Display;

/// Spells out the characters that could move a cursor, break a line or reorder text, so that a name
/// from a user's file stays one inert run of text.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let unsafe_char = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(unsafe_char) {
        return text.into();
    }
    let spell =
        |c: char| if unsafe_char(c) { c.escape_default().collect() } else { String::from(c) };
    text.chars().map(spell).collect::<String>().into()
}

/// `1 state`, `2 states`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Says that there is no `noun` called `name`, and lists the first few that there are.
pub(crate) fn unknown<'a>(
    noun: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    const SHOWN: usize = 20;
    let mut seen = std::collections::BTreeSet::new();
    let mut known: Vec<&str> =
        known.into_iter().filter(|&one| seen.insert(one)).take(SHOWN + 1).collect();
    if let Some(rest) = known.get_mut(SHOWN) {
        *rest = "…";
    }
    match known[..] {
        [] => format!("there is no {noun} `{name}`, nor any other"),
        _ => format!("there is no {noun} `{name}`; expected one of: {}", known.join(", ")),
    }
}

/// A path as it is reported, with `/` on every system.
pub(crate) fn slashed(path: &std::path::Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub(crate) fn serialize_path<S: serde::Serializer>(
    path: &std::path::Path,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&slashed(path))
}
