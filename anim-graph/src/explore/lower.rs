use super::Proof;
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
        const STATE: ParameterId = ParameterId(0);
        const ENTERED: ParameterId = ParameterId(1);
        let paths: Vec<String> = self.states().iter().map(|state| state.name.clone()).collect();
        let mut layer = Layer::new("Base Layer");
        for path in &paths {
            layer.add_state_at(path);
        }
        let start = paths.iter().position(|path| *path == self.start).unwrap_or(0);
        layer.groups[0].default = Some(StateId(start));

        for (from, source) in paths.iter().enumerate() {
            let leaving: Vec<_> =
                self.transitions().iter().filter(|edge| edge.from == *source).collect();
            for (to, target) in paths.iter().enumerate() {
                let joining = leaving.iter().filter(|edge| edge.to == *target);
                let causes: Vec<_> = joining.map(|edge| edge.cause).collect();
                let arrived = Guard::compare(STATE, Op::Equal, to as f64);
                let guard = match from == to {
                    false => arrived,
                    true if causes.is_empty() => continue,
                    true => Guard::All(vec![arrived, Guard::flag(ENTERED, true)]),
                };
                let plain =
                    Transition::new(From::State(StateId(from)), To::State(StateId(to)), guard);
                layer.add_transition(Transition { causes, ..plain });
            }
        }
        let state = Parameter {
            kind: Kind::Choice(paths),
            default: start as f64,
            ..Signal::State.parameter()
        };
        let entered = Parameter { read_elsewhere: true, ..Signal::Entered.parameter() };
        Graph::new(Engine::Derived, vec![state, entered], vec![layer])
    }
}
