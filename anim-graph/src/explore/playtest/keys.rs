//! What is held and touched on one tick.

use controller_fsm::{Contacts, Controller, Input, Step, Tick};

pub(crate) const HZ: u16 = 60;
pub(super) const DT: f32 = 1.0 / HZ as f32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Keys {
    pub(super) input: Input,
    pub(super) contacts: Contacts,
}

impl Keys {
    pub(super) const STANDING: Self = Self { input: Input::new(), contacts: Contacts::GROUND };

    /// The same, on the tick after any press.
    pub(super) fn held(self) -> Self {
        let mut input = self.input.with_jump(false, self.input.jump_held).with_dash(false);
        input.buttons_pressed = 0;
        Self { input, ..self }
    }

    pub(super) fn steers_unlike(self, other: Self) -> bool {
        self.input.axis != other.input.axis
    }

    pub(super) fn tick(self) -> Tick {
        Tick::new(DT, self.input, self.contacts)
    }

    pub(super) fn is_basic(self) -> bool {
        let Input { axis_y, buttons_pressed, buttons_held, .. } = self.input;
        self.contacts.with_ground(false) == Contacts::AIR
            && (axis_y, buttons_pressed, buttons_held) == (0.0, 0, 0)
    }
}

pub(super) fn try_out(controller: &Controller, keys: Keys) -> Step {
    controller.clone().step(DT, keys.input, keys.contacts)
}

/// One of the things that are held or touched, each as a way to let go of it.
fn releases(keys: Keys) -> impl Iterator<Item = Box<dyn Fn(&mut Keys)>> {
    let fixed: [fn(&mut Keys); 4] = [
        |keys| keys.contacts = keys.contacts.with_walls(false, false),
        |keys| keys.contacts.ladder = false,
        |keys| keys.contacts.ledge = false,
        |keys| keys.input.axis_y = 0.0,
    ];
    let bits = |all: u64| (0..64).map(|bit| 1 << bit).filter(move |bit| all & bit != 0);
    let buttons = bits(keys.input.buttons_held)
        .map(|bit: u64| Box::new(move |keys: &mut Keys| keys.input.buttons_held &= !bit) as _);
    let sensors = bits(keys.contacts.sensors)
        .map(|bit: u64| Box::new(move |keys: &mut Keys| keys.contacts.sensors &= !bit) as _);
    fixed.into_iter().map(|release| Box::new(release) as _).chain(buttons).chain(sensors)
}

/// `keys`, without whatever the present state does not need: water stays, and a hit does not.
pub(super) fn needed(controller: &Controller, mut keys: Keys, may_release_jump: bool) -> Keys {
    let jump =
        may_release_jump.then(|| Box::new(|keys: &mut Keys| keys.input.jump_held = false) as _);
    for release in releases(keys).chain(jump) {
        let mut fewer = keys;
        release(&mut fewer);
        if fewer == keys {
            continue;
        }
        let (with, without) = (try_out(controller, keys), try_out(controller, fewer));
        let is_needless = match (with.transition, without.transition) {
            (None, None) => {
                fewer.input.axis_y == keys.input.axis_y || with.velocity == without.velocity
            }
            (Some(_), None) => true,
            (with, without) => with == without,
        };
        if is_needless {
            keys = fewer;
        }
    }
    keys
}
