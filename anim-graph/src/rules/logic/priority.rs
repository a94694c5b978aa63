//! Which transitions outrank which, and whether any values let one win.

use super::domain::at_rest;
use super::solver::Pins;
use super::{Analysis, Answer, TransitionStatus, Way};
use crate::graph::{Blend, From, Guard, Interruption, ParameterId, StateId, Test, TransitionId};

/// All that it takes for some transitions to be the ones chosen.
#[derive(Clone, Default)]
pub(crate) struct Demands<'a> {
    goals: Vec<&'a Guard>,
    contests: Vec<Contest>,
}

/// A list of transitions, and what must not be beaten by any in it.
#[derive(Clone, Copy)]
enum Contest {
    /// A transition, while this state plays. With no state, it is whichever that may be.
    Firing(From, TransitionId, Option<StateId>),
    /// A hop at an Entry or Exit. With no hop, none must hold.
    Turn(From, Option<TransitionId>),
}

impl Contest {
    fn list(self) -> From {
        let (Self::Firing(list, ..) | Self::Turn(list, _)) = self;
        list
    }
}

impl<'a> Demands<'a> {
    pub(crate) fn holding(mut self, guard: &'a Guard) -> Self {
        self.goals.push(guard);
        self
    }

    pub(crate) fn firing(
        mut self,
        analysis: &Analysis<'a>,
        id: TransitionId,
        at: Option<StateId>,
    ) -> Self {
        let transition = &analysis.layer[id];
        self.contests.push(Contest::Firing(transition.from, id, at));
        if let From::State(_) = transition.from {
            self.contests.push(Contest::Firing(From::AnyState, id, at));
        }
        self.holding(&transition.guard)
    }

    pub(crate) fn going(mut self, analysis: &Analysis<'a>, way: &Way) -> Self {
        for &(list, hop) in &way.turns {
            self.goals.extend(hop.map(|hop| &analysis.layer[hop].guard));
            self.contests.push(Contest::Turn(list, hop));
        }
        self
    }
}

impl Analysis<'_> {
    /// Whether some values meet the demands.
    pub(crate) fn solve(&self, demands: Demands<'_>, pins: Pins<'_>) -> Answer {
        self.solve_against_rivals(demands, pins).0
    }

    /// Whether these values do.
    pub(crate) fn meets(&self, demands: &Demands<'_>, values: &[f64]) -> bool {
        let is_won = |&contest: &Contest| {
            let mut rivals = self.layer.leaving(contest.list()).iter();
            rivals.all(|&rival| {
                !self.wins(rival, contest) || self.layer[rival].guard.holds(values) == Some(false)
            })
        };
        demands.goals.iter().all(|goal| goal.holds(values) == Some(true))
            && demands.contests.iter().all(is_won)
    }

    /// Rivals can be very many, so one is taken in only once it has spoiled a solution. Returns those too.
    fn solve_against_rivals(
        &self,
        demands: Demands<'_>,
        pins: Pins<'_>,
    ) -> (Answer, Vec<TransitionId>) {
        let (parameters, mut rivals) = (&self.graph.parameters, Vec::<TransitionId>::new());
        loop {
            let ruled_out = rivals.iter().map(|rival| &self.negations[rival.0]);
            let answer =
                self.solver.solve(demands.goals.iter().copied().chain(ruled_out).collect(), pins);
            let Answer::Yes(solution) = &answer else { return (answer, rivals) };
            let values = solution.values(parameters, pins);
            let value = |id: ParameterId| {
                values.get(&id).copied().unwrap_or_else(|| at_rest(&parameters[id.0].kind))
            };
            let known = rivals.len();
            for &contest in &demands.contests {
                let candidates = self.indexes.get(&contest.list()).map(|list| list.at(&values));
                rivals.extend(candidates.into_iter().flatten().filter(|&rival| {
                    self.solver.spend(1);
                    let holds = |test: Test| Some(test.op.holds(value(test.parameter), test.value));
                    self.wins(rival, contest) && self.layer[rival].guard.judge(&holds) == Some(true)
                }));
            }
            if rivals.len() == known {
                return (answer, rivals);
            }
        }
    }

    /// Whether `rival`, which is in the contest's list, surely wins it when its guard holds.
    fn wins(&self, rival: TransitionId, contest: Contest) -> bool {
        match contest {
            Contest::Turn(_, hop) => {
                *self.status(rival) == TransitionStatus::Live && hop.is_none_or(|hop| rival < hop)
            }
            Contest::Firing(list, id, at) => {
                (rival < id || list != self.layer[id].from) && self.beats(rival, id, at)
            }
        }
    }

    /// Whether `rival`, which is considered first, surely keeps `id` from firing when both guards hold.
    /// `at` is the state playing, or `None` for whichever it may be.
    fn beats(&self, rival: TransitionId, id: TransitionId, at: Option<StateId>) -> bool {
        let (winner, loser) = (&self.layer[rival], &self.layer[id]);
        let is_ready = self.graph.engine.policy().chains
            || winner.exit_time.is_none()
            || winner.exit_time == loser.exit_time;
        let blends = !matches!(winner.blend, Blend::Seconds(0.0) | Blend::Share(0.0));
        let can_be_cut = blends
            && !winner.ordered
            && (loser.from == From::AnyState
                || !matches!(winner.interruption, Interruption::None | Interruption::Target));
        let may_skip_itself = winner.from == From::AnyState
            && !winner.to_self
            && match at {
                Some(state) => self.ways(winner.to).iter().any(|way| way.target == state),
                None => loser.to != winner.to || loser.to_self,
            };
        matches!(
            self.status(rival),
            TransitionStatus::Live | TransitionStatus::Shadowed(_) | TransitionStatus::NeverEnds
        ) && !winner.manual
            && !self.layer.is_overridden(rival)
            && is_ready
            && !can_be_cut
            && !may_skip_itself
    }

    /// The transitions of which one always wins over `id`, if there are such.
    pub(super) fn shadowed_by(&self, id: TransitionId) -> Option<Vec<TransitionId>> {
        if *self.status(id) != TransitionStatus::Live || self.layer.is_overridden(id) {
            return None;
        }
        let at = if let From::State(state) = self.layer[id].from { Some(state) } else { None };
        let demands = Demands::default().firing(self, id, at);
        let (Answer::No, mut rivals) = self.solve_against_rivals(demands, Pins::None) else {
            return None;
        };
        rivals.sort_by_key(|&rival| (self.layer[rival].from != From::AnyState, rival));
        let suffices = |rival: &&TransitionId| {
            self.solver.is_impossible(vec![&self.negations[rival.0], &self.layer[id].guard])
        };
        Some(rivals.iter().find(suffices).map(|&rival| vec![rival]).unwrap_or(rivals))
    }
}
