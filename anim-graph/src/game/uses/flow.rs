//! Follows every script from where the engine enters it, until nothing new is learned.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Uses;
use super::answers::{AnswerId, Answers, Fact, Question};
use super::needs::{Followed, Needs};
use super::value::{Atom, Value};
use crate::files::FileKind;
use crate::formats::saved::Saved;
use crate::game::objects::{ComponentId, EventCall, Presence, Target};
use crate::game::project::Project;
use crate::game::scripts::ClassId;
use crate::game::scripts::godot::{ON_READY, is_callback};
use crate::game::scripts::model::{Expr, Function, FunctionKind};
use crate::source::Span;
use crate::text::listed;

const MAX_PASSES: usize = 40;
/// Of expressions, statements and calls within one another. A call past half of it waits its turn.
pub(super) const MAX_DEPTH: usize = 240;
const LIFE_CYCLE: &str = "Awake Start Update FixedUpdate LateUpdate";
/// These call a function of their own receiver.
pub(super) const CALLS_OWN: &str = "Invoke InvokeRepeating StartCoroutine";
const SENDS: &str = "SendMessage SendMessageUpwards BroadcastMessage RPC";

pub(super) struct Instance<'a> {
    pub(super) class: Option<ClassId>,
    /// The component in whose code it was made.
    pub(super) owner: Option<ComponentId>,
    /// What the editor saved for it. `None` if that cannot be known.
    pub(super) saved: Option<Vec<&'a Saved<Target>>>,
}

/// A function, the class that declares it, `this`, and the arguments.
#[derive(Clone)]
pub(super) struct Invocation<'a> {
    pub(super) function: &'a Function,
    pub(super) class: ClassId,
    pub(super) this: Atom,
    pub(super) arguments: Vec<Value>,
    pub(super) from: Option<Span>,
}

