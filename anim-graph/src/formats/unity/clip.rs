//! A clip. Its curves can run to megabytes, so it is scanned for its few settings, not parsed.

use memchr::memmem;
use rustc_hash::FxHashSet;

use super::objects::{CLIP, Objects};
use super::yaml::{scalar, value_of};
use crate::error::Error;
use crate::formats::clip::{ClipEvent, ClipFile, ClipTiming};
use crate::source::{Source, Span};

/// What Unity takes for the length of no motion, or of a single key.
pub(super) const EMPTY_LENGTH: f32 = 1.0;

/// Reads an `.anim` file.
pub(crate) fn read_clip(source: &Source) -> Result<ClipFile, Error> {
    let objects = Objects::split(source)?;
    let timing = objects.first_of(CLIP).and_then(|id| clip_timing(&objects, id));
    let timing = timing.ok_or_else(|| {
        source.error(0, "this clip has no length: it is cut off, or older than Unity 4")
    })?;
    let text = &*source.text;
    // Each is the value, its line, and all that follows it.
    let values = |key: &'static str| {
        memmem::find_iter(text.as_bytes(), key).map(move |at| {
            let (start, rest) =
                (at + key.find(char::is_alphabetic).unwrap_or(0), &text[at + key.len()..]);
            let end = at + key.len() + rest.find('\n').unwrap_or(rest.len());
            (scalar(rest), Span::from(start..end), rest)
        })
    };
    let events = values(" functionName:").map(|(function, span, rest)| {
        let options = value_of(rest.split("- time:").next().unwrap_or(rest), "messageOptions");
        let time =
            text[..span.start].trim_end().rsplit(' ').next().and_then(|time| time.parse().ok());
        let share = time.map_or(0.0, |time: f32| time / timing.length);
        ClipEvent {
            function,
            target: String::new(),
            share,
            span,
            needs_receiver: options.is_none_or(|one| scalar(one) != "1"),
        }
    });
    let mut seen = FxHashSet::default();
    let tracks = values("\n    path:").filter(|(path, ..)| seen.insert(path.clone()));
    let parameters = values("\n    attribute:")
        .filter(|(.., rest)| rest.lines().take(3).any(|line| line.trim() == "classID: 95"));
    Ok(ClipFile {
        timing,
        events: events.collect(),
        tracks: tracks.map(|(path, span, _)| (path, span)).collect(),
        parameters: parameters.map(|(name, ..)| name).collect(),
    })
}

pub(super) fn clip_timing(objects: &Objects<'_>, id: i64) -> Option<ClipTiming> {
    let text = objects.text_of(id)?;
    let settings = value_of(text, "m_AnimationClipSettings")?;
    let value = |text: &str, key: &str| -> Option<f32> {
        let value = value_of(text, key)?.lines().next()?.trim().parse().ok()?;
        f32::is_finite(value).then_some(value)
    };
    let length = value(settings, "m_StopTime")? - value(settings, "m_StartTime")?;
    let sample = value(text, "m_SampleRate").map_or(0.0, |rate| 1.001 / rate);
    let mut key_times = text.split(" time:").skip(1).map(|rest| rest.lines().next());
    let first_key = key_times.next();
    let is_flat = |curve: &str| {
        let mut values = curve.split(" value:").skip(1).map(|rest| rest.lines().next());
        let first = values.next();
        values.all(|value| Some(value) == first)
    };
    Some(ClipTiming {
        is_still: first_key.is_some() && text.split(" curve:").skip(1).all(is_flat),
        length: if length > 0.0 { length } else { EMPTY_LENGTH },
        loops: value(settings, "m_LoopTime")? != 0.0,
        one_pose: length <= sample.min(0.02)
            || (first_key.is_some() && key_times.all(|time| Some(time) == first_key)),
    })
}
