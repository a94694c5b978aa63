//! The values that an editor saves for a script's fields.

use std::sync::Arc;

/// `Link` is how one object names another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Saved<Link> {
    /// Also a number or a bool, as it was written.
    Text(Arc<str>),
    List(Vec<Self>),
    Map(Vec<(Arc<str>, Self)>),
    Link(Link),
}

impl<Link> Default for Saved<Link> {
    fn default() -> Self {
        Self::Map(Vec::new())
    }
}

impl<Link> Saved<Link> {
    pub(crate) fn entries(&self) -> &[(Arc<str>, Self)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    pub(crate) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(name, _)| &**name == key).map(|(_, value)| value)
    }

    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        if let Self::Text(text) = self.get(key)? { Some(text) } else { None }
    }

    pub(crate) fn number(&self, key: &str) -> Option<f64> {
        self.text(key)?.parse().ok()
    }

    pub(crate) fn link(&self, key: &str) -> Option<&Link> {
        if let Self::Link(link) = self.get(key)? { Some(link) } else { None }
    }

    /// Itself, and then every value within it.
    pub(crate) fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.items().iter().for_each(|item| item.visit(visit));
        self.entries().iter().for_each(|(_, value)| value.visit(visit));
    }

    pub(crate) fn with_links<Other>(&self, resolve: &impl Fn(&Link) -> Other) -> Saved<Other> {
        match self {
            Self::Text(text) => Saved::Text(text.clone()),
            Self::Link(link) => Saved::Link(resolve(link)),
            Self::List(items) => {
                Saved::List(items.iter().map(|one| one.with_links(resolve)).collect())
            }
            Self::Map(entries) => Saved::Map(
                entries
                    .iter()
                    .map(|(key, value)| (key.clone(), value.with_links(resolve)))
                    .collect(),
            ),
        }
    }
}
