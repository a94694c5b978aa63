use controller_fsm::Controller;

use super::{Declared, Proof};
use crate::graph::{
    Engine, From, Graph, Guard, Kind, Layer, Op, Parameter, ParameterId, Signal, StateId, To,
    Transition,
};

impl<M> Proof<M> {
    /// The derived graph, to play, draw or export.
    ///
    /// Each pair of states gets a transition guarded by `state == target` and labelled with its
    /// causes. A pair with no cause gets one too, which drawings leave out: a rendered frame may span
    /// several steps, and the animator must still arrive at once.
    pub fn graph(&self) -> Graph {
        let paths = self.states().iter().map(|state| state.name.clone()).collect();
        lower(paths, &self.start, |from, to| {
            let joining =
                self.transitions().iter().filter(|edge| edge.from == from && edge.to == to);
            let causes: Vec<_> = joining.map(|edge| edge.cause).collect();
            (from != to || !causes.is_empty()).then_some(causes)
        })
    }
}

impl Graph {
    /// A graph that plays just as the character's [proved](crate::prove_character) one does, and is made
    /// at once, in a debug build too. It knows no causes, so draw the proof's graph and not this.
    pub fn for_character(controller: &Controller) -> Self {
        let states =
            Declared::of_controller(controller, "").into_iter().filter(|state| state.enabled);
        lower(states.map(|state| state.path).collect(), "", |_, _| Some(Vec::new()))
    }
}

/// `causes` gives those of the transition between two states, or `None` if there is to be none.
fn lower(
    paths: Vec<String>,
    start: &str,
    causes: impl Fn(&str, &str) -> Option<Vec<&'static str>>,
) -> Graph {
    const STATE: ParameterId = ParameterId(0);
    const ENTERED: ParameterId = ParameterId(1);

    let mut layer = Layer::new("Base Layer");
    for path in &paths {
        layer.add_state_at(path);
    }
    let start = paths.iter().position(|path| path == start).unwrap_or(0);
    layer.groups[0].default = Some(StateId(start));

    for (from, source) in paths.iter().enumerate() {
        for (to, target) in paths.iter().enumerate() {
            let Some(causes) = causes(source, target) else { continue };
            let arrived = Guard::compare(STATE, Op::Equal, to as f64);
            let guard = match from == to {
                false => arrived,

                true => Guard::All(vec![arrived, Guard::flag(ENTERED, true)]),
            };
            let plain = Transition::new(From::State(StateId(from)), To::State(StateId(to)), guard);
            layer.add_transition(Transition { causes, ..plain });
        }
    }
    let state =
        Parameter { kind: Kind::Choice(paths), default: start as f64, ..Signal::State.parameter() };
    let entered = Parameter { read_elsewhere: true, ..Signal::Entered.parameter() };
    Graph::new(Engine::Derived, vec![state, entered], vec![layer])
}
