//! The rules against trying every value, on small random graphs.

use std::collections::BTreeSet;

use anim_graph::{Checker, Rule};
use proptest::prelude::*;

use crate::random_play::seeded;

const STATES: usize = 5;

#[derive(Clone, Copy, Debug)]
struct Values {
    a: bool,
    b: bool,
    t: bool,
    n: i32,
    x: f32,
}

type Atom = (&'static str, fn(Values) -> bool);

const ATOMS: [Atom; 13] = [
    ("a", |v| v.a),
    ("!a", |v| !v.a),
    ("b", |v| v.b),
    ("!b", |v| !v.b),
    ("t", |v| v.t),
    ("n > 0", |v| v.n > 0),
    ("n < 2", |v| v.n < 2),
    ("n != 1", |v| v.n != 1),
    ("n == 2", |v| v.n == 2),
    ("x > 0.5", |v| v.x > 0.5),
    ("x <= 0.5", |v| v.x <= 0.5),
    ("(x < 0 || b)", |v| v.x < 0.0 || v.b),
    ("!(a && n >= 1)", |v| !(v.a && v.n >= 1)),
];

#[derive(Clone, Debug)]
struct Edge {
    /// `None` is any state.
    from: Option<usize>,
    to: usize,
    atoms: Vec<usize>,
}

impl Edge {
    fn holds(&self, values: Values) -> bool {
        self.atoms.iter().all(|&atom| ATOMS[atom].1(values))
    }
}

fn every_value() -> impl Iterator<Item = Values> {
    let flags = (0..8).map(|bits| [1, 2, 4].map(|bit| bits & bit != 0));
    flags.flat_map(|[a, b, t]| {
        (0..=3).flat_map(move |n| [-1.0, 0.25, 1.0].map(|x| Values { a, b, t, n, x }))
    })
}

fn taken(edges: &[Edge], at: usize, values: Values) -> Option<usize> {
    let first = |from| {
        edges.iter().position(|edge| {
            edge.from == from && edge.holds(values) && (from.is_some() || edge.to != at)
        })
    };
    first(None).or(first(Some(at)))
}

fn edges() -> impl Strategy<Value = Vec<Edge>> {
    let edge = (
        prop::option::weighted(0.85, 0..STATES),
        0..STATES,
        prop::collection::vec(0..ATOMS.len(), 1..4),
    );
    prop::collection::vec(edge.prop_map(|(from, to, atoms)| Edge { from, to, atoms }), 1..14)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_rules_agree_with_brute_force(edges in edges()) {
        let lines = edges.iter().map(|edge| {
            let guard: Vec<_> = edge.atoms.iter().map(|&atom| ATOMS[atom].0).collect();
            let from = edge.from.map_or("*".to_owned(), |state| format!("S{state}"));
            format!("{{ from = '{from}', to = 'S{}', when = '{}' }},\n", edge.to, guard.join(" && "))
        });
        let text = format!(
            "transitions = [\n{}]\nstates = ['S0', 'S1', 'S2', 'S3', 'S4']\nparameters = {{ a = 'bool', b = 'bool', t = 'trigger', n = 'int', x = 'float' }}",
            lines.collect::<String>()
        );
        let setup = Checker::new().open_toml("random", &text).unwrap();
        let of = |rule| setup.findings().iter().filter(move |finding| finding.rule == rule);
        let edges_of = |rule| of(rule).map(|finding| finding.line - 2).collect::<BTreeSet<_>>();
        let states_of = |rule| of(rule).map(|finding| finding.state.as_ref().unwrap()[1..].parse().unwrap()).collect::<BTreeSet<usize>>();
        let next = |at, values| taken(&edges, at, values).map(|index| edges[index].to);

        let impossible: BTreeSet<_> = (0..edges.len()).filter(|&index| !every_value().any(|values| edges[index].holds(values))).collect();
        prop_assert_eq!(&edges_of(Rule::ImpossibleTransition), &impossible);

        let fired: BTreeSet<_> = (0..STATES).flat_map(|at| every_value().map(move |values| (at, values))).filter_map(|(at, values)| taken(&edges, at, values)).collect();
        let shadowed: BTreeSet<_> = (0..edges.len()).filter(|index| !fired.contains(index) && !impossible.contains(index)).collect();
        prop_assert_eq!(edges_of(Rule::ShadowedTransition), shadowed, "{}", text);

        let mut reached = BTreeSet::from([0]);
        for _ in 0..STATES {
            let more: Vec<_> = reached.iter().flat_map(|&at| every_value().filter_map(move |values| next(at, values))).collect();
            reached.extend(more);
        }
        prop_assert_eq!(states_of(Rule::UnreachableState), (0..STATES).filter(|state| !reached.contains(state)).collect(), "{}", text);

        let still = || every_value().filter(|values| !values.t);
        let restarting = reached.iter().copied().filter(|&at| still().any(|values| next(at, values) == Some(at)));
        prop_assert_eq!(states_of(Rule::RestartLoop), restarting.collect(), "{}", text);

        let circles = |at: usize, values| {
            let path: Vec<_> = std::iter::successors(next(at, values), |&state| next(state, values)).take(STATES).collect();
            path.first() != Some(&at) && path.contains(&at)
        };
        let flickering: BTreeSet<_> = reached.iter().copied().filter(|&at| still().any(|values| circles(at, values))).collect();
        let reported = states_of(Rule::FlickerLoop);
        prop_assert!(reported.is_subset(&flickering) && reported.is_empty() == flickering.is_empty(), "{:?} {:?} {}", reported, flickering, text);
    }
}
