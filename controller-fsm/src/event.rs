use core::fmt;

use serde::Serialize;

use crate::set::{Member, Set};

/// Something that happened during a step: a cue for sound, dust or a debug overlay.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A dash covered its distance, or something cut it short.
    DashEnded,
    /// The character touched down.
    #[non_exhaustive]
    Landed {
        /// How fast it was falling, in units/s.
        speed: f32,
    },
    /// A launch took effect.
    Launched,
    /// A dash began.
    Dashed,
    /// A jump began. The step's transition says which kind.
    Jumped,
    /// A jump press came to nothing. A buffered press is reported once its wait is over.
    JumpRefused(Refusal),
    /// A dash press came to nothing. A buffered press is reported once its wait is over.
    DashRefused(Refusal),
    /// A press of grab, or of a button of the game's own, came to nothing. A step reports one at most.
    MoveRefused(Refusal),
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DashEnded => f.write_str("dash ended"),
            Self::Landed { .. } => f.write_str("landed"),
            Self::Launched => f.write_str("launched"),
            Self::Dashed => f.write_str("dashed"),
            Self::Jumped => f.write_str("jumped"),
            Self::JumpRefused(why) => write!(f, "no jump: {why}"),
            Self::DashRefused(why) => write!(f, "no dash: {why}"),
            Self::MoveRefused(why) => write!(f, "no move: {why}"),
        }
    }
}

/// Why a press came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Refusal {
    /// It just missed the coyote window.
    #[non_exhaustive]
    TooLate {
        /// By how many seconds.
        by: f32,
    },
    /// No ground came while it could wait.
    NoGround,
    /// A dash was under way.
    Dashing,
    /// The last dash, or the last use of the move, was too recent.
    #[non_exhaustive]
    CoolingDown {
        /// Seconds until the next may start.
        left: f32,
    },
    /// The config turns the move off.
    Disabled,
    /// A newer press took its place in the buffer.
    Replaced,
    /// The host launched, resumed or reset the character, or shut its windows.
    Cancelled,
    /// Every charge is spent until the next ground.
    NoCharges,
    /// `dash.in_air` is off.
    InAir,
    /// With `wall.alternate`, this wall has given its jump.
    SameWall,
    /// The character is crouched under a ceiling.
    NoRoom,
    /// Stamina is spent until the next ground.
    NoStamina,
    /// One of the game's own moves was under way.
    Busy,
    /// No move on that button could start: the state was wrong, or something else that it needs.
    NotNow,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLate { by } => write!(f, "too late by {:.0} ms", by * 1000.0),
            Self::NoGround => f.write_str("no ground came in time"),
            Self::Dashing => f.write_str("in the middle of a dash"),
            Self::CoolingDown { left } => write!(f, "cooling down for {:.0} ms", left * 1000.0),
            Self::Disabled => f.write_str("turned off in the config"),
            Self::Replaced => f.write_str("replaced by a newer press"),
            Self::Cancelled => f.write_str("cancelled by the game"),
            Self::NoCharges => f.write_str("no charges left until the ground"),
            Self::InAir => f.write_str("not allowed in the air"),
            Self::SameWall => f.write_str("already jumped off this wall"),
            Self::NoRoom => f.write_str("no room to stand"),
            Self::NoStamina => f.write_str("out of stamina"),
            Self::Busy => f.write_str("in the middle of a move"),
            Self::NotNow => f.write_str("it cannot start now"),
        }
    }
}

/// The events of one step, held without allocating.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Events {
    pub(crate) kinds: Set<EventKind>,
    pub(crate) landing_speed: f32,
    /// The fate of a press from an earlier step.
    pub(crate) buffered_jump_refused: Option<Refusal>,
    pub(crate) buffered_dash_refused: Option<Refusal>,
    pub(crate) jump_refused: Option<Refusal>,
    pub(crate) dash_refused: Option<Refusal>,
    pub(crate) move_refused: Option<Refusal>,
}

impl Events {
    /// The events in the order in which they happened.
    pub fn iter(&self) -> impl Iterator<Item = Event> + use<> {
        (*self).into_iter()
    }

    /// Whether nothing happened.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Whether there is an [`Event::Jumped`].
    #[inline]
    pub fn jumped(&self) -> bool {
        self.kinds.has(EventKind::Jumped)
    }

    /// Whether there is an [`Event::Landed`].
    #[inline]
    pub fn landed(&self) -> bool {
        self.kinds.has(EventKind::Landed)
    }

    /// Whether there is an [`Event::Dashed`].
    #[inline]
    pub fn dashed(&self) -> bool {
        self.kinds.has(EventKind::Dashed)
    }

    fn slot(&self, index: u8) -> Option<Event> {
        let when = |kind, event| self.kinds.has(kind).then_some(event);
        match index {
            0 => self.buffered_jump_refused.map(Event::JumpRefused),
            1 => self.buffered_dash_refused.map(Event::DashRefused),
            2 => when(EventKind::DashEnded, Event::DashEnded),
            3 => when(EventKind::Landed, Event::Landed { speed: self.landing_speed }),
            4 => when(EventKind::Launched, Event::Launched),
            5 => when(EventKind::Dashed, Event::Dashed),
            6 => when(EventKind::Jumped, Event::Jumped),
            7 => self.jump_refused.map(Event::JumpRefused),
            8 => self.dash_refused.map(Event::DashRefused),
            _ => self.move_refused.map(Event::MoveRefused),
        }
    }
}

impl IntoIterator for Events {
    type Item = Event;
    type IntoIter = EventIter;

    fn into_iter(self) -> EventIter {
        EventIter { events: self, slots: 0..10 }
    }
}

impl fmt::Debug for Events {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(*self).finish()
    }
}

/// The iterator over [`Events`].
#[derive(Clone, Debug)]
pub struct EventIter {
    events: Events,
    slots: core::ops::Range<u8>,
}

impl Iterator for EventIter {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        self.slots.find_map(|index| self.events.slot(index))
    }
}

/// The machine's float-free account of a tick, from which [`Events`] are made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EventKind {
    DashEnded,
    Landed,
    Launched,
    Dashed,
    Jumped,
    Obeyed,
    CoyoteShut,
    BufferLapsed,
    BufferReplaced,
    BufferCancelled,
    DashBufferLapsed,
    DashBufferReplaced,
    DashBufferCancelled,
    JumpStartedMove,
    DashStartedMove,
    /// A final move ignored a launch, whose velocity must now be dropped.
    PushIgnored,
}

impl Member for EventKind {
    #[inline(always)]
    fn index(self) -> u8 {
        self as u8
    }
}
