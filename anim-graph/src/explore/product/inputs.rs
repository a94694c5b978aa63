//! What a step gives the graph, as far as the graph's comparisons can tell.

use super::Obstacle;
use crate::animator::Request;
use crate::binding::{Formula, Reading, Rig};
use crate::explore::playtest::bound_tests;
use crate::graph::{Kind, Op, ParameterId};

/// For one step, within one band of each speed.
const MAX_INPUTS: usize = 256;

#[derive(Clone, Copy)]
pub(super) enum Target {
    Parameter(ParameterId),
    Request(Request),
}

/// One formula of the binding, with all that is asked of its value.
pub(super) struct Feed<'a> {
    pub(super) formula: &'a Formula,
    pub(super) target: Target,
    pub(super) kind: &'a Kind,
    tests: Vec<(Op, f64)>,
}

/// Those of a binding that can move its layer.
pub(super) struct Feeds<'a>(Vec<Feed<'a>>);

/// A value for each feed, and the truth of each test.
#[derive(Clone, Default)]
pub(super) struct Input {
    pub(super) values: Vec<f64>,
    pub(super) truths: Vec<bool>,
}

impl<'a> Feeds<'a> {
    pub(super) fn new(rig: &Rig<'a>) -> Self {
        const IS_SET: (Op, f64) = (Op::NotEqual, 0.0);
        let all_tests = bound_tests(rig);
        let parameters = rig.binding.feeds.iter().filter_map(|(id, formula)| {
            let own = all_tests.iter().filter(|test| test.parameter == *id);
            let mut tests: Vec<_> = own.map(|test| (test.op, test.value)).collect();
            let kind = &rig.stepper.graph.parameters[id.0].kind;
            let is_tested = !tests.is_empty();
            tests.extend((*kind == Kind::Trigger).then_some(IS_SET));
            is_tested.then_some(Feed { formula, target: Target::Parameter(*id), kind, tests })
        });
        let requests = rig.binding.requests.iter().map(|(request, formula)| Feed {
            formula,
            target: Target::Request(*request),
            kind: &Kind::Bool,
            tests: vec![IS_SET],
        });
        Self(parameters.chain(requests).collect())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Feed<'a>> {
        self.0.iter()
    }

    pub(super) fn count_tests(&self) -> usize {
        self.all().map(|feed| feed.tests.len()).sum()
    }

    /// Each input that `reading` can give with a velocity within these bounds.
    pub(super) fn inputs(
        &self,
        reading: &Reading,
        velocity: [[f32; 2]; 2],
    ) -> Result<Vec<Input>, Obstacle> {
        let mut inputs = vec![Input::default()];
        for feed in self.all() {
            let values = feed.values(reading, velocity).ok_or(Obstacle::Overflow)?;
            let count = inputs.len();
            if count * values.len() > MAX_INPUTS {
                return Err(Obstacle::Limit);
            }
            (1..values.len()).for_each(|_| inputs.extend_from_within(..count));
            for (inputs, (value, truths)) in inputs.chunks_mut(count).zip(values) {
                for input in inputs {
                    input.values.push(value);
                    input.truths.extend(&truths);
                }
            }
        }
        Ok(inputs)
    }
}

impl Feed<'_> {
    /// One value for each way that its tests can come out. `None` if the formula may overflow.
    pub(super) fn values(
        &self,
        reading: &Reading,
        velocity: [[f32; 2]; 2],
    ) -> Option<Vec<(f64, Vec<bool>)>> {
        let [low, high] = self.formula.bounds(reading, velocity, self.kind)?;
        let beside = self.tests.iter().flat_map(|&(_, value)| {
            let near = value as f32;
            match self.kind {
                Kind::Int => [-1.0, 0.0, 1.0].map(|step| value.floor() + step),
                _ => [near.next_down(), near, near.next_up()].map(f64::from),
            }
        });
        let between = beside.filter(|&value| !self.kind.is_flag() && low < value && value < high);
        let mut found: Vec<(f64, Vec<bool>)> = Vec::new();
        for value in [low, high].into_iter().chain(between) {
            let truths: Vec<_> =
                self.tests.iter().map(|&(op, with)| op.holds(value, with)).collect();
            if found.iter().all(|(_, known)| *known != truths) {
                found.push((value, truths));
            }
            if found.len() > MAX_INPUTS {
                break;
            }
        }
        Some(found)
    }
}
