//! The keys that the tour presses.

use controller_fsm::{Input, State};

use crate::sim::Game;

/// When a set of keys has been held long enough.
#[derive(Clone, Copy)]
enum Until {
    Ticks(u32),
    /// The feet pass this x.
    Past(f32),
    In(State),
    AboutToLand,
    /// The clock passes this many seconds.
    Time(f64),
}

const NONE: Input = Input::new();
const RIGHT: Input = NONE.with_axis(1.0);
const JUMP: Input = NONE.with_jump(false, true);
const JUMP_RIGHT: Input = JUMP.with_axis(1.0);

const SCRIPT: &[(&str, Input, Until)] = &[
    ("Run off the ledge, and press jump a little late", NONE, Until::Ticks(20)),
    ("", RIGHT, Until::In(State::Fall)),
    ("", RIGHT, Until::Ticks(3)),
    ("", JUMP_RIGHT, Until::In(State::Fall)),
    ("", RIGHT, Until::AboutToLand),
    ("Press jump a little early", JUMP_RIGHT, Until::In(State::Jump)),
    ("", JUMP_RIGHT, Until::In(State::Fall)),
    ("", RIGHT, Until::In(State::Run)),
    (
        "Cross the hill without leaving the ground, then jump under a low ceiling",
        RIGHT,
        Until::Past(37.5),
    ),
    ("", JUMP_RIGHT, Until::In(State::Fall)),
    ("", RIGHT, Until::In(State::Run)),
    ("Dash, and try again too soon", RIGHT.with_dash(true), Until::Ticks(1)),
    ("", RIGHT, Until::In(State::Run)),
    ("", RIGHT.with_dash(true), Until::Ticks(1)),
    ("", RIGHT, Until::Past(46.0)),
    ("Jump up through a one-way platform", NONE, Until::Ticks(10)),
    ("", JUMP, Until::In(State::Fall)),
    ("", NONE, Until::In(State::Idle)),
    ("Ride the moving platform", NONE, Until::Time(9.6)),
    ("", RIGHT, Until::Past(50.5)),
    ("", NONE, Until::Time(12.2)),
    ("Step off, press jump too late, and take the spring", RIGHT, Until::In(State::Fall)),
    ("", RIGHT, Until::Ticks(5)),
    ("", JUMP_RIGHT, Until::Ticks(4)),
    ("", RIGHT, Until::Past(66.0)),
    ("", NONE, Until::In(State::Idle)),
    ("", NONE, Until::Ticks(10)),
];

/// Plays the tour's keys, tick by tick.
#[derive(Clone, Debug, Default)]
pub struct Script {
    line: usize,
    ticks: u32,
    jump_held: bool,
}

impl Script {
    /// Under other tuning a line's goal may never come, so none lasts longer than this.
    const PATIENCE: u32 = 400;

    /// The next tick's keys, with a heading if a new part begins. `None` at the end.
    pub fn next(&mut self, game: &Game) -> Option<(Input, Option<&'static str>)> {
        let over = match SCRIPT.get(self.line)?.2 {
            Until::Ticks(ticks) => self.ticks >= ticks,
            Until::Past(x) => game.body.feet.x > x,
            Until::In(state) => game.controller.state() == state,
            Until::AboutToLand => game.body.contacts.ground_near,
            Until::Time(seconds) => game.time > seconds,
        };
        if (over && self.ticks > 0) || self.ticks >= Self::PATIENCE {
            (self.line, self.ticks) = (self.line + 1, 0);
        }
        let &(heading, keys, _) = SCRIPT.get(self.line)?;
        let input = keys.with_jump(keys.jump_held && !self.jump_held, keys.jump_held);
        self.jump_held = keys.jump_held;
        self.ticks += 1;
        Some((input, (self.ticks == 1 && !heading.is_empty()).then_some(heading)))
    }
}
