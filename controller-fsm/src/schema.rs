//! The versions of a stored config or snapshot.
//!
//! In a text format, keys have only been added, so the schema is still 1. A binary format may store
//! values by their place alone. There the first release's layout is 1, and today's is 2.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, IntoDeserializer, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The `schema` number. Reading refuses one that it does not know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Schema;

fn current(is_text: bool) -> u32 {
    if is_text { 1 } else { 2 }
}

fn check<E: de::Error>(number: u32, is_text: bool) -> Result<u32, E> {
    let current = current(is_text);
    if (1..=current).contains(&number) {
        return Ok(number);
    }
    Err(E::custom(format_args!(
        "schema {number} is unknown to this release, which reads schema {current}"
    )))
}

impl Serialize for Schema {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = current(serializer.is_human_readable());
        serializer.serialize_u32(number)
    }
}

impl<'de> Deserialize<'de> for Schema {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_text = deserializer.is_human_readable();
        check(u32::deserialize(deserializer)?, is_text).map(|_| Self)
    }
}

/// A struct whose first field is its [`Schema`].
pub(crate) trait Stored: de::DeserializeOwned {
    const NAME: &str;
    const EXPECTING: &str;

    /// Reads what follows the schema in binary layout 1.
    fn read_first_layout<'de, A: SeqAccess<'de>>(parts: A) -> Result<Self, A::Error>;
}

/// Reads a struct with these keys, by name or in either binary layout.
pub(crate) fn read<'de, T: Stored, D: Deserializer<'de>>(
    deserializer: D,
    keys: &'static [&'static str],
) -> Result<T, D::Error> {
    deserializer.deserialize_struct(T::NAME, keys, Reader(keys.len() - 1, PhantomData))
}

pub(crate) fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    parts: &mut A,
) -> Result<T, A::Error> {
    parts.next_element()?.ok_or_else(|| de::Error::custom("the stored data ends too soon"))
}

/// Reads the `count` fields that follow the schema. Any later ones take their defaults.
pub(crate) fn read_fields<'de, T: Stored, A: SeqAccess<'de>>(
    parts: A,
    count: usize,
) -> Result<T, A::Error> {
    T::deserialize(SeqAccessDeserializer::new(Fields { schema: Some(1), parts, left: count }))
}

/// Holds the number of fields that follow the schema.
struct Reader<T>(usize, PhantomData<T>);

impl<'de, T: Stored> de::Visitor<'de> for Reader<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTING)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<T, A::Error> {
        match check(next(&mut parts)?, false)? {
            1 => T::read_first_layout(parts),
            _ => read_fields(parts, self.0),
        }
    }
}

/// Puts the schema back in front of the fields, for a derived reader.
struct Fields<A> {
    schema: Option<u32>,
    parts: A,
    left: usize,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Fields<A> {
    type Error = A::Error;

    fn next_element_seed<S: de::DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        if let Some(schema) = self.schema.take() {
            return seed.deserialize(schema.into_deserializer()).map(Some);
        }
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.parts.next_element_seed(seed)
    }
}
