//! Random play with the real controller and a real clock. It judges by the manual's words, and shares no
//! code with the searches.

use controller_fsm::{Config, Contacts, Controller, Input, State, Tick};

use super::TOLERANCE;
use super::generate::{Dice, LOWEST_THRESHOLD};
use crate::binding::{Rig, States};

const TICKS: usize = 700;
/// Longer than all the clips of a generated graph together, in seconds.
const FOR_EVER: f32 = 3.0;

pub(super) struct Hands {
    /// One of these is each tick's length.
    lengths: &'static [f32],
    input: Input,
    contacts: Contacts,
    /// In seconds.
    until_change: f32,
}

impl Hands {
    pub(super) fn new(dice: &mut Dice) -> Self {
        const RATES: [&[f32]; 6] = [
            &[0.1],
            &[1.0 / 30.0],
            &[1.0 / 60.0],
            &[1.0 / 144.0],
            &[0.002],
            &[1e-4, 0.003, 0.02, 0.1],
        ];
        Self {
            lengths: dice.pick(&RATES),
            input: Input::new(),
            contacts: Contacts::GROUND,
            until_change: 0.0,
        }
    }

    fn tick(&mut self, controller: &Controller, dice: &mut Dice) -> Tick {
        let dt = dice.pick(self.lengths);
        let (mut input, mut ceiling) = (self.input, false);
        self.until_change -= dt;
        if self.until_change <= 0.0 {
            let for_ever = if dt > 0.01 && dice.one_in(3) { 1.5 * FOR_EVER } else { 0.2 };
            self.until_change = dice.pick(&[0.0, 0.0, 0.0, 0.02, 0.05, 0.12, 0.3, 0.4, for_ever]);
            if dice.one_in(3) {
                input = input.with_axis(dice.pick(&[-1.0, 0.0, 0.0, 1.0]));
            }
            if dice.one_in(3) {
                input = input.with_jump(!dice.one_in(3), !dice.one_in(4));
            }
            input = input.with_dash(dice.one_in(5));
            self.contacts.ground ^= dice.one_in(3);
            self.contacts.wall_right = dice.one_in(10);
            ceiling = dice.one_in(6);
        }
        self.input = input.with_jump(false, input.jump_held).with_dash(false);
        let is_rising =
            controller.state() == State::Jump && controller.velocity().y > 0.0 && !ceiling;
        self.contacts.ground &= !is_rising || dice.one_in(2);
        let contacts = self.contacts.with_ground(self.contacts.ground && !is_rising);
        Tick::new(dt, input, contacts.with_ceiling(ceiling))
    }

    pub(super) fn tick_with_every_key(&mut self, controller: &Controller, dice: &mut Dice) -> Tick {
        if dice.one_in(6) {
            self.until_change = 0.0;
            self.input = self.input.with_axis_y(dice.pick(&[-1.0, 0.0, 1.0]));
            self.input.buttons_held = dice.below(8) as u64;
            (self.contacts.ladder, self.contacts.ledge) = (dice.one_in(6), dice.one_in(6));
            self.contacts.wall_left = dice.one_in(3);
        }
        let mut tick = self.tick(controller, dice);
        tick.input.buttons_pressed = if dice.one_in(20) { dice.below(8) as u64 } else { 0 };
        tick.contacts.sensors = dice.one_in(60).into();
        tick
    }
}

/// What went wrong in one run, if anything did.
pub(super) fn breaks(rig: &Rig<'_>, config: Config, dice: &mut Dice) -> Option<String> {
    let (mut controller, mut playback) = (Controller::new(config).unwrap(), rig.start().unwrap());
    let mut hands = Hands::new(dice);
    let longest_tick = hands.lengths.iter().copied().fold(0.0, f32::max);
    let (mut recent, mut waited, mut wrong, mut moves) = (None::<States>, 0.0, 0.0, 0);
    for index in 0..TICKS {
        let (tick, before) = (hands.tick(&controller, dice), playback.reading);
        let step = controller.step(tick.dt, tick.input, tick.contacts);
        let (mut started, mut has_moved) = (Vec::new(), false);
        rig.follow(&mut playback, &tick, &step, |frame| {
            started.extend((frame.shown != frame.before).then_some(frame.shown));
            has_moved |= !frame.route.is_empty();
        });
        let (state, velocity, shown) = (step.state, step.velocity, rig.shown(&playback));

        let is_steered = step.axis != before.axis || velocity.x != before.signals.velocity_x;
        let is_at_speed = velocity.x == step.axis * config.run.speed;
        let is_slow_rise =
            state == State::Jump && velocity.y < config.jump.height / config.jump.time_to_apex;
        let fitting = match state {
            State::Idle | State::Run if !is_at_speed => States::GROUND,
            _ if is_slow_rise => States::AIR,
            _ => States::only(state),
        };
        if let Some(recent) = &mut recent {
            recent.add(fitting);
            if is_steered && recent.meets(States::GROUND) {
                recent.add(States::GROUND);
            }
            let is_flash = |&&one: &&_| {
                rig.is_wrong(one, state) && !rig.binding.role(one).states.meets(*recent)
            };
            if let Some(flash) = started.iter().find(is_flash) {
                return Some(format!("{flash:?} flashes in {state} on tick {index}"));
            }
        }

        let is_due = step.transition.is_none()
            && !(step.events.landed() || tick.input.jump_pressed || is_steered || is_slow_rise)
            && (is_at_speed || !States::GROUND.has(state))
            && (state != State::Fall || f64::from(velocity.y) < LOWEST_THRESHOLD);
        if rig.is_right(shown, state) {
            recent = Some(fitting);
        }
        if !is_due || rig.is_right(shown, state) {
            (waited, wrong, moves) = (0.0, 0.0, 0);
            continue;
        }
        waited += tick.dt;
        moves += u16::from(has_moved).min(6 - moves);
        wrong += if rig.is_wrong(shown, state) && recent.is_some() { tick.dt } else { 0.0 };
        if waited > FOR_EVER || wrong > TOLERANCE + longest_tick * f32::from(moves + 2) {
            return Some(format!("{shown:?} still shows in {state} on tick {index}"));
        }
    }
    None
}
