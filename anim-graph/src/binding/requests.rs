//! When a Godot game's scripts ask for each state or clip, as formulas over the controller's signals.

use std::collections::BTreeMap;

use controller_fsm::State;

use super::sample::LAG;
use super::{Formula, Sample};
use crate::animator::Request;
use crate::graph::{GroupId, Layer, Nesting, StateId};
use crate::text::join;

impl Request {
    pub(crate) fn target(self) -> Option<StateId> {
        match self {
            Self::Travel(state) | Self::Start(state) => Some(state),
            Self::Next | Self::Stop => None,
        }
    }
}

impl Layer {
    /// The machine whose playback is asked for this state.
    pub(crate) fn playback_of(&self, state: StateId) -> GroupId {
        let mut machines = self.ancestry(self[state].group);
        machines.find(|&group| self[group].nesting != Nesting::Grouped).unwrap_or(GroupId::ROOT)
    }
}

/// What scripts commonly tell apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Situation {
    state: State,
    /// On the ground, it has just landed. A jump began in the air, and a fall with a jump.
    is_variant: bool,
    is_steering: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Habit {
    request: Request,
    /// On every tick, and not only as the situation begins.
    is_repeated: bool,
}

pub(super) fn fit(
    samples: &[Sample],
    layer: usize,
    machines: impl Iterator<Item = GroupId>,
) -> Vec<(Request, Formula)> {
    let mut terms: Vec<(Request, Vec<String>)> = Vec::new();
    for group in machines {
        let own = |sample: &Sample| {
            sample
                .asked
                .iter()
                .find(|one| (one.layer, one.group) == (layer, group))
                .map(|one| one.request)
        };
        let asked: Vec<_> =
            samples.iter().map(|sample| own(sample).filter(|one| one.target().is_some())).collect();
        let habits = habits(samples, &asked);
        for (request, term) in State::ALL.iter().flat_map(|&state| terms_of(state, &habits)) {
            match terms.iter_mut().find(|(known, _)| *known == request) {
                Some((_, all)) => all.push(term),
                None => terms.push((request, vec![term])),
            }
        }
    }
    terms
        .into_iter()
        .filter_map(|(request, all)| Some((request, Formula::parse(&join(all, " || ")).ok()?)))
        .collect()
}

/// `None` for a situation in which nothing is asked, so that the last request stands.
fn habits(samples: &[Sample], asked: &[Option<Request>]) -> BTreeMap<Situation, Option<Habit>> {
    let goes_on = |a: &Sample, b: &Sample| {
        let (a, b) = (a.reading, b.reading);
        a.signals.state == b.signals.state
            && a.signals.speed == b.signals.speed
            && !b.signals.jumped
    };
    let (mut habits, mut end) = (BTreeMap::new(), 0);
    for stretch in samples.chunk_by(goes_on) {
        let (start, reading) = (end, stretch[0].reading);
        end += stretch.len();
        if stretch.len() < 3 * LAG {
            continue;
        }
        // By then an in-between, such as a skid, is over.
        let settled = start + stretch.len() * 3 / 4;
        let earlier = start.checked_sub(LAG + 1).and_then(|tick| asked[tick]);
        let last =
            (start.saturating_sub(LAG)..=settled).rev().find_map(|tick| Some((tick, asked[tick]?)));
        let last = last.filter(|&(tick, request)| tick >= start + LAG || earlier != Some(request));
        let only_steers = !reading.signals.entered && !reading.signals.jumped;
        if only_steers && last.is_none() {
            continue;
        }
        let state = reading.signals.state;
        let is_variant = match state {
            State::Jump => reading.signals.jumped && !reading.ground_contact,
            State::Fall => reading.in_jump,
            _ => reading.signals.landed,
        };
        let habit = last.map(|(tick, request)| Habit {
            request,
            is_repeated: only_steers || asked[tick.saturating_sub(1)] == Some(request),
        });
        habits
            .entry(Situation { state, is_variant, is_steering: reading.signals.speed > 0.0 })
            .or_insert(habit);
    }
    habits
}

fn terms_of(state: State, habits: &BTreeMap<Situation, Option<Habit>>) -> Vec<(Request, String)> {
    // What was not seen is taken to be like the nearest that was.
    let habit = |variant: bool, steering: bool| -> Option<Habit> {
        let nearest = [
            (variant, steering),
            (variant, !steering),
            (!variant, steering),
            (!variant, !steering),
        ];
        *nearest.into_iter().find_map(|(is_variant, is_steering)| {
            habits.get(&Situation { state, is_variant, is_steering })
        })?
    };
    // Only a fall's variant can be told after its first tick.
    let habit = |variant: bool, steering| match habit(false, steering) {
        _ if !variant || state == State::Fall => habit(variant, steering),
        Some(plain) if plain.is_repeated => Some(plain),
        _ => habit(true, steering).map(|own| Habit { is_repeated: false, ..own }),
    };
    let by_variant =
        [false, true].into_iter().any(|steering| habit(false, steering) != habit(true, steering));
    let by_steering =
        [false, true].into_iter().any(|variant| habit(variant, false) != habit(variant, true));
    let variants = match state {
        State::Jump => ["ground_contact", "!ground_contact"],
        State::Fall => ["!in_jump", "in_jump"],
        _ => ["!landed", "landed"],
    };
    let all = [(false, false), (false, true), (true, false), (true, true)].into_iter();
    let distinct =
        all.filter(|&(variant, steering)| (by_variant || !variant) && (by_steering || !steering));
    let term = |(variant, steering): (bool, bool)| {
        let Habit { request, is_repeated } = habit(variant, steering)?;
        let when = match (is_repeated, state) {
            (true, _) => format!("state == {}", state.name()),
            (false, State::Jump) => "jumped".to_owned(),
            (false, _) => format!("entered && state == {}", state.name()),
        };
        let variant = by_variant.then_some(variants[usize::from(variant)]);
        let steering = by_steering.then_some(if steering { "speed > 0" } else { "speed == 0" });
        Some((request, join([Some(&*when), variant, steering].into_iter().flatten(), " && ")))
    };
    distinct.filter_map(term).collect()
}
