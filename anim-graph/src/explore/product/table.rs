use std::hash::Hash;
use std::ops::Index;

use rustc_hash::FxHashMap;

/// Numbers things by their keys, so that a search compares and stores only numbers.
pub(super) struct Table<K, V> {
    numbers: FxHashMap<K, usize>,
    values: Vec<V>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { numbers: FxHashMap::default(), values: Vec::new() }
    }
}

impl<K: Eq + Hash, V> Table<K, V> {
    /// `make` gives the value of a key that is new.
    pub(super) fn number(&mut self, key: K, make: impl FnOnce(&K) -> V) -> usize {
        *self.numbers.entry(key).or_insert_with_key(|key| {
            self.values.push(make(key));
            self.values.len() - 1
        })
    }
}

impl<K, V> Index<usize> for Table<K, V> {
    type Output = V;

    fn index(&self, number: usize) -> &V {
        &self.values[number]
    }
}
