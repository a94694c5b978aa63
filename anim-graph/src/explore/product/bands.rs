//! Cuts each part of the velocity into bands, within which the graph's comparisons stay the same.
//!
//! A proof holds wherever the cuts fall, since a comparison that a band leaves open is tried both ways.
//! Good cuts only keep it from suspecting runs that cannot happen.

use std::collections::BTreeSet;

use super::inputs::{Feed, Feeds};
use crate::binding::Reading;
use crate::graph::Signal;

/// For one part of the velocity.
const MAX_CUTS: usize = 64;
/// How often the formulas are bounded, in looking for them.
const MAX_TRIES: usize = 200_000;
/// No cut is looked for beyond this speed.
const FASTEST: f32 = 1e9;

/// The lowest speed of each band but the first, in order.
#[derive(Default)]
pub(super) struct Bands(Vec<f32>);

/// A float's place among all floats.
fn rank(speed: f32) -> i64 {
    i64::from(speed.abs().to_bits()) * if speed < 0.0 { -1 } else { 1 }
}

fn ranked(rank: i64) -> f32 {
    f32::from_bits(rank.unsigned_abs() as u32) * if rank < 0 { -1.0 } else { 1.0 }
}

impl Bands {
    /// Across, and up.
    pub(super) fn of(feeds: &Feeds<'_>, readings: &[Reading], slow_rise: f32) -> [Self; 2] {
        [(0, Signal::VelocityX), (1, Signal::VelocityY)].map(|(part, signal)| {
            let mut cutter = Cutter { part, cuts: BTreeSet::new(), tries: MAX_TRIES };
            if signal == Signal::VelocityY {
                cutter.cuts.extend([0, 1, rank(slow_rise)]);
            }
            for reading in readings {
                for feed in feeds.all().filter(|feed| feed.formula.reads(signal)) {
                    cutter.cut(feed, reading, [-FASTEST, FASTEST].map(rank), &mut None);
                }
            }
            Self(cutter.cuts.into_iter().map(ranked).collect())
        })
    }

    pub(super) fn number(&self, speed: f32) -> usize {
        self.0.partition_point(|&cut| cut <= speed)
    }

    /// The part of each band that lies within `range`.
    pub(super) fn within(&self, [low, high]: [f32; 2]) -> impl Iterator<Item = [f32; 2]> {
        let (first, last) = (self.number(low), self.number(high));
        (first..=last).map(move |band| {
            let from = if band == first { low } else { self.0[band - 1] };
            let to = if band == last { high } else { self.0[band].next_down() };
            // Adding zero turns -0 into 0.
            [from + 0.0, to + 0.0]
        })
    }
}

struct Cutter {
    part: usize,
    cuts: BTreeSet<i64>,
    tries: usize,
}

impl Cutter {
    /// Halves the range until each part gives one result. `last` is that of the speeds just below.
    fn cut(
        &mut self,
        feed: &Feed<'_>,
        reading: &Reading,
        range @ [low, high]: [i64; 2],
        last: &mut Option<Vec<bool>>,
    ) {
        if self.tries == 0 || self.cuts.len() >= MAX_CUTS {
            return;
        }
        self.tries -= 1;
        let mut velocity = [[0.0; 2]; 2];
        velocity[self.part] = range.map(ranked);
        match feed.values(reading, velocity).as_deref() {
            Some([(_, truths)]) => {
                let before = last.replace(truths.clone());
                self.cuts.extend(before.filter(|before| before != truths).map(|_| low));
            }
            Some(_) if low < high => {
                let middle = (low + high).div_euclid(2);
                self.cut(feed, reading, [low, middle], last);
                self.cut(feed, reading, [middle + 1, high], last);
            }
            _ => {}
        }
    }
}
