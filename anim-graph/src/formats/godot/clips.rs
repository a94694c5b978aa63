//! The clips of an AnimationPlayer, an AnimationTree or a sprite.

use std::collections::BTreeMap;

use tscn::Value;

use super::library::Library;
use super::resource::{Resource, entries, entry, is_true, items, text_of};
use super::scene::Scene;
use crate::formats::clip::{ClipEvent, ClipFile, ClipTiming};
use crate::graph::Motion;
use crate::source::{Place, Span};

pub(super) struct Clip {
    pub(super) motion: Motion,
    pub(super) span: Span,
    /// `None` for a sprite's, which has no tracks.
    animation: Option<Resource>,
}

#[derive(Default)]
pub(super) struct Clips {
    pub(super) by_name: BTreeMap<String, Clip>,
    /// A library is binary or cannot be read, so there may be more.
    pub(super) is_partial: bool,
}

pub(super) fn holds_clips(key: &str) -> bool {
    matches!(key, "libraries" | "sprite_frames" | "frames")
        || key.starts_with("libraries/")
        || key.starts_with("anims/")
}

impl Clips {
    pub(super) fn unknown() -> Self {
        Self { is_partial: true, ..Self::default() }
    }

    /// A clip that cannot be read is one of unknown length, not a reason to refuse the scene.
    pub(super) fn of(library: &Library<'_>, scene: &Scene, node: usize) -> Self {
        let mut clips =
            Self { is_partial: scene.hierarchy.members[node].is_opaque, ..Self::default() };
        let mut set = BTreeMap::new();
        for section in &scene.sections[node] {
            let own = section.properties().filter(|(key, ..)| holds_clips(key));
            for (key, value, _) in own {
                // Godot saves all the libraries under one key, or each under its own. A later one replaces an earlier.
                if key == "libraries" {
                    set.retain(|key: &String, _| !key.starts_with("libraries/"));
                    set.extend(
                        entries(Some(value))
                            .map(|(prefix, value)| (format!("{key}/{prefix}"), (section, value))),
                    );
                } else {
                    set.insert(key.to_owned(), (section, value));
                }
            }
        }
        for (key, (holder, value)) in set {
            match key.split_once('/') {
                _ if matches!(value, Value::Ident(_)) => {}
                Some(("anims", name)) => {
                    clips.add_animation(library, holder, name.to_owned(), value)
                }
                Some((_, prefix)) => clips.add_library(library, holder, prefix, value),

                None => match library.follow(holder, Some(value)) {
                    Ok(Some(frames)) => clips.add_frames(&frames),
                    _ => clips.is_partial = true,
                },
            }
        }
        clips
    }

    fn add_library(
        &mut self,
        library: &Library<'_>,
        holder: &Resource,
        prefix: &str,
        value: &Value,
    ) {
        let Ok(Some(found)) = library.follow(holder, Some(value)) else {
            return self.is_partial = true;
        };
        for (name, value) in entries(found.get("_data")) {
            let name = if prefix.is_empty() { name.to_owned() } else { format!("{prefix}/{name}") };
            self.add_animation(library, &found, name, value);
        }
    }

    fn add_animation(
        &mut self,
        library: &Library<'_>,
        holder: &Resource,
        name: String,
        value: &Value,
    ) {
        let animation = library.follow(holder, Some(value)).ok().flatten();
        let mut motion = Motion::unknown(&name);
        if let Some(animation) = &animation {
            motion.length = animation.number("length", 1.0).ok();
            motion.loops =
                Some(animation.flag("loop_mode", false) || animation.flag("loop", false));
            motion.assets = vec![key_of(animation)];
        }
        let span = animation.as_ref().unwrap_or(holder).span();
        self.by_name.insert(name, Clip { motion, span, animation });
    }

