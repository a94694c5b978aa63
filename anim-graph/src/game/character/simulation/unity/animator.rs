//! Unity's calls on an Animator.

use crate::game::character::simulation::Simulation;
use crate::game::character::simulation::value::Value;
use crate::graph::Kind;

impl<'a> Simulation<'a> {
    pub(super) fn call_on_animator(
        &mut self,
        receiver: &Value<'a>,
        name: &str,
        arguments: &[Value<'a>],
    ) -> Option<Value<'a>> {
        let first = arguments.first()?;
        let state = || first.text().and_then(|path| path.rsplit('.').next());
        match (name, receiver) {
            ("IsName", &Value::StateInfo(layer)) => {
                return Some((self.animator.current(layer)?.0 == state()?).into());
            }
            ("GetCurrentAnimatorStateInfo", _) => {
                return Some(Value::StateInfo(first.number() as usize));
            }
            ("IsInTransition", _) => {
                return Some(self.animator.is_blending(first.number() as usize).into());
            }
            _ if name.starts_with("Play") || name.starts_with("CrossFade") => {
                self.animator.play(state()?)
            }
            _ => {}
        }
        let (id, kind) = self.animator.parameter(first.text()?)?;
        let value = match (name, kind, arguments.get(1)) {
            ("SetBool", Kind::Bool | Kind::Trigger, Some(Value::Unknown)) => f64::NAN,
            ("SetBool", Kind::Bool | Kind::Trigger, Some(value)) => value.is_true().into(),
            ("SetFloat", Kind::Float, Some(value)) | ("SetInteger", Kind::Int, Some(value)) => {
                value.number()
            }
            ("SetTrigger", Kind::Bool | Kind::Trigger, _) => 1.0,
            ("ResetTrigger", Kind::Bool | Kind::Trigger, _) => 0.0,
            ("GetBool", ..) => return Some((self.animator.values[id.0] != 0.0).into()),
            ("GetFloat" | "GetInteger", ..) => return Some(self.animator.values[id.0].into()),
            _ => return None,
        };
        self.animator.set(id, value, self.place);
        Some(Value::Unknown)
    }

    pub(super) fn state_member(&self, layer: usize, name: &str) -> Value<'a> {
        match (name, self.animator.current(layer)) {
            ("normalizedTime", Some((_, time, length))) => (time / length).into(),
            ("length", Some((.., length))) => length.into(),
            ("shortNameHash", Some((name, ..))) => Value::Text(name.into()),
            _ => Value::Unknown,
        }
    }
}
