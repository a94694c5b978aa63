//! Breaks text into lines, and estimates its size. The viewer picks the font, so each estimate
//! allows for a wide one.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::geometry::Point;
use crate::text::{printable, shortened};

pub(crate) const LINE_HEIGHT: f32 = 15.0;
/// The longest line of a label, in columns.
const COLUMNS: usize = 30;

/// Printable, and short enough for a box.
pub(super) fn caption(text: &str) -> String {
    shortened(&printable(text), 60)
}

/// Breaks a long guard before each `&&` and `||`, and wraps what is still too long.
pub(super) fn wrap_guard(guard: &str) -> Vec<String> {
    const SHORT: usize = 20;
    let guard = printable(guard);
    if guard.width() <= SHORT {
        return wrap(&guard);
    }
    let parts = guard.replace(" && ", "\n&& ").replace(" || ", "\n|| ").replace(", at ", ",\nat ");
    // A line to each is easiest to read, until the label is taller than several states.
    let is_long = parts.lines().count() > 4;
    let mut lines: Vec<String> = Vec::new();
    for part in parts.lines() {
        match lines.last_mut() {
            Some(line) if is_long && line.width() + part.width() < COLUMNS => {
                *line = format!("{line} {part}");
            }
            _ => lines.extend(wrap(part)),
        }
    }
    lines
}

/// Breaks printable text at a space, or else after punctuation, or else anywhere.
pub(super) fn wrap(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let mut columns = 0;
        let overflow = rest.char_indices().find(|(_, c)| {
            columns += c.width().unwrap_or(0);
            columns > COLUMNS
        });
        let end = overflow.map_or(rest.len(), |(limit, next)| {
            let after = |marks: &[char]| rest[..limit].rfind(marks).filter(|&at| at > 3);
            let mark = after(&[' ']).or_else(|| after(&['.', '(', '/', '_', ',']));
            mark.filter(|_| next != ' ').map_or(limit, |at| at + 1)
        });
        lines.push(rest[..end].trim_end().to_owned());
        rest = rest[end..].trim_start();
    }
    lines
}

/// Of lines in a label's fixed-width font, with their margin. Zero if there are none.
pub(super) fn label_size(lines: &[String]) -> Point {
    let widest = lines.iter().map(|line| line.width()).max();
    widest.map_or_else(Point::default, |columns| Point {
        x: columns as f32 * 7.3 + 8.0,
        y: lines.len() as f32 * LINE_HEIGHT + 4.0,
    })
}

/// In the bold font of a state's name.
pub(super) fn name_width(text: &str) -> f32 {
    let width = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | 'J' | ' ' | '.' | ',' | '/' => 5.5,
        'f' | 'r' | 't' | '-' | '_' => 7.3,
        'm' | 'w' | 'M' | 'W' => 15.5,
        'A'..='Z' => 11.8,
        _ if c.width() == Some(2) => 15.5,
        _ => 10.3,
    };
    text.chars().map(width).sum()
}

/// In the font of remarks, of sources and of the legend.
pub(crate) fn small_text_width(text: &str) -> f32 {
    name_width(text) * 0.68
}
