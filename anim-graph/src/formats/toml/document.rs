//! An `*.anim.toml` file as it is written.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::error::Error;
use crate::graph::{Clip, Playback};
use crate::schema::Schema;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Document {
    #[serde(default, rename = "schema")]
    _schema: Schema,
    pub(super) states: Spanned<Vec<Spanned<StateEntry>>>,
    #[serde(default)]
    pub(super) moves: Vec<Spanned<String>>,
    pub(super) start: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) transitions: Vec<Spanned<TransitionEntry>>,
    #[serde(default)]
    pub(super) parameters: BTreeMap<Spanned<String>, ParameterEntry>,
    pub(super) clips: Option<BTreeMap<String, Spanned<ClipEntry>>>,
    #[serde(default)]
    pub(super) in_betweens: Vec<Spanned<InBetweenEntry>>,
    /// By clip, and then by event.
    #[serde(default)]
    pub(super) events: BTreeMap<String, BTreeMap<String, Spanned<Frames>>>,
    /// By clip.
    #[serde(default)]
    pub(super) speeds: BTreeMap<String, Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = r#"an in-between, such as { clip = "land", from = "Airborne", to = "Idle" }"#
)]
pub(super) struct InBetweenEntry {
    pub(super) clip: String,
    pub(super) from: Option<Spanned<States>>,
    pub(super) to: Option<Spanned<States>>,
    pub(super) turn_in: Option<Spanned<States>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = r#"this is a state, a list of states, or "*""#)]
pub(super) enum States {
    Named(Sources),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "an event has a frame or a list of frames, counted from 0")]
pub(super) enum Frames {
    One(usize),
    Many(Vec<usize>),
}

impl Frames {
    pub(super) fn list(&self) -> &[usize] {
        match self {
            Self::One(frame) => std::slice::from_ref(frame),
            Self::Many(frames) => frames,
        }
    }
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = r#"a state is "Name", or { name = "Name", clip = "clip" }"#
)]
pub(super) enum StateEntry {
    Name(String),
    Full { name: String, clip: Option<String> },
}

impl StateEntry {
    pub(super) fn parts(&self) -> (&str, Option<&str>) {
        match self {
            Self::Name(name) => (name, None),
            Self::Full { name, clip } => (name, clip.as_deref()),
        }
    }
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a transition, such as { from = "Idle", to = "Run", when = "speed > 0" }"#
)]
pub(super) struct TransitionEntry {
    pub(super) from: Spanned<Sources>,
    pub(super) to: Spanned<String>,
    pub(super) when: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) at_end: bool,
    #[serde(default)]
    pub(super) restart: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = r#"`from` is a state, a list of states, or "*""#)]
pub(super) enum Sources {
    One(String),
    Many(Vec<String>),
}

impl Sources {
    pub(super) fn names(&self) -> &[String] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Many(names) => names,
        }
    }
}

/// A parameter is written as its type, or as its starting value.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = r#"a parameter is "bool", "trigger", "int", "float", a starting value, or a list of names"#
)]
pub(super) enum ParameterEntry {
    Type(TypeName),
    Bool(bool),
    Int(i32),
    Float(f32),
    Names(Vec<String>),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum TypeName {
    Bool,
    Trigger,
    Int,
    Float,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a clip, such as { frames = 4, duration = 0.1 }")]
pub(super) struct ClipEntry {
    frames: Option<usize>,
    duration: Option<f32>,
    durations: Option<Vec<f32>>,
    #[serde(default)]
    playback: Playback,
}

impl ClipEntry {
    pub(super) fn clip(&self) -> Result<Clip, Error> {
        match (self.frames, self.duration, &self.durations) {
            (frames, Some(each), None) => {
                let frames = frames.unwrap_or(1);
                crate::limits::check_frames(frames).map_err(Error::data)?;
                Clip::new(self.playback, vec![each; frames])
            }
            (None, None, Some(durations)) => Clip::new(self.playback, durations.iter().copied()),
            _ => Err(Error::data(
                "a clip has `frames` and the `duration` of each, or else a list of `durations`",
            )),
        }
    }
}
