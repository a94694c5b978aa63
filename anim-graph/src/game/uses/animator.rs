//! What a call on an animator does, and what scenes and prefabs do to animators with no code.

use super::evaluate::Frame;
use super::flow::Flow;
use super::value::{Atom, Value};
use super::{Action, Pattern, Use};
use crate::formats::saved::Saved;
use crate::game::objects::{ComponentId, ComponentKind, EventCall, Target};
use crate::game::project::Project;
use crate::game::scripts::Program;
use crate::game::scripts::godot::engine_name;
use crate::game::scripts::model::{Call, Expr};
use crate::graph::Kind;
use crate::source::Span;
use crate::text::listed;

/// Calls that are given an animator, and leave its graph alone.
const INERT: &str = "Destroy DestroyImmediate Log LogWarning LogError Assert IsNotNull Add Remove Contains \
                     Equals ReferenceEquals print Enqueue Push Insert TryAdd ContainsKey IndexOf Invoke";

impl Action {
    /// Of a method of Unity's `Animator`.
    pub(crate) fn of(method: &str) -> Option<Self> {
        Some(match method {
            "SetBool" => Self::Write(Kind::Bool, None),
            "SetTrigger" => Self::Write(Kind::Trigger, Some(vec![1.0])),
            "SetInteger" => Self::Write(Kind::Int, None),
            "SetFloat" => Self::Write(Kind::Float, None),
            "GetBool" => Self::Read(Kind::Bool),
            "GetInteger" => Self::Read(Kind::Int),
            "GetFloat" => Self::Read(Kind::Float),
            "ResetTrigger" => Self::Reset,
            "Play" | "PlayInFixedTime" | "CrossFade" | "CrossFadeInFixedTime" => Self::Play,
            _ => return None,
        })
    }
}

/// Materials and audio have methods of these names too. Says whether it may well be one of theirs.
pub(super) fn is_shared(call: &Call) -> bool {
    matches!(&*call.name, "Play" | "SetFloat" | "GetFloat" | "CrossFade")
        && !call.receiver.as_ref().map_or("", Expr::last_name).to_lowercase().contains("anim")
}

/// Of Godot's playback.
pub(super) fn is_travel(method: &str) -> bool {
    matches!(method, "travel" | "Travel" | "start" | "Start")
}

/// Whether we cannot tell what this method does with an animator.
pub(super) fn is_unseen(program: &Program, method: &str) -> bool {
    program.declaring(method).is_empty() && !listed(INERT, method) && !method.starts_with("OnState")
}

impl<'a> Flow<'a> {
    /// The animators among `receivers`, and whether there may be others.
    pub(super) fn animators_in(
        &self,
        receivers: &Value,
        may_be_unknown: bool,
    ) -> (Vec<ComponentId>, bool) {
        let traced = receivers.atoms().iter().filter_map(|atom| match *atom {
            Atom::Component(id) if self.is_animator(atom) => Some(id),
            Atom::StateOf(id) => id,
            Atom::Playback(id, _) => Some(id),
            _ => self.mixer_of(atom),
        });
        let is_untraced = receivers.atoms().iter().any(|atom| match *atom {
            Atom::AnyAnimator | Atom::StateOf(None) => true,
            Atom::Unknown => may_be_unknown,
            Atom::Object(id) => {
                may_be_unknown && self.project.godot.is_some() && self.project.objects[id].is_opaque
            }
            // Such as a NetworkAnimator, which passes its calls on.
            Atom::Component(id) => {
                may_be_unknown && self.project.objects[id].kind == ComponentKind::Foreign
            }
            _ => false,
        });
        (traced.collect(), is_untraced)
    }

    pub(super) fn note(
        &mut self,
        action: Action,
        names: Vec<Pattern>,
        targets: (Vec<ComponentId>, bool),
        at: [Option<Span>; 2],
        frame: &Frame<'a>,
    ) {
        let ((animators, is_untraced), [Some(span), named_at]) = (targets, at) else { return };
        if is_untraced || !animators.is_empty() {
            let (place, named_at) =
                (self.project.place(span), named_at.map(|span| self.project.place(span)));
            self.answers.note_use(Use {
                action,
                names,
                animators,
                playback: frame.playback.clone(),
                is_untraced,
                by: self.owner_of(&frame.this),
                place,
                named_at,
            });
        }
    }

