use std::collections::BTreeMap;

use super::misses::{Lookup, Misses, merged, names_of};
use super::names::nearest;
use super::wiring::{Miss, Wiring, WiringFault};
use super::{Check, Definition, Fault, Rule, Severity, Subject};
use crate::files::FileKind;
use crate::game::objects::ComponentId;
use crate::game::uses::{Action, Pattern, Use};
use crate::graph::{Graph, Node};
use crate::text::first_few;

pub(super) const RULE: Definition = Definition {
    finds: "A script, or a state that the game enters, plays a clip that is not there.",
    level: "Error in Godot, or a warning if the same line also serves nodes that have the clip, or the name is built as the game runs. Warning in Unity.",
    why: "The last pose stays. In Godot the clip was renamed or misspelt, or lacks the prefix of its library, as in `combat/slash`. A node to which a script adds clips is not reported. In Unity the clip was deleted, or its `.meta` file was made anew with another guid.",
    mend: "Correct the name in the script, choose the state's clip again, or restore the clip.",
    check: Check::Game(find),
};

struct ClipNames;

impl Lookup for ClipNames {
    fn is_wanted(call: &Use, graph: &Graph) -> bool {
        call.action.names_a_state() && graph.is_clip_list()
    }

    fn fits(_: &Use, name: &Pattern, graph: &Graph) -> bool {
        // An AnimationPlayer takes this name for a request to stop.
        name.exact() == Some("[stop]")
            || graph.mixer.as_ref().is_none_or(|mixer| {
                mixer.has_unread_clips
                    || mixer.lack.is_some()
                    || mixer.clips.iter().any(|(clip, _)| name.matches(clip))
            })
    }

    fn known(graph: &Graph) -> Vec<&str> {
        graph.mixer.iter().flat_map(|mixer| &mixer.clips).map(|(name, _)| &**name).collect()
    }
}

fn find(wiring: &Wiring<'_>) -> Vec<WiringFault> {
    if wiring.game.project.godot.is_some() { by_name(wiring) } else { deleted(wiring) }
}

/// Whether a script may give clips to this tree, or to its AnimationPlayer.
pub(super) fn may_gain_clips(wiring: &Wiring<'_>, animator: ComponentId) -> bool {
    let (game, objects) = (wiring.game, &wiring.game.project.objects);
    let holder =
        objects.nodes.mixer(animator).and_then(|links| objects.animator_on(links.clip_holder?));
    [animator].into_iter().chain(holder).any(|one| game.controllers_of(one).is_none())
}

/// The clips that the states of Godot trees name in vain.
fn in_trees<'a>(wiring: &Wiring<'a>) -> Vec<Miss<'a>> {
    let mut misses = Vec::new();
    for (controller, graph, mut animators) in wiring.held() {
        let is_wired = graph.mixer.as_ref().is_some_and(|mixer| mixer.lack.is_none());
        animators.retain(|&one| !may_gain_clips(wiring, one));
        if is_wired
            && !animators.is_empty()
            && graph.clip_nodes().any(|node| !node.motion.missing.is_empty())
        {
            for node in wiring.entered(controller, graph, &animators) {
                let (place, animator) = (wiring.in_graph(controller, node.span), animators[0]);
                let miss = |name: &String| Miss {
                    name: name.clone(),
                    place: place.clone(),
                    call: None,
                    animator,
                    controller,
                    graph,
                };
                misses.extend(node.motion.missing.iter().map(miss));
            }
        }
    }
    misses
}

fn meant<'a>(miss: &Miss<'a>) -> Option<&'a str> {
    let known = ClipNames::known(miss.graph);
    let in_a_library =
        known.iter().find(|clip| clip.rsplit('/').next() == miss.name.rsplit('/').next());
    in_a_library.copied().or_else(|| nearest(&miss.name, known))
}

