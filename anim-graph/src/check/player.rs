//! Decides whether a layer is a player's, and under which binding to run it.

use controller_fsm::{Config, State};

use crate::binding::{Binding, Guess, Rig, Role};
use crate::explore::playtest::{Ailment, Outcome, playtest};
use crate::graph::{Blend, Engine, Graph, Layer, Nesting};
use crate::rules::Player;
use crate::rules::logic::Analysis;

pub(super) enum Casting {
    Player(Player),
    /// It looks like a player's, but cannot be bound, for this reason.
    Unbound(String),
    Other,
}

pub(super) fn cast(
    analysis: &Analysis<'_>,
    guess: Guess,
    declared: Option<Binding>,
    config: &Config,
    tolerance: f32,
) -> Casting {
    let play = |binding: Binding| Player {
        outcome: play(analysis, &binding, config, tolerance),
        binding,
        tolerance,
    };
    if let Some(reason) = unplayable(analysis.graph, analysis.layer) {
        return if declared.is_some() || guess.is_usable() {
            Casting::Unbound(reason.to_owned())
        } else {
            Casting::Other
        };
    }
    if let Some(binding) = declared {
        return Casting::Player(play(binding));
    }
    if !guess.is_usable() {
        let reason = "no parameter's name says when the character is in the air";
        return if guess.looks_like_a_player() {
            Casting::Unbound(reason.to_owned())
        } else {
            Casting::Other
        };
    }
    // The kindest reading, found by trying one parameter at a time until no change helps.
    let mut picks = vec![0; guess.options.len()];
    let mut best = play(guess.binding(&picks));
    let mut tried = vec![picks.clone()];
    loop {
        let before = unkindness(&best.outcome);
        for (index, (_, options)) in guess.options.iter().enumerate() {
            for pick in 0..options.len() {
                let mut changed = picks.clone();
                changed[index] = pick;
                if best.outcome.symptoms.is_empty() || tried.contains(&changed) {
                    continue;
                }
                tried.push(changed.clone());
                let other = play(guess.binding(&changed));
                if unkindness(&other.outcome) < unkindness(&best.outcome) {
                    (best, picks) = (other, changed);
                }
            }
        }
        if unkindness(&best.outcome) == before {
            break;
        }
    }
    // A graph that reads only the controller's own signals cannot have been misread.
    if best.binding.feeds.iter().all(|(id, _)| analysis.graph.parameters[id.0].signal.is_some()) {
        return Casting::Player(best);
    }
    if never_shown(&best.outcome).eq([State::Dashing]) {
        best.binding
            .roles
            .iter_mut()
            .filter(|role| role.states.has(State::Dashing))
            .for_each(|role| *role = Role::default());
        best = play(best.binding);
    }
    let never_shown = never_shown(&best.outcome).next();
    match never_shown {
        Some(state) => Casting::Unbound(format!(
            "no reading of its parameters ever shows a clip for {}",
            state.name()
        )),
        None => Casting::Player(best),
    }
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
    // A reading under which less happens finds less, and is no kinder for it.
    [
        never_shown(outcome).count(),
        usize::MAX - outcome.shown.iter().count(),
        stuck,
        outcome.symptoms.len(),
    ]
}

/// Where a length that matters is unknown, only what shows with both a long and a short clip is kept.
fn play(analysis: &Analysis<'_>, binding: &Binding, config: &Config, tolerance: f32) -> Outcome {
    const SHORT: f32 = 0.02;
    let excuse = |from, expected, values: &[f64]| analysis.excuses(binding, from, expected, values);
    let mut rig = Rig::new(analysis.graph, binding);
    let mut outcome = playtest(rig, *config, tolerance, &excuse);
    let layer = analysis.layer;
    let is_timed = layer.transitions.iter().any(|one| {
        one.exit_time.is_some() || matches!(one.blend, Blend::Share(share) if share > 0.0)
    });
    if is_timed
        && !outcome.symptoms.is_empty()
        && layer.states.iter().any(|node| node.motion.length.is_none())
    {
        rig.stepper.policy.unknown_length = SHORT;
        let with_short_clips = playtest(rig, *config, tolerance, &excuse);
        outcome.symptoms.retain(|ailment, symptom| {
            let also = with_short_clips.symptoms.get(ailment).map(|other| other.sighting.seconds);
            also.inspect(|&seconds| {
                symptom.sighting.seconds = seconds.min(symptom.sighting.seconds)
            })
            .is_some()
        });
    }
    outcome
}