    /// `None` if it is no call on an animator.
    pub(super) fn call_on_animator(
        &mut self,
        call: &'a Call,
        receivers: &Value,
        arguments: &[Value],
        frame: &Frame<'a>,
    ) -> Option<Value> {
        let name = &*call.name;
        if name.ends_with("AnimatorStateInfo") {
            let (animators, is_untraced) = self.animators_in(receivers, true);
            let all = animators.into_iter().map(Some).chain(is_untraced.then_some(None));
            return Some(all.map(Atom::StateOf).collect());
        }
        if name == "Rebind" {
            let targets = self.animators_in(receivers, true);
            self.note(Action::Restart, Vec::new(), targets, [Some(call.span), None], frame);
        }
        let mut names = arguments.first()?.names();
        let mut action = match name {
            "IsName" if self.awaited == Some(call.span) => Action::Wait,
            "IsName" => Action::Test,
            // Outside a project, Godot's playback is not traced to its tree. A timer is started far more often than a state.
            _ if is_travel(name) => {
                names.retain(|one| name.eq_ignore_ascii_case("travel") || one.exact().is_some());
                self.note(Action::Play, names, (Vec::new(), true), [Some(call.span), None], frame);
                return None;
            }
            _ => Action::of(name)?,
        };
        let targets = self.animators_in(receivers, !is_shared(call));
        if targets.0.is_empty() && !targets.1 {
            return None;
        }
        if let Action::Write(Kind::Bool | Kind::Int, values) = &mut action {
            *values = arguments.get(1).and_then(Value::numbers);
        }
        self.note(action, names, targets, frame.places_of(call), frame);
        Some(Atom::Foreign.into())
    }

    pub(super) fn set_on_animator(
        &mut self,
        owners: &Value,
        member: &str,
        value: &Value,
        at: Span,
        frame: &Frame<'a>,
    ) {
        if self.project.godot.is_some() {
            return self.set_on_mixer(owners, &engine_name(member), value, at, frame);
        }
        let (action, may_be_unknown) = match member {
            "enabled" if value.truth()[1] => (Action::Enable, false),
            "runtimeAnimatorController" => {
                let known =
                    value.atoms().iter().filter(|&atom| *atom != Atom::Null).map(
                        |atom| match atom {
                            Atom::Asset(asset) => Some(*asset),
                            _ => None,
                        },
                    );
                (
                    Action::Swap(known.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())),
                    true,
                )
            }
            _ => return,
        };
        self.note(
            action,
            Vec::new(),
            self.animators_in(owners, may_be_unknown),
            [Some(at), None],
            frame,
        );
    }

    /// An animator that is passed to code that we cannot see may have anything done to it.
    pub(super) fn note_escape(&mut self, call: &Call, arguments: &[Value], frame: &Frame<'a>) {
        let program = &self.project.program;
        let has_animator = |value: &&Value| !self.animators_in(value, false).0.is_empty();
        let passed: Vec<_> = arguments.iter().filter(has_animator).collect();
        for argument in passed.into_iter().filter(|_| is_unseen(program, &call.name)) {
            let (animators, _) = self.animators_in(argument, false);
            self.note(
                Action::Anything,
                Vec::new(),
                (animators, false),
                [Some(call.span), None],
                frame,
            );
        }
    }
}

/// The uses that UnityEvents, buttons and scripts with no source make.
pub(super) fn saved_uses(project: &Project) -> Vec<Use> {
    let (objects, mut uses) = (&project.objects, Vec::new());
    let is_animator = |id: &ComponentId| objects[*id].kind == ComponentKind::Animator;
    for id in objects.component_ids() {
        let component = &objects[id];
        let mut add = |action, name: Option<&str>, animators: Vec<ComponentId>, by| {
            let (names, place) =
                (name.map(Pattern::new).into_iter().collect(), component.place.clone());
            let one = Use {
                action,
                names,
                animators,
                playback: None,
                is_untraced: false,
                by,
                place,
                named_at: None,
            };
            uses.extend((!one.animators.is_empty()).then_some(one));
        };
        for call in EventCall::all_in(&component.values) {
            let action = Action::of(call.function)
                .or((call.function == "set_enabled").then_some(Action::Enable));
            if let (Some(action), &Target::Component(target)) = (action, call.target) {
                add(
                    action,
                    call.text_argument,
                    [target].into_iter().filter(is_animator).collect(),
                    Some(id),
                );
            }
        }
        let beside = || {
            component
                .object
                .into_iter()
                .flat_map(|object| objects.components_of(object))
                .filter(is_animator)
        };
        // A button in Animation mode sets these, and says nothing if one is missing.
        let triggers = component
            .values
            .get("m_AnimationTriggers")
            .filter(|_| component.values.text("m_Transition") == Some("3"));
        for (_, trigger) in triggers.into_iter().flat_map(Saved::entries) {
            if let Saved::Text(name) = trigger {
                add(
                    Action::Write(Kind::Trigger, Some(vec![1.0])),
                    Some(name),
                    beside().collect(),
                    None,
                );
            }
        }
        if let Some(clip) = objects.nodes.mixer(id).and_then(|links| links.autoplay.as_deref()) {
            add(Action::Play, Some(clip), vec![id], None);
        }
        if project.is_unreadable(id) {
            let children =
                component.object.into_iter().flat_map(|object| &objects[object].children);
            let below =
                children.flat_map(|&child| objects.components_of(child)).filter(is_animator);
            let mut near: Vec<_> = beside().chain(below).collect();
            component.values.visit(&mut |value| {
                near.extend(
                    if let Saved::Link(Target::Component(held)) = value {
                        Some(*held)
                    } else {
                        None
                    }
                    .filter(is_animator),
                );
            });
            add(Action::Anything, None, near, None);
        }
    }
    uses.extend(super::godot::uses_by_tracks(project));
    uses
}
