use std::collections::BTreeSet;

use super::names::nearest;
use super::wiring::{Miss, Wiring, WiringFault, names_of};
use super::{Doc, Fault, Rule, Severity, Subject};
use crate::game::uses::{Action, Use, is_same_type};
use crate::graph::{Graph, Kind, Parameter};
use crate::text::first_few;

pub(super) const DOC: Doc = Doc {
    finds: "A script sets or reads a parameter that the graph lacks, or has with another type.",
    level: "Error. A warning if the same line also serves objects whose graphs have it, or the name is built as the game runs.",
    why: "Unity logs a warning at each call and does nothing, so the clip that it was meant to start never plays. Names are case-sensitive. A bool and a trigger count as one type.",
    mend: "Correct the name or the call in the script, or add the parameter to the graph.",
};

fn kind_asked(call: &Use) -> Option<&Kind> {
    match &call.action {
        Action::Write(kind, _) | Action::Read(kind) => Some(kind),
        Action::Reset => Some(&Kind::Trigger),
        _ => None,
    }
}

fn fits(call: &Use, graph: &Graph) -> bool {
    graph.parameters.iter().any(|parameter| {
        kind_asked(call).is_some_and(|kind| is_same_type(kind, &parameter.kind))
            && call.names.iter().any(|name| name.matches(&parameter.name))
    })
}

/// The parameter of `graph` that was likely meant by `name`.
pub(super) fn meant<'a>(name: &str, graph: &'a Graph) -> Option<&'a Parameter> {
    let near = nearest(name, graph.parameters.iter().map(|parameter| &*parameter.name))?;
    graph.parameters.iter().find(|parameter| parameter.name == near)
}

pub(super) fn find(wiring: &Wiring<'_>) -> Vec<WiringFault> {
    let is_wanted = |call: &Use| kind_asked(call).is_some() && !wiring.game.asks_first(call);
    let (misses, hits) = wiring.misses(is_wanted, fits);
    let report = |mut cause: Vec<Miss<'_>>| {
        let is_write = |miss: &Miss<'_>| {
            miss.call.is_some_and(|call| matches!(call.action, Action::Write(..)))
        };
        cause.sort_by_key(|miss| !is_write(miss));
        let Miss { name, graph, call, .. } = &cause[0];
        let (graphs, asked) = (wiring.graph_names(&cause), kind_asked((*call)?)?.noun());
        let verb = match (*call)?.action {
            Action::Read(_) => "read",
            Action::Reset => "reset",
            _ => "set",
        };
        let names = names_of(&cause);
        let (message, help) = match meant(name, graph) {
            _ if names.len() > 1 => (
                format!("{} are {verb} here, but are not in {graphs}", first_few(names, ", ")),
                "see that the script has the right Animator; if so, add them or drop the calls"
                    .into(),
            ),
            Some(found) if found.name == *name => (
                format!("`{name}` is {verb} as {asked}, but is {} in {graphs}", found.kind.noun()),
                format!("use the call for {}, or make `{name}` {asked}", found.kind.noun()),
            ),
            found => (
                format!("`{name}` is {verb} here, but is no parameter of {graphs}"),
                match found {
                    Some(found) => {
                        format!("did you mean `{}`? If not, add `{name}` as {asked}", found.name)
                    }
                    None => {
                        format!("add `{name}` as {asked} in the Parameters tab, or drop the call")
                    }
                },
            ),
        };
        let mut fault =
            Fault::new(Rule::UnknownParameter, Severity::Error, Subject::Whole, message, help);
        fault.parameter = Some(name.clone());
        if cause.iter().all(|miss| hits.contains(&(miss.place.clone(), miss.name.clone()))) {
            fault = wiring.shared(
                fault,
                &cause,
                "this line runs on these objects too; on others it works",
            );
        } else if (*call)?.names.iter().any(|name| name.exact().is_none()) {
            fault = fault.assumed("the name is built as it seems to be");
        }
        Some(wiring.report(fault, &cause, |miss| match meant(&miss.name, miss.graph) {
            Some(found) => (found.span, format!("`{}` is {}", found.name, found.kind.noun())),
            None => {
                let first = miss.graph.parameters.first();
                (first.map(|one| one.span).unwrap_or_default(), format!("no `{name}` here"))
            }
        }))
    };
    let script_and_graphs = |cause: &[Miss<'_>]| {
        let graphs: BTreeSet<_> = cause.iter().map(|miss| miss.controller).collect();
        let Miss { name, graph, place, .. } = &cause[0];
        meant(name, graph).is_none().then(|| (place.path.clone(), graphs))
    };
    Wiring::merged(wiring.by_cause(misses), script_and_graphs)
        .into_iter()
        .filter_map(report)
        .collect()
}
