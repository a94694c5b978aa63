//! `Input`, and the events that `_input` is given.

use crate::game::character::simulation::Simulation;
use crate::game::character::simulation::control::{Control, Phase};
use crate::game::character::simulation::value::{Value, Vector};

pub(super) fn event_member<'a>(phase: Phase, name: &str) -> Value<'a> {
    match name {
        "pressed" => (phase == Phase::Performed).into(),
        "echo" => false.into(),
        _ => Value::Unknown,
    }
}

impl<'a> Simulation<'a> {
    pub(super) fn input_events(&self) -> Vec<Value<'a>> {
        // An event that is no action shows which actions the scripts ask about.
        let idle = (!self.body.has_settled).then(|| (Control::named(""), Phase::Canceled));
        let all = self.keys.changes().into_iter().chain(idle);
        all.map(|(control, phase)| Value::ControlContext(control, phase)).collect()
    }

    fn action(&mut self, name: Option<&Value<'a>>) -> Option<Control> {
        let name = match name? {
            Value::Text(name) => name,
            Value::Engine(key) => key.strip_prefix("KEY_")?,
            _ => return None,
        };
        let control = Control { name: name.to_lowercase().into(), side: 1.0 };
        self.keys.note(&control);
        Some(control)
    }

    fn strength(&mut self, name: Option<&Value<'a>>) -> f64 {
        self.action(name).map_or(0.0, |control| self.keys.value(&control).max(0.0))
    }

    fn axis(&mut self, pair: &[Value<'a>]) -> f64 {
        self.strength(pair.get(1)) - self.strength(pair.first())
    }

    pub(super) fn ask_input(
        &mut self,
        receiver: &Value<'a>,
        name: &str,
        arguments: &[Value<'a>],
    ) -> Option<Value<'a>> {
        let first = arguments.first();
        if let Value::ControlContext(own, phase) = receiver {
            let (is_it, is_down) =
                (self.action(first).as_ref() == Some(own), *phase == Phase::Performed);
            return Some(match name {
                "is_action" => is_it.into(),
                "is_action_pressed" => (is_it && is_down).into(),
                "is_action_released" => (is_it && !is_down).into(),
                "get_action_strength" => f64::from(is_it && is_down).into(),
                "is_pressed" => is_down.into(),
                "is_released" => (!is_down).into(),
                "is_echo" => false.into(),
                _ => return None,
            });
        }
        Some(match name {
            "is_action_pressed" | "is_key_pressed" | "is_physical_key_pressed" => {
                (self.strength(first) > 0.0).into()
            }
            "is_action_just_pressed" => {
                self.action(first).is_some_and(|one| self.keys.went_down(&one)).into()
            }
            "is_action_just_released" => {
                self.action(first).is_some_and(|one| self.keys.went_up(&one)).into()
            }
            "get_action_strength" | "get_action_raw_strength" => self.strength(first).into(),
            "get_axis" => self.axis(arguments).into(),
            "get_vector" => Vector::new(self.axis(arguments), self.axis(arguments.get(2..)?))
                .normalized()
                .into(),
            "get_joy_axis" => 0.0.into(),
            "is_mouse_button_pressed" | "is_joy_button_pressed" => false.into(),
            _ => return None,
        })
    }
}
