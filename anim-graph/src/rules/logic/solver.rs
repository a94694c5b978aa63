//! Whether some values of the parameters make a set of guards hold at once.

use std::cell::Cell;
use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::domain::{Constraint, Domain};
use crate::graph::{Guard, Kind, Parameter, ParameterId, Test};

/// Steps for one question. Real guards need a few hundred.
const BUDGET: usize = 300_000;
/// Steps for all the questions about a layer: so many, and so many more for each transition.
const LAYER_BUDGET: (usize, usize) = (3_000_000, 1000);
const MAX_DEPTH: usize = 200;

/// What one way of making the guards hold needs of each parameter that they test.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solution(BTreeMap<ParameterId, Domain>);

impl Solution {
    /// A value for each parameter that cannot be at rest.
    pub(super) fn values(
        &self,
        parameters: &[Parameter],
        pins: Pins<'_>,
    ) -> BTreeMap<ParameterId, f64> {
        let departure = |(&id, domain): (&ParameterId, &Domain)| {
            Some((id, domain.departure(&parameters[id.0].kind)?))
        };
        let mut values = if let Pins::To(values) = pins { values.clone() } else { BTreeMap::new() };
        values.extend(self.0.iter().filter_map(departure));
        values
    }

    /// The narrowest band that it needs a float to stay in.
    pub(crate) fn narrowest_band(&self, parameters: &[Parameter]) -> f32 {
        let floats = self.0.iter().filter(|(id, _)| parameters[id.0].kind == Kind::Float);
        floats.map(|(_, domain)| domain.band()).fold(f32::INFINITY, f32::min)
    }
}

pub(crate) enum Answer {
    Yes(Solution),
    No,
    Undecided,
}

impl Answer {
    pub(crate) fn is_no(&self) -> bool {
        matches!(self, Self::No)
    }
}

/// The parameters that are not free.
#[derive(Clone, Copy)]
pub(crate) enum Pins<'a> {
    None,
    /// With the parameters held still, every trigger has been used up.
    HeldStill,
    To(&'a BTreeMap<ParameterId, f64>),
}

pub(crate) struct Solver<'a> {
    parameters: &'a [Parameter],
    /// Steps taken, over all questions.
    work: Cell<usize>,
    budget: usize,
    gave_up: Cell<bool>,
}

struct Question<'a> {
    solver: &'a Solver<'a>,
    pins: Pins<'a>,
    deadline: usize,
}

/// Guards of which one must hold, none of them yet settled.
type Choice<'g> = Vec<&'g Guard>;

impl<'a> Solver<'a> {
    pub(super) fn new(parameters: &'a [Parameter], transitions: usize) -> Self {
        let budget = LAYER_BUDGET.0 + LAYER_BUDGET.1 * transitions;
        Self { parameters, work: Cell::new(0), budget, gave_up: Cell::new(false) }
    }

    pub(crate) fn work(&self) -> usize {
        self.work.get()
    }

    /// Counts steps, and returns whether the budget allows more.
    pub(super) fn spend(&self, steps: usize) -> bool {
        self.work.update(|work| work + steps);
        self.work() <= self.budget
    }

    pub(super) fn give_up(&self) {
        self.gave_up.set(true);
    }

    /// Whether anything was left undecided.
    pub(crate) fn gave_up(&self) -> bool {
        self.gave_up.get()
    }

    /// An unknown part of a guard may be whatever suits.
    pub(crate) fn solve(&self, goals: Vec<&Guard>, pins: Pins<'_>) -> Answer {
        let question = Question { solver: self, pins, deadline: self.work.get() + BUDGET };
        let answer = if self.spend(1) {
            question.search(Solution::default(), goals, Vec::new(), 0)
        } else {
            Answer::Undecided
        };
        self.gave_up.update(|before| before || matches!(answer, Answer::Undecided));
        answer
    }

    pub(crate) fn is_impossible(&self, goals: Vec<&Guard>) -> bool {
        self.solve(goals, Pins::None).is_no()
    }
}

