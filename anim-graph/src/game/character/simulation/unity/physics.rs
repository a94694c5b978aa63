//! Rigid bodies, and the probes and callbacks by which a script learns of the ground.

use crate::game::character::simulation::Simulation;
use crate::game::character::simulation::statements::Frame;
use crate::game::character::simulation::value::{Value, Vector};
use crate::game::scripts::model::{Call, Expr};

// A name means one of these things if it holds one of the words.
const GROUND: &str =
    "ground floor feet foot bottom below platform terrain solid tilemap suelo piso chao";
const NOT_PLAIN_GROUND: &str = "moving oneway falling break ice slip background";
const OTHER_SIDE: &str = "wall ceil head roof ledge front edge corner";
const OTHER_THINGS: &str = "ladder climb stair rope enem hazard water attack spike lava trap damage hurt \
                            death dead kill interact pickup item bounc spring door push grab stomp";

fn means(name: &str, words: &str) -> bool {
    words.split(' ').any(|word| name.contains(word))
}

/// The words in a call's argument or receiver, and any text that it gave, in lower case.
fn words_of(expr: &Expr, value: &Value<'_>) -> String {
    let mut words = value.text().unwrap_or_default().to_owned();
    expr.visit(&mut |part| words.extend([" ", part.word().unwrap_or_default()]));
    words.to_ascii_lowercase()
}

pub(super) fn bounds_member<'a>(centre: Vector, name: &str) -> Value<'a> {
    let half = Vector::new(0.5, 0.5);
    match name {
        "center" => centre.into(),
        "extents" => half.into(),
        "size" => (half * 2.0).into(),
        "min" => (centre + half * -1.0).into(),
        "max" => (centre + half).into(),
        _ => Value::Unknown,
    }
}

