//! What scripts and tracks do to an AnimationTree, its playbacks, an AnimationPlayer or a sprite.

use crate::files::FileKind;
use crate::game::objects::ComponentId;
use crate::game::project::Project;
use crate::game::scripts::godot::{MIXER_PROPERTIES, engine_name};
use crate::game::scripts::model::Call;
use crate::game::uses::evaluate::Frame;
use crate::game::uses::flow::Flow;
use crate::game::uses::value::{Atom, Value};
use crate::game::uses::{Action, Pattern, Use};
use crate::graph::{Kind, MixerKind};
use crate::source::{Place, Span};
use crate::text::listed;

const PARAMETERS: &str = "parameters/";

type Targets = (Vec<ComponentId>, bool);

impl<'a> Flow<'a> {
    /// The animator that a node is.
    pub(in crate::game::uses) fn mixer_of(&self, atom: &Atom) -> Option<ComponentId> {
        self.project
            .godot
            .as_ref()
            .and_then(|_| self.project.objects.animator_on(self.object_of(atom)?))
    }

    /// The trees among `receivers`, or else the players and sprites.
    fn mixers_in(&self, receivers: &Value, are_trees: bool) -> Targets {
        let one_by_one = |atom| self.for_each_one(atom, |one| one.clone().into());
        let nodes = receivers
            .atoms()
            .iter()
            .filter(|atom| !matches!(atom, Atom::StateOf(_)))
            .map(one_by_one);
        let (mut animators, is_untraced) = self.animators_in(&nodes.collect(), true);
        animators.retain(|&id| {
            self.project.mixer(id).is_some_and(|mixer| (mixer.kind == MixerKind::Tree) == are_trees)
        });
        (animators, is_untraced)
    }

    /// Reads or sets a `parameters/…` path. `None` if it is sure to do neither.
    pub(super) fn call_on_parameters(
        &mut self,
        call: &Call,
        receivers: &Value,
        arguments: &[Value],
        frame: &Frame<'a>,
    ) -> Option<Value> {
        let (trees, is_untraced) = self.mixers_in(receivers, true);
        let is_tree = !trees.is_empty() || receivers.atoms().contains(&Atom::AnyAnimator);
        let key = arguments.first().filter(|key| key.numbers().is_none())?;
        let mut paths = key.names();
        paths.retain(|path| {
            if is_tree { path.may_start_with(PARAMETERS) } else { path.starts_with(PARAMETERS) }
        });
        if paths.is_empty() {
            return None;
        }
        let is_set = call.name.starts_with(['s', 'S']) || call.name.ends_with('=');
        let action = match arguments.get(1).filter(|_| is_set) {
            Some(value) => Action::Write(Kind::Bool, value.numbers()),
            None => Action::Read(Kind::Bool),
        };
        let is_playback =
            |path: &&Pattern| path.exact().is_none_or(|path| path.ends_with("playback"));
        let playbacks = paths.iter().filter(is_playback).flat_map(|path| {
            let traced = trees.iter().map(|&tree| Atom::Playback(tree, path.clone()));
            traced.chain(is_untraced.then_some(Atom::AnyAnimator))
        });
        let value = playbacks.chain([Atom::Foreign]).collect();
        self.note(action, paths, (trees, is_untraced), frame.places_of(call), frame);
        Some(value)
    }

