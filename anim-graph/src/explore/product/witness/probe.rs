//! Whether a real run has a failure, or comes to one if its keys are held.

use controller_fsm::Tick;

use super::run::Run;
use crate::explore::playtest::{Case, Observation};
use crate::explore::product::Failure;
use crate::graph::{StateId, TransitionId};

/// In seconds.
const LONGEST_WAIT: f32 = 60.0;

pub(super) struct Seen {
    pub(super) failure: Failure,
    pub(super) observation: Observation,
    pub(super) case: Case,
    /// The ticks after the run's own that show it.
    pub(super) more: Vec<Tick>,
}

/// What the graph would do if its inputs stayed as they are.
#[derive(Default)]
struct Forecast {
    /// The state that it never gets past.
    stuck: Option<StateId>,
    /// For how long wrong clips show, in seconds, and in how many ticks it moves.
    wrong: f32,
    moves: u16,
    /// The longest stay in a wrong state, and the blend or the exit time that it waited for.
    longest: Option<(f32, StateId, Option<TransitionId>)>,
}

impl Run<'_> {
    pub(super) fn probe(&self) -> Option<Seen> {
        let (rig, expected) = (&self.scope.rig, self.moment.activity);
        if self.is_ruled_out {
            return None;
        } else if let Some(observation) = self.flash {
            return Some(self.seen(Failure::Flash(observation.state), observation, Vec::new()));
        } else if !self.moment.is_due || rig.is_right(rig.shown(&self.playback), expected) {
            return None;
        }
        let Forecast { stuck, wrong, moves, longest } = self.forecast();
        let (tolerance, dt) = (self.scope.tolerance, self.steady.dt);
        if let Some(state) = stuck {
            // The game may leave a state of its own by means that the binding does not have.
            let (run, more, _) = self.held(|shown| shown == state, tolerance + dt)?;
            let observation = Observation { state, before: state, transition: None, seconds: 0.0 };
            let is_there =
                rig.shown(&run.playback) == state && !rig.binding.role(state).is_foreign();
            return is_there.then(|| self.seen(Failure::Stuck(state), observation, more));
        }
        let is_late = wrong > tolerance + dt * f32::from(moves) && !self.recent.is_opening();
        let (_, before, transition) = longest.filter(|_| is_late)?;
        let (run, more, is_long) =
            self.held(|shown| rig.is_wrong(shown, expected), tolerance + dt)?;
        let state = rig.shown(&run.playback);
        let observation = Observation { state, before, transition, seconds: wrong };
        is_long.then(|| self.seen(Failure::Late(before), observation, more))
    }

    fn seen(&self, failure: Failure, observation: Observation, more: Vec<Tick>) -> Seen {
        let (values, asked) = (self.playback.values.clone(), self.playback.asked);
        let case = Case { from: observation.before, expected: self.moment.activity, values, asked };
        Seen { failure, observation, case, more }
    }

    fn forecast(&self) -> Forecast {
        let (rig, expected, dt) = (&self.scope.rig, self.moment.activity, self.steady.dt);
        let (mut playback, mut forecast) = (self.playback.clone(), Forecast::default());
        let (mut waited, mut stay, mut visited) = (0.0, 0.0, Vec::new());
        let reading = playback.reading;
        while waited < LONGEST_WAIT && !self.effort.is_spent() {
            self.effort.spend(self.scope.tick_cost);
            let (before, mut taken) = (rig.shown(&playback), None);
            let blend = rig.stepper.active(&playback.cursor).find_map(|cursor| cursor.fade);
            rig.feed(&mut playback, reading, dt, |frame| {
                taken = taken.or(frame.route.first().copied())
            });
            let shown = rig.shown(&playback);
            (waited, stay) = (waited + dt, stay + dt);
            if rig.is_wrong(before, expected) {
                forecast.wrong += dt;
                if forecast.longest.is_none_or(|(longest, ..)| stay > longest) {
                    let timed = taken.filter(|&id| rig.stepper.layer[id].exit_time.is_some());
                    let earlier = forecast.longest.filter(|&(_, state, _)| state == before);
                    let cause =
                        timed.or(blend.map(|fade| fade.by)).or(earlier.and_then(|one| one.2));
                    forecast.longest = Some((stay, before, cause));
                }
            }
            if taken.is_some() || shown != before {
                (forecast.moves, stay) = (forecast.moves.saturating_add(1), 0.0);
                visited.push(shown);
            }
            if rig.is_right(shown, expected) {
                break;
            }
            let circles = stay == 0.0 && visited.iter().filter(|&&one| one == shown).count() > 3;
            if circles || (stay > dt && playback.patience.is_zero()) {
                forecast.stuck = Some(shown);
                break;
            }
        }
        forecast
    }

    /// Holds the keys until states that count have shown for `seconds`, or else to the last tick of the
    /// controller's state, and says whether it was that long. `None` if the right clip comes first.
    fn held(
        &self,
        counts: impl Fn(StateId) -> bool,
        seconds: f32,
    ) -> Option<(Self, Vec<Tick>, bool)> {
        let (rig, expected, tick) = (&self.scope.rig, self.moment.activity, self.steady);
        let (mut run, mut ticks, mut counted) = (self.clone(), Vec::new(), 0.0);
        while counted < seconds || !counts(rig.shown(&run.playback)) {
            let mut next = run.clone();
            next.tick(tick);
            let shown = rig.shown(&next.playback);
            if next.playback.reading.signals.entered || next.is_ruled_out {
                return Some((run, ticks, false));
            }
            let is_over = ticks.len() as f32 * tick.dt > LONGEST_WAIT || self.effort.is_spent();
            if rig.is_right(shown, expected) || is_over {
                return None;
            }
            counted += if counts(shown) { tick.dt } else { 0.0 };
            run = next;
            ticks.push(tick);
        }
        Some((run, ticks, true))
    }
}
