use super::logic::{Analysis, TransitionStatus};
use super::names::stem;
use super::unknown_parameter::meant;
use super::{Check, Definition, Fault, Player, Rule, Severity, Subject};
use crate::graph::{Access, From, Kind, StateId, Test, TransitionId};

pub(super) const RULE: Definition = Definition {
    finds: "A transition needs a value that nothing ever writes.",
    level: "Warning if that leaves the object stuck in a movement or an action, or hides a clip that the scripts seem to want or that a player's basic move needs. Otherwise it is taken for unfinished work, and is a note.",
    why: "The call was forgotten, or a bool is set and never cleared, or a range stops short: `Random.Range(1, 3)` never gives 3. Scripts, behaviours on states, buttons and clips' curves all count as writers.",
    mend: "Write the value from a script, or delete the transition and its parameter.",
    check: Check::Layer(find),
};

fn find(analysis: &Analysis<'_>, player: Option<&Player>) -> Vec<Fault> {
    let is_player = player.is_some();
    let (layer, uses, graph) = (analysis.layer, analysis.scripts, analysis.graph);
    if !uses.is_known || uses.is_open {
        return Vec::new();
    }
    // A write under the wrong name or type is the cause, and `unknown-parameter` reports it.
    let misspelt = uses.written_names().filter_map(|name| {
        meant(name, graph).filter(|found| found.key() != name || !uses.may_write(found))
    });
    let misspelt: Vec<_> = misspelt.map(|found| &found.name).collect();

    let mut faults = Vec::new();
    for id in layer.transitions_by_path() {
        let source = if let From::State(state) = layer[id].from { Some(state) } else { None };
        if *analysis.status(id) != TransitionStatus::Live
            || source.is_some_and(|one| !analysis.is_entered(one))
        {
            continue;
        }
        let Some(test) = analysis.unmet_test(id) else { continue };
        if !misspelt.contains(&&graph.parameters[test.parameter.0].name) {
            let stuck = source.filter(|&state| is_stuck(analysis, state));
            faults.push(fault(analysis, id, test, stuck, is_player));
        }
    }
    faults
}

/// Whether it is a movement or an action that nothing ends, but for being hurt or the like.
fn is_stuck(analysis: &Analysis<'_>, state: StateId) -> bool {
    let can_leave = |id| analysis.unmet_test(id).is_none() && analysis.leads_away(id, state);
    let moves_on = |&id: &TransitionId| {
        analysis.ways(analysis.layer[id].to).iter().any(|way| analysis.is_movement(way.target))
    };
    analysis.is_passing(state)
        && !analysis.may_be_left_by_script(state)
        && !analysis.live(From::State(state)).any(can_leave)
        && !analysis.live(From::AnyState).filter(moves_on).any(can_leave)
}

fn fault(
    analysis: &Analysis<'_>,
    id: TransitionId,
    test: Test,
    stuck: Option<StateId>,
    is_player: bool,
) -> Fault {
    let (uses, parameter) = (analysis.scripts, &analysis.graph.parameters[test.parameter.0]);
    let (name, written_at) = (&parameter.name, uses.written_at(parameter));
    let ways = analysis.ways(analysis.layer[id].to);
    let hidden = ways.iter().map(|way| way.target).find(|&state| analysis.hides_a_clip(state));
    let is_mentioned = || {
        let meaning = stem(name);
        !meaning.is_empty() && uses.fields.iter().any(|field| stem(field) == meaning)
    };
    let is_wanted = |state| {
        (is_player && analysis.hides_a_basic_move(state))
            || uses.stops_short_of(test, parameter)
            || (parameter.kind.is_flag() && !uses.may_write(parameter) && is_mentioned())
    };
    let is_fault = stuck.is_some() || hidden.is_some_and(is_wanted);

    let needed = test.describe(&analysis.graph.parameters);
    let wanted = if test.op.holds(1.0, test.value) { "true" } else { "false" };
    let (cause, help) = match (&parameter.kind, written_at) {
        _ if matches!(parameter.access, Access::ByPath(_)) => (
            format!("nothing sets the condition `{name}` to {wanted}"),
            format!("set `{}` to {wanted} on the tree", parameter.key()),
        ),
        (Kind::Trigger, _) => {
            (format!("nothing sets `{name}`"), format!("call SetTrigger(\"{name}\")"))
        }
        (Kind::Bool, _) => (
            format!("nothing sets `{name}` to {wanted}"),
            format!("call SetBool(\"{name}\", {wanted})"),
        ),
        (_, Some(_)) => (
            format!("no value that is written gives `{needed}`"),
            format!("write a value that gives `{needed}`"),
        ),
        (_, None) => (format!("nothing sets `{name}`"), format!("set `{name}` from a script")),
    };
    let message = match (stuck, hidden) {
        (Some(state), _) => format!("{} never ends: {cause}", analysis.name(state)),
        (None, Some(state)) => format!("{} is never shown: {cause}", analysis.name(state)),
        (None, None) => format!("{} never fires: {cause}", analysis.arrow(id)),
    };
    let help = format!("{help} when {} should fire, or change its conditions", analysis.arrow(id));
    let severity = if is_fault { Severity::Warning } else { Severity::Note };
    let fault =
        Fault::new(Rule::UnwrittenParameter, severity, Subject::Transition(id), message, help);
    let related = written_at.map(|place| (place.clone(), "it is written here".to_owned()));
    Fault {
        name: Some(name.clone()),
        parameter: Some(name.clone()),
        related: related.into_iter().collect(),
        ..fault.assuming("every script that drives it was read")
    }
}
