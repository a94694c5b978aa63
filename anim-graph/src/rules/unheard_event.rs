use rustc_hash::{FxHashMap, FxHashSet};

use super::names::nearest;
use super::wiring::{Miss, Wiring, WiringFault, names_of};
use super::{Doc, Fault, Rule, Severity, Subject};
use crate::game::objects::{ComponentId, ComponentKind, ObjectId};
use crate::game::scripts::ClassId;
use crate::game::scripts::model::FunctionKind;
use crate::source::Place;
use crate::text::{first_few, listed};

pub(super) const DOC: Doc = Doc {
    finds: "A clip's event calls a function that the Animator's object lacks.",
    level: "Error. A warning if other objects with the same clip have the function.",
    why: "Unity logs an error each time, and what the event was for does not happen. Only the scripts on the Animator's own object are called, not those on its parent or children. Private and inherited functions count, and so does any script that the game adds or that has no source.",
    mend: "Choose the function again in the Animation window, put its script on the Animator's object, or delete the event.",
};

/// What every script inherits from the engine, and an event can call.
const INHERITED: &str = "SendMessage SendMessageUpwards BroadcastMessage StartCoroutine StopCoroutine \
                         StopAllCoroutines CancelInvoke";

fn classes_on<'a>(wiring: &Wiring<'a>, object: ObjectId) -> impl Iterator<Item = ClassId> + 'a {
    let project = &wiring.game.project;
    project.objects.components_of(object).filter_map(|one| project.class_of(one))
}

fn may_hear(wiring: &Wiring<'_>, animator: ComponentId, function: &str) -> bool {
    let project = &wiring.game.project;
    let Some(object) = project.objects[animator].object else { return true };
    let mut classes = classes_on(wiring, object).chain(wiring.game.uses.added.iter().copied());
    let is_engines = |id: ComponentId| project.objects[id].kind == ComponentKind::Engine;
    !function.is_empty()
        && (listed(INHERITED, function)
            || function.starts_with("set_")
            || project.objects[object].is_opaque
            || (listed("Awake Start OnEnable OnDisable", function)
                && project.objects.components_of(object).any(is_engines))
            || project.objects.components_of(object).any(|one| project.is_unreadable(one))
            || classes.any(|class| project.program.method(class, function).is_some()))
}

fn help(wiring: &Wiring<'_>, miss: &Miss<'_>) -> Option<String> {
    let (objects, program) = (&wiring.game.project.objects, &wiring.game.project.program);
    let (object, name) = (objects[miss.animator].object?, &miss.name);
    if name.is_empty() {
        return Some("choose its Function in the Animation window, or delete the event".to_owned());
    }
    let mut relatives = objects.ancestors(object).chain(objects.descendants(object));
    let elsewhere = relatives.find_map(|other| {
        let class = classes_on(wiring, other).find(|&one| program.method(one, name).is_some())?;
        Some(format!(
            "{} has it, but is on {}; put a script with `{name}` on {} itself",
            program[class].name, objects[other].name, objects[object].name
        ))
    });
    let misspelt = || {
        let functions = classes_on(wiring, object).flat_map(|class| program.functions(class));
        let methods = functions.filter(|(_, one)| {
            one.kind == FunctionKind::Method && !listed("Awake Start Update", &one.name)
        });
        let near = nearest(name, methods.map(|(_, one)| &*one.name))?;
        Some(format!("did you mean `{near}`? Choose it again in the Animation window"))
    };
    elsewhere.or_else(misspelt).or_else(|| {
        let [class] = program.declaring(name) else { return None };
        let (script, object) = (&program[*class].name, &objects[object].name);
        Some(format!("{script} has `{name}`; add that script to {object}, or delete the event"))
    })
}

pub(super) fn find(wiring: &Wiring<'_>) -> Vec<WiringFault> {
    let assets = &wiring.game.project.assets;
    let (mut misses, mut states) = (Vec::new(), FxHashMap::default());
    let mut heard = FxHashSet::default();
    for (controller, graph, animators) in wiring.held() {
        let mut entered = FxHashMap::default();
        for node in graph.layers.iter().flat_map(|layer| &layer.states) {
            let clips = node.motion.assets.iter().filter_map(|guid| assets.find(guid));
            let events = clips.flat_map(|clip| {
                assets
                    .clip(clip)
                    .into_iter()
                    .flat_map(|one| &one.events)
                    .map(move |one| (clip, one))
            });
            for (clip, event) in events.filter(|(_, event)| event.needs_receiver) {
                let (hearing, deaf): (Vec<_>, Vec<_>) =
                    animators.iter().partition(|&&one| may_hear(wiring, one, &event.function));
                let place = Place { path: assets[clip].path.clone(), span: event.span };
                heard.extend((!hearing.is_empty()).then(|| place.clone()));
                let mut is_entered = || {
                    let states = entered.entry(deaf.clone());
                    let states = states.or_insert_with(|| wiring.entered(controller, graph, &deaf));
                    states.iter().any(|one| one.span == node.span)
                };
                if !deaf.is_empty() && is_entered() {
                    states.insert((controller, place.clone()), node);
                    misses.extend(deaf.iter().map(|&animator| Miss {
                        name: event.function.clone(),
                        place: place.clone(),
                        call: None,
                        animator,
                        controller,
                        graph,
                    }));
                }
            }
        }
    }
    let key = |miss: &Miss<'_>| (miss.controller, miss.place.clone());
    let report = |cause: Vec<Miss<'_>>| {
        let (first, objects) = (&cause[0], wiring.object_names(&cause));
        let (name, state) = (&first.name, &states[&key(first)].name);
        let names = names_of(&cause);
        let message = match &names[..] {
            _ if name.is_empty() => format!("an event in the clip of {state} names no function"),
            [only] => format!("the clip of {state} calls {only}, which no script on {objects} has"),
            _ => format!("clips call {}, which no script on {objects} has", first_few(names, ", ")),
        };
        let help = help(wiring, first).unwrap_or_else(|| {
            format!("add `{name}` to a script on that object, or delete the event")
        });
        let mut fault =
            Fault::new(Rule::UnheardEvent, Severity::Error, Subject::Whole, message, help);
        if cause.iter().all(|miss| heard.contains(&miss.place)) {
            fault = wiring.shared(
                fault,
                &cause,
                "the clip plays on these objects too; on others it works",
            );
        }
        wiring.report(fault, &cause, |miss| (states[&key(miss)].span, "plays the clip".into()))
    };
    let graph = |cause: &[Miss<'_>]| (!cause[0].name.is_empty()).then_some(cause[0].controller);
    Wiring::merged(wiring.by_cause(misses), graph).into_iter().map(report).collect()
}
