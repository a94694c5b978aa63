use rustc_hash::FxHashMap;

use super::names::nearest;
use super::wiring::{Miss, Wiring, WiringFault, first_and_others};
use super::{Check, Definition, Fault, Rule, Severity, Subject};
use crate::game::objects::{ObjectId, Objects};
use crate::graph::{Engine, Graph};
use crate::source::{Place, Span};

pub(super) const RULE: Definition = Definition {
    finds: "A clip animates a child or a node that is not there.",
    level: "Warning if the child seems to have been renamed or moved, if the clip moves nothing at all, or in Godot 4. Otherwise a note.",
    why: "A track finds its child by a path of names from the Animator's object, or from Godot's Root Node. After a rename the track does nothing. Unity says nothing of it as the game runs. Godot 4 logs a warning as soon as the node plays any of its clips. A track that works on any object with the graph is not reported.",
    mend: "Give the child its old name and place, or correct the track's path. Delete a track that is left over.",
    check: Check::Game(find),
};

/// What is known of one broken track, beyond its miss.
struct Track<'a> {
    path: &'a str,
    clip: &'a str,
    state: Span,
    /// Where its child now seems to be.
    moved_to: Option<String>,
    is_whole_clip: bool,
}

/// The start of `path` as far as the first name that is missing.
fn missing_part<'a>(objects: &Objects, object: ObjectId, path: &'a str) -> &'a str {
    let mut starts = path.match_indices('/').map(|(at, _)| &path[..at]);
    starts.find(|start| objects.child_at(object, start).is_err()).unwrap_or(path)
}

/// A child of the same name elsewhere, or of a near name in the same place, that the clip leaves alone.
fn moved_to(
    objects: &Objects,
    object: ObjectId,
    path: &str,
    tracks: &[(String, Span)],
) -> Option<String> {
    let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
    let is_free = |&child: &ObjectId| {
        let path = objects.path(Some(object), child);
        tracks.iter().all(|(other, _)| *other != path)
    };
    let namesakes = objects.descendants(object).skip(1).filter(|&one| *objects[one].name == *name);
    let namesakes: Vec<_> = namesakes.collect();
    if !namesakes.is_empty() {
        return namesakes.into_iter().find(is_free).map(|one| objects.path(Some(object), one));
    }
    let siblings = &objects[objects.child_at(object, parent).ok()?].children;
    let free: Vec<_> = siblings.iter().copied().filter(is_free).collect();
    let near = nearest(name, free.iter().map(|&one| &*objects[one].name))?;
    Some([parent, near].join("/").trim_start_matches('/').to_owned())
}

/// Each clip's name and key, and what plays it. Godot 4 looks up the tracks of a whole library at once.
fn clips(graph: &Graph) -> Vec<(&str, &str, Span)> {
    match &graph.mixer {
        Some(mixer) if graph.engine == Engine::Godot4 => {
            mixer.clips.iter().map(|(name, key)| (&**name, &**key, mixer.span)).collect()
        }
        _ => {
            let nodes = graph
                .clip_nodes()
                .flat_map(|node| node.motion.assets.iter().map(move |key| (node, key)));
            nodes.map(|(node, key)| (&*node.motion.clip, &**key, node.span)).collect()
        }
    }
}

fn find(wiring: &Wiring<'_>) -> Vec<WiringFault> {
    let (assets, objects) = (&wiring.game.project.assets, &wiring.game.project.objects);
    let (mut misses, mut tracks) = (Vec::new(), FxHashMap::default());
    for (controller, graph, animators) in wiring.held() {
        let holders: Vec<_> = animators.iter().filter_map(|&one| objects.track_root(one)).collect();
        let Some(&object) = holders.first() else { continue };
        // A copy that the game makes is called so.
        let is_missing = |path: &str| {
            !path.contains("(Clone)")
                && holders.iter().all(|&one| objects.child_at(one, path) == Err(false))
        };
        let entered = std::cell::LazyCell::new(|| wiring.entered(controller, graph, &animators));
        let is_looked_up =
            |state| entered.iter().any(|one| one.span == state || graph.engine == Engine::Godot4);
        for (clip, key, state) in clips(graph) {
            let Some(id) = assets.find(key) else { continue };
            let all = assets.clip(id).map_or(&[][..], |clip| &clip.tracks);
            let mut broken: Vec<_> = all.iter().filter(|(path, _)| is_missing(path)).collect();
            if broken.is_empty() || !is_looked_up(state) {
                continue;
            }
            let is_whole_clip = broken.len() == all.len();
            broken.sort();
            broken.truncate(if is_whole_clip { 1 } else { usize::MAX });
            broken.dedup_by_key(|(path, _)| missing_part(objects, object, path));
            for (path, span) in broken {
                let place = Place { path: assets[id].path.clone(), span: *span };
                let moved_to = moved_to(objects, object, path, all);
                let track = Track { path, clip, state, moved_to, is_whole_clip };
                tracks.insert((controller, place.clone()), track);
                let name = missing_part(objects, object, path).to_owned();
                let animator = animators[0];
                misses.push(Miss { name, place, call: None, animator, controller, graph });
            }
        }
    }
    let track = |miss: &Miss<'_>| &tracks[&(miss.controller, miss.place.clone())];
    let report = |mut cause: Vec<Miss<'_>>| {
        cause.sort_by_key(|miss| (track(miss).moved_to.is_none(), !track(miss).is_whole_clip));
        let Track { path, clip, moved_to, is_whole_clip, .. } = track(&cause[0]);
        let clip = wiring.say(
            cause[0].place.path.file_name().unwrap_or_default().display().to_string(),
            format!("the clip `{clip}`"),
        );
        let editor = wiring.say("Animation window", "Animation panel");
        let rest = if *is_whole_clip { ", so the clip moves nothing" } else { "" };
        let roots = cause.iter().filter_map(|miss| objects.track_root(miss.animator));
        let objects = first_and_others(roots.map(|root| objects[root].name.to_string()));
        let message = format!("{clip} animates `{path}`, which is not under {objects}{rest}");
        let help = match moved_to {
            Some(new) => format!("did it become `{new}`? Correct the path in the {editor}"),
            None => format!("correct the path in the {editor}, or delete the track"),
        };
        let severity =
            if moved_to.is_some() || *is_whole_clip || cause[0].graph.engine == Engine::Godot4 {
                Severity::Warning
            } else {
                Severity::Note
            };
        let fault = Fault::new(Rule::BrokenTrack, severity, Subject::Whole, message, help)
            .assuming("no script adds or renames that child");
        let mut found =
            wiring.report(fault, &cause, |miss| (track(miss).state, "plays the clip".into()));
        found.fault.name = Some((*path).to_owned());
        found
    };
    wiring.by_cause(misses).into_iter().map(report).collect()
}
