//! Random play, boiled down to one number that each platform must agree on.

#![cfg_attr(target_family = "wasm", no_std)]

#[cfg(target_family = "wasm")]
mod bare;

use core::fmt::{self, Write};

#[cfg(target_family = "wasm")]
use bare::with_heap;
use controller_fsm::tiles::{Body, BodyConfig, Platform, Tile};
use controller_fsm::{Config, Contacts, Controller, Input, Move, State};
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

#[cfg(not(target_family = "wasm"))]
fn with_heap<T>(set_up: impl FnOnce() -> T) -> T {
    set_up()
}

fn tuning(dice: &mut Rng) -> Config {
    let mut config = Config::default().scaled(0.1 + 40.0 * dice.f32());
    let Config { jump, fall, dash, wall, crouch, ladder, ledge, .. } = &mut config;
    (jump.time_to_apex, jump.apex_gravity_scale) = (0.1 + dice.f32(), 0.1 + 0.9 * dice.f32());
    (jump.air_jumps, jump.lift_time, fall.fast_speed) = (1, 0.1, fall.max_speed * 1.5);
    (dash.directions, dash.charges, dash.jump_cancel, dash.buffer_time) = (8, 1, true, 0.1);
    (wall.slide, wall.jump, wall.alternate, wall.climb, wall.stamina) =
        (true, true, true, true, 0.3);
    (crouch.enabled, ladder.enabled, ledge.enabled) = (true, true, true);
    config
}

/// Between them they use every key that moves the character, and every clock.
fn own_moves() -> [Move; 6] {
    let roll = Move::new("Roll").from(["Grounded", "Fall"]).on("roll").buffer(0.2).charges(1);
    let hurt = Move::new("Hurt").from(["Any"]).sensor("hurt").cooldown(1.0);
    let glide = Move::new("Airborne/Glide").from(["Fall"]).while_held("glide");
    [
        roll.lasts(0.3).velocity(12.3, 0.0).cancel(["jump"]).cancel_after(0.1),
        Move::new("Airborne/Vault").from(["Roll"]).held(["up"]).after(0.2).height(2.7).refill(),
        hurt.launch(-6.1, 8.3).no_steering().lasts(0.4),
        glide.gravity_scale(0.3).fall_speed(2.1),
        Move::new("Swim").from(["Any"]).while_sensor("water").speed(4.1).vertical_speed(3.7),
        Move::new("Dead").from(["Hurt"]).sensor("dead").final_state(),
    ]
}

/// Of every field of every step, with all moves on, uneven ticks and the host's controls.
#[unsafe(no_mangle)]
pub extern "C" fn digest(ticks: u32) -> u64 {
    let (mut dice, mut digest) = (Rng::with_seed(1), Digest(0xcbf2_9ce4_8422_2325));
    // With no moves of its own, a controller needs no heap even to be made.
    let plain = Controller::new(tuning(&mut dice)).expect("the tuning is in range");
    let own = with_heap(|| Controller::with_moves(*plain.config(), own_moves()));
    for mut player in [plain, own.expect("the moves make sense")] {
        play(&mut player, ticks, &mut dice, &mut digest);
    }
    collide(ticks / 4, &mut dice, &mut digest);
    digest.0
}

/// A body thrown about an endless, cluttered map.
fn collide(moves: u32, dice: &mut Rng, digest: &mut Digest) {
    const TILES: [Tile; 5] =
        [Tile::Solid, Tile::OneWay, Tile::Ladder, Tile::SLOPE_UP, Tile::Slope(0.7, 0.1)];
    let tile_at = |column: i32, row: i32| {
        let mut cell = Rng::with_seed((i64::from(column) << 32 | i64::from(row as u32)) as u64);
        TILES.get(cell.u32(..20) as usize).copied().unwrap_or_default()
    };
    let mut body =
        Body::new(BodyConfig::default().scaled(12.3), [0.0, 0.0]).expect("it is in range");
    for _ in 0..moves {
        let [x, y, beside, below] = [(); 4].map(|()| dice.f32() * 30.0 - 15.0);
        let corner = [body.feet().x + beside, body.feet().y + below];
        let platform = Platform::solid(corner, [9.1, 3.3]).moved_by([y / 7.0, x / 7.0], 0.02);
        body.move_by([x, y], tile_at, &[platform]);
        write!(digest, "{body:?}").expect("a digest takes any text");
    }
}

fn play(player: &mut Controller, ticks: u32, dice: &mut Rng, digest: &mut Digest) {
    let (mut input, mut contacts, mut states_seen) = (Input::new(), Contacts::GROUND, 0_u128);
    for _ in 0..ticks {
        let push = [dice.f32() * 40.0 - 20.0, dice.f32() * 40.0 - 20.0];
        match dice.u32(..2000) {
            0 => player.set_config(tuning(dice)).expect("the tuning is in range"),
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
                let [landing, ladder, ledge, moving] = [(); 4].map(|()| dice.u32(..8) == 0);
                contacts = Contacts::AIR.with_ground(dice.bool()).with_ground_near(near);
                contacts = contacts.with_ceiling(ceiling).with_walls(left, right);
                contacts = contacts.with_landing(landing).with_ladder(ladder).with_ledge(ledge);
                contacts.ground_velocity = if moving { push } else { [0.0; 2] }.into();
                contacts.sensors = (0..5).fold(u64::MAX, |bits, _| bits & dice.u64(..));
            }
            554..654 => input = input.with_axis_y(if dice.bool() { push[1] / 10.0 } else { 0.0 }),
            654..754 => {
                let held = dice.u64(..) & dice.u64(..);
                (input.buttons_pressed, input.buttons_held) = (held & !input.buttons_held, held);
            }
            754..774 => player.impulse(push),
            774..778 => player.refill(),
            _ => {}
        }
        let step = player.step(dice.f32() / 30.0, input, contacts);
        input = input.with_jump(false, input.jump_held).with_dash(false);
        input.buttons_pressed = 0;
        states_seen |= 1 << step.own_move.map_or(step.state as i32, |id| id.number());
        write!(digest, "{step:?}").expect("a digest takes any text");
    }
    assert_eq!(
        states_seen.count_ones() as usize,
        State::ALL.len() + player.own_moves().ids().len()
    );
}
