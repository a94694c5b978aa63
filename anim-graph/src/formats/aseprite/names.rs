//! What a frame's name says. By default it is `{title} ({layer}) #{tag} {frame}.{extension}`, with the
//! layer and the tag only if the sheet was split by them, but the artist may choose any format.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use crate::limits::check_name;

/// The names of tags or of layers, to be looked for in frames' names.
#[derive(Default)]
pub(super) struct Words<'a> {
    indices: HashMap<&'a str, usize>,
    lengths: BTreeSet<usize>,
    /// By index, whether a frame's number is expected after it.
    numbered: Vec<bool>,
}

impl<'a> Words<'a> {
    pub(super) fn new(words: impl Iterator<Item = (&'a str, bool)>) -> Self {
        let (words, numbered): (Vec<_>, _) = words.unzip();
        let indices: HashMap<_, _> =
            words.into_iter().zip(0..).filter(|(word, _)| !word.is_empty()).collect();
        Self { lengths: indices.keys().map(|word| word.len()).collect(), indices, numbered }
    }

    /// Prefers one after a `#`, then one that leaves a number (`run 2` may be a frame of `run`),
    /// then the last, since the title comes first, and then the longest.
    fn find(&self, text: &str) -> Option<(usize, Range<usize>)> {
        let starts = text.char_indices().map(|(start, _)| start);
        starts
            .filter(|&start| !text[..start].ends_with(char::is_alphanumeric))
            .flat_map(|start| {
                self.lengths.range(..=text.len() - start).map(move |n| start..start + n)
            })
            .filter_map(|span| Some((*self.indices.get(text.get(span.clone())?)?, span)))
            .filter(|(_, span)| !text[span.end..].starts_with(char::is_alphabetic))
            // A bare number is more likely the frame's than a tag's or a layer's name.
            .filter(|(_, span)| marked(text, span) || text[span.clone()].parse::<usize>().is_err())
            .max_by_key(|(index, span)| {
                let complete = !self.numbered[*index] || text[span.end..].contains(is_digit);
                (marked(text, span), complete, span.end, span.len())
            })
    }
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

fn marked(text: &str, tag: &Range<usize>) -> bool {
    text[..tag.start].ends_with('#')
}

#[derive(Default)]
pub(super) struct Name {
    pub(super) tag: Option<usize>,
    pub(super) layer: Option<String>,
    pub(super) number: Option<usize>,
    /// What is left without those three.
    pub(super) rest: String,
    /// The tag follows a `#`, as Aseprite writes it, so it is no chance word.
    pub(super) marked: bool,
    /// It ends as the default format does, whose numbers count from 0.
    pub(super) default_format: bool,
}

impl Name {
    pub(super) fn new(name: &str, tags: &Words<'_>, layers: &Words<'_>) -> Self {
        let name = check_name(name).unwrap_or_default();
        let native = name.strip_suffix(".aseprite").or_else(|| name.strip_suffix(".ase"));
        let mut found = Self { rest: native.unwrap_or(name).to_owned(), ..Self::default() };
        let last_word = native.and_then(|name| name.rsplit_once(' ')).map(|(_, word)| word);
        found.default_format = last_word
            .is_some_and(|word| word.parse::<usize>().is_ok_and(|n| n.to_string() == word));

        // A gap is left for each part that is taken out, so that digits around it stay apart.
        let (rest, mut number_from) = (&mut found.rest, 0);
        if let Some((tag, span)) = tags.find(rest) {
            (found.tag, found.marked) = (Some(tag), marked(rest, &span));
            rest.replace_range(span, "\0");
        }
        let brackets = rest.find(" (").zip(rest.rfind(')')).map(|(open, close)| open + 2..close);
        let layer = brackets.filter(|span| !span.is_empty()).or_else(|| Some(layers.find(rest)?.1));
        if let Some(span) = layer {
            found.layer = Some(rest[span.clone()].to_owned());
            rest.replace_range(span, "\0");
        }
        if found.marked {
            // A tag of one frame has no number, and one in the title must not stand in for it.
            number_from = rest.rfind('\0').unwrap_or(0);
        }
        if let Some(last) = rest.rfind(is_digit).filter(|&last| last >= number_from) {
            let digits = rest[..last].trim_end_matches(is_digit).len()..last + 1;
            found.number = rest[digits.clone()].parse().ok();
            rest.replace_range(digits, "");
        }
        found
    }
}
