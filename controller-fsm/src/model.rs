use crate::machine::{Abilities, Facts, Leaf, Machine, Memory, Orders, Push};
use crate::{Advance, Drive, State, Transition, Vec2};

/// A controller without its floats: few enough values to search them all.
///
/// It runs the same handlers as [`Controller`](crate::Controller). Where the controller measures
/// whether a timer has expired or a rise is over, the model tries both answers, so all that the
/// controller can do at any tick rate lies within its [`successors`](Self::successors).
///
/// Get one from [`Controller::model`](crate::Controller::model).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    leaf: Leaf,
    memory: Memory,
    orders: Orders,
    abilities: Abilities,
}

/// One way that a tick can look to a [`Model`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Situation(Facts);

/// One way that a [`Model`] can go on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Successor {
    /// What happens to it.
    pub situation: Situation,
    /// The change of state, if that makes one.
    pub transition: Option<Transition>,
    /// What it becomes.
    pub model: Model,
}

impl Model {
    pub(crate) fn of(machine: &Machine, orders: Orders, abilities: Abilities) -> Self {
        Self { leaf: machine.leaf(), memory: machine.memory(), orders, abilities }
    }

    fn order(&mut self, orders: Orders) {
        self.orders = self.orders.then(orders);
    }

    /// Every combination of presses, contacts and expiring timers, to pass to [`Drive::advance`].
    pub fn situations(&self) -> impl Iterator<Item = Situation> + use<> {
        Facts::all(self.memory.running, self.abilities).map(Situation)
    }

    /// Where one step can lead: each situation, together with each use of the host's controls. The
    /// same result may come many times.
    pub fn successors(&self) -> impl Iterator<Item = Successor> {
        Orders::all().flat_map(move |orders| {
            Facts::all(self.memory.running, self.abilities).map(move |facts| {
                let (situation, mut model) = (Situation(Facts { orders, ..facts }), self.clone());
                let transition = model.advance(&situation).transition;
                Successor { situation, transition, model }
            })
        })
    }
}

impl Drive for Model {
    type Tick = Situation;

    fn advance(&mut self, Situation(facts): &Situation) -> Advance {
        let mut machine = Machine::at(self.leaf, self.memory);
        let (_, transition) = machine
            .decide(&Facts { orders: self.orders.then(facts.orders), ..*facts }, self.abilities);
        *self = Self::of(&machine, Orders::default(), self.abilities);
        Advance { transition, step: None }
    }

    fn state(&self) -> State {
        self.leaf.state()
    }

    fn enables(&self, state: State) -> bool {
        self.abilities.enables(state)
    }

    fn launch(&mut self, velocity: impl Into<Vec2>) {
        self.order(Orders::push(Push::launch(velocity.into())));
    }

    fn resume(&mut self, velocity: impl Into<Vec2>) {
        self.order(Orders::push(Push::resume(velocity.into())));
    }

    fn reset(&mut self) {
        self.order(Orders::RESET);
    }

    fn shut_windows(&mut self) {
        self.order(Orders::SHUT_WINDOWS);
    }
}
