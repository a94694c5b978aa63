//! As much of Godot as a character's scripts need.

mod body;
mod built_in;
mod clips;
mod containers;
mod expressions;
mod frame;
mod input;
mod math;
mod mixers;
mod nodes;
mod saved;
mod signals;
mod timers;

use std::rc::Rc;

use frame::Callback;
use rustc_hash::{FxHashMap, FxHashSet};
use timers::Timer;

use super::Simulation;
use super::animator::Animator;
use super::value::{Closure, Signal, Value, Vector};
use crate::game::objects::{ComponentId, ObjectId};
use crate::game::scripts::godot::engine_name;
use crate::game::scripts::model::Call;

/// Of listeners, timers, added nodes and deferred calls, each.
const MAX_KEPT: usize = 256;

/// What the engine keeps for the scripts.
#[derive(Clone, Default)]
pub(super) struct SceneTree<'a> {
    listeners: Vec<(Signal, Closure<'a>)>,
    timers: Vec<Timer>,
    deferred: Vec<Rc<[Closure<'a>]>>,
    /// The nodes that scripts have made, each with its parent.
    added: Vec<(usize, Value<'a>)>,
    switched_off: FxHashSet<(usize, Callback)>,
    /// What was set by a name that is worked out, such as a blend position.
    by_path: FxHashMap<(ObjectId, Rc<str>), Value<'a>>,
    /// The other animators that scripts have used, whose signals they may wait for.
    animators: Vec<(ComponentId, Animator<'a>)>,
    /// As of the body's last move.
    pub(super) is_on_floor: bool,
    ticks_since_move: usize,
}

impl<'a> Simulation<'a> {
    pub(super) fn godot_member(&mut self, holder: &Value<'a>, written: &'a str) -> Value<'a> {
        let name = &*engine_name(written);
        match *holder {
            Value::Null | Value::Unknown => holder.clone(),
            Value::Engine("Key") => Value::Text(written.into()),
            Value::Engine(class) => math::constant(class, name).unwrap_or_else(|| {
                if name.starts_with(char::is_uppercase) {
                    Value::Engine(written)
                } else {
                    Value::Unknown
                }
            }),
            Value::Vector(vector) => match name {
                "x" => vector.x.into(),
                "y" => vector.y.into(),
                _ => Value::Unknown,
            },
            Value::Collection(_) => match written {
                "Count" | "Length" => Value::Number(self.entries(holder).len() as f64),
                key => self.item(holder, &Value::Text(key.into())).unwrap_or_default(),
            },
            Value::ControlContext(_, phase) => input::event_member(phase, name),
            _ => (math::constant("", name))
                .or_else(|| Some(self.node(self.project.objects.nodes.autoload(written)?)))
                .or_else(|| self.engine_signal(holder, name))
                .or_else(|| self.timer_member(holder, name))
                .or_else(|| self.body_property(holder, name))
                .or_else(|| self.mixer_member(holder, name))
                .unwrap_or_else(|| self.node_member(holder, name, written)),
        }
    }

    pub(super) fn set_godot_member(
        &mut self,
        holder: &Value<'a>,
        written: &'a str,
        value: Value<'a>,
    ) {
        let name = &*engine_name(written);
        if let Value::Collection(_) = holder {
            return self.set_item(holder, Value::Text(written.into()), value);
        }
        let done = (self.set_timer_member(holder, name, &value))
            .or_else(|| self.set_body_property(holder, name, &value))
            .or_else(|| self.set_mixer_member(holder, name, &value));
        if let (None, Some(node)) = (done, self.node_of(holder)) {
            self.properties.insert((node, written), value);
        }
    }

    pub(super) fn create_godot_value(&mut self, kind: &str, arguments: &[Value<'a>]) -> Value<'a> {
        match (kind, arguments) {
            ("Vector2" | "Vector2I", [x, y]) => Vector::new(x.number(), y.number()).into(),
            ("Vector2" | "Vector2I", []) => Vector::default().into(),
            ("Timer", _) => self.add_timer(Timer::default()),
            ("StringName" | "NodePath", [text]) => text.clone(),
            ("Dictionary" | "List" | "Array", []) => self.collection([]),
            _ => Value::Unknown,
        }
    }

    pub(super) fn call_godot(
        &mut self,
        receiver: &Value<'a>,
        call: &'a Call,
        arguments: &[Value<'a>],
    ) -> Value<'a> {
        let name = &*engine_name(&call.name);
        let known = match *receiver {
            Value::Null => Some(Value::Null),
            Value::Engine("Mathf" | "Math" | "MathF") => math::call(name, arguments),
            Value::Engine("Input") | Value::ControlContext(..) => {
                self.ask_input(receiver, name, arguments)
            }
            Value::Engine("Callable") if name == "from" => arguments.first().cloned(),
            Value::Engine("ProjectSettings") => {
                arguments.first().and_then(|key| self.setting(key.text()?))
            }
            Value::Engine("Time" | "OS") if name == "get_ticks_msec" => {
                Some((self.time * 1000.0).round().into())
            }
            Value::Engine("Engine") if name == "is_editor_hint" => Some(false.into()),
            Value::Engine(nodes::TREE) => self.call_on_tree(name, arguments),
            Value::Vector(vector) => math::call_on_vector(vector, name, arguments),
            Value::Playback(animator, layer, group) => {
                self.call_on_playback((animator, layer, group), name, arguments)
            }
            _ => (self.call_on_timer(receiver, name, arguments))
                .or_else(|| self.call_on_body(receiver, name, arguments))
                .or_else(|| self.call_on_probe(receiver, name))
                .or_else(|| self.call_on_clips(receiver, name, arguments))
                .or_else(|| self.call_on_node(receiver, name, arguments)),
        };
        known.unwrap_or_default()
    }
}
