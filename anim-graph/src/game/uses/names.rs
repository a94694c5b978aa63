//! Names that may be only partly known.

use std::sync::Arc;

/// Text in which U+FFFD stands for any text. A name with a malformed byte is thus a pattern too.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pattern(Arc<str>);

const GAP: char = char::REPLACEMENT_CHARACTER;

impl Pattern {
    pub(crate) fn new(text: &str) -> Self {
        // What is left of a name in another encoding may be half of a character.
        if text.contains(GAP) { Self::any() } else { Self(text.into()) }
    }

    pub(crate) fn any() -> Self {
        Self(GAP.to_string().into())
    }

    pub(super) fn joined(&self, other: &Self) -> Self {
        const LONGEST: usize = 200;
        let rest = if self.0.ends_with(GAP) { other.0.trim_start_matches(GAP) } else { &other.0 };
        if self.0.len() + rest.len() > LONGEST {
            Self::any()
        } else {
            Self([&self.0, rest].concat().into())
        }
    }

    pub(super) fn map(&self, change: fn(&str) -> String) -> Self {
        Self(change(&self.0).into())
    }

    pub(crate) fn exact(&self) -> Option<&str> {
        (!self.0.contains(GAP)).then_some(&self.0)
    }

    /// Whether it is sure to begin so.
    pub(crate) fn starts_with(&self, start: &str) -> bool {
        self.0.starts_with(start)
    }

    pub(crate) fn may_start_with(&self, start: &str) -> bool {
        self.starts_with(start)
            || self.0.split_once(GAP).is_some_and(|(known, _)| start.starts_with(known))
    }

    pub(crate) fn is_any(&self) -> bool {
        self.0.starts_with(GAP) && self.0.trim_matches(GAP).is_empty()
    }

    pub(crate) fn matches(&self, name: &str) -> bool {
        let mut parts = self.0.split(GAP);
        let Some(rest) = parts.next().and_then(|first| name.strip_prefix(first)) else {
            return false;
        };
        let Some(last) = parts.next_back() else { return rest.is_empty() };
        let after = parts.try_fold(rest, |rest, part| Some(&rest[rest.find(part)? + part.len()..]));
        after.is_some_and(|rest| rest.ends_with(last))
    }

    /// `Base Layer.Attacks.Slash` and `Attacks/Slash` both name Slash.
    pub(crate) fn matches_state(&self, state: &str) -> bool {
        let tails = self.0.match_indices(['.', '/']).map(|(at, _)| &self.0[at + 1..]);
        self.matches(state) || tails.into_iter().any(|tail| Self(tail.into()).matches(state))
    }
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.replace(GAP, "…"))
    }
}