impl<'a> Simulation<'a> {
    pub(super) fn body_member(&self, name: &str) -> Option<Value<'a>> {
        let body = &self.body;
        Some(match name {
            "velocity" | "linearVelocity" => body.velocity.into(),
            "velocityX" | "linearVelocityX" => body.velocity.x.into(),
            "velocityY" | "linearVelocityY" => body.velocity.y.into(),
            "gravityScale" => body.gravity_scale.into(),
            "mass" => body.mass.into(),
            "drag" | "linearDamping" => 0.0.into(),
            "isGrounded" => body.is_on_ground.into(),
            "isKinematic" => (!body.is_dynamic).into(),
            "bodyType" => Value::Text(if body.is_dynamic { "Dynamic" } else { "Kinematic" }.into()),
            _ => return None,
        })
    }

    pub(super) fn ground_member(&mut self, name: &str) -> Value<'a> {
        match name {
            "collider" | "gameObject" | "transform" => Value::Ground,
            "tag" | "layer" | "name" => Value::GroundLabel,
            "normal" => Vector::new(0.0, 1.0).into(),
            "distance" => self.body.gap.into(),
            "point" | "position" | "centroid" => {
                (self.body.probed_from + Vector::new(0.0, -self.body.gap)).into()
            }
            "contacts" => self.collection([Value::Ground]),
            "contactCount" => 1.0.into(),
            "isTrigger" | "usedByEffector" => false.into(),
            "rigidbody" | "attachedRigidbody" => Value::Null,
            _ => Value::Unknown,
        }
    }

    pub(in crate::game::character::simulation) fn is_ground_label(
        &self,
        label: &Value<'a>,
    ) -> bool {
        const MOST_ASKED: usize = 6;
        let Some(label) = self.as_text(label) else { return false };
        let mut asked = self.shared.labels_asked.borrow_mut();
        if !asked.contains(&label) && asked.len() < MOST_ASKED {
            asked.push(label.clone());
        }
        match &self.surroundings.ground_label {
            Some(ground) => **ground == label,
            None => {
                means(&label.to_lowercase(), GROUND)
                    && !means(&label.to_lowercase(), NOT_PLAIN_GROUND)
            }
        }
    }

    pub(super) fn call_physics(
        &mut self,
        receiver: &Value<'a>,
        call: &'a Call,
        arguments: &[Value<'a>],
        frame: &mut Frame<'a>,
    ) -> Option<Value<'a>> {
        let name = &*call.name;
        let is_probe = [
            "cast",
            "Cast",
            "Overlap",
            "IsTouching",
            "GetContacts",
            "CheckSphere",
            "CheckBox",
            "CheckCapsule",
        ];
        match (receiver, name, arguments) {
            (
                Value::Body,
                "AddForce" | "AddRelativeForce" | "AddForceX" | "AddForceY",
                [force, mode @ ..],
            ) => {
                let force = match name {
                    "AddForceX" => Vector::new(force.number(), 0.0),
                    "AddForceY" => Vector::new(0.0, force.number()),
                    _ => force.vector(),
                };
                let is_impulse =
                    matches!(mode.last().and_then(Value::text), Some("Impulse" | "VelocityChange"));
                self.body.push(force, is_impulse, self.place);
            }
            (Value::Body, "MovePosition", [to]) => {
                self.body.move_by(to.vector() + self.body.position * -1.0)
            }
            (Value::Body, "Move", [by]) => self.body.move_by(by.vector()),
            (Value::Ground, "CompareTag", [label]) | (Value::GroundLabel, _, [label, ..]) => {
                return Some(self.is_ground_label(label).into());
            }
            (Value::Ground, "GetContact", _) => return Some(Value::Ground),
            (Value::Ground, ..) if name.starts_with("GetComponent") => return Some(Value::Null),
            (Value::Engine("Physics2D" | "Physics") | Value::Body | Value::Part(_), ..)
                if is_probe.iter().any(|part| name.contains(part)) =>
            {
                let hits =
                    self.body.is_on_ground && self.looks_for_ground(receiver, call, arguments);
                let origin = arguments.first().filter(|_| matches!(receiver, Value::Engine(_)));
                self.body.probed_from =
                    origin.map_or(Vector::UNKNOWN, Value::vector).or(self.body.feet());
                return Some(self.probe_result(hits, receiver, call, arguments, frame));
            }
            _ => return None,
        }
        Some(Value::Unknown)
    }

    /// By the way that it points, the place where it is made, and the names in the call.
    fn looks_for_ground(
        &self,
        receiver: &Value<'a>,
        call: &'a Call,
        arguments: &[Value<'a>],
    ) -> bool {
        let parts =
            call.receiver.iter().zip([receiver]).chain(call.arguments.iter().zip(arguments));
        let words: Vec<_> = parts.map(|(expr, value)| words_of(expr, value)).collect();
        self.spend(words.iter().map(String::len).sum::<usize>() / 8);
        let is_own = !matches!(receiver, Value::Engine(_));
        let said = |wanted| words.iter().any(|words| means(words, wanted));
        if said(OTHER_THINGS) && !said(GROUND) {
            return false;
        }
        let vector = |index: usize| arguments.get(index).map_or(Vector::UNKNOWN, Value::vector);
        let direction = match &*call.name {
            name if name.starts_with("Linecast") => Some(vector(1) + vector(0) * -1.0),
            name if name.contains("cast") || name.contains("Cast") => {
                let mut vectors = arguments.iter().filter(|one| matches!(one, Value::Vector(_)));
                Some(vectors.next_back().map_or(Vector::UNKNOWN, Value::vector))
            }
            _ => None,
        };
        match direction.map(Vector::normalized) {
            Some(direction) if direction.length() > 0.0 => return direction.y < -0.5,
            _ if is_own => return !means(&words[0], OTHER_SIDE),
            _ => {}
        }
        let place = words.get(1).map_or("", String::as_str);
        let offset = vector(0) + self.body.position * -1.0;
        match () {
            _ if means(place, OTHER_SIDE) || means(place, OTHER_THINGS) => false,
            _ if means(place, GROUND) => true,
            _ if offset.length() > 0.0 => -offset.y >= offset.x.abs(),
            _ => said(GROUND),
        }
    }

    fn probe_result(
        &mut self,
        hits: bool,
        receiver: &Value<'a>,
        call: &'a Call,
        arguments: &[Value<'a>],
        frame: &mut Frame<'a>,
    ) -> Value<'a> {
        let found = hits.then_some(Value::Ground);
        if let Some(results) = arguments.iter().find(|one| matches!(one, Value::Collection(_))) {
            self.refill(results, found);
            return f64::from(hits).into();
        }
        if call.name.ends_with("All") || &*call.name == "OverlapSphere" {
            return self.collection(found);
        }
        if matches!(receiver, Value::Engine("Physics")) || call.name.starts_with("IsTouching") {
            let out =
                call.arguments.iter().find(|one| one.last_name().to_lowercase().contains("hit"));
            out.inspect(|out| self.assign(out, found.unwrap_or(Value::Null), frame));
            return hits.into();
        }
        found.unwrap_or(Value::Null)
    }

    pub(super) fn report_collisions(&mut self) {
        let is_on_ground = self.body.is_on_ground;
        let [collision, trigger] =
            match (std::mem::replace(&mut self.body.was_on_ground, is_on_ground), is_on_ground) {
                (false, true) => ["OnCollisionEnter2D", "OnTriggerEnter2D"],
                (true, true) => ["OnCollisionStay2D", "OnTriggerStay2D"],
                (true, false) => ["OnCollisionExit2D", "OnTriggerExit2D"],
                (false, false) => return,
            };
        self.body.probed_from = self.body.feet();
        for script in self.running.clone() {
            let Some(object) = self.instances[script].object else { continue };
            let Some(offset) = self.offset_of(object) else { continue };
            let is_root = object == self.actor.root;
            let is_sensor = || {
                let name = self.project.objects[object].name.to_lowercase();
                let class = self.project.program[self.instances[script].class].name.to_lowercase();
                let is_other = [&name, &class]
                    .iter()
                    .any(|name| means(name, OTHER_SIDE) || means(name, OTHER_THINGS));
                !is_other
                    && (means(&name, GROUND) || means(&class, GROUND) || -offset.y > offset.x.abs())
            };
            let is_sensor = !is_root && is_sensor();
            if is_root || is_sensor {
                self.send(script, collision, &[Value::Ground]);
                self.send(script, collision.trim_end_matches("2D"), &[Value::Ground]);
            }
            if is_sensor || (is_root && self.surroundings.ground_triggers) {
                self.send(script, trigger, &[Value::Ground]);
            }
        }
    }
}
