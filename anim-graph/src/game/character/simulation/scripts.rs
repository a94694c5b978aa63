//! The scripts that take part: the character's own, and those that they lead to.

use super::Simulation;
use super::value::Value;
use crate::game::objects::{ComponentId, ComponentKind, ObjectId};
use crate::game::scripts::ClassId;

/// Of a character's own scripts, and of those that it leads to.
pub(super) const MAX_SCRIPTS: usize = 200;

impl<'a> Simulation<'a> {
    /// `None` for a component that is no script, or was added before.
    pub(super) fn add_script(&mut self, id: ComponentId) -> Option<usize> {
        let (component, class) = (&self.project.objects[id], self.project.class_of(id)?);
        if self.scripts.contains_key(&id) || self.scripts.len() >= MAX_SCRIPTS {
            return None;
        }
        let Value::Instance(index) =
            self.instance(class, component.object, Some(&component.values))
        else {
            return None;
        };
        self.scripts.insert(id, Value::Instance(index));
        self.singletons.entry(class).or_insert(Value::Instance(index));
        if !self.is_godot() {
            self.set_field(index, "enabled", component.is_enabled().into());
        }
        Some(index)
    }

    /// Any other script is woken when it is first met. It is updated if it is part of the character, or
    /// reads input.
    fn wake_outsider(&mut self, script: usize) {
        let instance = &self.instances[script];
        if self.game.reads_input(instance.class)
            || instance.object.and_then(|id| self.offset_of(id)).is_some()
        {
            self.running.insert(0, script);
        }
        self.nested(|this| this.wake(script));
    }

    pub(super) fn component(&mut self, id: ComponentId) -> Value<'a> {
        let component = &self.project.objects[id];
        match component.kind {
            _ if id == self.actor.animator => Value::Animator,
            _ if Some(id) == self.actor.body => Value::Body,
            ComponentKind::Script(_) => {
                self.add_script(id).inspect(|&script| self.wake_outsider(script));
                self.scripts.get(&id).cloned().unwrap_or_default()
            }
            _ => component.object.map_or(Value::Unknown, Value::Part),
        }
    }

    /// A script of this class: the character's own, or else one from anywhere.
    pub(super) fn the_one(&mut self, class: ClassId) -> Value<'a> {
        if let Some(known) = self.singletons.get(&class) {
            return known.clone();
        }
        let (project, here) = (self.project, &self.project.objects[self.actor.animator].place.path);
        let all = project.scripts_of(&project.program[class].name).iter().take(MAX_SCRIPTS);
        let nearest = all.min_by_key(|id| {
            (!self.scripts.contains_key(id), project.objects[**id].place.path != *here)
        });
        let found = match nearest {
            Some(&id) => self.component(id),
            None => self.add_component(class, None),
        };
        self.singletons.insert(class, found.clone());
        found
    }

    pub(super) fn add_component(&mut self, class: ClassId, object: Option<ObjectId>) -> Value<'a> {
        let made = self.instance(class, object, None);
        self.singletons.entry(class).or_insert(made.clone());
        match made {
            Value::Instance(index) if object.is_none() => self.wake_outsider(index),
            Value::Instance(index) if self.running.len() < MAX_SCRIPTS => {
                self.running.push(index);
                self.wake(index);
            }
            _ => {}
        }
        made
    }

    /// For a script that keeps the state of the keys in static fields.
    pub(super) fn wake_if_it_reads_input(&mut self, class: ClassId) {
        if self.game.reads_input(class) && self.project.program.is_a(class, "MonoBehaviour") {
            self.the_one(class);
        }
    }
}
