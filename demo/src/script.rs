//! Keys that are pressed for the player: by the tour, and by each lesson.

use controller_fsm::{Input, State};

use crate::sim::Game;
use crate::sim::level::{self, PlacedRoom};
use crate::sim::rooms::Room;

/// The keys that are down. One that was not down before is a press.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Held {
    axis: f32,
    axis_y: f32,
    jump: bool,
    dash: bool,
    button: Option<&'static str>,
}

pub(crate) const NONE: Held =
    Held { axis: 0.0, axis_y: 0.0, jump: false, dash: false, button: None };
pub(crate) const LEFT: Held = Held { axis: -1.0, ..NONE };
pub(crate) const RIGHT: Held = Held { axis: 1.0, ..NONE };

impl Held {
    pub(crate) const fn up(self) -> Self {
        Self { axis_y: 1.0, ..self }
    }

    pub(crate) const fn down(self) -> Self {
        Self { axis_y: -1.0, ..self }
    }

    pub(crate) const fn jump(self) -> Self {
        Self { jump: true, ..self }
    }

    pub(crate) const fn dash(self) -> Self {
        Self { dash: true, ..self }
    }

    pub(crate) const fn button(self, name: &'static str) -> Self {
        Self { button: Some(name), ..self }
    }
}

/// When a set of keys has been held long enough.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Until {
    /// This many sixtieths of a second, at any tick rate.
    Ticks(u8),
    /// The clock passes this many seconds.
    Time(f64),
    /// The feet pass this x of the room.
    Past(f32),
    Above(f32),
    Below(f32),
    In(State),
    /// In the move of the game's own that has this path.
    InMove(&'static str),
    OnGround,
    AtWall,
    /// The feet are level with the room's flag, or past it.
    AtFlag,
}

pub(crate) type Line = (Held, Until);

/// Presses keys tick by tick, in one room.
#[derive(Clone, Debug)]
pub struct Script {
    room: &'static PlacedRoom,
    lines: Vec<Line>,
    line: usize,
    /// When the present line began.
    since: Option<f64>,
    before: Held,
}

impl Script {
    /// Under other tuning a line's goal may never come, so none lasts more seconds than this.
    const LONGEST_LINE: f64 = 5.0;

    pub(crate) fn new(room: &Room, lines: impl IntoIterator<Item = Line>) -> Self {
        let lines = lines.into_iter().collect();
        Self { room: level::place_of(room), lines, line: 0, since: None, before: NONE }
    }

    /// The room that it is played in, from the start.
    pub fn room(&self) -> &'static PlacedRoom {
        self.room
    }

    /// The next tick's keys. `None` at the end.
    pub fn next(&mut self, game: &Game) -> Option<Input> {
        let (_, until) = *self.lines.get(self.line)?;
        if self.since.is_some_and(|since| self.is_over(until, game, game.time - since)) {
            (self.line, self.since) = (self.line + 1, None);
        }
        let (held, _) = *self.lines.get(self.line)?;
        self.since.get_or_insert(game.time);
        let before = std::mem::replace(&mut self.before, held);
        let input = Input::new()
            .with_axis(held.axis)
            .with_axis_y(held.axis_y)
            .with_jump(held.jump && !before.jump, held.jump)
            .with_dash(held.dash && !before.dash);
        let button = held.button.and_then(|name| game.controller.own_moves().button(name).ok());
        let is_press = held.button != before.button;
        Some(button.map_or(input, |button| input.with_button(button, is_press, true)))
    }

    fn is_over(&self, until: Until, game: &Game, seconds: f64) -> bool {
        let (feet, contacts) = (game.body.feet(), game.body.contacts());
        let is_reached = match until {
            Until::Ticks(ticks) => seconds * 60.0 + 0.01 >= ticks.into(),
            Until::Time(time) => game.time > time,
            Until::Past(x) => feet.x > self.room.at([x, 0.0]).x,
            Until::Above(y) => feet.y > y,
            Until::Below(y) => feet.y < y,
            Until::In(state) => game.controller.state() == state,
            Until::InMove(path) => game.controller.state_path() == path,
            Until::OnGround => contacts.ground,
            Until::AtWall => contacts.wall_left || contacts.wall_right,
            Until::AtFlag => self.room.flag().is_none_or(|flag| feet.x > flag.x - 0.5),
        };
        is_reached || seconds >= Self::LONGEST_LINE
    }
}