    fn add_frames(&mut self, frames: &Resource) {
        let span = frames.span_of("animations").unwrap_or(frames.span());
        let number =
            |value, key, default| entry(value, key).and_then(Value::as_num).unwrap_or(default);
        let listed = items(frames.get("animations")).iter().filter_map(|animation| {
            let frames = items(entry(animation, "frames"));
            let duration: f64 = frames.iter().map(|frame| number(frame, "duration", 1.0)).sum();
            let length = (duration / number(animation, "speed", 5.0)) as f32;
            Some(Motion {
                length: Some(length).filter(|length| length.is_finite()),
                loops: Some(entry(animation, "loop").is_none_or(is_true)),
                one_pose: frames.len() < 2,
                ..Motion::unknown(text_of(entry(animation, "name")?)?)
            })
        });
        let default = frames.get("animations").is_none().then(|| Motion::unknown("default"));
        for motion in listed.chain(default) {
            self.by_name.insert(motion.clip.clone(), Clip { motion, span, animation: None });
        }
    }

    /// Those that have tracks.
    pub(super) fn animations(&self) -> impl Iterator<Item = Animation> {
        self.by_name.values().filter_map(|clip| clip.animation.clone().map(Animation))
    }
}

fn key_of(animation: &Resource) -> String {
    let (file, section) = animation.identity();
    format!("{file}#{section}")
}

pub(crate) struct Animation(Resource);

impl Animation {
    /// What a motion calls it.
    pub(crate) fn key(&self) -> String {
        key_of(&self.0)
    }

    pub(crate) fn place(&self) -> Place {
        self.0.place()
    }

    pub(crate) fn read(&self) -> ClipFile {
        let length = self.0.number("length", 1.0).unwrap_or(1.0);
        let mut tracks: BTreeMap<&str, BTreeMap<&str, (&Value, Span)>> = BTreeMap::new();
        for (key, value, span) in self.0.properties() {
            if let Some((track, part)) =
                key.strip_prefix("tracks/").and_then(|rest| rest.split_once('/'))
            {
                tracks.entry(track).or_default().insert(part, (value, span));
            }
        }
        let (events, parameters) = Default::default();
        let timing = ClipTiming { length, ..ClipTiming::default() };
        let mut clip = ClipFile { timing, events, tracks: Vec::new(), parameters };
        let is_on = |track: &&BTreeMap<_, (&Value, _)>| {
            track.get("enabled").is_none_or(|(on, _)| is_true(on))
        };
        for track in tracks.values().filter(is_on) {
            let Some((path, span)) =
                track.get("path").and_then(|&(path, span)| Some((text_of(path)?, span)))
            else {
                continue;
            };
            let (node, property) = path.split_once(':').unwrap_or((path, ""));
            let node = if node == "." { "" } else { node };
            clip.tracks.push((node.to_owned(), span));
            clip.parameters.extend((!property.is_empty()).then(|| property.to_owned()));
            let Some(&(keys, span)) = track.get("keys") else { continue };
            for (time, key) in items(entry(keys, "times")).iter().zip(items(entry(keys, "values")))
            {
                clip.events.extend(entry(key, "method").and_then(text_of).map(|function| {
                    ClipEvent {
                        function: function.to_owned(),
                        target: node.to_owned(),
                        share: time.as_num().unwrap_or(0.0) as f32 / length,
                        needs_receiver: true,
                        span: self.span_of_text(span, function),
                    }
                }));
            }
        }
        clip.tracks.sort();
        clip.tracks.dedup_by(|a, b| a.0 == b.0);
        clip
    }

    /// Where a text first stands in quotes, soon after `span`.
    fn span_of_text(&self, span: Span, text: &str) -> Span {
        const NEAR: usize = 4096;
        let rest = &self.0.file.source.text.as_bytes()[span.start..];
        let found =
            memchr::memmem::find(&rest[..rest.len().min(NEAR)], format!("\"{text}\"").as_bytes());
        found.map_or(span, |at| Span {
            start: span.start + at,
            end: span.start + at + text.len() + 2,
            ..span
        })
    }
}
