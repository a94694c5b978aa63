use std::collections::BTreeMap;

use super::names::nearest;
use super::wiring::{Wiring, WiringFault};
use super::{Doc, Fault, Rule, Severity, Subject};
use crate::files::FileKind;
use crate::graph::Node;
use crate::text::first_few;

pub(super) const DOC: Doc = Doc {
    finds: "A state that the game enters plays a clip that is not in the project.",
    level: "Warning.",
    why: "The clip was deleted, or its `.meta` file was made anew with another guid. The Inspector shows the Motion as missing, and the state shows nothing. The states of one graph are reported together.",
    mend: "Choose the state's Motion again, or restore the clip with its `.meta` file.",
};

pub(super) fn find(wiring: &Wiring<'_>) -> Vec<WiringFault> {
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
        fault.related.push((
            wiring.game.project.objects[animator].place.clone(),
            format!("{object} has {}", wiring.file_name(controller)),
        ));
        let place = (wiring.in_graph(controller, first.span), format!("on {object}"));
        WiringFault { fault, place, controller: Some(controller) }
    });
    faults.collect()
}
