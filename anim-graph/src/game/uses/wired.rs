//! The functions that the engine calls because the editor wired them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::assets::{AssetId, Assets};
use crate::game::objects::{ComponentId, EventCall, Presence, Target};
use crate::game::project::Project;

/// Each script with the functions that a UnityEvent, or a clip of the Animator beside it, calls.
pub(super) fn functions(project: &Project) -> FxHashSet<(ComponentId, &str)> {
    let Project { assets, objects, .. } = project;
    let (mut wired, mut events) = (FxHashSet::default(), FxHashMap::default());
    for id in objects.component_ids().filter(|&id| objects[id].presence > Presence::Unused) {
        for call in EventCall::all_in(&objects[id].values) {
            if let Target::Component(target) = *call.target {
                wired.insert((target, call.function));
            }
        }
        if let (Some(controller), Some(object)) =
            (objects[id].controller_asset(), objects[id].object)
        {
            let names = events.entry(controller).or_insert_with(|| events_of(assets, controller));
            for script in objects.components_of(object) {
                wired.extend(names.iter().map(|&name| (script, name)));
            }
        }
    }
    wired
}

fn events_of(assets: &Assets, controller: AssetId) -> FxHashSet<&str> {
    let layers = assets.graph(controller).into_iter().flat_map(|graph| &graph.layers);
    let guids = layers.flat_map(|layer| &layer.states).flat_map(|node| &node.motion.assets);
    let clips = guids.filter_map(|guid| assets.clip(assets.find(guid)?));
    clips.flat_map(|clip| &clip.events).map(|event| &*event.function).collect()
}