pub(super) struct Flow<'a> {
    pub(super) project: &'a Project,
    /// Whether to take all the code, and not just what is seen to run.
    pub(super) takes_all: bool,
    /// By holder and field. A write through `AnyOf` or `Unknown` is kept under that holder.
    pub(super) fields: FxHashMap<(Atom, &'a str), Value>,
    pub(super) instances: Vec<Instance<'a>>,
    /// By the address of what made it, and its owner.
    instance_ids: FxHashMap<(usize, Option<ComponentId>), usize>,
    pub(super) instances_of: FxHashMap<&'a str, Vec<usize>>,
    pub(super) answers: Answers<'a>,
    /// For each function and `this`, with how many sets of arguments it has been followed.
    pub(super) calls: FxHashMap<(*const Function, Atom), usize>,
    /// How many passes have gone by without settling.
    pub(super) passes: usize,
    pub(super) postponed: Vec<Invocation<'a>>,
    /// The `IsName` call that a loop waits on.
    pub(super) awaited: Option<Span>,
    needs: &'a Needs<'a>,
    pub(super) followed: Followed,
    /// Whether to stop telling calls and instances apart early, as the source of a library requires.
    pub(super) is_coarse: bool,
    /// For each class and method, the sets of arguments that are told apart.
    pub(super) contexts: FxHashMap<(Option<ClassId>, &'a str), FxHashSet<Vec<Value>>>,
    pub(super) depth: usize,
    pub(super) steps_left: usize,
    /// Functions that something other than a script's own calls may call, on any object.
    called_by_name: FxHashSet<&'a str>,
    /// Those that a message may call, on any object.
    sent: FxHashSet<&'a str>,
    /// Those that a clip's event or a UnityEvent calls on this very script.
    wired: super::wired::Wired<'a>,
    mentioned: FxHashSet<&'a str>,
}

impl<'a> Flow<'a> {
    pub(super) fn new(
        project: &'a Project,
        needs: &'a Needs<'a>,
        is_coarse: bool,
        steps: usize,
    ) -> Self {
        let (assets, objects, program) = (&project.assets, &project.objects, &project.program);
        let clips = assets.of_kind(&[FileKind::Clip]).into_iter().filter_map(|id| assets.clip(id));
        let mut called_by_name: FxHashSet<_> =
            clips.flat_map(|clip| &clip.events).map(|event| &*event.function).collect();
        let wired = objects.component_ids().flat_map(|id| EventCall::all_in(&objects[id].values));
        called_by_name.extend(wired.map(|call| call.function.trim_start_matches("set_")));
        let (mut mentioned, mut sent) = (FxHashSet::default(), FxHashSet::default());
        for class in program.ids() {
            program[class].visit(&mut |expr| match expr {
                Expr::Call(call) if listed(SENDS, &call.name) => {
                    sent.extend(call.arguments.first().and_then(Expr::word));
                }
                Expr::Call(call) if call.name.starts_with("call_group") => {
                    sent.extend(call.arguments.iter().filter_map(Expr::word));
                }
                Expr::Call(call) if listed(CALLS_OWN, &call.name) => {
                    called_by_name.extend(call.arguments.first().and_then(Expr::word));
                }
                Expr::Text(_) => {}
                _ => mentioned.extend(expr.word()),
            });
        }
        let (fields, instances, instance_ids, instances_of, answers, postponed) =
            Default::default();
        Self {
            project,
            fields,
            instances,
            instance_ids,
            instances_of,
            answers,
            postponed,
            needs,
            is_coarse,
            followed: needs.followed(true),
            contexts: FxHashMap::default(),
            called_by_name,
            sent,
            wired: super::wired::functions(project),
            mentioned,
            calls: FxHashMap::default(),
            passes: 0,
            takes_all: false,
            awaited: None,
            depth: 0,
            steps_left: steps,
        }
    }

    pub(super) fn follow(mut self) -> Uses {
        let mut settled = self.settle();
        let certain = std::mem::take(&mut self.answers).into_uses(false);
        self.calls.clear();
        self.contexts.clear();
        (self.takes_all, self.followed) = (true, self.needs.followed(false));
        settled &= self.settle();
        if self.add_stray_classes() {
            settled &= self.settle();
        }
        let possible = self.answers.into_uses(true);
        Uses { certain, possible, gave_up: !settled, ..Uses::default() }
    }

    /// Takes steps in proportion to these values. Says whether any are left.
    pub(super) fn spend(&mut self, values: &[Value]) -> bool {
        let atoms: usize = values.iter().map(|value| value.atoms().len()).sum();
        self.steps_left = self.steps_left.saturating_sub(1 + atoms);
        self.steps_left > 0
    }

    /// Whether it, or a base class, may make a call on an animator.
    pub(super) fn is_driver(&self, class: ClassId) -> bool {
        self.project.program.lineage(class).iter().any(|one| self.needs.drivers.contains(one))
    }

    /// Says whether it settled within the limits.
    fn settle(&mut self) -> bool {
        (0..MAX_PASSES).any(|passes| {
            let instances = self.instances.len();
            self.passes = passes;
            self.answers.begin_pass();
            self.pass();
            (self.answers.end_pass() && self.instances.len() == instances) || self.steps_left == 0
        }) && self.steps_left > 0
    }

    fn pass(&mut self) {
        let Project { assets, objects, program, .. } = self.project;
        for id in objects.component_ids() {
            self.answers.enter(objects[id].presence > Presence::Unused);
            let graph = objects[id].controller_asset().map(|asset| assets.base(asset));
            for &behaviour in
                graph.and_then(|graph| objects.behaviours.get(&graph)).into_iter().flatten()
            {
                let (class, values) =
                    (self.project.class_of(behaviour), &objects[behaviour].values);
                let this = self.instance(
                    values,
                    Instance { class, owner: Some(id), saved: Some(vec![values]) },
                );
                self.enter(&this, Some(Atom::Component(id)));
            }
            if objects[id].object.is_some() || self.takes_all {
                self.enter(&Atom::Component(id), None);
            }
        }
        if self.takes_all {
            // Entering one can make another.
            let mut index = 0;
            while index < self.instances.len() {
                self.enter(&Atom::Instance(index), None);
                index += 1;
            }
            program.ids().for_each(|class| self.enter(&Atom::Class(class), None));
        }
    }

    /// Calls what the engine would. `animator` is what it passes to a state's behaviour.
    fn enter(&mut self, this: &Atom, animator: Option<Atom>) {
        let Some(own) = self.class_of(this) else { return };
        let program = &self.project.program;
        let is_stray =
            matches!(this, Atom::Instance(index) if self.instances[*index].saved.is_none());
        let is_node = self.project.godot.is_some() && matches!(this, Atom::Component(_));
        for (class, function) in program.functions(own) {
            if self.followed.get(&std::ptr::from_ref(function)) != Some(&true) {
                continue;
            }
            let name = &*function.name;
            let takes =
                |kind: &str| function.parameters.iter().any(|one| one.declared.name.contains(kind));
            let is_message = name.starts_with("On")
                && (function.parameters.is_empty()
                    || ["Colli", "Input", "Callback", "EventData", "StateInfo"]
                        .into_iter()
                        .any(takes));
            let is_entry = match function.kind {
                FunctionKind::Constructor => is_node || (is_stray && class == own),
                FunctionKind::Getter | FunctionKind::Setter => {
                    self.takes_all && !self.mentioned.contains(name)
                }
                // A state's behaviour is called with the animators that have it, unless none has.
                FunctionKind::Method if name.starts_with("OnState") && takes("Animator") => {
                    animator.is_some() || is_stray
                }
                FunctionKind::Method => {
                    self.sent.contains(name)
                        || (is_node && is_callback(name))
                        || matches!(*this, Atom::Component(id) if self.wired.contains_key(&(id, name)))
                        || (self.takes_all && self.called_by_name.contains(name))
                        || (!matches!(this, Atom::Instance(_)) || is_stray)
                            && (is_message || listed(LIFE_CYCLE, name))
                        || (self.takes_all
                            && (!self.mentioned.contains(name) || name.is_empty() || is_message))
                }
            };
            let count = function.parameters.len();
            // Godot 3 calls a callback in every class that has it.
            let is_overridden = || {
                name != ON_READY
                    && !(self.project.is_godot_3() && is_callback(name))
                    && program
                        .methods(own, name, count)
                        .next()
                        .is_some_and(|(owner, _)| owner != class)
            };
            if !is_entry || function.is_static != matches!(this, Atom::Class(_)) || is_overridden()
            {
                continue;
            }
            let heard = if let Atom::Component(id) = *this {
                self.wired.get(&(id, name)).copied().flatten()
            } else {
                None
            };
            let arguments = function.parameters.iter().map(|parameter| match &animator {
                _ if heard.is_some() && count == 1 => Atom::StateOf(heard).into(),
                Some(animator) if &*parameter.declared.name == "Animator" => {
                    animator.clone().into()
                }
                _ => Value::unknown(),
            });
            self.postponed.push(Invocation {
                function,
                class,
                this: this.clone(),
                arguments: arguments.collect(),
                from: None,
            });
            while let Some(invocation) = self.postponed.pop() {
                self.invoke(invocation);
            }
        }
        if self.takes_all {
            // A field's first value may be a call, or a function to call later.
            for field in program.lineage(own).iter().flat_map(|&class| &program[class].fields) {
                if matches!(
                    field.variable.initial,
                    Some(Expr::Call(_) | Expr::Lambda(_) | Expr::New(_))
                ) {
                    self.read(this, &field.variable.name);
                }
            }
        }
    }

    /// Gives an instance to each class that has none, since a scene that we did not read may have one.
    fn add_stray_classes(&mut self) -> bool {
        let (project, before) = (self.project, self.instances.len());
        let program = &project.program;
        let bases: FxHashSet<_> = program.ids().filter_map(|class| program.base(class)).collect();
        let on_objects = project.objects.component_ids().filter(|&id| {
            project.objects[id].object.is_some()
                || project.class_of(id).is_some_and(|class| program.is_a(class, "ScriptableObject"))
        });
        let made = on_objects
            .map(|id| project.class_of(id))
            .chain(self.instances.iter().map(|one| one.class));
        let made: FxHashSet<_> = made.flatten().flat_map(|class| program.lineage(class)).collect();
        for class in program.ids().filter(|&class| !program[class].functions.is_empty()) {
            if self.needs.added.contains(&class)
                || !(made.contains(&class) || bases.contains(&class))
            {
                self.instance(
                    &program[class],
                    Instance { class: Some(class), owner: None, saved: None },
                );
            }
        }
        self.instances.len() > before
    }

    /// The one instance for this `maker` and this owner.
    pub(super) fn instance<T>(&mut self, maker: &'a T, instance: Instance<'a>) -> Atom {
        let key = (std::ptr::from_ref(maker).addr(), instance.owner);
        let next = self.instances.len();
        let index = *self.instance_ids.entry(key).or_insert(next);
        if index == next {
            for kind in
                instance.class.into_iter().flat_map(|class| self.project.program.kinds(class))
            {
                self.instances_of.entry(kind).or_default().push(index);
                self.answers.note_growth(&Fact::InstancesOf(kind));
            }
            self.instances.push(instance);
        }
        Atom::Instance(index)
    }

    pub(super) fn class_of(&self, atom: &Atom) -> Option<ClassId> {
        match *atom {
            Atom::Component(id) => self.project.class_of(id),
            Atom::Instance(index) => self.instances[index].class,
            Atom::Class(class) | Atom::AnyOf(class) => Some(class),
            _ => None,
        }
    }

    pub(super) fn owner_of(&self, atom: &Atom) -> Option<ComponentId> {
        match *atom {
            Atom::Component(id) => Some(id),
            Atom::Instance(index) => self.instances[index].owner,
            _ => None,
        }
    }

    /// All that there is of a class.
    pub(super) fn all_of(&self, class: ClassId) -> Vec<Atom> {
        self.each_of(class).collect()
    }

    pub(super) fn each_of(&self, class: ClassId) -> impl Iterator<Item = Atom> {
        let name = &*self.project.program[class].name;
        self.answers.note_read(Fact::InstancesOf(name));
        let made =
            self.instances_of.get(name).into_iter().flatten().map(|&index| Atom::Instance(index));
        self.project.scripts_of(name).iter().map(|&id| Atom::Component(id)).chain(made)
    }

    /// A question within itself has no answer.
    pub(super) fn answer(
        &mut self,
        question: Question<'a>,
        work: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let (id, _) = self.answers.ask(question);
        self.answers.known(id).unwrap_or_else(|| self.work_out(id, work))
    }

    pub(super) fn work_out(
        &mut self,
        id: AnswerId,
        work: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let interrupted = self.answers.start(id);
        let value = work(self);
        self.answers.finish(value.clone(), interrupted);
        value
    }
}
