//! Which runs a proof is about.

use controller_fsm::{Config, ConfigWithMoves, Controller, Drive, State};

use super::bands::Bands;
use super::inputs::Feeds;
use crate::binding::{Activity, Formula, Reading, Rig, States};
use crate::explore::playtest::{effort, played_config};
use crate::trace::Trace;

/// A graph, its binding, and the controller that it is played with.
pub(crate) struct Scope<'a> {
    pub(super) rig: Rig<'a>,
    pub(super) controller: Controller,
    /// In seconds.
    pub(super) tolerance: f32,
    pub(super) feeds: Feeds<'a>,
    /// Of the velocity across, and up.
    pub(super) bands: [Bands; 2],
    /// Whether the binding can tell left from right. If not, right stands for both.
    pub(super) has_sides: bool,
    pub(super) tick_cost: usize,
    /// The moves that the config or the game has, and that are left out.
    pub(crate) off: States,
}

/// Its states, and the game's own moves.
fn enabled(controller: &Controller) -> States {
    let built_in = State::ALL.iter().filter(|&&state| controller.enables(state));
    let own = controller.own_moves().ids().map(Activity::from);
    built_in.map(|&state| state.into()).chain(own).collect()
}

impl<'a> Scope<'a> {
    /// `None` if the config is out of range.
    pub(crate) fn new(rig: Rig<'a>, given: Config, tolerance: f32) -> Option<Self> {
        let binding = rig.binding;
        let build =
            |config| ConfigWithMoves::new(config, binding.optional.own.clone()).controller();
        let whole = build(binding.moves.map_or(given, |moves| moves.config)).ok()?;
        let mut config = played_config(&rig, given);
        config.dash.in_air &= binding.air_dash;
        config.wall.slide &= rig.covers(State::WallSlide);
        config.wall.climb &= rig.covers(State::Climb);
        config.crouch.enabled &= rig.covers(State::Crouch);
        config.ladder.enabled &= rig.covers(State::Ladder);
        config.ledge.enabled &= rig.covers(State::Ledge);
        let controller = build(config).ok()?;
        let mut off = enabled(&whole).without(enabled(&controller));
        let own = controller.own_moves().ids().map(Activity::from);
        off.add(own.filter(|&one| !rig.covers(one)).collect());

        let feeds = Feeds::new(&rig);
        let mut scope = Self {
            rig,
            controller,
            tolerance,
            tick_cost: effort::of_tick(&rig, 0),
            feeds,
            bands: Default::default(),
            has_sides: binding.formulas().any(Formula::tells_left_from_right),
            off,
        };
        scope.bands = Bands::of(&scope.feeds, &scope.sample_readings(), scope.slow_rise());
        Some(scope)
    }

    /// Enough to open each comparison that a formula makes only in some state.
    fn sample_readings(&self) -> Vec<Reading> {
        let own = self.controller.own_moves().ids().map(|id| (State::Own, Some(id)));
        let states = State::ALL.iter().map(|&state| (state, None)).chain(own);
        let mut readings = Vec::new();
        for (state, own_move) in
            states.filter(|&(state, id)| self.played().has(Activity::new(state, id)))
        {
            for [grounded, steers, in_jump] in
                (0..8).map(|bits| [1, 2, 4].map(|bit| bits & bit != 0))
            {
                let mut reading = Reading::at_rest();
                (reading.axis, reading.ground_contact, reading.in_jump) =
                    (steers.into(), grounded, in_jump);
                let signals = &mut reading.signals;
                (signals.state, signals.own_move, signals.grounded) = (state, own_move, grounded);
                (signals.speed, signals.dashing) = (steers.into(), state == State::Dashing);
                readings.push(reading);
            }
        }
        readings
    }

    pub(crate) fn config(&self) -> &Config {
        self.controller.config()
    }

    /// The states and moves that are played.
    pub(crate) fn played(&self) -> States {
        enabled(&self.controller).without(self.off)
    }

    /// With no buffer, a game that tests the last frame's ground has no jump on the landing tick.
    pub(crate) fn jumps_on_landing(&self) -> bool {
        self.rig.binding.moves.is_none() || self.config().jump.buffer_time > 0.0
    }

    /// Whether the game can make this step from that state.
    pub(super) fn allows(&self, from: Activity, reading: &Reading) -> bool {
        let signals = reading.signals;
        let can_jump = self.rig.binding.moves.is_none_or(|moves| moves.can_jump);
        // One own move may run on into another, which then cannot be avoided.
        let starts_one_that_is_off =
            from != State::Own && self.off.has(Activity::new(signals.state, signals.own_move));
        (can_jump || (signals.grounded && !reading.jump_pressed))
            && (self.jumps_on_landing() || !(signals.jumped && signals.landed))
            && !starts_one_that_is_off
    }

    /// Whether a trace of the playtest keeps out of the moves that are off.
    pub(crate) fn has(&self, trace: &Trace) -> bool {
        trace.replay().into_iter().flatten().all(|(_, step)| !self.off.has(Activity::of(&step)))
    }

    /// Half the speed with which a jump begins.
    pub(super) fn slow_rise(&self) -> f32 {
        let jump = &self.config().jump;
        jump.height / jump.time_to_apex
    }
}
