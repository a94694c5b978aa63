//! Aseprite's JSON export, in its hash and array forms.

use std::fmt;
use std::path::Path;

use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::files::Files;
use crate::limits::check_frames;
use crate::source::Source;
use crate::{Clip, Clips, Error, Playback, Region};

#[derive(Deserialize)]
#[serde(expecting = "Aseprite's JSON data")]
struct Sheet {
    frames: Frames,
    meta: Meta,
}

/// In the file's order, which is what tags count by, whatever the keys are.
struct Frames(Vec<Frame>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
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
                std::iter::from_fn(|| map.next_entry::<IgnoredAny, _>().transpose())
                    .map(|entry| Ok(entry?.1))
                    .collect()
            }
        }

        deserializer.deserialize_any(Either).map(Self)
    }
}

impl Tag {
    fn clip(&self, sheet: &[Frame]) -> Result<Clip, Error> {
        let range = sheet.get(self.from..=self.to).filter(|frames| !frames.is_empty());
        let mut frames: Vec<&Frame> = range
            .ok_or_else(|| {
                Error::new(format_args!(
                    "it covers frames {} to {}, but the sheet has {}",
                    self.from,
                    self.to,
                    sheet.len()
                ))
            })?
            .iter()
            .collect();
        if frames.iter().any(|frame| frame.rotated) {
            return Err(Error::new("a frame is rotated, which is not supported"));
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
                .map_err(|_| Error::new(format_args!("`{text}` is not a count of passes")))?,
        };
        check_frames(usize::from(passes) * frames.len()).map_err(Error::new)?;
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
        let regions = frames.iter().map(|Frame { frame, sprite_source_size: trim, .. }| Region {
            position: [frame.x, frame.y],
            size: [frame.w, frame.h],
            offset: trim.map_or([0, 0], |trim| [trim.x, trim.y]),
        });
        Ok(Clip::new(playback, frames.iter().map(|frame| frame.duration / 1000.0))?
            .with_regions(regions.collect()))
    }
}

fn read(source: &Source) -> Result<Clips, Error> {
    let sheet: Sheet = source.parse_json()?;
    let refuse = |cause: String| Error::new(cause).in_file(&source.path);
    if sheet.meta.frame_tags.is_empty() {
        return Err(refuse(
            "it has no tags; tag each animation, and tick Tags under Output in Export Sprite Sheet"
                .to_owned(),
        ));
    }
    let (mut clips, mut frames) = (Clips::new(), 0);
    for tag in &sheet.meta.frame_tags {
        let clip = tag
            .clip(&sheet.frames.0)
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
