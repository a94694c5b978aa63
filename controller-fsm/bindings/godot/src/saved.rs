//! The text that `save_state` gives and `load_state` takes.

use controller_fsm::Controller;
use serde::{Deserialize, Serialize};

use crate::input::Scripted;
use crate::motion::Motion;

const SCHEMA: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saved {
    schema: u32,
    pub(crate) controller: Controller,
    /// Relative to the parent, since a round trip through global space would lose bits.
    pub(crate) position: [f32; 2],
    pub(crate) facing: i8,
    pub(crate) motion: Motion,
    pub(crate) input: Scripted,
}

impl Saved {
    pub(crate) fn new(
        controller: Controller,
        position: [f32; 2],
        facing: i8,
        motion: Motion,
        input: Scripted,
    ) -> Self {
        Self { schema: SCHEMA, controller, position, facing, motion, input }
    }

    pub(crate) fn from_json(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            schema: u32,
        }

        let unreadable = |why| format!("this is not text from save_state: {why}");
        let Header { schema } = serde_json::from_str(text).map_err(unreadable)?;
        if schema != SCHEMA {
            return Err(format!("the save has schema {schema}, but this addon reads {SCHEMA}"));
        }
        let saved: Self = serde_json::from_str(text).map_err(unreadable)?;
        if saved.facing.unsigned_abs() != 1 {
            return Err(format!("facing is {}, but must be -1 or 1", saved.facing));
        }
        Ok(saved)
    }
}
