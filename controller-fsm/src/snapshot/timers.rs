use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::clock::Clock;
use crate::timer::Timer;

/// Stored by name. One that is absent has never run, so a new timer changes nothing here.
pub(super) struct Timers(pub(super) [StoredTimer; Timer::COUNT]);

impl Serialize for Timers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Timer::ALL.iter().zip(&self.0))
    }
}

impl<'de> Deserialize<'de> for Timers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(
            [StoredTimer { running: false, age: Clock::LONG_AGO }; Timer::COUNT],
        ))
    }
}

impl<'de> de::Visitor<'de> for Timers {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("timers by name")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((timer, stored)) = map.next_entry::<Timer, _>()? {
            self.0[timer as usize] = stored;
        }
        Ok(self)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredTimer {
    pub(super) running: bool,
    pub(super) age: f64,
}
