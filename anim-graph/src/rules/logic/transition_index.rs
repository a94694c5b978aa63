//! Finds the transitions of a list that may hold, without trying them all. A list can have thousands.
//!
//! Each is filed under one test that its guard needs, and that fails while its parameter is at rest.

use std::collections::BTreeMap;

use super::domain::at_rest;
use crate::graph::{Guard, Layer, Op, Parameter, ParameterId, Test, TransitionId};

#[derive(Default)]
pub(super) struct TransitionIndex {
    /// Those that have no such test.
    unfiled: Vec<TransitionId>,
    filed: BTreeMap<ParameterId, Drawer>,
}

#[derive(Default)]
struct Drawer {
    /// Those whose test is for one value, by that value.
    equal: BTreeMap<u64, Vec<TransitionId>>,
    others: Vec<TransitionId>,
}

/// The test that a guard is filed under.
pub(super) fn key_test(guard: &Guard, parameters: &[Parameter]) -> Option<Test> {
    let needed = if let Guard::All(parts) = guard { parts } else { std::slice::from_ref(guard) };
    let tests = needed.iter().filter_map(|part| match part {
        Guard::Test(test) => Some(*test),
        _ => None,
    });
    tests
        .filter(|test| !test.op.holds(at_rest(&parameters[test.parameter.0].kind), test.value))
        .min_by_key(|test| test.op != Op::Equal)
}

fn bits(value: f64) -> u64 {
    // The sum makes one zero of the two.
    (value + 0.0).to_bits()
}

impl Drawer {
    fn at(&self, value: f64) -> impl Iterator<Item = &TransitionId> + use<'_> {
        self.equal.get(&bits(value)).into_iter().flatten().chain(&self.others)
    }
}

impl TransitionIndex {
    pub(super) fn of(
        layer: &Layer,
        parameters: &[Parameter],
        ids: impl Iterator<Item = TransitionId>,
    ) -> Self {
        let mut list = Self::default();
        for id in ids {
            let Some(test) = key_test(&layer[id].guard, parameters) else {
                list.unfiled.push(id);
                continue;
            };
            let drawer = list.filed.entry(test.parameter).or_default();
            match test.op {
                Op::Equal => drawer.equal.entry(bits(test.value)).or_default().push(id),
                _ => drawer.others.push(id),
            }
        }
        list
    }

    /// Those that may hold when these parameters have these values, and all others are at rest.
    pub(super) fn at(
        &self,
        values: &BTreeMap<ParameterId, f64>,
    ) -> impl Iterator<Item = TransitionId> {
        let filed = values.iter().filter_map(|(id, &value)| Some(self.filed.get(id)?.at(value)));
        self.unfiled.iter().chain(filed.flatten()).copied()
    }

    /// Those that may hold together with `given`, in order.
    pub(super) fn along_with(&self, given: Option<Test>) -> Vec<TransitionId> {
        let mut ids = self.unfiled.clone();
        for (&parameter, drawer) in &self.filed {
            match given.filter(|test| test.parameter == parameter && test.op == Op::Equal) {
                Some(test) => ids.extend(drawer.at(test.value)),
                None => ids.extend(drawer.equal.values().flatten().chain(&drawer.others)),
            }
        }
        ids.sort();
        ids
    }
}