    /// `None` for any other call. `name` is the call's, as GDScript spells it.
    pub(super) fn call_on_mixer(
        &mut self,
        call: &Call,
        name: &str,
        receivers: &Value,
        arguments: &[Value],
        frame: &mut Frame<'a>,
    ) -> Option<Value> {
        let names = || arguments.first().map(Value::names).unwrap_or_default();
        let playbacks = || {
            receivers.atoms().iter().filter_map(|atom| match atom {
                Atom::Playback(tree, path) => Some((*tree, path)),
                _ => None,
            })
        };
        let at = frame.places_of(call);
        match name {
            "get" | "set" | "set_deferred" | "set_indexed" => {
                return self.call_on_parameters(call, receivers, arguments, frame);
            }
            "travel" | "start" | "next" => {
                // A timer is started far more often than a state.
                let is_likely = name == "travel" || names().iter().any(|one| one.exact().is_some());
                let is_untraced = self.animators_in(receivers, is_likely).1;
                let mut paths = playbacks().map(|(_, path)| path);
                frame.playback =
                    paths.next().filter(|&first| paths.all(|other| other == first)).cloned();
                let action = if name == "next" { Action::Skip } else { Action::Play };
                self.note(
                    action,
                    names(),
                    (playbacks().map(|(tree, _)| tree).collect(), is_untraced),
                    at,
                    frame,
                );
                frame.playback = None;
            }
            "get_current_node" => {
                let trees: Value = playbacks().map(|(tree, _)| Atom::StateOf(Some(tree))).collect();
                return (!trees.atoms().is_empty()).then_some(trees);
            }
            "play" | "play_backwards" | "queue" => {
                let targets = self.mixers_in(receivers, false);
                frame.played.extend(targets.0.iter().map(|&animator| (animator, names())));
                self.note(Action::Play, names(), targets, at, frame);
            }
            "get_animation" | "get_current_animation" if arguments.is_empty() => {
                return Some(
                    receivers
                        .atoms()
                        .iter()
                        .map(|one| self.node_member(one, "animation"))
                        .collect(),
                );
            }
            "get_animation_library" | "get_sprite_frames" => return Some(receivers.clone()),
            "add_animation" | "add_animation_library" | "rename_animation" => self.note(
                Action::Swap(None),
                Vec::new(),
                self.animators_in(receivers, true),
                at,
                frame,
            ),
            _ => {
                let property = name
                    .strip_prefix("set_")
                    .filter(|property| listed(MIXER_PROPERTIES, property))?;
                self.set_on_mixer(receivers, property, arguments.first()?, call.span, frame);
            }
        }
        Some(Atom::Foreign.into())
    }

    pub(in crate::game::uses) fn set_on_mixer(
        &mut self,
        owners: &Value,
        property: &str,
        value: &Value,
        at: Span,
        frame: &Frame<'a>,
    ) {
        if !listed(MIXER_PROPERTIES, property) {
            return;
        }
        let (action, names, targets) = match property {
            "active" if !value.truth()[1] => return,
            "active" => (Action::Enable, Vec::new(), self.animators_in(owners, true)),
            "animation" | "current_animation" | "assigned_animation" | "autoplay" => {
                (Action::Play, value.names(), self.mixers_in(owners, false))
            }
            _ => (Action::Swap(None), Vec::new(), self.animators_in(owners, true)),
        };
        self.note(action, names, targets, [Some(at), None], frame);
    }

    /// Of the current clip or state with a name. When a clip has ended, that is a wait for its end.
    pub(super) fn note_comparison(
        &mut self,
        call: &Call,
        current: &Value,
        name: &Value,
        frame: &Frame<'a>,
    ) {
        if current.atoms().iter().all(|atom| matches!(atom, Atom::StateOf(_) | Atom::Null)) {
            let action = if frame.handles_an_end { Action::HearEnd } else { Action::Test };
            self.note(
                action,
                name.names(),
                self.animators_in(current, false),
                [Some(call.span), None],
                frame,
            );
        }
    }

    /// `await` of a signal, for the clip that this function last played.
    pub(super) fn note_wait(
        &mut self,
        call: &Call,
        receivers: &Value,
        signal: &Value,
        frame: &Frame<'a>,
    ) {
        let is_end = |name: &Pattern| {
            name.exact().is_some_and(|name| engine_name(name) == "animation_finished")
        };
        let (animators, is_untraced) = self.mixers_in(receivers, false);
        if let (&[animator], false) = (&animators[..], is_untraced)
            && signal.names().iter().any(is_end)
            && let Some((_, names)) = frame.played.iter().rfind(|(known, _)| *known == animator)
        {
            self.note(
                Action::Wait,
                names.clone(),
                (vec![animator], false),
                [Some(call.span), None],
                frame,
            );
        }
    }
}

/// A track may turn a tree on, or set its parameters. Which tree is not traced.
pub(in crate::game::uses) fn uses_by_tracks(project: &Project) -> Vec<Use> {
    let assets = &project.assets;
    let clips = assets.of_kind(&[FileKind::Clip]).into_iter().filter(|_| project.godot.is_some());
    let properties = clips
        .filter_map(|id| Some((id, assets.clip(id)?)))
        .flat_map(|(id, clip)| clip.parameters.iter().map(move |property| (id, property)));
    let uses = properties.filter_map(|(id, property)| {
        let action = match &**property {
            "active" => Action::Enable,
            _ => property.starts_with(PARAMETERS).then_some(Action::Write(Kind::Bool, None))?,
        };
        Some(Use {
            action,
            names: vec![Pattern::new(property)],
            animators: Vec::new(),
            playback: None,
            is_untraced: true,
            by: None,
            place: Place { path: assets[id].path.clone(), span: Span::default() },
            named_at: None,
        })
    });
    uses.collect()
}
