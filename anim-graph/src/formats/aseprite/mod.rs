//! Aseprite's JSON export, in its hash and array forms.

mod layout;
mod names;

use std::fmt;
use std::path::Path;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::error::Error;
use crate::files::Files;
use crate::graph::{Clip, Clips, Playback, Region};
use crate::limits::check_frames;
use crate::source::Source;
use layout::Layout;

#[derive(Deserialize)]
#[serde(expecting = "Aseprite's JSON data")]
struct Sheet {
    frames: Frames,
    meta: Meta,
}

/// In the file's order, whatever the keys are.
struct Frames(Vec<Frame>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    /// Only a hint, like `version` and `layers`, so another tool may put anything here.
    #[serde(default)]
    filename: Value,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    /// Milliseconds.
    duration: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    #[serde(default)]
    frame_tags: Vec<Tag>,
    #[serde(default)]
    version: Value,
    #[serde(default)]
    layers: Value,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
    repeat: Option<Repeat>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// Aseprite writes the number as a string.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a count of passes")]
enum Repeat {
    Text(String),
    Number(u16),
}

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Vec<Frame>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list or a map of frames")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| list.next_element().transpose()).collect()
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .map(|entry| entry.map(|(filename, frame)| Frame { filename, ..frame }))
                    .collect()
            }
        }

        deserializer.deserialize_any(Either).map(Self)
    }
}

impl Frame {
    fn region(&self) -> Region {
        let Area { x, y, w, h } = self.frame;
        let offset = self.sprite_source_size.map_or([0, 0], |trim| [trim.x, trim.y]);
        Region { position: [x, y], size: [w, h], offset }
    }
}

impl Tag {
    fn len(&self) -> usize {
        (self.to - self.from).saturating_add(1)
    }

    fn covers(&self, frame: usize) -> bool {
        (self.from..=self.to).contains(&frame)
    }

    /// `found` is `None` for each empty frame that was left out. Its duration went with it, so it
    /// takes that of the frame before, or else of the tag's first, or else `usual_duration`.
    fn clip(&self, found: &[Option<&Frame>], usual_duration: f32) -> Result<Clip, Error> {
        const EMPTY: Region = Region { position: [0, 0], size: [0, 0], offset: [0, 0] };
        if found.iter().flatten().any(|frame| frame.rotated) {
            return Err(Error::data("a frame is rotated, which is not supported"));
        }
        let mut duration = found.iter().flatten().next().map_or(usual_duration, |it| it.duration);
        let mut frames = Vec::new();
        for frame in found {
            duration = frame.map_or(duration, |frame| frame.duration);
            frames.push((frame.map_or(EMPTY, Frame::region), duration / 1000.0));
        }
        if matches!(self.direction, Direction::Reverse | Direction::PingpongReverse) {
            frames.reverse();
        }
        let bounces = matches!(self.direction, Direction::Pingpong | Direction::PingpongReverse);
        let passes = match &self.repeat {
            None => 0,
            Some(Repeat::Number(passes)) => *passes,
            Some(Repeat::Text(text)) => text
                .parse()
                .map_err(|_| Error::data(format_args!("`{text}` is not a count of passes")))?,
        };
        check_frames(usize::from(passes) * frames.len()).map_err(Error::data)?;
        let mut pass = frames.clone();
        for _ in 1..passes {
            if bounces {
                pass.reverse();
            }
            frames.extend(&pass[usize::from(bounces)..]);
        }
        let playback = match (passes, bounces) {
            (0, false) => Playback::Loop,
            (0, true) => Playback::PingPong,
            _ => Playback::Once,
        };
        let (regions, durations): (_, Vec<f32>) = frames.into_iter().unzip();
        Ok(Clip::new(playback, durations)?.with_regions(regions))
    }
}

fn read(source: &Source) -> Result<Clips, Error> {
    let sheet: Sheet = source.parse_json()?;
    let refuse = |cause: String| Error::data(cause).in_file(&source.path);
    if sheet.meta.frame_tags.is_empty() {
        return Err(refuse(
            "it has no tags; tag each animation, and tick Tags under Output in Export Sprite Sheet"
                .to_owned(),
        ));
    }
    let (all, tags) = (&sheet.frames.0, &sheet.meta.frame_tags);
    if let Some(tag) = tags.iter().find(|tag| tag.from > tag.to || all.is_empty()) {
        return Err(refuse(layout::outside(tag, all.len())));
    }
    let layout = Layout::of(&sheet).map_err(refuse)?;
    let (mut clips, mut frames) = (Clips::new(), 0);
    for (index, tag) in tags.iter().enumerate().filter(|(index, _)| layout.has_tag(*index)) {
        check_frames(tag.len()).map_err(refuse)?;
        let found: Vec<_> =
            (tag.from..=tag.to).map(|frame| layout.find(index, frame).map(|at| &all[at])).collect();
        let clip = tag
            .clip(&found, all[0].duration)
            .map_err(|error| refuse(format!("tag `{}`: {}", tag.name, error.reason())))?;
        frames += clip.frames();
        check_frames(frames).map_err(refuse)?;
        if clips.has_exactly(&tag.name) {
            return Err(refuse(format!("two tags are called `{}`", tag.name)));
        }
        clips = clips.with(&tag.name, clip);
    }
    Ok(clips)
}

impl Clips {
    /// A clip for each tag of Aseprite's JSON export. A tag loops unless it has a Repeat.
    /// A frame that Ignore Empty left out keeps its place, as a [`Region`] of no size.
    ///
    /// # Errors
    /// Names the place, or the tag, and the cause.
    pub fn from_aseprite(json: &str) -> Result<Self, Error> {
        read(&Source::unnamed(json))
    }

    /// As [`from_aseprite`](Self::from_aseprite), from a file.
    ///
    /// # Errors
    /// Names the file too.
    pub fn read_aseprite(path: impl AsRef<Path>) -> Result<Self, Error> {
        read(&Source::read(&Files::Disk, path.as_ref())?)
    }
}
