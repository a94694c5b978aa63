use controller_fsm::{Config, ConfigWithMoves, MoveError, Moves, State};

use crate::recipes;
use crate::script::{Line, NONE, RIGHT, Script, Until};
use crate::sim::level::{self, PlacedRoom};
use crate::sim::rooms::Room;

/// What turns a move on or off.
#[derive(Debug)]
pub(super) enum Switch {
    Tuning(fn(&mut Config, bool)),
    Own(Moves),
}

/// One move, and the place to try it.
#[derive(Debug)]
pub struct Lesson {
    /// The move's name.
    pub name: &'static str,
    /// How to do it.
    pub hint: &'static str,
    pub(super) switch: Switch,
    pub(super) room: &'static Room,
    pub(super) keys: Vec<Line>,
}

impl Lesson {
    /// Whether it is a recipe, rather than a built-in move.
    pub fn is_recipe(&self) -> bool {
        matches!(self.switch, Switch::Own(_))
    }

    /// Whether the character has the move, however it is tuned.
    pub fn is_on(&self, character: &ConfigWithMoves) -> bool {
        match &self.switch {
            Switch::Tuning(turn) => {
                let mut off = character.config;
                turn(&mut off, false);
                off != character.config
            }
            Switch::Own(moves) => recipes::has(&character.moves, moves),
        }
    }

    /// The character with the move or without it. A move that is already on keeps its tuning.
    ///
    /// # Errors
    /// If a recipe clashes with another of the character's moves, or another move needs it.
    pub fn switched(
        &self,
        character: &ConfigWithMoves,
        on: bool,
    ) -> Result<ConfigWithMoves, MoveError> {
        let mut character = character.clone();
        match &self.switch {
            _ if self.is_on(&character) == on => {}
            Switch::Tuning(turn) => turn(&mut character.config, on),
            Switch::Own(moves) => character.moves = recipes::switch(&character.moves, moves, on)?,
        }
        Ok(character)
    }

    /// Its room.
    pub fn room(&self) -> &'static PlacedRoom {
        level::place_of(self.room)
    }

    /// Keys that do the move from the start of its room, under the default tuning.
    pub fn script(&self) -> Script {
        let keys = self.keys.iter().copied();
        Script::new(self.room, [(NONE, Until::Ticks(20))].into_iter().chain(keys))
    }
}

/// `keys`, and then on to the room's flag.
pub(super) fn to_the_flag(keys: &[Line]) -> Vec<Line> {
    [keys, &[(RIGHT, Until::AtFlag), (NONE, Until::In(State::Idle))]].concat()
}
