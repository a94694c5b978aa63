//! The controller's states and the game's own moves, as one kind of thing, and sets of them.

use controller_fsm::{Controller, MoveId, Moves, State, Step};

/// One of the controller's states or one of the game's own moves, by its number in the exports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Activity(u8);

const FIRST_OWN: u8 = State::Own as u8;
/// Own moves have the upper half of a set's bits.
const FIRST_OWN_BIT: u8 = 64;
const _: () = assert!(State::ALL.len() <= FIRST_OWN_BIT as usize && Moves::MAX <= 64);

impl Activity {
    pub(crate) fn new(state: State, own_move: Option<MoveId>) -> Self {
        own_move.map_or(state.into(), Self::from)
    }

    pub(crate) fn of(step: &Step) -> Self {
        Self::new(step.state, step.own_move)
    }

    pub(crate) fn of_controller(controller: &Controller) -> Self {
        let is_current = |id: &MoveId| id.path() == controller.state_path();
        match controller.state() {
            State::Own => Self::new(State::Own, controller.own_moves().ids().find(is_current)),
            state => state.into(),
        }
    }

    pub(crate) fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn state(self) -> State {
        State::ALL.get(usize::from(self.0)).copied().unwrap_or(State::Own)
    }

    pub(crate) fn path(self, moves: &Moves) -> String {
        let own = self.0.checked_sub(FIRST_OWN).and_then(|index| moves.ids().nth(index.into()));
        own.as_ref().map_or(self.state().path(), MoveId::path).to_owned()
    }

    pub(crate) fn name(self, moves: &Moves) -> String {
        crate::text::last_name(&self.path(moves)).to_owned()
    }

    /// Whether it is one of the five that the default config has.
    pub(crate) fn is_basic(self) -> bool {
        self.0 <= State::Dashing as u8
    }
}

impl From<State> for Activity {
    fn from(state: State) -> Self {
        Self(state as u8)
    }
}

impl From<MoveId> for Activity {
    fn from(id: MoveId) -> Self {
        Self(id.number() as u8)
    }
}

impl PartialEq<State> for Activity {
    fn eq(&self, state: &State) -> bool {
        self.state() == *state
    }
}

/// A set of the controller's states and the game's own moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct States(u128);

impl States {
    pub(crate) const GROUND: Self = Self::of(&[State::Idle, State::Run]);
    pub(crate) const AIR: Self = Self::of(&[State::Jump, State::Fall]);

    /// `states` are built in.
    pub(crate) const fn of(mut states: &[State]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = states {
            bits |= 1 << *first as u8;
            states = rest;
        }
        Self(bits)
    }

    pub(crate) fn only(activity: impl Into<Activity>) -> Self {
        let Activity(number) = activity.into();
        Self(1 << number.checked_sub(FIRST_OWN).map_or(number, |index| FIRST_OWN_BIT + index))
    }

    pub(crate) fn has(self, activity: impl Into<Activity>) -> bool {
        self.meets(Self::only(activity))
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = Activity> {
        std::iter::from_fn(move || {
            let bit = (!self.is_empty()).then(|| self.0.trailing_zeros() as u8)?;
            self.0 &= self.0 - 1;
            Some(Activity(bit.checked_sub(FIRST_OWN_BIT).map_or(bit, |index| FIRST_OWN + index)))
        })
    }
}

impl FromIterator<Activity> for States {
    fn from_iter<T: IntoIterator<Item = Activity>>(activities: T) -> Self {
        Self(activities.into_iter().fold(0, |bits, one| bits | Self::only(one).0))
    }
}
