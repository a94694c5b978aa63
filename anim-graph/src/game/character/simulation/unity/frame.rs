//! The order in which Unity calls scripts.

use std::ops::Range;

use crate::game::character::DT;
use crate::game::character::simulation::Simulation;
use crate::game::character::simulation::body::Body;
use crate::game::character::simulation::keys::Control;
use crate::game::character::simulation::value::Value;
use crate::game::objects::{ComponentId, ComponentKind, ObjectId};
use crate::game::scripts::ClassId;

/// Of a character's own scripts, and of those that it leads to.
const MAX_SCRIPTS: usize = 200;

impl<'a> Simulation<'a> {
    pub(in crate::game::character::simulation) fn load(&mut self) {
        let objects = &self.project.objects;
        let number = |key| objects[self.actor.body?].values.number(key);
        self.body = Body::default();
        self.body.is_dynamic =
            number("m_Mass").is_some() && number("m_BodyType").unwrap_or(0.0) == 0.0;
        self.body.mass = number("m_Mass").filter(|&mass| mass > 0.0).unwrap_or(1.0);
        self.body.gravity_scale = number("m_GravityScale").unwrap_or(1.0);
        // Well above any height at which a fall kills.
        self.body.position.y = 500.0;
        self.body.set_ground(true);

        let own = self.game.moving_scripts(self.actor).into_iter();
        let helpers = self.surroundings.helpers.clone();
        let all: Vec<_> =
            own.chain(helpers.iter().copied()).filter_map(|id| self.add_script(id)).collect();
        self.running.clone_from(&all);
        self.wake(&all);
    }

    /// `None` for a component that is no script, or was added before.
    fn add_script(&mut self, id: ComponentId) -> Option<usize> {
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
        self.set_field(index, "enabled", component.is_enabled().into());
        Some(index)
    }

    fn wake(&mut self, scripts: &[usize]) {
        scripts.iter().for_each(|&script| self.send(script, "Awake", &[]));
        for name in ["OnEnable", "Start"] {
            scripts.iter().for_each(|&script| self.send_if_enabled(script, name));
        }
        scripts.iter().for_each(|&script| self.subscribe_by_name(script));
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
        self.nested(|this| this.wake(&[script]));
    }

    pub(in crate::game::character::simulation) fn component(
        &mut self,
        id: ComponentId,
    ) -> Value<'a> {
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
    pub(in crate::game::character::simulation) fn the_one(&mut self, class: ClassId) -> Value<'a> {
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
                self.wake(&[index]);
            }
            _ => {}
        }
        made
    }

    /// For a script that keeps the state of the keys in static fields.
    pub(in crate::game::character::simulation) fn wake_if_it_reads_input(
        &mut self,
        class: ClassId,
    ) {
        if self.game.reads_input(class) && self.project.program.is_a(class, "MonoBehaviour") {
            self.the_one(class);
        }
    }

    fn send_if_enabled(&mut self, script: usize, name: &str) {
        if self.instances[script].fields.get("enabled").is_none_or(Value::is_true) {
            self.send(script, name, &[]);
        }
    }

    fn send_to_all(&mut self, name: &str) {
        self.spend(self.running.len());
        self.running.clone().into_iter().for_each(|script| self.send_if_enabled(script, name));
    }

    fn send_events(&mut self, clip: &str, played: Range<f64>) {
        let (assets, object) =
            (&self.project.assets, self.project.objects[self.actor.animator].object);
        let events =
            assets.find(clip).and_then(|id| assets.clip(id)).map_or(&[][..], |clip| &clip.events);
        self.spend(events.len());
        // One at the very end comes in the last frame.
        for event in
            events.iter().filter(|event| played.contains(&f64::from(event.share.min(0.999))))
        {
            for script in self.running.clone() {
                if self.instances[script].object == object {
                    self.send(script, &event.function, &[Value::Unknown]);
                }
            }
        }
    }

    /// A step of the physics. The frames that follow it make up one tick.
    pub(in crate::game::character) fn step_physics(&mut self) {
        self.animator.begin_tick();
        (self.body.moved, self.dt) = (Default::default(), DT);
        self.send_to_all("FixedUpdate");
        self.body.step(self.surroundings.gravity, DT);
        self.report_collisions();
    }

    pub(in crate::game::character) fn draw_frame(&mut self, held: &[Control], dt: f64) {
        (self.time, self.dt) = (self.time + dt, dt);
        let started = self.coroutines_started;
        self.body.has_settled |= !held.is_empty();
        self.keys.hold(held);
        self.report_input();
        self.send_to_all("Update");
        self.resume_coroutines(started);
        self.spend(self.animator.cost());
        for (clip, played) in self.animator.update(dt) {
            self.send_events(clip, played);
        }
        self.send_to_all("LateUpdate");
    }
}
