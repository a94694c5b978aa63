//! The controller's half of the product: its model, with the band of each speed.

use std::rc::Rc;

use controller_fsm::Model;
use controller_fsm::search::{PlayerStep, player_steps, speeds};
use rustc_hash::{FxHashMap, FxHashSet};

use super::inputs::Input;
use super::judge::Moment;
use super::table::Table;
use super::{Obstacle, Scope};
use crate::binding::{Activity, Publish, Reading, States};
use crate::explore::playtest::Effort;

/// In the units of [`Effort`]. They also bound the memory that the results take.
const STEP_COST: usize = 200;
const MODEL_COST: usize = 200_000;
const TEST_COST: usize = 100;

/// A reading that stands for all with a velocity within these bounds, across and up.
#[derive(Clone, Copy)]
struct Banded {
    reading: Reading,
    velocity: [[f32; 2]; 2],
}

type Key = (Activity, i8, [bool; 8], [[u32; 2]; 2]);

impl Banded {
    fn key(&self) -> Key {
        let Reading { signals, axis, ground_contact, in_jump, jump_pressed } = self.reading;
        let flags = [
            signals.grounded,
            signals.entered,
            signals.jumped,
            signals.landed,
            signals.dashed,
            ground_contact,
            in_jump,
            jump_pressed,
        ];
        (self.activity(), axis as i8, flags, self.velocity.map(|part| part.map(f32::to_bits)))
    }

    fn activity(&self) -> Activity {
        Activity::new(self.reading.signals.state, self.reading.signals.own_move)
    }

    /// Only what the next step can depend on.
    fn lasting(self) -> Self {
        Self {
            reading: Reading { ground_contact: false, ..self.reading.with_events_of(None) },
            ..self
        }
    }
}

/// One step, by the numbers of a [`Steps`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub(super) to: usize,
    pub(super) moment: Moment,
    /// The inputs that it may give the graph.
    pub(super) inputs: usize,
    /// Those that the graph gets for as long as nothing changes after it.
    pub(super) held_inputs: usize,
}

pub(super) struct Steps<'a> {
    scope: &'a Scope<'a>,
    effort: &'a Effort,
    models: Table<Model, Model>,
    of_model: FxHashMap<usize, Rc<[(usize, PlayerStep)]>>,
    places: Table<(usize, Key), (usize, Banded)>,
    of_place: FxHashMap<usize, Rc<[Step]>>,
    pub(super) inputs: Table<Vec<bool>, Input>,
    /// Lists of `inputs`.
    pub(super) lists: Table<Vec<usize>, Rc<[usize]>>,
    of_reading: FxHashMap<Key, usize>,
}

impl<'a> Steps<'a> {
    pub(super) const START: usize = 0;

    pub(super) fn new(scope: &'a Scope<'a>, effort: &'a Effort) -> Self {
        let (models, of_model, places, of_place, inputs, lists, of_reading) = Default::default();
        let mut steps =
            Self { scope, effort, models, of_model, places, of_place, inputs, lists, of_reading };
        let model = steps.models.number(scope.controller.model(), Model::clone);
        steps.place(model, Banded { reading: Reading::at_rest(), velocity: [[0.0; 2]; 2] });
        steps
    }

    fn place(&mut self, model: usize, banded: Banded) -> usize {
        let lasting = banded.lasting();
        self.places.number((model, lasting.key()), |_| (model, lasting))
    }

    /// Every step from this place.
    pub(super) fn from(&mut self, place: usize) -> Result<Rc<[Step]>, Obstacle> {
        if let Some(known) = self.of_place.get(&place) {
            return Ok(known.clone());
        }
        let ((model, before), scope) = (self.places[place], self.scope);
        let (mut steps, mut seen) = (Vec::new(), FxHashSet::default());
        for (next, step) in self.of_model(model).iter() {
            for now in outcomes(scope, &before, step) {
                self.effort.spend(STEP_COST);
                if self.effort.is_spent() {
                    return Err(Obstacle::Limit);
                }
                let published = match scope.rig.binding.publish {
                    Publish::After => now,
                    Publish::Before => {
                        Banded { reading: before.reading.published_with(&now.reading), ..before }
                    }
                };
                let step = Step {
                    to: self.place(*next, now),
                    moment: scope.moment(&before.reading, &now.reading),
                    inputs: self.list(published)?,
                    held_inputs: self
                        .list(Banded { reading: now.reading.with_events_of(None), ..now })?,
                };
                steps.extend(seen.insert(step).then_some(step));
            }
        }
        Ok(self.of_place.entry(place).or_insert(steps.into()).clone())
    }

    fn of_model(&mut self, model: usize) -> Rc<[(usize, PlayerStep)]> {
        let steps = self.of_model.entry(model).or_insert_with(|| {
            self.effort.spend(MODEL_COST);
            let steps = player_steps(&self.scope.controller, &self.models[model]).into_iter();
            steps.map(|step| (self.models.number(step.model.clone(), Model::clone), step)).collect()
        });
        steps.clone()
    }

    fn list(&mut self, banded: Banded) -> Result<usize, Obstacle> {
        if let Some(&known) = self.of_reading.get(&banded.key()) {
            return Ok(known);
        }
        let inputs = self.scope.feeds.inputs(&banded.reading, banded.velocity)?;
        self.effort.spend(TEST_COST * inputs.len() * self.scope.feeds.count_tests());
        let numbers = inputs.into_iter().map(|one| self.inputs.number(one.truths.clone(), |_| one));
        let list = self.lists.number(numbers.collect(), |numbers| numbers[..].into());
        self.of_reading.insert(banded.key(), list);
        Ok(list)
    }
}

/// The step with each direction of the stick and each band of each speed that it can end in.
fn outcomes(scope: &Scope<'_>, before: &Banded, step: &PlayerStep) -> Vec<Banded> {
    let PlayerStep { signals, ground_contact, jump_pressed, .. } = *step;
    let in_jump = signals.jumped || (before.reading.in_jump && States::AIR.has(signals.state));
    let reading = Reading { signals, axis: signals.speed, ground_contact, in_jump, jump_pressed };
    let speeds = speeds(&scope.controller, step, before.velocity[1]);
    let Some(speeds) = speeds.filter(|_| scope.allows(before.activity(), &reading)) else {
        return Vec::new();
    };
    let [slowest, fastest] = speeds.across;
    let ranges = match scope.has_sides {
        false => vec![speeds.across],
        true if slowest == 0.0 => vec![[-fastest, fastest]],
        true => vec![speeds.across, [-fastest, -slowest]],
    };
    let left = (scope.has_sides && signals.speed > 0.0).then_some(-1.0);
    let mut outcomes = Vec::new();
    for axis in [signals.speed].into_iter().chain(left) {
        for across in ranges.iter().flat_map(|&range| scope.bands[0].within(range)) {
            for up in scope.bands[1].within(speeds.up) {
                let mut reading = Reading { axis, ..reading };
                (reading.signals.velocity_x, reading.signals.velocity_y) = (across[0], up[0]);
                outcomes.push(Banded { reading, velocity: [across, up] });
            }
        }
    }
    outcomes
}
