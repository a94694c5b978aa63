//! What a state plays: a clip, a blend tree, or nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::objects::{BLEND_TREE, CLIP, Fields, Objects, Reference};
use super::{ClipLookup, Parameters};
use crate::Error;
use crate::graph::Motion;
use crate::source::Source;

/// What Unity takes for the length of no motion, or of a single key.
const EMPTY_LENGTH: f32 = 1.0;

#[derive(Clone, Debug)]
pub(crate) struct ClipFacts {
    length: f32,
    loops: bool,
    one_pose: bool,
}

/// Reads an `.anim` file.
pub(crate) fn read_clip(source: &Source) -> Option<ClipFacts> {
    let objects = Objects::split(source).ok()?;
    clip_facts(&objects, objects.first_of(CLIP)?)
}

fn clip_facts(objects: &Objects<'_>, id: i64) -> Option<ClipFacts> {
    // A clip's curves can run to megabytes, so it is scanned for its few settings, not parsed.
    let text = objects.text_of(id)?;
    let settings = &text[text.find("m_AnimationClipSettings:")?..];
    let value = |text: &str, key: &str| -> Option<f32> {
        let value = text[text.find(key)? + key.len()..].lines().next()?.trim().parse().ok()?;
        f32::is_finite(value).then_some(value)
    };
    let length = value(settings, " m_StopTime:")? - value(settings, " m_StartTime:")?;
    let sample = value(text, " m_SampleRate:").map_or(0.0, |rate| 1.001 / rate);
    let mut key_times = text.split(" time:").skip(1).map(|rest| rest.lines().next());
    let first_key = key_times.next();
    Some(ClipFacts {
        length: if length > 0.0 { length } else { EMPTY_LENGTH },
        loops: value(settings, " m_LoopTime:")? != 0.0,
        one_pose: length <= sample.min(0.02)
            || (first_key.is_some() && key_times.all(|time| Some(time) == first_key)),
    })
}

pub(super) struct Motions<'a> {
    objects: &'a Objects<'a>,
    clips: ClipLookup<'a>,
    own_clips: FxHashMap<i64, Option<ClipFacts>>,
    trees_seen: FxHashSet<i64>,
}

impl<'a> Motions<'a> {
    pub(super) fn new(objects: &'a Objects<'a>, clips: ClipLookup<'a>) -> Self {
        Self { objects, clips, own_clips: FxHashMap::default(), trees_seen: FxHashSet::default() }
    }

    pub(super) fn of_state(
        &mut self,
        state: Fields<'_>,
        parameters: &mut Parameters,
        at: usize,
    ) -> Result<Motion, Error> {
        let mut motion = self.read(state.reference("m_Motion")?, parameters, at)?;
        let mut driven = |key: &str| -> Result<bool, Error> {
            let active = state.flag_or(&format!("{key}Active"), false)?;
            if active && let Some(name) = state.optional_text(key) {
                parameters.note_read(name);
            }
            Ok(active)
        };
        let (speed_driven, time_driven) = (driven("m_SpeedParameter")?, driven("m_TimeParameter")?);
        driven("m_MirrorParameter")?;
        driven("m_CycleOffsetParameter")?;
        let speed: f32 = state.number_or("m_Speed", 1.0)?;
        let steady = speed > 0.0 && speed.is_finite() && !speed_driven && !time_driven;
        motion.length = motion.length.filter(|_| steady).map(|length| length / speed);
        motion.one_pose |= time_driven || speed == 0.0;
        Ok(Motion { clip: state.name()?.to_owned(), ..motion })
    }

    pub(super) fn read(
        &mut self,
        reference: Option<Reference>,
        parameters: &mut Parameters,
        at: usize,
    ) -> Result<Motion, Error> {
        let Some(reference) = reference else {
            return Ok(Motion { length: Some(EMPTY_LENGTH), one_pose: true, ..Motion::default() });
        };
        let facts = match (&reference.guid, self.objects.class_of(reference.id)) {
            (None, Some(BLEND_TREE)) => return self.blend_tree(reference.id, parameters, at),
            (None, Some(CLIP)) => {
                let read = || clip_facts(self.objects, reference.id);
                self.own_clips.entry(reference.id).or_insert_with(read).clone()
            }
            (None, _) => None,
            (Some(_), _) => {
                note_foreign_tree(&reference, parameters);
                (self.clips)(&reference)
            }
        };
        Ok(facts.map_or_else(Motion::default, |ClipFacts { length, loops, one_pose }| Motion {
            length: Some(length),
            loops: Some(loops),
            one_pose,
            ..Motion::default()
        }))
    }

    /// Its length depends on the mix, and so is unknown.
    fn blend_tree(
        &mut self,
        root: i64,
        parameters: &mut Parameters,
        at: usize,
    ) -> Result<Motion, Error> {
        const DIRECT: u8 = 4;
        let (mut mixed_by, mut pending) = (Vec::new(), vec![root]);
        while let Some(id) = pending.pop() {
            if !self.trees_seen.insert(id) {
                continue;
            }
            let tree = self.objects.open(id, &[BLEND_TREE], at)?;
            let tree = tree.fields();
            let kind: u8 = tree.number_or("m_BlendType", 0)?;
            let axes = match kind {
                0 => &["m_BlendParameter"][..],
                DIRECT => &[],
                _ => &["m_BlendParameter", "m_BlendParameterY"],
            };
            mixed_by.extend(
                axes.iter().filter_map(|key| parameters.note_read(tree.optional_text(key)?)),
            );
            for child in tree.list("m_Childs")? {
                if kind == DIRECT
                    && let Some(name) = child.optional_text("m_DirectBlendParameter")
                {
                    parameters.note_read(name);
                }
                match child.reference("m_Motion")? {
                    Some(Reference { id, guid: None })
                        if self.objects.class_of(id) == Some(BLEND_TREE) =>
                    {
                        pending.push(id)
                    }
                    Some(other) => note_foreign_tree(&other, parameters),
                    None => {}
                }
            }
        }
        Ok(Motion { mixed_by, ..Motion::default() })
    }
}

/// A blend tree in another file may read any float.
fn note_foreign_tree(reference: &Reference, parameters: &mut Parameters) {
    if reference.id / 100_000 == i64::from(BLEND_TREE) {
        parameters.floats_read_elsewhere = true;
    }
}
