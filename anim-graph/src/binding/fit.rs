//! The binding that best fits what a game's scripts were seen to write, whatever the names are.

use std::collections::BTreeMap;

use controller_fsm::State;

use super::meaning::Meaning::{
    self, Across, Air, Dashing, Falling, Ground, Jumping, Landing, Moving, Rising, Still, Vertical,
};
use super::roles::Wiring;
use super::sample::{LAG, Sample};
use super::{Binding, Formula, Moves, OptionalMoves, Origin, Publish, Role, States, requests};
use crate::graph::{Graph, Kind, Parameter, ParameterId, StateId, Test};
use crate::text::join;

/// The simplest come first. Each is also tried negated.
const FLAGS: &[(&str, Option<Meaning>)] = &[
    ("grounded", Some(Ground)),
    ("ground_contact", Some(Ground)),
    ("speed > 0", Some(Moving)),
    ("abs(velocity_x) > 0.1", Some(Moving)),
    ("state == Idle", Some(Still)),
    ("state == Run", Some(Moving)),
    ("state == Jump", Some(Rising)),
    ("state == Fall", Some(Falling)),
    ("state == Airborne", Some(Air)),
    ("in_jump", Some(Jumping)),
    ("dashing", Some(Dashing)),
    ("jumped", Some(Jumping)),
    ("jump_pressed", Some(Jumping)),
    ("landed", Some(Landing)),
    ("dashed", Some(Dashing)),
    ("move > 0", None),
    ("move < 0", None),
    ("jumped && ground_contact", Some(Jumping)),
    ("jumped && !ground_contact", None),
    ("state == Fall && in_jump", Some(Falling)),
    ("state == Fall && !in_jump", Some(Falling)),
    ("speed > 0 && !in_jump", Some(Moving)),
    ("speed == 0 && !in_jump", Some(Still)),
    ("speed > 0 && !dashing", Some(Moving)),
    ("abs(velocity_x) > 0.1 && grounded", Some(Moving)),
    ("entered && state == Idle", Some(Still)),
    ("entered && state == Run", Some(Moving)),
    ("entered && state == Fall", Some(Falling)),
];
/// Each is scaled to fit.
const NUMBERS: &[(&str, Meaning)] = &[
    ("speed", Across),
    ("move", Across),
    ("abs(velocity_x)", Across),
    ("velocity_x", Across),
    ("velocity_y", Vertical),
    ("abs(velocity_y)", Vertical),
    ("speed * grounded", Across),
    ("abs(velocity_x) * grounded", Across),
    ("(abs(velocity_x) + abs(velocity_y))", Across),
    ("((velocity_y > 0) - (velocity_y < 0))", Vertical),
];

pub(crate) struct Recording {
    pub(crate) samples: Vec<Sample>,
    /// By parameter: it was given a value that could not be worked out.
    pub(crate) is_unknown: Vec<bool>,
    pub(crate) publish: Publish,
    pub(crate) frames_per_step: u8,
    /// A script asked for a state or a clip that could not be worked out.
    pub(crate) has_unknown_requests: bool,
}

type Candidate = (String, Option<(Meaning, bool)>);

impl Recording {
    /// `played` are the states that some line of the scripts asks for.
    pub(crate) fn binding(
        &self,
        graph: &Graph,
        index: usize,
        moves: Moves,
        played: &[StateId],
    ) -> Binding {
        let layer = &graph.layers[index];
        let mut tests: BTreeMap<ParameterId, Vec<Test>> = BTreeMap::new();
        for transition in &layer.transitions {
            transition
                .guard
                .visit_tests(&mut |test| tests.entry(test.parameter).or_default().push(test));
        }
        layer
            .states
            .iter()
            .flat_map(|node| &node.motion.mixed_by)
            .for_each(|&id| _ = tests.entry(id).or_default());

        let (mut feeds, mut meanings) = (Vec::new(), vec![None; graph.parameters.len()]);
        for (id, mut tests) in tests.into_iter().filter(|(id, _)| !self.is_unknown[id.0]) {
            tests.sort_by(|a, b| a.value.total_cmp(&b.value));
            tests.dedup();
            if let Some((formula, meaning)) = self.fit(id, &graph.parameters[id.0], &tests) {
                feeds.push((id, formula));
                meanings[id.0] = meaning;
            }
        }
        let seen = self.shown_in_each_state(index);
        let mut asked_for: Vec<_> = self.asked(index).collect();
        asked_for.sort();
        asked_for.dedup();
        let played = if asked_for.is_empty() { Vec::new() } else { [played, &asked_for].concat() };
        let mut roles = Wiring {
            graph,
            layer,
            meanings: &meanings,
            seen: Some(&seen),
            played: &played,
            optional: &OptionalMoves::default(),
        }
        .roles();
        self.widen_air_roles(index, &mut roles);
        if roles.iter().any(|role| role.is_definite() && role.states.has(State::Fall))
            && !self.marks_apex(index, &feeds)
        {
            let jumps = roles.iter_mut().filter(|role| role.states.has(State::Jump));
            jumps.for_each(|role| role.states.add(States::AIR));
        }
        Binding {
            layer: index,
            feeds,
            requests: requests::fit(&self.samples, index, layer.group_ids()),
            asked_for,
            roles,
            publish: self.publish,
            frames_per_step: self.frames_per_step,
            air_dash: moves.air_dash,
            moves: Some(moves),
            optional: OptionalMoves::default(),
            origin: Origin::Read,
            ambiguous: Vec::new(),
        }
    }

