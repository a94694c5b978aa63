//! How much a prefab unfolds to, found without unfolding it.

use rustc_hash::FxHashMap;

use crate::formats::unity::{Content, Record, SceneFile};
use crate::game::assets::{AssetId, Assets};
use crate::limits::NESTING;

/// The records and values that the file itself holds.
pub(super) fn own_size(file: &SceneFile) -> usize {
    let size = |record: &Record| {
        let mut size = 1;
        match &record.content {
            Content::Component { values, .. } => values.visit(&mut |_| size += 1),
            Content::Instance(instance) => size += instance.changes.len(),
            _ => {}
        }
        size
    };
    file.records.iter().map(size).sum()
}

pub(super) struct Sizes<'a> {
    assets: &'a Assets,
    files: &'a FxHashMap<AssetId, SceneFile>,
    known: FxHashMap<AssetId, usize>,
}

impl<'a> Sizes<'a> {
    pub(super) fn new(assets: &'a Assets, files: &'a FxHashMap<AssetId, SceneFile>) -> Self {
        Self { assets, files, known: FxHashMap::default() }
    }

    /// With all that is nested in it. Circles and depths past the limit add nothing, since unfolding
    /// refuses those.
    pub(super) fn of(&mut self, prefab: AssetId, depth: usize) -> usize {
        if let Some(&size) = self.known.get(&prefab) {
            return size;
        }
        let Some(file) = self.files.get(&prefab).filter(|_| depth <= NESTING) else { return 0 };
        self.known.insert(prefab, 0);
        let nested = file.prefabs().filter_map(|guid| self.assets.find(guid));
        let size =
            nested.fold(own_size(file), |sum, id| sum.saturating_add(self.of(id, depth + 1)));
        self.known.insert(prefab, size);
        size
    }
}
