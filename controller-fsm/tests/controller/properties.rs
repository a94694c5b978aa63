//! Invariants over random play, with a fixed seed.

use controller_fsm::{
    Config, Contacts, Controller, Event, Field, Input, State, Step, Tick, Timer, Unit,
};
use proptest::bool::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Control {
    Launch([f32; 2]),
    Resume([f32; 2]),
    Reset,
    ShutWindows,
    Retune(Config),
}

#[derive(Clone, Debug)]
struct Move(Vec<Control>, Tick);

impl Move {
    fn give_controls(&self, player: &mut Controller) {
        for control in &self.0 {
            match *control {
                Control::Launch(velocity) => player.launch(velocity),
                Control::Resume(velocity) => player.resume(velocity),
                Control::Reset => player.reset(),
                Control::ShutWindows => player.shut_windows(),
                Control::Retune(config) => player.set_config(config).unwrap(),
            }
        }
    }

    fn step(&self, player: &mut Controller) -> Step {
        player.step(self.1.dt, self.1.input, self.1.contacts)
    }

    fn play(&self, player: &mut Controller) -> Step {
        self.give_controls(player);
        self.step(player)
    }

    fn is_pause(&self) -> bool {
        !(self.1.dt > 0.0 && self.1.dt.is_finite())
    }
}

/// Each field at its default, near it, or at either end of its range.
fn config() -> impl Strategy<Value = Config> {
    prop::collection::vec(0..8u8, Field::ALL.len()).prop_map(|picks| {
        let mut config = Config::default();
        for (field, pick) in Field::ALL.iter().zip(picks) {
            let value = match (field.unit(), pick) {
                (Unit::Switch, _) => f32::from(pick > 1),
                (Unit::Count, _) => f32::from(pick % 3),
                (Unit::Directions, _) => f32::from(2_u8 << (pick % 3)),
                (_, 0) => *field.range().start(),
                (_, 1) => *field.range().end(),
                (_, 2) => field.get(&config) * 0.3,
                _ => field.get(&config),
            };
            field.set(&mut config, value).unwrap();
        }
        config.jump.min_height = config.jump.min_height.min(config.jump.height);
        config
    })
}

