//! Makes up guards from the bound parameters, with the author's own tests where those will do.

use std::cmp::Reverse;

use super::{Activity, Binding};
use crate::graph::{
    Access, Engine, From, Graph, Guard, Kind, Layer, Op, Signal, StateId, Test, To, TransitionId,
};

/// Far more than a real graph has. They bound the work on one that is not.
const MAX_TESTS: usize = 200;
const MAX_SIBLINGS: usize = 16;
/// Stands in for "at most zero", which Unity cannot test.
const NEAR_ZERO: f64 = 0.01_f32 as f64;

pub(crate) struct Conditions<'a> {
    graph: &'a Graph,
    layer: &'a Layer,
    binding: &'a Binding,
    /// The values that last in each of the controller's states, with no trigger set.
    lasting: Vec<(Activity, Vec<f64>)>,
    /// The author's first, then their opposites, and then new ones.
    tests: Vec<Test>,
}

impl<'a> Conditions<'a> {
    pub(crate) fn new(
        graph: &'a Graph,
        binding: &'a Binding,
        lasting: &[(Activity, Vec<f64>)],
    ) -> Self {
        let (layer, parameters) = (&graph.layers[binding.layer], &graph.parameters);
        let mut lasting = lasting.to_vec();
        for (_, values) in &mut lasting {
            let all = values.iter_mut().zip(parameters);
            all.filter(|(_, one)| one.kind == Kind::Trigger).for_each(|(value, _)| *value = 0.0);
        }
        let mut conditions = Self { graph, layer, binding, lasting, tests: Vec::new() };

        let mut authored = Vec::new();
        layer
            .transitions
            .iter()
            .for_each(|one| one.guard.visit_tests(&mut |test| authored.push(test)));
        let key = |test: &Test| (&parameters[test.parameter.0].name, test.op as u8);
        authored.sort_by(|a, b| key(a).cmp(&key(b)).then(a.value.total_cmp(&b.value)));
        authored.dedup();
        let opposites = authored.iter().filter_map(|&test| conditions.opposite(test));
        let invented = binding.feeds.iter().flat_map(|&(parameter, _)| {
            let tests: &[_] = match parameters[parameter.0].kind {
                Kind::Bool => &[(Op::NotEqual, 0.0), (Op::Equal, 0.0)],
                Kind::Float => &[
                    (Op::Greater, NEAR_ZERO),
                    (Op::Less, -NEAR_ZERO),
                    (Op::Less, NEAR_ZERO),
                    (Op::Greater, -NEAR_ZERO),
                ],
                _ => &[],
            };
            tests.iter().map(move |&(op, value)| Test { parameter, op, value })
        });
        let follows_state =
            binding.feeds.iter().filter(|(id, _)| parameters[id.0].signal == Some(Signal::State));
        let of_moves = follows_state.flat_map(|&(parameter, _)| {
            binding.optional.states.iter().filter_map(move |one| {
                let index = parameters[parameter.0]
                    .kind
                    .choice_for_state(&one.path(&binding.optional.own))?;
                Some(Test { parameter, op: Op::Equal, value: index as f64 })
            })
        });
        let all = authored.iter().copied().chain(opposites).chain(invented).chain(of_moves);
        conditions.tests = all.filter(|&test| conditions.is_usable(test)).take(MAX_TESTS).collect();
        conditions
    }

    fn is_usable(&self, test: Test) -> bool {
        self.graph.parameters[test.parameter.0].kind != Kind::Trigger
            && self.binding.feeds(test.parameter)
            && self.can_join(&[], test)
    }

    /// A Godot transition has one Advance Condition at most, and cannot ask for it to be false.
    fn can_join(&self, others: &[Test], test: Test) -> bool {
        let is_condition = |test: &Test| {
            matches!(self.graph.parameters[test.parameter.0].access, Access::ByPath(_))
        };
        !is_condition(&test) || (test.op.holds(1.0, test.value) && !others.iter().any(is_condition))
    }

    /// A test that excludes this one, and that the engine's editor can express.
    pub(crate) fn opposite(&self, test: Test) -> Option<Test> {
        let kind = &self.graph.parameters[test.parameter.0].kind;
        let step = f64::from(*kind == Kind::Int);
        let (op, value) = match (test.op.opposite(), self.graph.engine) {
            (Op::AtMost, Engine::Unity) => (Op::Less, test.value + step),
            (Op::AtLeast, Engine::Unity) => (Op::Greater, test.value - step),
            (op, _) => (op, test.value),
        };
        (*kind != Kind::Trigger).then_some(Test { op, value, ..test })
    }

    /// The lasting values in which `state` is, or is not, the right clip.
    fn while_right(&self, state: StateId, right: bool) -> impl Iterator<Item = &[f64]> {
        let (states, covered) = (self.binding.role(state).states, self.binding.covered());
        let wanted =
            self.lasting.iter().filter(move |(at, _)| covered.has(*at) && states.has(*at) == right);
        wanted.map(|(_, values)| &values[..])
    }

