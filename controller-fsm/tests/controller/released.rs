//! Seeded play, held to what the first release did. The files that it reads are frozen.

use std::fmt::Write;

use controller_fsm::{Config, Contacts, Controller, Input, Timer};
use serde_json::json;

const TICKS_A_LINE: usize = 2_000;
const LINES: usize = 10;

fn configs() -> Vec<Config> {
    let walls = json!({ "slide": true, "jump": true });
    [
        json!({}),
        json!({ "jump": { "air_jumps": 2 }, "dash": { "cooldown": 0 } }),
        json!({ "jump": { "coyote_time": 0, "buffer_time": 0 }, "dash": { "enabled": false } }),
        json!({ "wall": walls }),
        json!({ "wall": walls, "jump": { "air_jumps": 1, "coyote_time": 0.3, "buffer_time": 0.4 } }),
        json!({ "wall": { "jump": true, "coyote_time": 0, "lock_time": 0 } }),
        json!({ "wall": { "slide": true }, "dash": { "duration": 0.01, "speed": 4 } }),
        json!({ "jump": { "air_jumps": 255, "time_to_apex": 0.01, "min_height": 3 } }),
    ]
    .map(|config| serde_json::from_value(config).unwrap())
    .into()
}

/// Its own generator, so that no crate's update can change the play.
struct Play {
    seed: u64,
    input: Input,
    contacts: Contacts,
}

impl Play {
    fn new(seed: usize) -> Self {
        Self { seed: seed as u64, input: Input::new(), contacts: Contacts::GROUND }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.seed >> 33) as usize % limit
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn control(&mut self, player: &mut Controller, configs: &[Config]) {
        let velocity = [(); 2].map(|()| self.below(7) as f32 * 4.0 - 12.0);
        match self.below(200) {
            0 | 1 => player.launch(velocity),
            2 => player.resume(velocity),
            3 => player.reset(),
            4 => player.shut_windows(),
            5 if self.one_in(4) => player.set_config(configs[self.below(configs.len())]).unwrap(),
            _ => {}
        }
    }

    /// All that one step shows, with each float to its last bit.
    fn tick(&mut self, player: &mut Controller, configs: &[Config]) -> String {
        self.control(player, configs);
        self.control(player, configs);
        if self.one_in(5) {
            self.input.axis = [-1.0, 0.0, 0.4, 1.0][self.below(4)];
            self.contacts = Contacts::AIR
                .with_ground(self.one_in(3))
                .with_ground_near(self.one_in(5))
                .with_ceiling(self.one_in(12))
                .with_walls(self.one_in(5), self.one_in(5));
        }
        let press = self.one_in(9);
        let held = (press || self.input.jump_held) && !self.one_in(10);
        self.input = self.input.with_jump(press, held).with_dash(self.one_in(25));
        let dt = [1.0 / 60.0, 1.0 / 60.0, 1.0 / 240.0, 1.0 / 30.0, 0.0123, 0.0, 0.5]
            [if self.one_in(4) { self.below(7) } else { 0 }];

        let step = player.step(dt, self.input, self.contacts);
        let change = step.transition.map(|change| (change.from, change.to, change.cause));
        let floats = [step.displacement, step.velocity].map(<[f32; 2]>::from);
        let left = Timer::ALL[..6].iter().map(|&timer| player.time_left(timer));
        let rest = (step.axis, step.facing, left.collect::<Vec<_>>(), player.air_jumps_left());
        format!("{:?}", (step.state, change, floats, step.grounded, step.events, rest))
    }

    fn digest(&mut self, player: &mut Controller, configs: &[Config]) -> u64 {
        let shown: String = (0..TICKS_A_LINE).map(|_| self.tick(player, configs)).collect();
        shown.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
    }
}

#[test]
fn seeded_play_gives_the_same_bits() {
    let (configs, mut digests) = (configs(), String::new());
    for (index, &config) in configs.iter().enumerate() {
        let (mut play, mut player) = (Play::new(index), Controller::new(config).unwrap());
        for line in 0..LINES {
            // The second half of each run changes its config as it goes.
            let choice = if line < LINES / 2 { &configs[index..=index] } else { &configs };
            writeln!(digests, "{index} {line} {:016x}", play.digest(&mut player, choice)).unwrap();
        }
    }
    let released = include_str!("../fixtures/schema-1/play.txt");
    assert_eq!(digests.lines().collect::<Vec<_>>(), released.lines().collect::<Vec<_>>());
}

/// Each line has a snapshot in postcard's bytes, and the digest of the play that followed it.
#[test]
fn binary_snapshots_open_and_go_on_as_they_did() {
    let configs = configs();
    for (index, line) in include_str!("../fixtures/schema-1/postcard.txt").lines().enumerate() {
        let (hex, digest) = line.split_once(' ').unwrap();
        let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        let bytes: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect();

        let (mut player, rest) = postcard::take_from_bytes::<Controller>(&bytes).unwrap();
        assert_eq!((player.config(), rest.len()), (&configs[index % configs.len()], 0));
        // A snapshot's config follows its schema number.
        assert_eq!(&postcard::from_bytes::<Config>(&bytes[1..]).unwrap(), player.config());
        assert_eq!(format!("{:016x}", Play::new(index).digest(&mut player, &configs)), digest);
    }
}
