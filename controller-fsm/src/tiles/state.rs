//! All that a body remembers, which is also its stored form.

use serde::{Deserialize, Serialize};

use super::BodyConfig;
use crate::input::Contacts;
use crate::schema::Schema;
use crate::vec2::Vec2;

/// How the last move went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// It moved as far as there was room.
    Moved,
    /// It began inside a tile, was put in the nearest free place within one tile, and moved from there.
    PushedOut,
    /// It began inside a tile, with no free place that near. It stays, and reports ground, until it is
    /// placed elsewhere or the map changes.
    Stuck,
    /// A solid platform overlaps it, as when one has pushed it against a wall. It is inside no tile,
    /// and that platform does not block it until they part.
    Crushed,
}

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
