//! Recorded play, so that both controllers get the same inputs.

use controller_fsm::{Contacts, Controller, Input, Tick};
use fastrand::Rng;

const DT: f32 = 1.0 / 60.0;

/// A player on a floor with ledges. `pace` is how many times a second they press jump; they turn as
/// often, and dash or meet a ledge a quarter as often. One who can attack does so as often as they
/// jump, and half of those times holds down.
pub(crate) fn record(mut player: Controller, ticks: usize, pace: f32) -> Vec<Tick> {
    let attack = player.own_moves().button("attack").ok();
    let (mut dice, mut height, mut axis, mut hold) = (Rng::with_seed(1), 0.0_f32, 0.0, 0_u8);
    let ticks = (0..ticks).map(|_| {
        let [turn, jump, dash, ledge] =
            [1.0, 1.0, 0.25, 0.25].map(|share| dice.f32() < share * pace * DT);
        if turn {
            axis = f32::from(dice.i8(-1..=1));
        }
        hold = if jump { dice.u8(1..30) } else { hold.saturating_sub(1) };
        if ledge && height <= 0.0 {
            height = 2.0;
        }
        let mut input = Input::new().with_axis(axis).with_jump(jump, hold > 0).with_dash(dash);
        if let Some(button) = attack.filter(|_| dice.f32() < pace * DT) {
            input = input.press(button).with_axis_y(dice.i8(-1..=0).into());
        }
        let contacts = Contacts::AIR.with_ground(height <= 0.0);
        height = (height + player.step(DT, input, contacts).displacement.y).max(0.0);
        Tick::new(DT, input, contacts)
    });
    ticks.collect()
}
