//! Random play, boiled down to one number that each platform must agree on.

#![cfg_attr(target_family = "wasm", no_std)]

#[cfg(target_family = "wasm")]
mod bare;

use core::fmt::{self, Write};

use controller_fsm::{Config, Contacts, Controller, Input, State};
use fastrand::Rng;

/// FNV-1a. `Debug` prints no two floats alike, so hashing that text compares bits.
struct Digest(u64);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text
            .bytes()
            .fold(self.0, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Ok(())
    }
}

fn tuning(dice: &mut Rng) -> Config {
    let mut config = Config::default().scaled(0.1 + 40.0 * dice.f32());
    config.jump.time_to_apex = 0.1 + dice.f32();
    (config.jump.air_jumps, config.wall.slide, config.wall.jump) = (1, true, true);
    config
}

/// Of every field of every step, with all moves on, uneven ticks and the host's controls.
#[unsafe(no_mangle)]
pub extern "C" fn digest(ticks: u32) -> u64 {
    let (mut dice, mut digest) = (Rng::with_seed(1), Digest(0xcbf2_9ce4_8422_2325));
    let mut player = Controller::new(tuning(&mut dice)).expect("the tuning is in range");
    let (mut input, mut contacts, mut states_seen) = (Input::new(), Contacts::GROUND, 0_u32);
    for _ in 0..ticks {
        let push = [dice.f32() * 40.0 - 20.0, dice.f32() * 40.0 - 20.0];
        match dice.u32(..2000) {
            0 => player.set_config(tuning(&mut dice)).expect("the tuning is in range"),
            1..5 => player.launch(push),
            5..9 => player.resume(push),
            9 => player.reset(),
            10..14 => player.shut_windows(),
            14..114 => input = input.with_axis(if dice.bool() { push[0] / 10.0 } else { 0.0 }),
            114..214 => input = input.press_jump(),
            214..314 => input = input.with_jump(false, false),
            314..354 => input = input.with_dash(true),
            354..554 => {
                let [near, ceiling, left, right] = [(); 4].map(|()| dice.u32(..4) == 0);
                contacts = Contacts::AIR.with_ground(dice.bool()).with_ground_near(near);
                contacts = contacts.with_ceiling(ceiling).with_walls(left, right);
            }
            _ => {}
        }
        let step = player.step(dice.f32() / 30.0, input, contacts);
        input = input.with_jump(false, input.jump_held).with_dash(false);
        states_seen |= 1 << step.state as u32;
        write!(digest, "{step:?}").expect("a digest takes any text");
    }
    assert_eq!(states_seen.count_ones() as usize, State::ALL.len());
    digest.0
}