    fn asked(&self, layer: usize) -> impl Iterator<Item = StateId> {
        let all = self.samples.iter().flat_map(|sample| &sample.asked);
        all.filter(move |one| one.layer == layer).filter_map(|one| one.request.target())
    }

    /// A clip for one half of a jump that the scripts go on asking for in the other is meant for both.
    fn widen_air_roles(&self, layer: usize, roles: &mut [Role]) {
        for stretch in
            self.samples.chunk_by(|a, b| a.reading.signals.state == b.reading.signals.state)
        {
            let state = stretch[0].reading.signals.state;
            let asked =
                stretch.iter().flat_map(|sample| &sample.asked).filter(|one| one.layer == layer);
            let last = asked.clone().filter_map(|one| one.request.target()).next_back();
            let times = asked.filter(|one| one.request.target() == last).count();
            // A single request is a choice too, if it begins a fall from a ledge.
            let is_chosen = 2 * times > stretch.len().max(2 * LAG)
                || (state == State::Fall && !stretch[0].reading.in_jump && stretch.len() > 4 * LAG);
            if let Some(role) = last
                .map(|clip| &mut roles[clip.0])
                .filter(|role| is_chosen && role.states.meets(States::AIR))
                && States::AIR.has(state)
            {
                role.states.add(States::of(&[state]));
            }
        }
    }

    /// Whether any parameter or request tells the two halves of a jump apart. If none does, one clip is
    /// meant for both.
    fn marks_apex(&self, layer: usize, feeds: &[(ParameterId, Formula)]) -> bool {
        let in_jump = |state| {
            self.samples
                .iter()
                .filter(move |one| one.reading.in_jump && one.reading.signals.state == state)
        };
        let halves = in_jump(State::Jump).nth(2 * LAG).zip(in_jump(State::Fall).nth(15));
        let last_asked = |until: &Sample| {
            let before = self.samples.iter().take_while(|one| !std::ptr::eq(*one, until));
            before
                .flat_map(|one| &one.asked)
                .filter(|one| one.layer == layer)
                .last()
                .map(|one| one.request)
        };
        halves.is_none_or(|(up, down)| {
            last_asked(up) != last_asked(down)
                || feeds.iter().any(|(id, _)| up.values[id.0] != down.values[id.0])
        })
    }

    /// The graph's states that show for a good part of each of the controller's, the longest first.
    fn shown_in_each_state(&self, layer: usize) -> Vec<(State, StateId)> {
        let mut ticks: BTreeMap<(State, StateId), usize> = BTreeMap::new();
        for sample in &self.samples {
            if let Some(shown) = sample.shown[layer] {
                *ticks.entry((sample.reading.signals.state, shown)).or_default() += 1;
            }
        }
        let total = |state| {
            self.samples.iter().filter(|sample| sample.reading.signals.state == state).count()
        };
        let mut shares: Vec<_> =
            ticks.into_iter().map(|(pair, ticks)| (pair, 100 * ticks / total(pair.0))).collect();
        shares.retain(|&(_, percent)| percent >= 25);
        shares.sort_by_key(|&((state, _), percent)| (state, std::cmp::Reverse(percent)));
        shares.into_iter().map(|(pair, _)| pair).collect()
    }

