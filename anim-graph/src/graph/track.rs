//! The events and the speed of each clip. They are kept apart from its frames, which may come later
//! and from a sprite sheet.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use super::{Graph, Motion, Speed};
use crate::error::Error;
use crate::source::Source;
use crate::text::{first_few, unknown};

#[derive(Clone, Debug)]
pub(crate) enum Addition {
    Event { name: Arc<str>, frame: usize },
    Speed(Speed),
}

/// An event, at its time within a pass.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub(crate) time: Duration,
    pub(crate) name: Arc<str>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Track {
    /// In order of time.
    pub(crate) marks: Vec<Mark>,
    pub(crate) speed: Option<Speed>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tracks {
    /// Each with its clip as it was named, and its offset in `source`.
    added: Vec<(Arc<str>, Addition, Option<usize>)>,
    /// Kept so that clips which are given later can still be refused with a line.
    pub(crate) source: Option<Arc<Source>>,
    /// By the name that the clip is played by.
    linked: BTreeMap<String, Track>,
}

impl Tracks {
    /// It takes effect once the graph is [`Graph::linked`].
    pub(crate) fn add(&mut self, clip: impl Into<Arc<str>>, addition: Addition, at: Option<usize>) {
        self.added.push((clip.into(), addition, at));
    }

    pub(crate) fn of(&self, motion: &Motion) -> Option<&Track> {
        self.linked.get(&motion.clip)
    }

    fn error(&self, at: Option<usize>, cause: String) -> Error {
        match (&self.source, at) {
            (Some(source), Some(offset)) => source.error(offset, cause),
            _ => Error::argument(cause),
        }
    }
}

impl Graph {
    /// Puts an event on a frame of a clip, counted from 0. [`Shown::events`](crate::Shown::events)
    /// has it once a pass, in the update that reaches or skips the frame. A ping-pong clip fires it on
    /// the way out.
    ///
    /// # Errors
    /// If the graph does not play the clip, or the clip lacks the frame. In a graph that has no clips
    /// yet, [`with_clips`](Self::with_clips) checks the frame.
    pub fn with_event(mut self, clip: &str, frame: usize, event: &str) -> Result<Self, Error> {
        self.require_own("an event")?;
        self.tracks.add(clip, Addition::Event { name: event.into(), frame }, None);
        self.linked()
    }

    /// Matches the in-betweens, events and speeds to the clips as they now are.
    pub(crate) fn linked(mut self) -> Result<Self, Error> {
        if !self.clips.is_empty() {
            for one in &mut self.in_betweens {
                let Some((name, clip)) = self.clips.get(&one.motion.clip) else {
                    let known = first_few(self.clips.names(), ", ");
                    let name = &one.motion.clip;
                    let cause = format!("in-between `{name}` has no clip; the clips are: {known}");
                    return Err(self.tracks.error(one.at, cause));
                };
                one.motion = Motion { loops: Some(false), ..Motion::of(name.clone(), clip) };
            }
        }
        if !self.tracks.added.is_empty() {
            self.tracks.linked = self.link_tracks()?;
        }
        Ok(self)
    }

    fn link_tracks(&self) -> Result<BTreeMap<String, Track>, Error> {
        let motions = self.clip_nodes().map(|node| &node.motion);
        let mut played: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
        for motion in motions.chain(self.in_betweens.iter().map(|one| &one.motion)) {
            played.entry(motion.clip.to_lowercase()).or_default().insert(&motion.clip);
        }
        let mut tracks: BTreeMap<String, Track> = BTreeMap::new();
        let mut seen = BTreeSet::new();
        for (written, addition, at) in &self.tracks.added {
            let refuse = |cause| self.tracks.error(*at, cause);
            let clip = self.clips.get(written);
            let spellings = played.get(&written.to_lowercase());
            let name = spellings.and_then(|spellings| match clip {
                Some((name, _)) => spellings.get(&**name),
                None => spellings.get(&**written).or(spellings.first()),
            });
            let Some(&name) = name else {
                let known = played.values().flatten().copied();
                return Err(refuse(unknown("played clip", written, known)));
            };
            let track = tracks.entry(name.to_owned()).or_default();
            match (addition, clip) {
                (Addition::Speed(speed), _) => track.speed = Some(speed.clone()),
                (Addition::Event { name: event, frame }, Some((_, clip))) => {
                    if *frame >= clip.frames() {
                        return Err(refuse(format!(
                            "event `{event}` is on frame {frame}, but clip `{name}` has frames 0 to {}",
                            clip.frames() - 1
                        )));
                    }
                    if seen.insert((name, frame, event)) {
                        track.marks.push(Mark { time: clip.start_of(*frame), name: event.clone() });
                    }
                }
                (Addition::Event { .. }, None) => {}
            }
        }
        tracks.values_mut().for_each(|track| track.marks.sort_by_key(|mark| mark.time));
        Ok(tracks)
    }
}
