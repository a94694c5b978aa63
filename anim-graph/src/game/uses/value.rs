//! All that an expression may be.

use smallvec::{SmallVec, smallvec};

use super::Pattern;
use crate::game::assets::AssetId;
use crate::game::objects::{ComponentId, ObjectId};
use crate::game::scripts::ClassId;

/// Past this many, a set is cut down to the kinds of thing that it holds.
const MAX_ATOMS: usize = 96;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Atom {
    /// Marks a set that was cut down, and so stays that way.
    Many,
    Unknown,
    /// Unknown, but of a type that is neither an animator nor one of the game's classes.
    Foreign,
    Null,
    Bool(bool),
    /// The bits of an `f64`.
    Number(u64),
    /// A member of an enum.
    Constant(ClassId, u64),
    /// Also its hash.
    Text(Pattern),
    /// Also its transform.
    Object(ObjectId),
    Component(ComponentId),
    /// Something made by `new`, or saved within a script's values.
    Instance(usize),
    Class(ClassId),
    AnyOf(ClassId),
    AnyAnimator,
    /// What `GetCurrentAnimatorStateInfo` gives for this animator, or for any.
    StateOf(Option<ComponentId>),
    /// That of a Godot tree, at this path.
    Playback(ComponentId, Pattern),
    Asset(AssetId),
}

impl Atom {
    pub(super) fn number(number: f64) -> Self {
        Self::Number((number + 0.0).to_bits())
    }

    pub(super) fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Bool(truth) => Some(truth.into()),
            Self::Number(bits) | Self::Constant(_, bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }
}

/// A sorted set. A collection is the set of its items.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Value(SmallVec<[Atom; 2]>);

impl From<Atom> for Value {
    fn from(atom: Atom) -> Self {
        Self(smallvec![atom])
    }
}

impl FromIterator<Atom> for Value {
    fn from_iter<I: IntoIterator<Item = Atom>>(atoms: I) -> Self {
        Self::of(atoms.into_iter().collect())
    }
}

impl FromIterator<Self> for Value {
    fn from_iter<I: IntoIterator<Item = Self>>(values: I) -> Self {
        let mut values = values.into_iter();
        let mut all = values.next().unwrap_or_default();
        let first = all.0.len();
        for value in values {
            // Most are the same as the first, and need no sorting.
            if all.0[..first] != value.0[..] {
                all.0.extend(value.0);
            }
        }
        if all.0.len() == first { all } else { Self::of(all.0) }
    }
}

impl Value {
    fn of(mut atoms: SmallVec<[Atom; 2]>) -> Self {
        atoms.sort_unstable();
        atoms.dedup();
        if atoms.len() > MAX_ATOMS || atoms.first() == Some(&Atom::Many) {
            atoms.retain(|atom| matches!(atom, Atom::AnyOf(_) | Atom::AnyAnimator | Atom::Null));
            atoms.insert_many(0, [Atom::Many, Atom::Unknown]);
        }
        Self(atoms)
    }

    pub(super) fn unknown() -> Self {
        Atom::Unknown.into()
    }

    pub(super) fn of_truth([may_be_false, may_be_true]: [bool; 2]) -> Self {
        let atoms = [(may_be_false, false), (may_be_true, true)].into_iter();
        Self(atoms.filter(|&(may_be, _)| may_be).map(|(_, truth)| Atom::Bool(truth)).collect())
    }

    pub(super) fn atoms(&self) -> &[Atom] {
        &self.0
    }

    /// Says whether it grew.
    pub(super) fn join(&mut self, other: &Self) -> bool {
        if other.0.iter().all(|atom| self.0.binary_search(atom).is_ok()) {
            return false;
        }
        let joined: Self = self.0.iter().chain(&other.0).cloned().collect();
        std::mem::replace(self, joined) != *self
    }

    /// Whether it may be false, and whether it may be true.
    pub(super) fn truth(&self) -> [bool; 2] {
        let may_be = |truth: bool| {
            let is_opposite = |atom: &Atom| match atom {
                Atom::Text(text) => text.exact().is_some_and(|text| text.is_empty() == truth),
                _ => *atom == Atom::Bool(!truth) || (truth && *atom == Atom::Null),
            };
            !self.0.iter().all(is_opposite)
        };
        [may_be(false), may_be(true)]
    }

    /// `None` unless every one is known.
    pub(super) fn numbers(&self) -> Option<Vec<f64>> {
        self.0.iter().map(Atom::as_number).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    }

    /// What it may be as a name. Null and empty text name nothing.
    pub(super) fn names(&self) -> Vec<Pattern> {
        let mut names: Vec<_> = (self.0.iter())
            .filter_map(|atom| match atom {
                Atom::Text(text) => (text.exact() != Some("")).then(|| text.clone()),
                // Zero is a hash that is yet to be worked out.
                Atom::Null | Atom::Number(0) => None,
                _ => Some(Pattern::any()),
            })
            .collect();
        names.dedup();
        names
    }
}
