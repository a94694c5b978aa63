//! What Godot's own members and calls give, as far as names and nodes go.

mod mixers;

pub(super) use mixers::uses_by_tracks;

use super::Pattern;
use super::engine::formatted;
use super::evaluate::Frame;
use super::flow::Flow;
use super::value::{Atom, Value};
use crate::game::objects::ObjectId;
use crate::game::scripts::godot::{
    AWAIT, DICTIONARY, EQUALS, FORMAT, IN, INDEX, SET_INDEX, engine_name,
};
use crate::game::scripts::model::{Call, Operator};
use crate::graph::{MixerKind, Op};
use crate::text::listed;

pub(super) fn is_animator_type(kind: &str) -> bool {
    MixerKind::of_class(kind).is_some()
        || matches!(kind, "AnimationNodeStateMachinePlayback" | "AnimationMixer")
}

/// Whether a value of this type is neither an animator nor anything with a script of the game's.
pub(super) fn is_plain(kind: &str) -> bool {
    listed("int float double bool string Color Rect2 Tween Timer Signal", kind)
        || kind.starts_with("Vector")
}

impl<'a> Flow<'a> {
    /// In Godot a node is one with its script.
    pub(super) fn node(&self, id: ObjectId) -> Atom {
        let script = self.project.godot.as_ref().and_then(|_| self.project.script_on(id));
        script.map_or(Atom::Object(id), Atom::Component)
    }

    /// Unknown where there are none, since scripts add nodes as the game runs.
    fn nodes(&self, found: impl IntoIterator<Item = ObjectId>) -> Value {
        let found: Value = found.into_iter().map(|id| self.node(id)).collect();
        if found.atoms().is_empty() { Value::unknown() } else { found }
    }

    pub(super) fn node_member(&self, atom: &Atom, name: &str) -> Value {
        let objects = &self.project.objects;
        if let Some(autoload) = objects.nodes.autoload(name) {
            return self.node(autoload).into();
        }
        let of =
            |atom: &Atom| match (&*engine_name(name), self.object_of(atom), self.mixer_of(atom)) {
                _ if matches!(atom, Atom::Null | Atom::Many) => Value::default(),
                ("owner", Some(id), _) => self.nodes(objects.nodes.owner(id)),
                ("name", Some(id), _) => Atom::Text(Pattern::new(&objects[id].name)).into(),
                ("animation" | "current_animation" | "assigned_animation", _, Some(mixer)) => {
                    Atom::StateOf(Some(mixer)).into()
                }
                // What is done to its clips is done to it.
                ("sprite_frames" | "frames", _, Some(_)) | ("values", None, _) => {
                    atom.clone().into()
                }
                ("x" | "y" | "position" | "global_position" | "velocity", ..) => {
                    Atom::Foreign.into()
                }
                _ => Value::unknown(),
            };
        self.for_each_one(atom, of)
    }

    /// `None` for a call that does not stand for GDScript's syntax.
    pub(super) fn call_syntax(
        &mut self,
        call: &'a Call,
        receivers: &Value,
        arguments: &[Value],
        frame: &mut Frame<'a>,
    ) -> Option<Value> {
        Some(match (&*call.name, arguments) {
            (EQUALS, [left, right]) => {
                self.note_comparison(call, left, right, frame);
                self.combine(left, Operator::Compare(Op::Equal), right.clone())
            }
            (IN, _) => Value::of_truth([true; 2]),
            (DICTIONARY, _) => arguments.iter().skip(1).step_by(2).cloned().collect(),
            (FORMAT, [format, values @ ..]) => {
                self.filled(format.names().first()?.exact()?, values)
            }
            (AWAIT, [signal]) => {
                self.note_wait(call, receivers, signal, frame);
                Value::unknown()
            }
            (INDEX, _) => self
                .call_on_parameters(call, receivers, arguments, frame)
                .unwrap_or(receivers.clone()),
            (SET_INDEX, [_, item]) => {
                if self.call_on_parameters(call, receivers, arguments, frame).is_none() {
                    self.store(call.receiver.as_ref()?, item, call.span, frame);
                }
                Value::default()
            }
            _ => return None,
        })
    }