fn wild(usual: impl Strategy<Value = f32>) -> impl Strategy<Value = f32> {
    let odd = vec![0.0, -1.0, 1e-40, 7.0, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
    prop_oneof![12 => usual, 1 => select(odd)]
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let velocity = || [wild(-30.0..30.0f32), wild(-30.0..30.0f32)];
    let control = prop_oneof![
        velocity().prop_map(Control::Launch),
        velocity().prop_map(Control::Resume),
        Just(Control::Reset),
        Just(Control::ShutWindows),
        config().prop_map(Control::Retune),
    ];
    let controls = prop_oneof![20 => Just(Vec::new()), 1 => prop::collection::vec(control, 1..3)];
    let dt = wild(select(vec![1.0 / 30.0, 1.0 / 60.0, 1.0 / 240.0, 0.09]));
    let input =
        (wild(select(vec![-1.0, 0.0, 0.4, 1.0])), weighted(0.2), weighted(0.6), weighted(0.05))
            .prop_map(|(axis, press, hold, dash)| {
                Input::new().with_axis(axis).with_jump(press, hold).with_dash(dash)
            });
    let contacts = [0.25, 0.3, 0.05, 0.2, 0.2].map(weighted).prop_map(
        |[ground, near, ceiling, left, right]| {
            let contacts = Contacts::AIR.with_ground(ground).with_ground_near(near);
            contacts.with_ceiling(ceiling).with_walls(left, right)
        },
    );
    let one = (controls, dt, input, contacts)
        .prop_map(|(controls, dt, input, contacts)| Move(controls, Tick::new(dt, input, contacts)));
    // Keys are mostly held for a while, and a step then has less to work out.
    let held = (one, prop_oneof![Just(0), 0..8_usize]).prop_map(|(first, more)| {
        let input = first.1.input.with_jump(false, first.1.input.jump_held).with_dash(false);
        let rest = Move(Vec::new(), Tick::new(first.1.dt, input, first.1.contacts));
        let mut moves = vec![rest; more + 1];
        moves[more / 2] = first;
        moves
    });
    prop::collection::vec(held, 1..80).prop_map(|stretches| stretches.concat())
}

fn count(step: Step, wanted: fn(&Event) -> bool) -> usize {
    step.events.iter().filter(wanted).count()
}

fn bits(step: Step) -> [u32; 4] {
    [step.displacement.x, step.displacement.y, step.velocity.x, step.velocity.y].map(f32::to_bits)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_press_ends_in_one_action_or_one_refusal(config in config(), moves in moves()) {
        let mut player = Controller::new(config).unwrap();
        let (mut presses, mut answers) = (0, 0);
        for one in &moves {
            let step = one.play(&mut player);
            presses += usize::from(one.1.input.jump_pressed && !one.is_pause());
            answers += count(step, |event| matches!(event, Event::Jumped | Event::JumpRefused(_)));
            let waiting = usize::from(player.time_left(Timer::Buffer).is_some());
            prop_assert_eq!(presses, answers + waiting);
            prop_assert_eq!(
                count(step, |event| matches!(event, Event::Dashed | Event::DashRefused(_))),
                usize::from(one.1.input.dash_pressed && !one.is_pause())
            );
        }
    }

    #[test]
    fn a_step_is_finite_and_agrees_with_itself(config in config(), moves in moves()) {
        let mut player = Controller::new(config).unwrap();
        for one in &moves {
            let before = player.state();
            let step = one.play(&mut player);
            prop_assert!(bits(step).iter().all(|&part| f32::from_bits(part).is_finite()));
            let ends = step.transition.map_or((step.state, before), |change| (change.from, change.to));
            prop_assert_eq!(ends, (before, step.state));
            prop_assert!(!step.events.jumped() || step.state == State::Jump);
            let (speed, moved) = (step.velocity.y, step.displacement.y);
            let agrees = match step.state {
                State::Idle | State::Run => {
                    step.grounded && speed == 0.0 && (step.axis != 0.0) == (step.state == State::Run)
                }
                State::Jump => !step.grounded && speed >= 0.0 && moved >= 0.0,
                State::Dashing => speed == 0.0 && step.displacement.x * step.facing >= 0.0,
                _ => !step.grounded && speed <= 0.0 && moved <= 0.0,
            };
            prop_assert!(agrees, "{:?}", step);
        }
    }

    #[test]
    fn restored_on_any_tick_it_continues_bit_for_bit(config in config(), moves in moves()) {
        let mut player = Controller::new(config).unwrap();
        let mut restored = player.clone();
        for (tick, one) in moves.iter().enumerate() {
            one.give_controls(&mut player);
            one.give_controls(&mut restored);
            restored = if tick % 2 == 0 {
                serde_json::from_str(&serde_json::to_string(&restored).unwrap()).unwrap()
            } else {
                postcard::from_bytes(&postcard::to_allocvec(&restored).unwrap()).unwrap()
            };
            let (expected, actual) = (one.step(&mut player), one.step(&mut restored));
            prop_assert_eq!((actual, bits(actual), &restored), (expected, bits(expected), &player));
        }
    }

    #[test]
    fn a_step_never_allocates(config in config(), moves in moves()) {
        let mut player = Controller::new(config).unwrap();
        let used = allocation_counter::measure(|| {
            for one in &moves {
                std::hint::black_box(one.play(&mut player));
            }
        });
        prop_assert_eq!(used.count_total, 0);
    }

    #[test]
    fn every_real_step_is_a_successor_of_the_model(config in config(), moves in moves()) {
        use controller_fsm::Drive;
        let mut player = Controller::new(config).unwrap();
        for one in moves.iter().filter(|one| !one.is_pause()) {
            one.give_controls(&mut player);
            let model = player.model();
            let real = (one.step(&mut player).transition, player.model());
            let foreseen = model.situations().any(|situation| {
                let mut next = model.clone();
                (next.advance(&situation).transition, next) == real
            });
            prop_assert!(foreseen, "{:?} to {:?}", model, real);
        }
    }
}