    /// `None` if it keeps its default, or nothing fits.
    fn fit(
        &self,
        id: ParameterId,
        parameter: &Parameter,
        tests: &[Test],
    ) -> Option<(Formula, Option<(Meaning, bool)>)> {
        let written: Vec<_> = self.samples.iter().map(|sample| sample.values[id.0]).collect();
        let first = *written.first()?;
        if written.iter().all(|&value| value == first) {
            let formula =
                Formula::parse(&number(first)).ok().filter(|_| first != parameter.default)?;
            return Some((formula, None));
        }
        let largest = written.iter().fold(0.0, |largest: f64, value| largest.max(value.abs()));
        let slack = if parameter.kind == Kind::Float { largest / 4.0 } else { 0.0 };
        let is_alike = |a: f64, b: f64| {
            (a - b).abs() <= slack
                && tests
                    .iter()
                    .all(|test| test.op.holds(a, test.value) == test.op.holds(b, test.value))
        };
        let candidates = if parameter.kind.is_flag() {
            self.flag_candidates(&written)
        } else {
            self.number_candidates(&written)
        };
        let rated = candidates.into_iter().filter_map(|(text, meaning)| {
            let formula = Formula::parse(&text).ok()?;
            let fed: Vec<_> = self
                .samples
                .iter()
                .map(|sample| formula.value(&sample.reading, &parameter.kind))
                .collect();
            let is_near = |tick: usize, value: f64, others: &[f64]| {
                others[tick.saturating_sub(LAG)..]
                    .iter()
                    .take(2 * LAG + 1)
                    .any(|&other| is_alike(value, other))
            };
            let unlike: Vec<_> =
                (0..fed.len()).filter(|&tick| !is_alike(fed[tick], written[tick])).collect();
            let far = unlike.iter().filter(|&&tick| {
                !is_near(tick, fed[tick], &written) || !is_near(tick, written[tick], &fed)
            });
            Some(((far.count(), unlike.len()), formula, meaning))
        });
        let ((misses, _), formula, meaning) = rated.min_by_key(|(rating, ..)| *rating)?;
        // It must explain more than a constant would.
        let changed = written.iter().filter(|&&value| !is_alike(value, first)).count();
        (2 * misses <= changed.min(written.len() - changed)).then_some((formula, meaning))
    }

    fn flag_candidates(&self, written: &[f64]) -> Vec<Candidate> {
        let plain = FLAGS
            .iter()
            .map(|&(text, meaning)| (text.to_owned(), meaning.map(|meaning| (meaning, false))));
        let negated = FLAGS.iter().map(|&(text, meaning)| {
            let text = if text.contains(' ') { format!("!({text})") } else { format!("!{text}") };
            (text, meaning.map(|meaning| (meaning, true)))
        });
        // A fall may count only from some speed.
        let ticks = self.samples.iter().skip(1).zip(written.windows(2));
        let onset = ticks
            .filter(|(_, pair)| *pair == [0.0, 1.0])
            .map(|(sample, _)| f64::from(sample.reading.signals.velocity_y));
        let fast = onset
            .reduce(f64::max)
            .map(|speed| (format!("velocity_y < {}", number(speed)), Some((Falling, false))));
        plain.chain(negated).chain(fast).collect()
    }

    fn number_candidates(&self, written: &[f64]) -> Vec<Candidate> {
        let pairs =
            || self.samples.iter().map(|sample| &sample.reading).zip(written.iter().copied());
        let scaled = NUMBERS.iter().filter_map(|&(text, meaning)| {
            let formula = Formula::parse(text).ok()?;
            let bases =
                pairs().map(|(reading, value)| (formula.value(reading, &Kind::Float), value));
            let scale = median(
                bases.filter(|(base, _)| base.abs() > 0.1).map(|(base, value)| value / base),
            )?;
            let text = if (scale - 1.0).abs() < 0.1 {
                text.to_owned()
            } else {
                format!("{text} * {}", number(scale))
            };
            Some((text, Some((meaning, false))))
        });
        let codes = State::ALL.iter().filter_map(|&state| {
            let code = median(
                pairs()
                    .filter(|(reading, _)| reading.signals.state == state)
                    .map(|(_, value)| value),
            )?;
            (code != 0.0).then(|| format!("(state == {}) * {}", state.name(), number(code)))
        });
        scaled.chain([(join(codes, " + "), None)]).collect()
    }
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

/// To three figures, unless it is whole.
fn number(value: f64) -> String {
    if value.fract() == 0.0 { value } else { format!("{value:.2e}").parse().unwrap_or(value) }
        .to_string()
}
