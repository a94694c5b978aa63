//! The functions that the engine calls because the editor wired them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::assets::{AssetId, Assets};
use crate::game::objects::{ComponentId, EventCall, Presence, Target};
use crate::game::project::Project;
use crate::graph::MixerKind;

/// Each script and function, with the AnimationPlayer that passes it the name of a clip, if one does.
pub(super) type Wired<'a> = FxHashMap<(ComponentId, &'a str), Option<ComponentId>>;

/// Those that a UnityEvent, a connected signal or a clip's event calls.
pub(super) fn functions(project: &Project) -> Wired<'_> {
    let Project { assets, objects, .. } = project;
    let (mut wired, mut events) = (Wired::default(), FxHashMap::default());
    for id in objects.component_ids().filter(|&id| objects[id].presence > Presence::Unused) {
        for call in EventCall::all_in(&objects[id].values) {
            if let Target::Component(target) = *call.target {
                wired.insert((target, call.function), None);
            }
        }
        if let Some((controller, root)) = objects[id].controller_asset().zip(objects.track_root(id))
        {
            for &(path, name) in
                &*events.entry(controller).or_insert_with(|| events_of(assets, controller))
            {
                let scripts = objects
                    .child_at(root, path)
                    .into_iter()
                    .flat_map(|one| objects.components_of(one));
                wired.extend(scripts.map(|script| ((script, name), None)));
            }
        }
    }
    for connection in &objects.nodes.connections {
        let is_player = |&id: &ComponentId| {
            project.mixer(id).is_some_and(|mixer| mixer.kind == MixerKind::Player)
        };
        let source = objects.animator_on(connection.from).filter(is_player);
        let source = source.filter(|_| connection.signal == "animation_finished");
        if let Some(script) = project.script_on(connection.to) {
            // One that several players call may be given a name of any of them.
            wired
                .entry((script, &connection.method))
                .and_modify(|known| *known = None)
                .or_insert(source);
        }
    }
    wired
}

/// The path of each event's object, and its function.
fn events_of(assets: &Assets, controller: AssetId) -> FxHashSet<(&str, &str)> {
    let states = assets.graph(controller).into_iter().flat_map(|graph| graph.clip_nodes());
    let clips = states
        .flat_map(|node| &node.motion.assets)
        .filter_map(|key| assets.clip(assets.find(key)?));
    clips.flat_map(|clip| &clip.events).map(|event| (&*event.target, &*event.function)).collect()
}
