//! Ids for new objects, which are the same on every run and every machine.

use crate::graph::{From, Layer, To, Transition};

/// An endless row of numbers that depends only on the names of the transition's ends.
pub(super) fn numbers_for(layer: &Layer, new: &Transition) -> impl Iterator<Item = u64> + use<> {
    let from = if let From::State(state) = new.from { layer.path(state) } else { Vec::new() };
    let to = if let To::State(state) = new.to { layer.path(state) } else { Vec::new() };
    let name = format!("{}\n{}\n{}\n", layer.name, from.join("/"), to.join("/"));
    // FNV-1a, since std's and rustc's hashes may change from one version to the next.
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    (0_u32..).map(move |attempt| {
        attempt.to_le_bytes().into_iter().chain(name.bytes()).fold(0xcbf2_9ce4_8422_2325, mix)
    })
}