impl Question<'_> {
    fn decides(&self, known: &Solution, test: Test) -> Option<bool> {
        self.solver.spend(1);
        let kind = &self.solver.parameters[test.parameter.0].kind;
        let pinned = match self.pins {
            Pins::None => None,
            Pins::HeldStill => (*kind == Kind::Trigger).then_some(0.0),
            Pins::To(values) => values.get(&test.parameter).copied(),
        };
        if let Some(value) = pinned {
            return Some(test.op.holds(value, test.value));
        }
        let constraint = Constraint::of(test, kind);
        known.0.get(&test.parameter).map_or_else(
            || Domain::of(kind).decides(constraint),
            |domain| domain.decides(constraint),
        )
    }

    /// Draws every forced conclusion, and returns the choices left. `None` on a contradiction.
    fn propagate<'g>(
        &self,
        known: &mut Solution,
        mut goals: Vec<&'g Guard>,
        mut choices: Vec<Choice<'g>>,
    ) -> Option<Vec<Choice<'g>>> {
        loop {
            while let Some(goal) = goals.pop() {
                match goal {
                    Guard::All(parts) => goals.extend(parts),
                    Guard::Any(parts) => choices.push(parts.iter().collect()),
                    Guard::Unknown(_) => {}
                    Guard::Test(test) => match self.decides(known, *test) {
                        Some(true) => {}
                        Some(false) => return None,
                        None => {
                            let kind = &self.solver.parameters[test.parameter.0].kind;
                            known
                                .0
                                .entry(test.parameter)
                                .or_insert_with(|| Domain::of(kind))
                                .narrow(Constraint::of(*test, kind));
                        }
                    },
                }
            }
            let mut open = Vec::new();
            for mut choice in choices {
                let mut met = false;
                choice.retain(|option| {
                    let truth = option.judge(&|test| self.decides(known, test));
                    met |= truth == Some(true);
                    truth.is_none()
                });
                match choice[..] {
                    _ if met => {}
                    [] => return None,
                    [only] => goals.push(only),
                    _ => open.push(choice),
                }
            }
            if goals.is_empty() {
                return Some(open);
            }
            choices = open;
        }
    }

    fn search<'g>(
        &self,
        mut known: Solution,
        goals: Vec<&'g Guard>,
        choices: Vec<Choice<'g>>,
        depth: usize,
    ) -> Answer {
        let Some(choices) = self.propagate(&mut known, goals, choices) else { return Answer::No };
        if let Some(solution) = self.first_fit(known.clone(), &choices) {
            return Answer::Yes(solution);
        }
        // Choices that share no parameter are settled apart, or their failures would multiply.
        let mut undecided = false;
        for group in independent_groups(choices) {
            match self.branch(&known, group, depth) {
                Answer::Yes(solution) => known = solution,
                Answer::No => return Answer::No,
                Answer::Undecided => undecided = true,
            }
        }
        if undecided { Answer::Undecided } else { Answer::Yes(known) }
    }

    /// Takes the first option that still fits in each choice. That nearly always works.
    fn first_fit(&self, mut known: Solution, choices: &[Choice<'_>]) -> Option<Solution> {
        for choice in choices {
            let truth = |option: &Guard| option.judge(&|test| self.decides(&known, test));
            if !choice.iter().any(|option| truth(option) == Some(true)) {
                let fitting = choice.iter().find(|option| truth(option).is_none())?;
                let inner = self.propagate(&mut known, vec![fitting], Vec::new())?;
                known = self.first_fit(known, &inner)?;
            }
        }
        Some(known)
    }

    fn branch(&self, known: &Solution, mut choices: Vec<Choice<'_>>, depth: usize) -> Answer {
        // A choice over the parameters that are tested most is the likeliest to fail early.
        let mut uses: FxHashMap<ParameterId, usize> = FxHashMap::default();
        choices.iter().flatten().for_each(|option| {
            option.visit_tests(&mut |test| *uses.entry(test.parameter).or_default() += 1)
        });
        choices.sort_by_cached_key(|choice| {
            let mut rarest = usize::MAX;
            choice.iter().for_each(|option| {
                option.visit_tests(&mut |test| rarest = rarest.min(uses[&test.parameter]))
            });
            rarest
        });
        let mut answer = Answer::No;
        for option in choices.pop().unwrap_or_default() {
            if depth > MAX_DEPTH || self.solver.work.get() > self.deadline {
                return Answer::Undecided;
            }
            match self.search(known.clone(), vec![option], choices.clone(), depth + 1) {
                Answer::No => {}
                Answer::Undecided => answer = Answer::Undecided,
                yes => return yes,
            }
        }
        answer
    }
}

fn independent_groups(choices: Vec<Choice<'_>>) -> Vec<Vec<Choice<'_>>> {
    let labels = group_by_parameters(choices.iter().map(|choice| choice.iter().copied()));
    let mut groups: BTreeMap<usize, Vec<Choice<'_>>> = BTreeMap::new();
    for (label, choice) in labels.into_iter().zip(choices) {
        groups.entry(label).or_default().push(choice);
    }
    groups.into_values().collect()
}

/// A label for each item, shared by those that a chain of common parameters joins.
fn group_by_parameters<'g>(
    items: impl ExactSizeIterator<Item = impl IntoIterator<Item = &'g Guard>>,
) -> Vec<usize> {
    let mut sets = UnionFind::new(items.len());
    let mut first_user = FxHashMap::default();
    for (index, guards) in items.enumerate() {
        for guard in guards {
            guard.visit_tests(&mut |test| {
                _ = sets.union(*first_user.entry(test.parameter).or_insert(index), index)
            });
        }
    }
    sets.into_labeling()
}