    /// Guards for a new `source → target`, best first, each with how far it is from the author's own.
    pub(crate) fn entering(
        &self,
        source: StateId,
        target: StateId,
        place: Option<TransitionId>,
        values: &[f64],
    ) -> Vec<(usize, Guard)> {
        let inward = self.layer.transitions_by_path().into_iter().map(|id| &self.layer[id]);
        let guards = inward.filter(|one| one.to == To::State(target)).map(|one| &one.guard);
        let siblings =
            guards.filter(|guard| !guard.is_always() && guard.holds(values) == Some(true));
        let mut found = Vec::new();
        for seed in siblings.take(MAX_SIBLINGS).chain([&Guard::ALWAYS]) {
            if let Some(guard) = self.completed(seed, source, target, place, values)
                && found.iter().all(|(_, known)| *known != guard)
            {
                let added = guard.count_tests() - seed.count_tests();
                found.push((if seed.is_always() { usize::MAX } else { added }, guard));
            }
        }
        found.sort_by_key(|(added, guard)| (*added, Reverse(guard.count_tests())));
        found
    }

    /// `seed`, and tests that hold for `values`, so that it is false while `source` is right. As far as
    /// it can be, it is also false while `target` is wrong, unless a transition above `place` wins then.
    /// With no `place`, it comes last.
    pub(crate) fn completed(
        &self,
        seed: &Guard,
        source: StateId,
        target: StateId,
        place: Option<TransitionId>,
        values: &[f64],
    ) -> Option<Guard> {
        let passes = |values: &&[f64]| seed.holds(values) != Some(false);
        let must: Vec<_> = self.while_right(source, true).filter(passes).collect();
        let unwanted =
            self.while_right(target, false).filter(|_| self.binding.role(target).is_definite());
        let own =
            self.layer.leaving(From::State(source)).iter().take_while(|&&id| Some(id) != place);
        let above = own
            .map(|&id| &self.layer[id])
            .filter(|one| self.graph.engine.policy().considers(one) && one.exit_time.is_none());
        let is_open =
            |values: &&[f64]| above.clone().all(|one| one.guard.holds(values) != Some(true));
        let should: Vec<_> = unwanted.filter(passes).filter(is_open).collect();
        self.narrowed(seed, [must, should], target, values)
    }

    /// `seed`, and tests that hold for `values`, so that it is false whenever `target` is wrong.
    pub(crate) fn for_any_state(
        &self,
        seed: &Guard,
        target: StateId,
        values: &[f64],
    ) -> Option<Guard> {
        let must =
            self.while_right(target, false).filter(|values| seed.holds(values) != Some(false));
        self.narrowed(seed, [must.collect(), Vec::new()], target, values)
    }

    /// `seed`, and tests that rule out all of `must`, and as much of `should` as they can.
    fn narrowed(
        &self,
        seed: &Guard,
        [must, should]: [Vec<&[f64]>; 2],
        target: StateId,
        values: &[f64],
    ) -> Option<Guard> {
        let left = |samples: &[&[f64]], tests: &[Test]| {
            samples.iter().filter(|values| tests.iter().all(|test| test.holds(values))).count()
        };
        let wanted: Vec<_> = self.while_right(target, true).collect();
        // On a tie a flag is safer: a speed passes through every value on its way.
        let is_number = |test: Test| !self.graph.parameters[test.parameter.0].kind.is_flag();
        let mut added: Vec<Test> = Vec::new();
        for samples in [&must, &should] {
            loop {
                let before = left(samples, &added);
                let so_far = [seed.tests(), added.clone()].concat();
                let usable = self
                    .tests
                    .iter()
                    .filter(|&&test| test.holds(values) && self.can_join(&so_far, test));
                let rated = usable.filter_map(|&test| {
                    let after = left(samples, &[&added[..], &[test]].concat());
                    (after < before)
                        .then(|| (test, (Reverse(left(&wanted, &[test])), after, is_number(test))))
                });
                let Some((test, _)) = rated.min_by_key(|&(_, rating)| rating) else { break };
                added.push(test);
            }
        }
        // A later test can make an earlier one needless.
        for index in (0..added.len()).rev() {
            let without = [&added[..index], &added[index + 1..]].concat();
            if [&must, &should]
                .iter()
                .all(|samples| left(samples, &without) == left(samples, &added))
            {
                added = without;
            }
        }
        let fits = left(&must, &added) == 0;
        let guard =
            Guard::all([seed.clone()].into_iter().chain(added.into_iter().map(Guard::Test)));
        (fits && !guard.is_always()).then_some(guard)
    }

    /// A test that is false for `values`, and least keeps `guard` from leading to `target` when that is right.
    pub(crate) fn excluding(&self, guard: &Guard, target: StateId, values: &[f64]) -> Option<Test> {
        let tests = self.tests.iter().copied().filter(|test| !test.holds(values));
        self.gentlest(tests, guard, target)
    }

    /// Of these tests, the one that leaves `guard` holding most while `target` is right.
    pub(crate) fn gentlest(
        &self,
        tests: impl Iterator<Item = Test>,
        guard: &Guard,
        target: StateId,
    ) -> Option<Test> {
        let right: Vec<_> = self.while_right(target, true).collect();
        // A guard on a trigger holds for no lasting values.
        let used: Vec<_> =
            right.iter().copied().filter(|values| guard.holds(values) == Some(true)).collect();
        let kept = |test: &Test| {
            [&used, &right]
                .map(|samples| samples.iter().filter(|values| test.holds(values)).count())
        };
        let keeps_some =
            |test: &Test| right.is_empty() || kept(test)[usize::from(used.is_empty())] > 0;
        let so_far = guard.tests();
        tests
            .filter(|&test| self.can_join(&so_far, test))
            .filter(keeps_some)
            .min_by_key(|test| Reverse(kept(test)))
    }
}
