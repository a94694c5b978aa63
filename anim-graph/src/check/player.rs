//! Decides whether a layer is a player's, and under which binding to run it.

use controller_fsm::{Config, State};
use rustc_hash::FxHashSet;

use crate::binding::{Binding, Guess, Rig, Role};
use crate::explore::playtest::{Ailment, Effort, Outcome, playtest};
use crate::graph::{Blend, Engine, Graph, Layer, Nesting};
use crate::rules::Player;
use crate::rules::logic::Analysis;

pub(super) enum Casting {
    Player(Player),
    /// It looks like a player's, but cannot be bound, for this reason.
    Unbound(String),
    Other,
}

/// What the playtests of one layer share.
pub(super) struct Audition<'a> {
    pub(super) analysis: &'a Analysis<'a>,
    pub(super) config: &'a Config,
    /// In seconds.
    pub(super) tolerance: f32,
    pub(super) effort: &'a Effort,
}

impl Audition<'_> {
    pub(super) fn cast(&self, guess: &Guess, declared: Option<Binding>) -> Casting {
        let unbound = |reason: &str| Casting::Unbound(reason.to_owned());
        match (unplayable(self.analysis.graph, self.analysis.layer), declared) {
            (Some(reason), declared) if declared.is_some() || guess.is_usable() => unbound(reason),
            (Some(_), _) => Casting::Other,
            (None, Some(binding)) => Casting::Player(self.play(binding)),
            (None, None) if guess.is_usable() => self.cast_by_guess(guess),
            (None, None) if guess.looks_like_a_player() => {
                unbound("no parameter's name says when the character is in the air")
            }
            (None, None) => Casting::Other,
        }
    }

    fn cast_by_guess(&self, guess: &Guess) -> Casting {
        let mut best = self.kindest_reading(guess);
        // A graph that reads only the controller's own signals cannot have been misread.
        let parameters = &self.analysis.graph.parameters;
        if best.binding.feeds.iter().all(|(id, _)| parameters[id.0].signal.is_some()) {
            return Casting::Player(best);
        }
        if never_shown(&best.outcome).eq([State::Dashing]) {
            let dashes =
                best.binding.roles.iter_mut().filter(|role| role.states.has(State::Dashing));
            dashes.for_each(|role| *role = Role::default());
            best = self.play(best.binding);
        }
        let never_shown = never_shown(&best.outcome).next().map(State::name);
        match never_shown {
            _ if self.effort.is_spent() => Casting::Unbound(
                "the search for a reading of its parameters stopped at its limit".to_owned(),
            ),
            Some(state) => Casting::Unbound(format!(
                "no reading of its parameters ever shows a clip for {state}"
            )),
            None => Casting::Player(best),
        }
    }

    /// Tries one parameter at a time, until no change helps.
    fn kindest_reading(&self, guess: &Guess) -> Player {
        let mut picks = vec![0; guess.options.len()];
        let mut best = self.play(guess.binding(&picks));
        let mut tried = FxHashSet::from_iter([picks.clone()]);
        loop {
            let before = unkindness(&best.outcome);
            for (index, (_, options)) in guess.options.iter().enumerate() {
                for pick in 0..options.len() {
                    if best.outcome.symptoms.is_empty() || self.effort.is_spent() {
                        return best;
                    }
                    let mut changed = picks.clone();
                    changed[index] = pick;
                    if tried.insert(changed.clone()) {
                        let other = self.play(guess.binding(&changed));
                        if unkindness(&other.outcome) < unkindness(&best.outcome) {
                            (best, picks) = (other, changed);
                        }
                    }
                }
            }
            if unkindness(&best.outcome) == before {
                return best;
            }
        }
    }

    /// Where a length that matters is unknown, only what shows with both a long and a short clip is kept.
    fn play(&self, binding: Binding) -> Player {
        const SHORT: f32 = 0.02;
        let Self { analysis, config, tolerance, effort } = *self;
        let excuse =
            |from, expected, values: &[f64]| analysis.excuses(&binding, from, expected, values);
        let mut rig = Rig::new(analysis.graph, &binding);
        let mut outcome = playtest(rig, *config, tolerance, &excuse, effort);
        if !outcome.symptoms.is_empty() && hangs_on_unknown_length(analysis.layer) {
            rig.stepper.policy.unknown_length = SHORT;
            let with_short_clips = playtest(rig, *config, tolerance, &excuse, effort);
            outcome.stopped_short |= with_short_clips.stopped_short;
            outcome.symptoms.retain(|ailment, symptom| {
                let Some(also) = with_short_clips.symptoms.get(ailment) else { return false };
                symptom.sighting.seconds = symptom.sighting.seconds.min(also.sighting.seconds);
                true
            });
        }
        Player { binding, outcome, tolerance }
    }
}

fn hangs_on_unknown_length(layer: &Layer) -> bool {
    let is_timed = layer.transitions.iter().any(|one| {
        one.exit_time.is_some() || matches!(one.blend, Blend::Share(share) if share > 0.0)
    });
    is_timed && layer.states.iter().any(|node| node.motion.length.is_none())
}

/// Why the animator cannot be trusted to step this layer as its engine would.
pub(super) fn unplayable(graph: &Graph, layer: &Layer) -> Option<&'static str> {
    let has_grouped = layer.groups.iter().any(|group| group.nesting == Nesting::Grouped);
    match graph.engine {
        Engine::Godot3 => Some("Godot 3's timing is not modelled"),
        _ => has_grouped.then_some("the timing of a Grouped machine is not modelled"),
    }
}

/// A graph that cannot do a basic move at all is far likelier misread than broken.
fn never_shown(outcome: &Outcome) -> impl Iterator<Item = State> {
    let stuck = outcome.symptoms.keys().filter_map(|ailment| {
        if let Ailment::Stuck(_, state) = ailment { Some(*state) } else { None }
    });
    stuck.filter(|&state| !outcome.shown.has(state))
}

fn unkindness(outcome: &Outcome) -> [usize; 4] {
    let stuck =
        outcome.symptoms.keys().filter(|ailment| matches!(ailment, Ailment::Stuck(..))).count();
    // However many ways lead to a flashing state, it counts once.
    let flashing: FxHashSet<_> = outcome
        .symptoms
        .keys()
        .filter_map(
            |ailment| {
                if let Ailment::Flash(state, _) = ailment { Some(state) } else { None }
            },
        )
        .collect();
    let others =
        outcome.symptoms.keys().filter(|ailment| !matches!(ailment, Ailment::Flash(..))).count();
    // A reading under which less happens finds less, and is no kinder for it.
    [
        never_shown(outcome).count(),
        usize::MAX - outcome.shown.iter().count(),
        stuck,
        flashing.len() + others,
    ]
}
