//! What scripts set on an animator and ask of it, and what it tells them in return.

use std::ops::Range;

use crate::animator::{Request, Stepper};
use crate::binding::Asked;
use crate::game::character::simulation::Simulation;
use crate::game::character::simulation::animator::Animator;
use crate::game::character::simulation::value::Value;
use crate::game::objects::ComponentId;
use crate::graph::{Access, GroupId, MixerKind, Motion, ParameterId};

/// Besides the character's own.
const MAX_ANIMATORS: usize = 16;

impl Animator<'_> {
    pub(super) fn note(&mut self, asked: Asked) {
        // A later request replaces an earlier one of the same tick.
        self.asked.retain(|one| (one.layer, one.group) != (asked.layer, asked.group));
        self.asked.push(asked);
    }
}

impl<'a> Simulation<'a> {
    fn animator_id(&self, value: &Value<'a>) -> Option<ComponentId> {
        self.project.objects.animator_on(self.node_of(value)?)
    }

    pub(super) fn animator_of(&mut self, value: &Value<'a>) -> Option<&mut Animator<'a>> {
        self.animator_with(self.animator_id(value)?)
    }

    pub(super) fn animator_with(&mut self, id: ComponentId) -> Option<&mut Animator<'a>> {
        if id == self.actor.animator {
            return Some(&mut self.animator);
        }
        let (objects, others) = (&self.project.objects, &mut self.tree.animators);
        if others.len() < MAX_ANIMATORS && others.iter().all(|(known, _)| *known != id) {
            let graph = self.project.assets.graph(objects[id].controller_asset()?)?;
            let mut animator = Animator::new(graph, 0..graph.layers.len());
            animator.autoplay(objects.nodes.mixer(id));
            others.push((id, animator));
        }
        others.iter_mut().find(|(known, _)| *known == id).map(|(_, animator)| animator)
    }

    pub(super) fn note_unknown_request(&mut self, holder: &Value<'a>) {
        self.animator.has_unknown_requests |= self.animator_id(holder) == Some(self.actor.animator);
    }

