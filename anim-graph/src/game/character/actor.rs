//! Which object an animator belongs to, and whether that object may be the player.

use rustc_hash::FxHashSet;

use crate::game::Game;
use crate::game::objects::{ComponentId, ComponentKind, ObjectId, Presence};
use crate::game::scripts::ClassId;
use crate::game::scripts::godot::engine_name;
use crate::game::scripts::model::{Class, Expr};
use crate::text::listed;

/// How far above its animator a character's own object is looked for.
const MAX_LEVELS: usize = 5;

/// An animator, and the object that moves it about.
#[derive(Clone, Copy, Debug)]
pub(super) struct Actor {
    pub(super) animator: ComponentId,
    pub(super) root: ObjectId,
    pub(super) body: Option<ComponentId>,
}

fn mentions_input(class: &Class, is_godot: bool) -> bool {
    const TYPES: &str = "CallbackContext InputValue InputAction InputActionReference PlayerInput";
    const CALLS: &str = "GetAxis GetAxisRaw GetButton GetButtonDown GetKey GetKeyDown ReadValue SetCallbacks \
                         WasPressedThisFrame IsPressed";
    let parameters = class.functions.iter().flat_map(|function| &function.parameters);
    let mut variables = parameters.chain(class.fields.iter().map(|field| &field.variable));
    let mut found = variables.any(|variable| listed(TYPES, &variable.declared.name));
    class.visit(&mut |expr| {
        found |= match expr {
            Expr::Call(call) if is_godot => engine_name(&call.name).starts_with("is_action"),
            Expr::Call(call) => {
                matches!(call.name.as_bytes(), [b'G' | b'R' | b'S' | b'W' | b'I', ..])
                    && listed(CALLS, &call.name)
            }
            Expr::Name(name) => is_godot && &**name == "Input",
            Expr::Member(_, name) => {
                matches!(&**name, "performed" | "isPressed" | "wasPressedThisFrame")
            }
            _ => false,
        };
    });
    found
}

impl Game {
    pub(super) fn reads_input(&self, class: ClassId) -> bool {
        let program = &self.project.program;
        let readers = self.input_readers.get_or_init(|| {
            program
                .ids()
                .filter(|&id| mentions_input(&program[id], self.project.godot.is_some()))
                .collect()
        });
        program.lineage(class).iter().any(|class| readers.contains(class))
    }

    fn has_input(&self, object: ObjectId) -> bool {
        let mut classes =
            self.project.objects.components_of(object).filter_map(|id| self.project.class_of(id));
        classes.any(|class| self.reads_input(class))
    }

    pub(super) fn actor(&self, animator: ComponentId) -> Option<Actor> {
        let objects = &self.project.objects;
        let own = objects[animator].object?;
        let above = || objects.ancestors(own).take(MAX_LEVELS);
        let body = above()
            .flat_map(|id| objects.components_of(id))
            .find(|&id| objects[id].kind == ComponentKind::Body);
        let drives = |object| {
            self.uses
                .of(animator)
                .any(|one| one.by.is_some_and(|by| objects[by].object == Some(object)))
        };
        let root = (body.and_then(|body| objects[body].object))
            .or_else(|| above().find(|&id| &*objects[id].tag == "Player"))
            .or_else(|| above().find(|&id| self.has_input(id)))
            .or_else(|| above().find(|&id| drives(id)));
        Some(Actor { animator, root: root.unwrap_or(own), body })
    }

    /// By its tag, the name of its node, or the name of one of its own scripts.
    pub(super) fn is_called_player(&self, actor: Actor) -> bool {
        let objects = &self.project.objects;
        let mut classes =
            objects.components_of(actor.root).filter_map(|id| self.project.class_of(id));
        objects.ancestors(actor.root).take(2).any(|id| &*objects[id].tag == "Player")
            || (self.project.godot.is_some()
                && objects[actor.root].name.eq_ignore_ascii_case("player"))
            || classes.any(|class| {
                listed("Player PlayerController PlayerMovement", &self.project.program[class].name)
            })
    }

    /// Whether the game is seen to use a player, and every graph that it may be given is known.
    pub(super) fn has_a_settled_player(&self) -> bool {
        *self.has_a_settled_player.get_or_init(|| {
            let objects = &self.project.objects;
            let used = objects.animators().filter(|&id| objects[id].presence == Presence::Used);
            let players = used
                .filter_map(|id| self.actor(id))
                .filter(|&one| one.body.is_some() && self.is_called_player(one));
            let settled: Vec<_> = players
                .map(|one| self.controllers_of(one.animator).is_some_and(|all| !all.is_empty()))
                .collect();
            !settled.is_empty() && !settled.contains(&false)
        })
    }

    pub(super) fn has_own_input(&self, actor: Actor) -> bool {
        self.project.objects.descendants(actor.root).any(|id| self.has_input(id))
    }

    pub(super) fn classes_on(&self, actor: Actor) -> impl Iterator<Item = ClassId> {
        let objects = &self.project.objects;
        let components = objects.descendants(actor.root).flat_map(|id| objects.components_of(id));
        components.filter_map(|id| self.project.class_of(id))
    }

    /// The scripts on its own object and its animator's, and those below that may have a part in its
    /// moves. Unity's bones, lights and effects are left out.
    pub(super) fn moving_scripts(&self, actor: Actor) -> Vec<ComponentId> {
        let (project, objects) = (&self.project, &self.project.objects);
        let senses =
            |&class: &ClassId| {
                let class = &project.program[class];
                class.functions.iter().any(|one| {
                    one.name.starts_with("OnTrigger") || one.name.starts_with("OnCollision")
                }) || class.fields.iter().any(|one| {
                    matches!(&*one.variable.declared.name, "Animator" | "Rigidbody2D" | "LayerMask")
                })
            };
        let is_on = |id: ComponentId| {
            objects[id].object.is_some_and(|own| own == actor.root || objects[own].is_active)
        };
        let matters = |&id: &ComponentId| {
            project.godot.is_some()
                || project.class_of(id).filter(|_| is_on(id)).is_some_and(|class| {
                    [Some(actor.root), objects[actor.animator].object].contains(&objects[id].object)
                        || self.reads_input(class)
                        || project.program.lineage(class).iter().any(senses)
                        || self.uses.of(actor.animator).any(|one| one.by == Some(id))
                })
        };
        objects
            .descendants(actor.root)
            .flat_map(|id| objects.components_of(id))
            .filter(matters)
            .collect()
    }

    /// A script of each class that reads input and has a field for one of the actor's scripts, or that
    /// is on one of its parents.
    pub(super) fn input_helpers(&self, actor: Actor) -> Vec<ComponentId> {
        const MOST: usize = 8;
        let (project, objects) = (&self.project, &self.project.objects);
        let own: FxHashSet<_> = self.classes_on(actor).collect();
        let kinds: FxHashSet<_> =
            own.iter().flat_map(|&class| project.program.kinds(class)).collect();
        let is_helper = |&class: &ClassId| {
            let mut fields =
                project.program[class].fields.iter().map(|field| &*field.variable.declared.name);
            !own.contains(&class)
                && self.reads_input(class)
                && fields.any(|kind| kind != "MonoBehaviour" && kinds.contains(kind))
        };
        let elsewhere = project.program.ids().filter(is_helper).filter_map(|class| {
            let all = project.scripts_of(&project.program[class].name).iter().copied();
            all.min_by_key(|&id| objects[id].place.path != objects[actor.root].place.path)
        });
        let parents =
            objects.ancestors(actor.root).skip(1).take(1).flat_map(|id| objects.components_of(id));
        parents.chain(elsewhere).take(MOST).collect()
    }
}
