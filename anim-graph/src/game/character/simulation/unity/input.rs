//! The Input Manager and the Input System.

use crate::game::character::simulation::Simulation;
use crate::game::character::simulation::control::{Control, Phase};
use crate::game::character::simulation::value::{Closure, Value, Vector};
use crate::game::scripts::model::{Call, Function, visit_block};

/// Stands for a generated class of actions whose source is not there, and for each of its maps.
pub(super) const ACTIONS: &str = "#actions";
const PHASES: [Phase; 3] = [Phase::Started, Phase::Performed, Phase::Canceled];

impl<'a> Simulation<'a> {
    pub(in crate::game::character::simulation) fn control(&mut self, name: &str) -> Value<'a> {
        let control = Control::named(name);
        self.keys.note(&control);
        Value::Control(control)
    }

    /// A `KeyCode` as the Inspector saves it.
    pub(in crate::game::character::simulation) fn key_by_code(&mut self, code: &str) -> Value<'a> {
        let letter = code
            .parse::<u8>()
            .ok()
            .filter(u8::is_ascii_lowercase)
            .map(|code| char::from(code).to_string());
        self.control(match code {
            "32" => "space",
            "273" => "up",
            "274" => "down",
            "275" => "right",
            "276" => "left",
            _ => letter.as_deref().unwrap_or(code),
        })
    }

    pub(super) fn input_constant(&mut self, class: &'a str, name: &'a str) -> Value<'a> {
        match (class, name) {
            ("KeyCode" | "Key", _) => self.control(name),
            ("Keyboard", "current") | ("UnityEngine", _) => {
                Value::Engine(if name == "current" { class } else { name })
            }
            ("Keyboard", _) => self.control(name.trim_end_matches("Key")),
            ("Gamepad" | "Touchscreen", "current") => Value::Null,
            ("Input", "touchCount") => 0.0.into(),
            // Whether this is a map or an action shows in what is asked of it next.
            (ACTIONS, _) => self.control(name),
            ("InputActionPhase" | "ForceMode2D" | "ForceMode" | "RigidbodyType2D", _) => {
                Value::Text(name.into())
            }
            _ => Value::Unknown,
        }
    }

    /// `phase` is that of a handler's context.
    pub(super) fn control_member(
        &mut self,
        control: &Control,
        phase: Option<Phase>,
        name: &'a str,
    ) -> Value<'a> {
        let named = PHASES.into_iter().find(|one| format!("{one:?}").eq_ignore_ascii_case(name));
        match (name, named, phase) {
            (_, Some(named), Some(phase)) => (named == phase).into(),
            (_, Some(named), None) => Value::ControlEvent(control.clone(), named),
            ("phase", _, Some(phase)) => Value::Text(format!("{phase:?}").into()),
            ("action" | "control", ..) => Value::Control(control.clone()),
            ("isPressed" | "inProgress", ..) => self.keys.is_down(control).into(),
            ("triggered" | "wasPressedThisFrame", ..) => self.keys.went_down(control).into(),
            ("wasReleasedThisFrame", ..) => self.keys.went_up(control).into(),
            _ if name.starts_with(char::is_uppercase) => self.control(name),
            _ => Value::Unknown,
        }
    }

    pub(super) fn call_input(
        &mut self,
        receiver: &Value<'a>,
        call: &'a Call,
        arguments: &[Value<'a>],
    ) -> Option<Value<'a>> {
        let name = &*call.name;
        let is_poll = ["GetAxis", "GetButton", "GetKey", "GetMouseButton"]
            .iter()
            .any(|start| name.starts_with(start));
        let control = match (receiver, arguments) {
            (_, [Value::Text(action), ..]) if name == "FindAction" => {
                return Some(self.control(action));
            }
            (Value::Control(control) | Value::ControlContext(control, _), _) => control.clone(),
            (_, [Value::Control(control)]) if is_poll => control.clone(),
            (_, [key]) if is_poll => Control::named(&self.as_text(key)?),
            _ => return None,
        };
        self.keys.note(&control);
        let keys = &self.keys;
        Some(match name {
            "ReadValue" | "Get"
                if call.type_argument.as_deref().is_some_and(|kind| kind.starts_with("Vector")) =>
            {
                Vector::new(keys.value(&control), 0.0).into()
            }
            "ReadValue" | "Get" | "GetAxis" | "GetAxisRaw" => keys.value(&control).into(),
            "IsPressed" | "IsInProgress" | "ReadValueAsButton" => keys.is_down(&control).into(),
            "WasPressedThisFrame" | "WasPerformedThisFrame" => keys.went_down(&control).into(),
            "WasReleasedThisFrame" | "WasCompletedThisFrame" => keys.went_up(&control).into(),
            _ if !is_poll => return None,
            _ if name.ends_with("Down") => keys.went_down(&control).into(),
            _ if name.ends_with("Up") => keys.went_up(&control).into(),
            _ => keys.is_down(&control).into(),
        })
    }

    /// The functions that a PlayerInput component calls, by message or by event.
    pub(super) fn subscribe_by_name(&mut self, script: usize) {
        let (class, program) = (self.instances[script].class, &self.project.program);
        let takes = |function: &Function, kind: &str| matches!(&function.parameters[..], [only] if &*only.declared.name == kind);
        let takes_messages =
            program.functions(class).any(|(_, function)| takes(function, "InputValue"));
        for (_, function) in program.functions(class) {
            let action = function.name.strip_prefix("On").unwrap_or(&function.name);
            let phases: &[_] = match () {
                _ if takes(function, "CallbackContext") => &PHASES,
                // A button's message comes only as it is pressed, unless the script asks whether it is.
                _ if takes(function, "InputValue") && asks_for_value(function) => &PHASES[1..],
                _ if takes(function, "InputValue") => &PHASES[1..2],
                _ if takes_messages
                    && function.parameters.is_empty()
                    && matches!(action, "Jump" | "Dash")
                    && action != &*function.name =>
                {
                    &PHASES[1..2]
                }
                _ => continue,
            };
            let is_subscribed =
                self.keys.handlers.iter().any(|(.., known)| known.function.name == function.name);
            let Some(method) = program.method(class, &function.name).filter(|_| !is_subscribed)
            else {
                continue;
            };
            let control = Control::named(action);
            self.keys.note(&control);
            for &phase in phases {
                self.keys.subscribe(
                    control.clone(),
                    phase,
                    &[Closure::new(Value::Instance(script), method)],
                    true,
                );
            }
        }
    }

    pub(super) fn report_input(&mut self) {
        for phase in PHASES {
            let due = self
                .keys
                .handlers
                .iter()
                .filter(|(control, at, _)| *at == phase && self.keys.happened(control, phase));
            for (control, _, handler) in due.cloned().collect::<Vec<_>>() {
                self.invoke(&handler, &[Value::ControlContext(control, phase)]);
            }
        }
    }
}

fn asks_for_value(function: &Function) -> bool {
    let mut asks = false;
    visit_block(&function.body, &mut |expr| {
        asks |= matches!(expr.word(), Some("Get" | "isPressed"));
    });
    asks
}
