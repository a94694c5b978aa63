use super::{Check, Definition, Fault, Rule, Severity, Subject};
use crate::graph::{Graph, ParameterId};

pub(super) const RULE: Definition = Definition {
    finds: "Nothing in the graph reads a parameter.",
    level: "Note.",
    why: "No guard, blend tree or state setting uses it. A script may still read it, or a transition may have been forgotten.",
    mend: "Use it, or delete it along with the code that sets it.",
    check: Check::Graph(find),
};

fn find(graph: &Graph) -> Vec<Fault> {
    let mut read: Vec<bool> =
        graph.parameters.iter().map(|parameter| parameter.read_elsewhere).collect();
    for transition in graph.layers.iter().flat_map(|layer| &layer.transitions) {
        transition.guard.visit_tests(&mut |test| read[test.parameter.0] = true);
    }

    let unused = graph
        .parameters
        .iter()
        .enumerate()
        .filter(|&(index, _)| !read[index] && graph.engine.policy().declares_parameters);
    let faults = unused.map(|(index, parameter)| {
        let message = format!("nothing reads `{}`", parameter.name);
        let subject = Subject::Parameter(ParameterId(index));
        let fault = Fault::new(
            Rule::UnusedParameter,
            Severity::Note,
            subject,
            message,
            "use it, or delete it",
        );
        Fault { parameter: Some(parameter.name.clone()), ..fault }
    });
    faults.collect()
}
