use serde::{Deserialize, Serialize};

/// The `schema` number of everything that this crate stores or prints. A person may leave it out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub(crate) struct Schema;

impl From<Schema> for u32 {
    fn from(_: Schema) -> Self {
        1
    }
}

impl TryFrom<u32> for Schema {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match u32::from(Self) {
            known if known == number => Ok(Self),
            known => {
                Err(format!("schema {number} is unknown; this anim-graph reads schema {known}"))
            }
        }
    }
}
