//! Which events lie in a stretch of a clip. They are counted and not listed, so that an update of any
//! length takes no memory.

use std::time::Duration;

use super::cursor::ROUNDING;
use crate::graph::{Graph, Mark, Motion};

/// `count` events in a row from `first`, going round `marks` as often as it takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Fired<'a> {
    marks: &'a [Mark],
    first: usize,
    count: u64,
}

/// A stretch of a clip's time.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// Up to here the events have fired. `None` if not even the first frame's have.
    pub(super) from: Option<Duration>,
    pub(super) to: Duration,
    /// The clip is left at the end of the pass that `from` is in.
    pub(super) is_last_pass: bool,
}

impl Stretch {
    pub(super) fn opening(to: Duration) -> Self {
        Self { from: None, to, is_last_pass: false }
    }
}

impl<'a> Fired<'a> {
    pub(super) fn new(graph: &'a Graph, motion: &Motion, stretch: Stretch) -> Self {
        let marks = graph.tracks.of(motion).map_or(&[][..], |track| &track.marks);
        let Some((_, clip)) = marks.first().and_then(|_| graph.clips.get(&motion.clip)) else {
            return Self::default();
        };
        let (length, each_pass) = (clip.length().as_nanos(), marks.len() as u128);
        // Rounded as frames are, so that an event fires in the update that first shows its frame.
        let split = |time: Duration| match (time + ROUNDING).as_nanos() {
            time if motion.loops == Some(true) => (time / length, time % length),
            time => (0, time),
        };
        let reached = |time| {
            let (passes, rest) = split(time);
            passes * each_pass + marks.partition_point(|mark| mark.time.as_nanos() <= rest) as u128
        };
        let (start, mut end) = (stretch.from.map_or(0, reached), reached(stretch.to));
        if stretch.is_last_pass {
            end = end.min((split(stretch.from.unwrap_or_default()).0 + 1) * each_pass);
        }
        match u64::try_from(end - start).unwrap_or(u64::MAX) {
            0 => Self::default(),
            count => Self { marks, first: (start % each_pass) as usize, count },
        }
    }

    pub(super) fn names(self) -> impl Iterator<Item = &'a str> + Clone {
        let names = self.marks.iter().cycle().skip(self.first).map(|mark| &*mark.name);
        (0..self.count).zip(names).map(|(_, name)| name)
    }

    pub(super) fn contains(self, event: &str) -> bool {
        self.names().take(self.marks.len()).any(|name| name == event)
    }
}
