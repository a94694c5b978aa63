//! All that a body remembers, which is also its stored form.

use serde::{Deserialize, Serialize};

use super::rect::EDGE_OF_WORLD;
use super::{Body, BodyConfig, Outcome};
use crate::config::ConfigError;
use crate::input::Contacts;
use crate::schema::Schema;
use crate::vec2::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Body")]
pub(super) struct BodyState {
    #[serde(default)]
    pub(super) schema: Schema,
    pub(super) config: BodyConfig,
    pub(super) feet: [i64; 2],
    pub(super) crouched: bool,
    /// The height of the ledge that `contacts` reports.
    pub(super) ledge: Option<i64>,
    #[serde(with = "StoredContacts")]
    pub(super) contacts: Contacts,
    pub(super) outcome: Outcome,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Contacts", deny_unknown_fields)]
struct StoredContacts {
    ground: bool,
    ground_near: bool,
    ceiling: bool,
    wall_left: bool,
    wall_right: bool,
    landing: bool,
    ladder: bool,
    ledge: bool,
    ground_velocity: Vec2,
    #[serde(skip)]
    sensors: u64,
}

impl From<Body> for BodyState {
    fn from(body: Body) -> Self {
        body.0
    }
}

impl TryFrom<BodyState> for Body {
    type Error = ConfigError;

    fn try_from(stored: BodyState) -> Result<Self, ConfigError> {
        stored.config.validate()?;
        let limit = 2.0 * EDGE_OF_WORLD as f32;
        for place in stored.feet.into_iter().chain(stored.ledge) {
            ConfigError::unless_between("feet or ledge", place as f32, -limit, limit)?;
        }
        Ok(Self(stored))
    }
}
