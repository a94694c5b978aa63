use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The `schema` number of a stored config or snapshot. Reading refuses one that it does not know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Schema;

impl Schema {
    const CURRENT: u32 = 1;
}

impl Serialize for Schema {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(Self::CURRENT)
    }
}

impl<'de> Deserialize<'de> for Schema {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            Self::CURRENT => Ok(Self),
            other => Err(de::Error::custom(format_args!(
                "schema {other} is unknown to this release, which reads schema {}",
                Self::CURRENT
            ))),
        }
    }
}
