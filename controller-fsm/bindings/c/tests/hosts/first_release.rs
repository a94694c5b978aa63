//! Games written for the first release get the bits that its library gave them.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::{Dice, replay};

/// The FNV-1a hash of what `first_release.c` prints when linked to the first release. Never edit it.
const RELEASED: u64 = 0x27f5_7b32_d964_2ab3;

fn assert_plays_as_released(source: &str) {
    let (mut ticks, mut dice) = (String::new(), Dice(1));
    for _ in 0..20_000 {
        let dt = dice.pick(&[0.02, 0.02, 0.0625, 0.0625, 0.004, 0.004, f32::NAN]);
        let axis = dice.pick(&[0.0, 1.0, 1.0, -0.5, -0.5, f32::NAN]);
        let (flags, control) = (dice.bits(&[4, 4, 8, 4, 8, 8, 8, 8]), dice.below(100));
        writeln!(ticks, "{dt} {axis} {flags} {control}").unwrap();
    }
    let steps = replay(source, None, &ticks);
    let causes: BTreeSet<_> = steps.lines().map(|step| step.split(' ').nth(1)).collect();
    assert_eq!(causes.len(), 20, "the trace shows each of that release's causes");
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    assert_eq!(steps.bytes().fold(0xcbf2_9ce4_8422_2325, mix), RELEASED);
}

#[test]
#[ignore = "needs a C compiler"]
fn c_compiled_against_its_header_plays_as_it_did() {
    assert_plays_as_released("first_release.c");
}

#[test]
#[ignore = "needs Mono"]
fn c_sharp_written_for_its_class_plays_as_it_did() {
    assert_plays_as_released("FirstRelease.cs");
}
