//! Turns the real runs that refute a layer into the faults of the rules that a check has.

use std::fmt;

use super::confirm::confirms;
use super::player::{PlaytestSetup, SHORT_CLIP, hangs_on_unknown_length};
use crate::binding::{Origin, Rig};
use crate::explore::playtest::{Effort, FaultKind, HZ, Symptom};
use crate::explore::product::{Failure, Scope, Witness};
use crate::game::character::Owner;
use crate::graph::{Layer, To};
use crate::rules::{self, Fault, Player, Rule, Severity, Subject};

pub(super) struct Refuter<'a> {
    pub(super) playtests: &'a PlaytestSetup<'a>,
    pub(super) scope: &'a Scope<'a>,
    pub(super) rig: Rig<'a>,
}

/// Why no run counts against a layer. The most telling comes last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    NoRun,
    UnknownLength,
    Excused,
    Unconfirmed,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoRun => "No real run was found that shows a fault",
            Self::UnknownLength => "That depends on the length of a clip, which is not known",
            Self::Excused => {
                "A run shows a fault, but a script or a parameter that the binding leaves out may prevent it"
            }
            Self::Unconfirmed => {
                "A run shows a fault under the binding, but the game's own scripts were not seen to show it"
            }
        })
    }
}

impl Refuter<'_> {
    /// What the playtest found in the runs that the proof is about.
    pub(super) fn by_playtest(&self, player: &mut Player) -> Vec<Fault> {
        player.outcome.symptoms.retain(|_, symptom| self.scope.has(&symptom.trace));
        self.faults(player)
    }

    pub(super) fn by_search(
        &self,
        player: &mut Player,
        effort: &Effort,
    ) -> Result<Vec<Fault>, Doubt> {
        let (layer, mut doubt) = (self.playtests.analysis.layer, Doubt::NoRun);
        let mut witnesses = self.scope.witnesses(effort, |witness| {
            self.doubt(witness).inspect(|&one| doubt = doubt.max(one)).is_none()
        });
        if !witnesses.is_empty() && hangs_on_unknown_length(layer) {
            let mut rig = self.rig;
            rig.stepper.policy.unknown_length = SHORT_CLIP;
            let scope = Scope::new(rig, self.playtests.controller.config, self.playtests.tolerance);
            let is_known =
                |one: &Witness| witnesses.iter().any(|known| known.failure == one.failure);
            let also = scope.map(|scope| scope.witnesses(effort, is_known)).unwrap_or_default();
            witnesses.retain(|one| also.iter().any(|other| other.failure == one.failure));
            doubt = doubt.max(Doubt::UnknownLength);
        }
        let mut teleports = Vec::new();
        for witness in witnesses {
            match fault_kind(layer, &witness) {
                Some(fault_kind) => {
                    _ = player.outcome.symptoms.entry(fault_kind).or_insert(witness.symptom)
                }
                None => teleports.push(self.teleport_flash(witness.symptom)),
            }
        }
        let mut faults = self.faults(player);
        faults.extend(teleports);
        faults.iter_mut().for_each(name_the_rate);
        if faults.is_empty() { Err(doubt) } else { Ok(faults) }
    }

    /// Holds a witness to what a check asks of its own findings.
    fn doubt(&self, witness: &Witness) -> Option<Doubt> {
        let (PlaytestSetup { analysis, owner, tolerance, .. }, binding) =
            (self.playtests, self.rig.binding);
        let Symptom { cases, expected, trace, observation } = &witness.symptom;
        if cases
            .iter()
            .any(|case| analysis.excuses(binding, case.from, case.expected, &case.values))
        {
            return Some(Doubt::Excused);
        }
        let Owner::Player(character) = owner else { return None };
        // The scripts are asked only which clips show, so any transition will do for a flash with none.
        let flash = FaultKind::Flash(observation.state, crate::graph::TransitionId(0));
        let fault_kind = fault_kind(analysis.layer, witness).unwrap_or(flash);
        let is_confirmed = binding.origin != Origin::Read
            || confirms(character, &self.rig, *tolerance, fault_kind, expected.state(), trace);
        (!is_confirmed).then_some(Doubt::Unconfirmed)
    }

    /// A check makes notes of some. Here each stands in the way of a proof.
    fn faults(&self, player: &Player) -> Vec<Fault> {
        if player.outcome.symptoms.is_empty() {
            return Vec::new();
        }
        let mut faults = rules::check_layer(self.playtests.analysis, Some(player));
        faults.retain(|fault| fault.seen.is_some());
        faults.iter_mut().for_each(|fault| fault.severity = fault.severity.max(Severity::Warning));
        faults
    }

    /// A flash that a script's call makes, by no transition.
    fn teleport_flash(&self, Symptom { observation, expected, trace, .. }: Symptom) -> Fault {
        let name = self.playtests.analysis.name(observation.state);
        let message = format!("{name} flashes when you {}", trace.last_move());
        let help = format!("have the script ask for the right clip at once, and not for {name}");
        let subject = Subject::State(observation.state);
        Fault {
            seen: Some((expected, trace)),
            assumes: Some("the game makes its calls as the binding says".to_owned()),
            ..Fault::new(Rule::ClipFlash, Severity::Warning, subject, message, help)
        }
    }
}

/// `None` for a flash by no transition.
fn fault_kind(layer: &Layer, Witness { failure, symptom }: &Witness) -> Option<FaultKind> {
    let transition = symptom.observation.transition;
    Some(match *failure {
        Failure::Stuck(state) => FaultKind::Stuck(state, symptom.expected),
        Failure::Flash(state) => FaultKind::Flash(state, transition?),
        Failure::Late(state) => match transition.map(|id| &layer[id]) {
            Some(one) if one.exit_time.is_none() || one.to == To::State(state) => {
                FaultKind::WaitsForBlend
            }
            _ => FaultKind::WaitsForExitTime(state),
        },
    })
}

/// A story counts ticks, and says nothing of their length.
fn name_the_rate(fault: &mut Fault) {
    let last = fault.seen.as_ref().and_then(|(_, trace)| trace.cues().last());
    let rate = last.map(|cue| (1.0 / cue.tick.dt).round()).filter(|&rate| rate != f32::from(HZ));
    fault.message.extend(rate.map(|rate| format!(", at {rate} ticks a second")));
}
