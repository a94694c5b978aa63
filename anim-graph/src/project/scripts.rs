//! Which states the project's scripts play. A scan of tokens: nothing is compiled.

use std::borrow::Cow;
use std::path::Path;

use rustc_hash::FxHashSet;

use crate::source::{Source, read_bytes};

const PLAY_CALLS: [&str; 9] = [
    "Play",
    "PlayInFixedTime",
    "CrossFade",
    "CrossFadeInFixedTime",
    "StringToHash",
    "travel",
    "Travel",
    "start",
    "Start",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Scripts {
    /// Whether there are any scripts to see.
    pub(crate) seen: bool,
    /// Whether any passes `travel` a variable, whose value may come from a scene or an animation.
    pub(crate) travels_freely: bool,
    played: FxHashSet<String>,
    reset: FxHashSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Text(&'a str),
    Mark(char),
}

impl Scripts {
    pub(super) fn read(path: &Path) -> Option<Self> {
        let bytes = read_bytes(path).ok()?;
        // A comment in a legacy code page should not hide the calls around it.
        let text = Source::decode(path, bytes.clone())
            .map_or_else(|_| String::from_utf8_lossy(&bytes).into_owned(), |source| source.text);
        Some(Self::scan(&text))
    }

    pub(crate) fn scan(text: &str) -> Self {
        let tokens = tokens(text);
        let travels_freely = tokens.windows(3).any(|call| {
            matches!(call, [Token::Word("travel" | "Travel"), Token::Mark('('), Token::Word(_)])
        });
        Self {
            seen: true,
            travels_freely,
            played: passed_to(&PLAY_CALLS, &tokens),
            reset: passed_to(&["ResetTrigger"], &tokens),
        }
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        self.seen |= other.seen;
        self.travels_freely |= other.travels_freely;
        self.played.extend(other.played);
        self.reset.extend(other.reset);
        self
    }

    /// These, and any that a Godot scene holds in its own text.
    pub(crate) fn with_those_in(&self, scene: &str) -> Cow<'_, Self> {
        const OPENING: &str = "script/source = \"";
        if memchr::memmem::find(scene.as_bytes(), OPENING.as_bytes()).is_none() {
            return Cow::Borrowed(self);
        }
        let sources = scene.split(OPENING).skip(1).filter_map(|rest| rest.split("\"\n\n[").next());
        let scanned = sources.map(|source| Self::scan(&source.replace("\\\"", "\"")));
        Cow::Owned(Self { seen: self.seen, ..scanned.fold(self.clone(), Self::merged) })
    }

    pub(crate) fn plays(&self, state: &str) -> bool {
        self.played.contains(state)
    }

    pub(crate) fn resets(&self, trigger: &str) -> bool {
        self.reset.contains(trigger)
    }
}

/// The names passed to any of `calls`. Where a variable is passed, every string in the script counts,
/// and where it is an enum's or a member's name, every word.
fn passed_to(calls: &[&str], tokens: &[Token<'_>]) -> FxHashSet<String> {
    use Token::{Mark, Text, Word};
    let (mut names, mut any_text, mut any_word) = (Vec::new(), false, false);
    for at in 0..tokens.len() {
        let [Word(call), Mark('('), arguments @ ..] = &tokens[at..] else { continue };
        match arguments {
            _ if !calls.contains(call) => {}
            [Text(name), Mark(',' | ')'), ..]
            | [Mark('&' | '@'), Text(name), Mark(',' | ')'), ..] => names.push(*name),
            [Mark(')'), ..] => {}
            // A timer is started far more often than a state.
            _ if call.eq_ignore_ascii_case("start") => {}
            // The inner call is met in its turn.
            [Word("Animator"), Mark('.'), Word("StringToHash"), ..]
                if calls.contains(&"StringToHash") => {}
            _ => {
                any_text = true;
                let mut argument =
                    arguments.iter().take(16).take_while(|token| !matches!(token, Mark(',' | ')')));
                any_word |=
                    argument.any(|token| matches!(token, Word("ToString" | "nameof" | "keys")));
            }
        }
    }
    names.extend(tokens.iter().filter_map(|token| match *token {
        Text(text) if any_text => Some(text),
        Word(word) if any_word => Some(word),
        _ => None,
    }));
    // `Base Layer.Attacks.Slash` and `Attacks/Slash` both name Slash.
    let tails =
        |name: &str| [name.to_owned(), name.rsplit(['.', '/']).next().unwrap_or(name).to_owned()];
    names.into_iter().flat_map(tails).collect()
}

/// Serves C# and GDScript alike: a C# line that starts with `#` is a directive, and as good as a comment.
fn tokens(mut rest: &str) -> Vec<Token<'_>> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let until = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let length = match first {
            '#' => until("\n"),
            '/' if rest.starts_with("//") => until("\n"),
            '/' if rest.starts_with("/*") => until("*/"),
            '"' | '\'' => {
                let mut escaped = false;
                let end = rest[1..].find(|c| {
                    let ends = c == '\n' || (c == first && !escaped);
                    escaped = c == '\\' && !escaped;
                    ends
                });
                tokens.push(Token::Text(&rest[1..end.map_or(rest.len(), |at| at + 1)]));
                end.map_or(rest.len(), |at| at + 2)
            }
            _ if in_word(first) => {
                let length = rest.find(|c| !in_word(c)).unwrap_or(rest.len());
                tokens.push(Token::Word(&rest[..length]));
                length
            }
            _ => {
                tokens.extend((!first.is_whitespace()).then_some(Token::Mark(first)));
                first.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    tokens
}
