use crate::clock::Deadlines;
use crate::machine::Abilities;
use crate::motion::Physics;
use crate::{Config, ConfigError};

/// A valid config and what follows from it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tuning {
    pub(crate) config: Config,
    pub(crate) abilities: Abilities,
    pub(crate) deadlines: Deadlines,
    pub(crate) physics: Physics,
}

impl Tuning {
    pub(crate) fn new(config: Config) -> Result<Self, ConfigError> {
        config.validate()?;
        Ok(Self {
            config,
            abilities: Abilities::new(&config),
            deadlines: Deadlines::new(&config),
            physics: Physics::new(&config),
        })
    }
}
