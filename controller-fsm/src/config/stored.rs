//! Reading a config, so that a stored one is held to the same ranges as one built in code.

use core::fmt;

use serde::{Deserialize, Deserializer, de};

use super::{
    Config, ConfigError, DashConfig, FallConfig, JumpConfig, RunConfig, WallConfig, field,
};
use crate::schema::Schema;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Config", expecting = "a controller config")]
pub(super) struct Unchecked {
    schema: Schema,
    run: RunConfig,
    jump: JumpConfig,
    fall: FallConfig,
    dash: DashConfig,
    wall: WallConfig,
}

impl TryFrom<Unchecked> for Config {
    type Error = ConfigError;

    fn try_from(unchecked: Unchecked) -> Result<Self, ConfigError> {
        let Unchecked { schema, run, jump, fall, dash, wall } = unchecked;
        let config = Self { schema, run, jump, fall, dash, wall };
        config.validate().map(|()| config)
    }
}

/// Takes any number, so that `-1` and `1.5` are refused by name rather than as a wrong type.
pub(super) fn air_jumps<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    struct Count;

    impl de::Visitor<'_> for Count {
        type Value = u32;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a whole number for jump.air_jumps")
        }

        fn visit_f64<E: de::Error>(self, count: f64) -> Result<u32, E> {
            let count = count as f32;
            field::AIR_JUMPS.check(count).map(|()| count as u32).map_err(E::custom)
        }

        fn visit_i64<E: de::Error>(self, count: i64) -> Result<u32, E> {
            self.visit_f64(count as f64)
        }

        fn visit_u64<E: de::Error>(self, count: u64) -> Result<u32, E> {
            self.visit_f64(count as f64)
        }
    }

    deserializer.deserialize_u32(Count)
}