    /// A format such as `attack_%d`, with these values in its holes.
    fn filled(&self, format: &str, values: &[Value]) -> Value {
        let text = |text: &str| Value::from(Atom::Text(Pattern::new(text)));
        let mut pieces = format.split('%');
        let start = text(pieces.next().unwrap_or_default());
        pieces.enumerate().fold(start, |so_far, (index, piece)| {
            let (style, rest) = piece.split_once(char::is_alphabetic).unwrap_or(("?", piece));
            let value = values
                .get(index)
                .filter(|_| style.is_empty())
                .cloned()
                .unwrap_or_else(Value::unknown);
            self.combine(&self.combine(&so_far, Operator::Add, value), Operator::Add, text(rest))
        })
    }

    pub(super) fn call_godot(
        &mut self,
        call: &'a Call,
        receivers: &Value,
        arguments: &[Value],
        frame: &mut Frame<'a>,
    ) -> Value {
        let (objects, name) = (&self.project.objects, engine_name(&call.name));
        if let Some(value) = self.call_on_mixer(call, &name, receivers, arguments, frame) {
            return value;
        }
        let first = arguments.first().cloned().unwrap_or_default();
        let each = |of: &dyn Fn(&Atom) -> Value| -> Value {
            receivers.atoms().iter().map(|one| self.for_each_one(one, of)).collect()
        };
        let each_node = |of: &dyn Fn(ObjectId) -> Value| {
            each(&|one| self.object_of(one).map_or_else(Value::unknown, of))
        };
        let text_map = |change: fn(&str) -> String| {
            each(&|one| Atom::Text(self.as_text(one).map(change)).into())
        };
        let each_text = |of: &dyn Fn(&str) -> Value| -> Value {
            let of = |atom: &Atom| match atom {
                Atom::Text(text) => text.exact().map_or_else(Value::unknown, of),
                // A NodePath that the Inspector saved is its node already.
                Atom::Object(_) | Atom::Component(_) | Atom::Null => atom.clone().into(),
                _ => Value::unknown(),
            };
            first.atoms().iter().map(of).collect()
        };
        let value = match &*name {
            "get_node" | "get_node_or_null" => {
                each_node(&|id| each_text(&|path| self.nodes(objects.child_at(id, path))))
            }
            "find_child" | "find_node" => each_node(&|id| {
                each_text(&|name| {
                    self.nodes(
                        objects.descendants(id).skip(1).find(|&one| *objects[one].name == *name),
                    )
                })
            }),
            "get_parent" => each_node(&|id| self.nodes(objects[id].parent)),
            "get_owner" => each(&|one| self.node_member(one, "owner")),
            "get_name" => each(&|one| self.node_member(one, "name")),
            "get_children" | "get_child" => {
                each_node(&|id| self.nodes(objects[id].children.iter().copied()))
            }
            "find_children" => each_node(&|id| self.nodes(objects.descendants(id).skip(1))),
            "get_nodes_in_group" | "get_first_node_in_group" => {
                each_text(&|group| self.nodes(objects.nodes.in_group(group).iter().copied()))
            }
            "string" | "string_name" | "node_path" => first,
            "str" => {
                let empty = Value::from(Atom::Text(Pattern::new("")));
                arguments
                    .iter()
                    .fold(empty, |text, part| self.combine(&text, Operator::Add, part.clone()))
            }
            "to_string" => text_map(str::to_owned),
            "to_lower" => text_map(str::to_lowercase),
            "to_upper" => text_map(str::to_uppercase),
            "format" => each(&|one| {
                Atom::Text(self.as_text(one).exact().map_or_else(Pattern::any, formatted)).into()
            }),
            "keys" | "find_key" => each(&|one| match *one {
                Atom::Class(class) => self.project.program[class]
                    .constants
                    .iter()
                    .map(|(name, _)| Atom::Text(Pattern::new(name)))
                    .collect(),
                _ => Value::unknown(),
            }),
            "get" | "values" | "duplicate" | "filter" | "front" | "back" | "pick_random"
            | "pop_front" | "pop_back" | "try_get_value" | "of_type" | "to_list" | "to_array"
                if call.receiver.is_some() =>
            {
                receivers.clone()
            }
            _ => Value::unknown(),
        };
        self.typed(value, call.type_argument.as_deref().unwrap_or(""), frame.class)
    }
}
