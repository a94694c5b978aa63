//! One Unity object as a tree. Scalars stay text, since YAML 1.1 would read a state called `On` as a
//! bool, and repeated keys are kept, since Unity writes some maps that way.

use std::borrow::Cow;

use saphyr_parser::{Event, Parser};

const MAX_DEPTH: usize = 64;

#[derive(Debug)]
pub(super) enum Yaml<'a> {
    Text(Cow<'a, str>),
    List(Vec<Yaml<'a>>),
    /// Keys and values in turn.
    Map(Vec<Yaml<'a>>),
}

/// What is wrong, and on which line of the object, from 1.
pub(super) type Fault = (usize, String);

impl<'a> Yaml<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Fault> {
        let mut open: Vec<Self> = Vec::new();
        for event in Parser::new_from_str(text) {
            let (event, span) =
                event.map_err(|error| (error.marker().line(), error.info().to_owned()))?;
            let done = match event {
                Event::MappingStart(..) | Event::SequenceStart(..) if open.len() >= MAX_DEPTH => {
                    return Err((
                        span.start.line(),
                        format!("it is nested more than {MAX_DEPTH} deep"),
                    ));
                }
                Event::MappingStart(..) => {
                    open.push(Self::Map(Vec::new()));
                    None
                }
                Event::SequenceStart(..) => {
                    open.push(Self::List(Vec::new()));
                    None
                }
                Event::MappingEnd | Event::SequenceEnd => open.pop(),
                // The parser spells an empty value as `~`.
                Event::Scalar(..) if span.is_empty() => Some(Self::Text("".into())),
                Event::Scalar(text, ..) => Some(Self::Text(text)),
                Event::Alias(_) => {
                    return Err((span.start.line(), "Unity writes no aliases".to_owned()));
                }
                _ => None,
            };
            match (done, open.last_mut()) {
                (Some(done), Some(Self::Map(items) | Self::List(items))) => items.push(done),
                (Some(done), _) => return Ok(done),
                (None, _) => {}
            }
        }
        Err((1, "the object is empty".to_owned()))
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (&str, &Self)> {
        let items = if let Self::Map(items) = self { &items[..] } else { &[] };
        items.chunks_exact(2).map(|pair| (pair[0].text().unwrap_or(""), &pair[1]))
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        self.entries().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// A list's items, or a map's values.
    pub(super) fn items(&self) -> impl Iterator<Item = &Self> {
        let listed = if let Self::List(items) = self { &items[..] } else { &[] };
        listed.iter().chain(self.entries().map(|(_, value)| value))
    }
}

/// All that follows the first `key:` in `text`, found without parsing.
pub(super) fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut found = memchr::memmem::find_iter(text.as_bytes(), key.as_bytes());
    found.find_map(|at| {
        text[at + key.len()..].strip_prefix(':').filter(|_| text[..at].ends_with(' '))
    })
}

/// The text that `rest` opens with. It may be quoted, and wrapped on to further lines.
pub(super) fn scalar(rest: &str) -> String {
    const MOST_LINES: usize = 16;
    let mut lines = rest.split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    let is_key = |line: &&str| {
        let word =
            line.trim_start_matches([' ', '-']).split([' ', '\n']).next().unwrap_or_default();
        word.ends_with(':') || !line.starts_with("    ")
    };
    let wrapped: usize =
        lines.take(MOST_LINES).take_while(|line| !is_key(line)).map(str::len).sum();
    if wrapped == 0 && !first.trim_start().starts_with(['"', '\'']) {
        return first.trim().to_owned();
    }
    let parsed = Yaml::parse(&rest[..first.len() + wrapped]).ok();
    parsed.as_ref().and_then(Yaml::text).unwrap_or(first.trim()).to_owned()
}
