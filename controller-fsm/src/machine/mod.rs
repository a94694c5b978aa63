//! Decides. All discrete state lives here and changes only inside [`Machine::decide`], which sees
//! no float. That is what makes the exhaustive search over [`Facts`] sound.
//!
//! ```text
//! Character                 the host's orders, then a dash, then a jump
//! ├─ Grounded {Idle, Run}   losing the ground
//! ├─ Airborne {Jump, Fall,  landing
//! │            WallSlide}
//! └─ Dashing
//! ```
//!
//! statig's traits are implemented by hand because its macro needs every handler in one file. There
//! are no entry actions: statig would run them again when a snapshot is restored.

mod airborne;
mod character;
mod dashing;
mod facts;
mod grounded;
mod memory;
mod turn;

use statig::StateOrSuperstate;
use statig::blocking::{self, InitializedStateMachine, IntoStateMachine, IntoStateMachineExt};

pub(crate) use facts::{Abilities, Fact, Facts, Orders, Push};
pub(crate) use memory::Memory;
use turn::Turn;
pub(crate) use turn::{Command, Decision};

use crate::{State, Transition};

type Outcome = statig::Outcome<Leaf>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Leaf {
    Idle,
    Run,
    /// A launch is not `cuttable`: letting go of jump does not shorten it.
    Jump {
        cuttable: bool,
    },
    Fall,
    Dashing {
        grounded: bool,
    },
    WallSlide,
}

impl Leaf {
    #[inline]
    pub(crate) fn state(self) -> State {
        match self {
            Self::Idle => State::Idle,
            Self::Run => State::Run,
            Self::Jump { .. } => State::Jump,
            Self::Fall => State::Fall,
            Self::WallSlide => State::WallSlide,
            Self::Dashing { .. } => State::Dashing,
        }
    }

    #[inline]
    pub(crate) fn grounded(self) -> bool {
        matches!(self, Self::Idle | Self::Run | Self::Dashing { grounded: true })
    }
}

#[derive(Debug)]
pub(crate) enum Branch {
    Character,
    Grounded,
    Airborne,
}

impl IntoStateMachine for Memory {
    type Event<'event> = Facts;
    type Context<'context> = Turn;
    type State = Leaf;
    type Superstate<'leaf> = Branch;

    fn initial() -> Leaf {
        Leaf::Idle
    }

    #[inline]
    fn before_dispatch(
        &mut self,
        handler: StateOrSuperstate<'_, Leaf, Branch>,
        facts: &Facts,
        turn: &mut Turn,
    ) {
        // The leaf is asked first, and once a tick.
        if let StateOrSuperstate::State(&leaf) = handler {
            self.begin_turn(leaf, facts, turn);
        }
    }
}

impl blocking::State<Memory> for Leaf {
    #[inline]
    fn call_handler(&mut self, _: &mut Memory, facts: &Facts, turn: &mut Turn) -> Outcome {
        match self {
            _ if turn.urge.is_some() => Outcome::Super,
            Self::Idle => grounded::idle(facts, turn),
            Self::Run => grounded::run(facts, turn),
            Self::Jump { .. } => airborne::jump(facts, turn),
            Self::Fall => airborne::fall(facts, turn),
            Self::WallSlide => airborne::wall_slide(facts, turn),
            Self::Dashing { grounded } => dashing::dashing(grounded, facts, turn),
        }
    }

    #[inline]
    fn superstate(&mut self) -> Option<Branch> {
        Some(match self {
            Self::Idle | Self::Run => Branch::Grounded,
            Self::Jump { .. } | Self::Fall | Self::WallSlide => Branch::Airborne,
            Self::Dashing { .. } => Branch::Character,
        })
    }
}

impl blocking::Superstate<Memory> for Branch {
    #[inline]
    fn call_handler(&mut self, memory: &mut Memory, facts: &Facts, turn: &mut Turn) -> Outcome {
        match self {
            Self::Character => character::character(memory, facts, turn),
            _ if turn.urge.is_some() => Outcome::Super,
            Self::Grounded => grounded::grounded(turn),
            Self::Airborne => airborne::airborne(facts, turn),
        }
    }

    #[inline]
    fn superstate(&mut self) -> Option<Self> {
        match self {
            Self::Character => None,
            Self::Grounded | Self::Airborne => Some(Self::Character),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Machine(InitializedStateMachine<Memory>);

impl Machine {
    pub(crate) fn at(leaf: Leaf, memory: Memory) -> Self {
        let mut machine = memory.uninitialized_state_machine();
        *machine.state_mut() = leaf;
        Self(machine.init_with_context(&mut Turn::new(Abilities::default())))
    }

    #[inline]
    pub(crate) fn leaf(&self) -> Leaf {
        *self.0.state()
    }

    #[inline]
    pub(crate) fn memory(&self) -> Memory {
        *self.0.inner()
    }

    #[inline]
    pub(crate) fn decide(
        &mut self,
        facts: &Facts,
        abilities: Abilities,
    ) -> (Decision, Option<Transition>) {
        let from = self.leaf().state();
        let mut turn = Turn::new(abilities);
        self.0.handle_with_context(facts, &mut turn);
        let transition =
            turn.cause.map(|cause| Transition { from, to: self.leaf().state(), cause });
        (turn.decision, transition)
    }
}
