//! Any plain statig machine, as a [`Machine`].

use std::fmt::Debug;
use std::hash::Hash;

use statig::blocking::{IntoStateMachine, State, StateMachine, Superstate};

use super::{Declared, Machine, Proof, prove};

/// Derives and proves the graph of a statig machine that needs no context.
///
/// `states` are the paths that it is meant to have, such as `Blinking/LedOn`. `events` are all that can
/// happen to it, each with the name to draw, which several may share. A witness is a list of those
/// names. Its shared storage is
/// part of what is searched, so keep counters small. A transition from a state to itself is not seen.
pub fn prove_statig<'a, M>(
    mut machine: StateMachine<M>,
    states: &[&str],
    events: &[(&'static str, M::Event<'a>)],
) -> Proof<&'static str>
where
    M: for<'context> IntoStateMachine<Context<'context> = ()> + Clone + Eq + Hash,
    M::State: State<M> + Clone + Debug + Eq + Hash,
    for<'sub> M::Superstate<'sub>: Superstate<M> + Debug,
{
    // Otherwise its entry actions would run only with the first event, unseen by the key.
    machine.init_with_context(&mut ());
    let plain = Plain { machine, states, events };
    prove(plain.clone(), plain).map(|event| events[event].0)
}

/// A statig state's path under its superstates, such as `Blinking/LedOn`, from their `Debug` names.
fn statig_path<M>(state: &M::State) -> String
where
    M: IntoStateMachine,
    M::State: State<M> + Clone + Debug,
    for<'sub> M::Superstate<'sub>: Superstate<M> + Debug,
{
    under::<M>(state.clone().superstate(), name(state))
}

fn under<M: IntoStateMachine>(outer: Option<M::Superstate<'_>>, path: String) -> String
where
    for<'sub> M::Superstate<'sub>: Superstate<M> + Debug,
{
    let Some(mut outer) = outer else { return path };
    let path = format!("{}/{path}", name(&outer));
    under::<M>(outer.superstate(), path)
}

/// Without any state-local storage.
fn name(state: &impl Debug) -> String {
    format!("{state:?}").split([' ', '(', '{']).next().unwrap_or_default().to_owned()
}

struct Plain<'a, 'event, M: IntoStateMachine> {
    machine: StateMachine<M>,
    states: &'a [&'a str],
    events: &'a [(&'static str, M::Event<'event>)],
}

impl<M: IntoStateMachine<State: Clone> + Clone> Clone for Plain<'_, '_, M> {
    fn clone(&self) -> Self {
        Self { machine: self.machine.clone(), ..*self }
    }
}

impl<M> Machine for Plain<'_, '_, M>
where
    M: for<'context> IntoStateMachine<Context<'context> = ()> + Clone + Eq + Hash,
    M::State: State<M> + Clone + Debug + Eq + Hash,
    for<'sub> M::Superstate<'sub>: Superstate<M> + Debug,
{
    /// The event's place in the list, since two events may have one name.
    type Move = usize;
    type Key = (M::State, M);

    fn declared(&self) -> Vec<Declared> {
        self.states.iter().copied().map(Declared::new).collect()
    }

    fn path(&self) -> String {
        statig_path::<M>(self.machine.state())
    }

    fn key(&self) -> Self::Key {
        (self.machine.state().clone(), self.machine.inner().clone())
    }

    fn moves(&self) -> Vec<usize> {
        (0..self.events.len()).collect()
    }

    fn apply(&mut self, &chosen: &usize) -> Option<&'static str> {
        let (name, event) = &self.events[chosen];
        let before = std::mem::discriminant(self.machine.state());
        self.machine.handle_with_context(event, &mut ());
        (before != std::mem::discriminant(self.machine.state())).then_some(name)
    }
}
