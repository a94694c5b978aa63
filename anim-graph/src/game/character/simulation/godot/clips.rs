//! An AnimationPlayer or an animated sprite, which plays whichever clip a script names.

use std::ops::Range;

use crate::animator::{Cursor, Request, Stepper, seconds};
use crate::binding::Asked;
use crate::game::character::simulation::Simulation;
use crate::game::character::simulation::animator::Animator;
use crate::game::character::simulation::value::Value;
use crate::game::objects::MixerLinks;
use crate::graph::{GroupId, Layer, Motion, StateId};
use crate::source::Span;

impl<'a> Animator<'a> {
    pub(super) fn clips(&self) -> Option<&'a Layer> {
        self.graph.layers.get(self.layers.start).filter(|layer| layer.is_clip_list)
    }

    pub(super) fn autoplay(&mut self, links: Option<&MixerLinks>) {
        let named =
            links.and_then(|links| self.clips()?.state_in(GroupId::ROOT, links.autoplay.as_ref()?));
        named.inspect(|&clip| self.switch_to(clip, true));
    }

    pub(super) fn clip(&self) -> Option<StateId> {
        self.shown(self.layers.start)
    }

    /// The clip that is playing already goes on.
    fn switch_to(&mut self, clip: StateId, plays: bool) {
        if self.clip() != Some(clip) || (plays && !self.is_playing) {
            (self.cursors[self.layers.start], self.queued) = (Some(Cursor::at(clip)), None);
        }
        self.is_playing |= plays;
    }

    pub(super) fn ask_for_clip(&mut self, name: &Value<'a>, plays: bool, place: Span) {
        self.has_unknown_requests |= name.text().is_none();
        if let Some(clip) = name.text().and_then(|name| self.clips()?.state_in(GroupId::ROOT, name))
        {
            self.switch_to(clip, plays);
            self.note(Asked {
                layer: self.layers.start,
                group: GroupId::ROOT,
                request: Request::Travel(clip),
                place,
            });
        }
    }

    /// Gives what played, with the shares of its length between which it did.
    pub(super) fn play_clip(&mut self, dt: f64) -> Option<(&'a Motion, Range<f64>)> {
        let layer = self.clips().filter(|_| self.is_playing)?;
        let head = &mut self.cursors[self.layers.start].as_mut()?.current;
        let (motion, length) = (
            &layer[head.state].motion,
            f64::from(Stepper::new(self.graph, layer).length(head.state)),
        );
        let start = head.time.as_secs_f64() / length;
        let end = start + dt / length;
        head.time = seconds((if end < 1.0 { end } else { end.fract() } * length) as f32);
        self.is_playing = end < 1.0 || motion.loops == Some(true);
        if !self.is_playing
            && let Some(next) = self.queued.take()
        {
            self.switch_to(next, true);
        }
        Some((motion, start..end))
    }
}

impl<'a> Simulation<'a> {
    pub(super) fn call_on_clips(
        &mut self,
        receiver: &Value<'a>,
        name: &str,
        arguments: &[Value<'a>],
    ) -> Option<Value<'a>> {
        let place = self.place;
        let animator = self.animator_of(receiver)?;
        let layer = animator.clips()?;
        let named = arguments.first().and_then(|name| layer.state_in(GroupId::ROOT, name.text()?));
        match (name, arguments) {
            ("play", []) => animator.is_playing = true,
            ("queue", _) if animator.is_playing => animator.queued = named,
            ("play" | "play_backwards" | "queue", [clip, ..]) => {
                animator.ask_for_clip(clip, true, place)
            }
            ("stop" | "pause", _) => animator.is_playing = false,
            ("is_playing", _) => return Some(animator.is_playing.into()),
            ("has_animation", [Value::Text(_)]) => return Some(named.is_some().into()),
            // A sprite's frames are not told from the sprite.
            ("get_sprite_frames", _) => return Some(receiver.clone()),
            _ => return None,
        }
        Some(Value::Null)
    }
}