fn by_name(wiring: &Wiring<'_>) -> Vec<WiringFault> {
    let Misses { all: mut misses, evidence } = wiring.misses::<ClipNames>();
    let is_played = |miss: &Miss<'_>| miss.call.is_none_or(|call| call.action == Action::Play);
    misses.retain(|miss| is_played(miss) || !evidence.works_elsewhere(miss));
    misses.extend(in_trees(wiring));
    let report = |mut cause: Vec<Miss<'_>>| {
        cause.sort_by_key(|miss| !is_played(miss));
        let (first, graphs) = (&cause[0], wiring.graph_names(&cause));
        let verb = if is_played(first) { "played" } else { "tested for" };
        let message = match &names_of(&cause)[..] {
            [name] => format!("{name} is {verb} here, but is no clip of {graphs}"),
            names => {
                format!("{} are played here, but are no clips of {graphs}", first_few(names, ", "))
            }
        };
        let help = match meant(first) {
            Some(found) => format!("did you mean `{found}`? If not, add the clip"),
            None => format!(
                "add a clip called `{}`, or play one of {}",
                first.name,
                first_few(ClipNames::known(first.graph), ", ")
            ),
        };
        let fault = Fault::new(Rule::UnknownClip, Severity::Error, Subject::Whole, message, help);
        wiring.report(evidence.weigh(wiring, fault, &cause), &cause, |miss| {
            let mixer = miss.graph.mixer.as_ref().map(|mixer| mixer.span);
            (mixer.unwrap_or_default(), format!("no `{}` here", miss.name))
        })
    };
    let graph = |cause: &[Miss<'_>]| meant(&cause[0]).is_none().then_some(cause[0].controller);
    merged(wiring.by_cause(misses), graph).into_iter().map(report).collect()
}

/// Unity's states name their clips by guid. Those of one graph are reported together.
fn deleted(wiring: &Wiring<'_>) -> Vec<WiringFault> {
    let assets = &wiring.game.project.assets;
    let lacks_a_clip =
        |node: &&Node| node.motion.assets.iter().any(|one| assets.is_deleted(one, FileKind::Clip));
    let mut by_graph: BTreeMap<_, (_, Vec<&Node>)> = BTreeMap::new();
    for (controller, graph, animators) in wiring.held() {
        if graph.layers.iter().flat_map(|layer| &layer.states).any(|node| lacks_a_clip(&node)) {
            let entered = wiring.entered(controller, graph, &animators);
            for node in entered.into_iter().filter(lacks_a_clip) {
                let empty = ((controller, animators[0]), Vec::new());
                by_graph.entry(assets.base(controller)).or_insert(empty).1.push(node);
            }
        }
    }
    let clips = std::cell::LazyCell::new(|| assets.of_kind(&[FileKind::Clip]));
    let faults = by_graph.into_iter().map(|(base, ((controller, animator), mut states))| {
        states.sort_by_key(|node| (&node.name, node.span));
        states.dedup_by_key(|node| node.span);
        let (first, object) = (states[0], wiring.object_name(animator));
        let names = first_few(states.iter().map(|node| &node.name), ", ");
        let message = match states.len() {
            1 => format!("{names} plays a clip that is not in the project"),
            _ => format!("{names} play clips that are not in the project"),
        };
        let beside = clips.iter().map(|&clip| &assets[clip].path);
        let beside = beside.filter(|clip| clip.parent() == assets[base].path.parent());
        let help =
            match nearest(&first.name, beside.filter_map(|clip| clip.file_stem()?.to_str())) {
                Some(clip) => format!("choose the state's Motion again; did you mean `{clip}`?"),
                None => "choose the state's Motion again, or restore the clip with its .meta file"
                    .into(),
            };
        let mut fault =
            Fault::new(Rule::UnknownClip, Severity::Warning, Subject::Whole, message, help)
                .assuming("no package or uncommitted file supplies it");
        fault.name = Some(first.name.clone());
        let others = states[1..].iter().map(|node| wiring.in_graph(controller, node.span));
        fault.related.extend(others.map(|place| (place, "also here".to_owned())));
        fault.related.push(wiring.holder(animator, controller));
        let place = (wiring.in_graph(controller, first.span), format!("on {object}"));
        WiringFault { fault, place, controller: Some(controller) }
    });
    faults.collect()
}
