use crate::clock::{Deadlines, deadline};
use crate::config::{Config, ConfigError};
use crate::machine::Abilities;
use crate::motion::Physics;
use crate::moves::own::Moves;

/// A valid config, the game's own moves, and what follows from them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tuning {
    pub(crate) config: Config,
    pub(crate) moves: Moves,
    pub(crate) abilities: Abilities,
    pub(crate) deadlines: Deadlines,
    pub(crate) physics: Physics,
    /// Unless some optional move is on, a step leaves out the facts that only they read.
    pub(crate) reads_every_fact: bool,
}

impl Tuning {
    pub(crate) fn new(config: Config, moves: Moves) -> Result<Self, ConfigError> {
        config.validate()?;
        let abilities = Abilities::new(&config);
        let dash = config.dash.directions > 2 || config.dash.charges > 0;
        Ok(Self {
            reads_every_fact: dash || abilities.grabs() || abilities.crouch || !moves.is_empty(),
            config,
            moves,
            abilities,
            deadlines: Deadlines::new(&config),
            physics: Physics::new(&config),
        })
    }

    #[inline]
    pub(crate) fn stamina_deadline(&self) -> f64 {
        deadline(self.config.wall.stamina)
    }
}