    pub(super) fn mixer_member(&mut self, holder: &Value<'a>, name: &str) -> Option<Value<'a>> {
        let animator = self.animator_of(holder)?;
        let (layer, clip) = (animator.clips()?, animator.clip());
        let text = |is_told: bool| {
            Value::Text(clip.filter(|_| is_told).map_or("", |clip| &layer[clip].name).into())
        };
        Some(match name {
            "animation" | "assigned_animation" => text(true),
            "current_animation" => text(animator.is_playing),
            "playing" => animator.is_playing.into(),
            "sprite_frames" | "frames" => holder.clone(),
            _ => return None,
        })
    }

    pub(super) fn set_mixer_member(
        &mut self,
        holder: &Value<'a>,
        name: &str,
        value: &Value<'a>,
    ) -> Option<()> {
        let (place, has_begun) = (self.place, self.body.has_settled);
        let animator = self.animator_of(holder)?;
        match name {
            "animation" | "assigned_animation" => animator.ask_for_clip(value, false, place),
            "current_animation" => animator.ask_for_clip(value, true, place),
            "playing" => animator.is_playing = value.is_true(),
            // Something else shows the character while its tree is off.
            "active" if has_begun && !value.is_true() => animator.has_unknown_requests = true,
            _ => return None,
        }
        Some(())
    }

    /// Only a playback. Any other value is the one that was last set.
    pub(super) fn tree_parameter(&mut self, holder: &Value<'a>, path: &str) -> Option<Value<'a>> {
        let id = self.animator_id(holder).filter(|_| path.ends_with("playback"))?;
        let animator = self.animator_with(id)?;
        animator.layers.clone().find_map(|index| {
            let layer = &animator.graph.layers[index];
            let group = layer.group_ids().find(|&group| layer.playback_path(group) == path)?;
            Some(Value::Playback(id, index, group))
        })
    }

    pub(super) fn set_tree_parameter(&mut self, holder: &Value<'a>, path: &str, value: &Value<'a>) {
        let (place, Some(animator)) = (self.place, self.animator_of(holder)) else { return };
        let number = if let Value::Unknown = value { f64::NAN } else { value.is_true().into() };
        for (index, parameter) in animator.graph.parameters.iter().enumerate() {
            if matches!(&parameter.access, Access::ByPath(own) if own == path) {
                animator.set(ParameterId(index), number, place);
            }
        }
    }

    pub(super) fn call_on_playback(
        &mut self,
        (id, index, group): (ComponentId, usize, GroupId),
        name: &str,
        arguments: &[Value<'a>],
    ) -> Option<Value<'a>> {
        let (place, animator) = (self.place, self.animator_with(id)?);
        let layer = &animator.graph.layers[index];
        let (stepper, cursor) =
            (Stepper::new(animator.graph, layer), animator.cursors[index].as_mut()?);
        let current = stepper.current_node(cursor, group);
        let request = match (name, arguments) {
            ("travel", [Value::Text(state), ..]) => Request::Travel(layer.state_in(group, state)?),
            ("start", [Value::Text(state), ..]) => Request::Start(layer.state_in(group, state)?),
            ("next", _) => Request::Next,
            ("stop", _) => Request::Stop,
            ("travel" | "start", _) => {
                animator.has_unknown_requests = true;
                return None;
            }
            ("get_current_node", _) => {
                return Some(Value::Text(current.map_or("", |state| &layer[state].name).into()));
            }
            ("is_playing", _) => return Some(current.is_some().into()),
            ("get_current_length", _) => return Some(f64::from(stepper.length(current?)).into()),
            ("get_current_play_position", _) => {
                let head = stepper.active(cursor).find(|one| Some(one.state()) == current)?.current;
                return Some(head.time.as_secs_f64().into());
            }
            _ => return None,
        };
        stepper.request(cursor, group, request);
        animator.note(Asked { layer: index, group, request, place });
        Some(Value::Null)
    }

    pub(super) fn update_animators(&mut self) {
        let others: Vec<_> = self.tree.animators.iter().map(|(id, _)| *id).collect();
        for id in [self.actor.animator].into_iter().chain(others) {
            self.evaluate_expressions(id);
            let (dt, Some(animator)) = (self.dt, self.animator_with(id)) else { continue };
            let cost = animator.cost();
            let played = match animator.clips() {
                Some(_) => Vec::from_iter(animator.play_clip(dt)),
                None => animator.update(dt),
            };
            self.spend(cost);
            played.into_iter().for_each(|(motion, shares)| self.report_played(id, motion, shares));
        }
    }

    /// Calls the functions on a clip's method tracks, and signals its end.
    fn report_played(&mut self, id: ComponentId, motion: &'a Motion, shares: Range<f64>) {
        const END: f64 = 1.0 - 1e-4;
        let (assets, objects) = (&self.project.assets, &self.project.objects);
        let clip = motion.assets.first().and_then(|key| assets.clip(assets.find(key)?));
        let events = clip.map_or(&[][..], |clip| &clip.events);
        self.spend(events.len());
        for event in
            events.iter().filter(|event| shares.contains(&f64::from(event.share.min(0.999))))
        {
            let target =
                objects.track_root(id).and_then(|root| objects.child_at(root, &event.target).ok());
            if let Some(Value::Instance(script)) = target.map(|node| self.node(node)) {
                self.send(script, &event.function, &[]);
            }
        }
        let (Some(node), true) =
            (objects[id].object, !motion.clip.is_empty() && shares.contains(&END))
        else {
            return;
        };
        let is_sprite = self.project.mixer(id).is_some_and(|mixer| mixer.kind == MixerKind::Sprite);
        let signal = match motion.loops {
            Some(true) if !is_sprite => return,
            Some(true) if !self.project.is_godot_3() => "animation_looped",
            _ => "animation_finished",
        };
        let name = motion.blended.first().unwrap_or(&motion.clip);
        self.emit_from(&Value::Object(node), signal, &[Value::Text((&**name).into())]);
    }
}
