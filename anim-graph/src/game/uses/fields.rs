//! Reading and setting fields and properties, starting from the Inspector's values.

use super::answers::{Fact, Question};
use super::evaluate::Frame;
use super::flow::{Flow, Instance, Invocation};
use super::value::{Atom, Value};
use super::{Pattern, godot};
use crate::formats::saved::Saved;
use crate::game::objects::Target;
use crate::game::scripts::model::{Declared, Field, FunctionKind};
use crate::game::scripts::{ClassId, Member};

/// After these, text that is new to a field is any text, so that `dots = dots + "."` settles.
const PASSES_WITH_NEW_TEXT: usize = 8;

impl<'a> Flow<'a> {
    /// A write through an unknown holder reaches every field of its name, so instances turn up where
    /// their class cannot be. Says whether this is such a one.
    fn is_misplaced(&self, atom: &Atom, kind: &str, within: ClassId) -> bool {
        let (Atom::Instance(_) | Atom::AnyOf(_), Some(class)) = (atom, self.class_of(atom)) else {
            return false;
        };
        let program = &self.project.program;
        match program.class(kind, within) {
            Some(wanted) => {
                !program.is_a(class, kind) && !program.is_a(wanted, &program[class].name)
            }
            None => matches!(
                kind,
                "int"
                    | "uint"
                    | "long"
                    | "float"
                    | "double"
                    | "bool"
                    | "string"
                    | "Vector2"
                    | "Vector3"
                    | "Quaternion"
                    | "Color"
            ),
        }
    }

    /// Narrows what is unknown in `value` to what its type allows.
    pub(super) fn typed(&self, value: Value, kind: &str, within: ClassId) -> Value {
        if matches!(kind, "" | "var" | "object" | "Object" | "Component" | "Behaviour" | "T") {
            return value;
        }
        // Where every branch is taken, no float matters.
        let is_vague = |atom: &Atom| match atom {
            Atom::Unknown | Atom::Many => true,
            Atom::Number(_) => self.takes_all && kind == "float",
            _ => self.takes_all && self.is_misplaced(atom, kind, within),
        };
        if !value.atoms().iter().any(is_vague) {
            return value;
        }
        let program = &self.project.program;
        let any = match program.class(kind, within) {
            Some(class) if !program[class].constants.is_empty() => program[class]
                .constants
                .iter()
                .map(|(_, number)| Atom::Constant(class, number.to_bits()))
                .collect(),
            Some(class) => vec![Atom::AnyOf(class)],
            None if kind.ends_with("Animator") || godot::is_animator_type(kind) => {
                vec![Atom::AnyAnimator]
            }
            // A node of any of the engine's classes may have a script.
            None if self.project.godot.is_some() && !godot::is_plain(kind) => return value,
            None if kind == "bool" => vec![Atom::Bool(false), Atom::Bool(true)],
            None if kind == "AnimatorStateInfo" => vec![Atom::StateOf(None)],
            None => vec![Atom::Foreign],
        };
        value.atoms().iter().filter(|atom| !is_vague(atom)).cloned().chain(any).collect()
    }

    /// `None` if its class has no such member.
    pub(super) fn read(&mut self, holder: &Atom, name: &'a str) -> Option<Value> {
        let (own, program) = (self.class_of(holder)?, &self.project.program);
        let (class, member) = program.member(own, name, FunctionKind::Getter)?;
        if program.is_singleton(own, member) {
            return Some(Atom::AnyOf(own).into());
        }
        Some(match (member, holder) {
            (Member::Constant(number), _) => Atom::Constant(class, number.to_bits()).into(),
            (Member::Field(field), _) if field.is_static => {
                self.read_field(&Atom::Class(class), class, field)
            }
            (Member::Field(Field { variable, .. }), &Atom::AnyOf(any))
                if self.each_of(any).next().is_none() =>
            {
                self.typed(Value::unknown(), &variable.declared.name, class)
            }
            (_, &Atom::AnyOf(any)) => self.answer(Question::ReadAny(any, name), |flow| {
                flow.all_of(any).iter().filter_map(|one| flow.read(one, name)).collect()
            }),
            (Member::Field(field), _) => self.read_field(holder, class, field),
            // A function that is passed on will be called.
            (Member::Property(function) | Member::Method(function), _) => {
                let this = if function.is_static { Atom::Class(class) } else { holder.clone() };
                let arguments = vec![Value::unknown(); function.parameters.len()];
                let result =
                    self.invoke(Invocation { function, class, this, arguments, from: None });
                if function.kind == FunctionKind::Getter { result } else { Atom::Foreign.into() }
            }
        })
    }

    fn read_field(&mut self, holder: &Atom, class: ClassId, field: &'a Field) -> Value {
        let (name, program) = (&*field.variable.name, &self.project.program);
        let key = (holder.clone(), name);
        let mut value = self.fields.get(&key).cloned().unwrap_or_else(|| {
            self.fields.insert(key.clone(), Value::default());
            let first = self.first_value(holder, class, field);
            let known = self.fields.entry(key.clone()).or_default();
            known.join(&first);
            known.clone()
        });
        self.spend(std::slice::from_ref(&value));
        self.answers.note_read(Fact::Field(key.0, name));
        self.answers.note_read(Fact::SharedField(name));
        let lineage = self.class_of(holder).map_or(&[][..], |own| program.lineage(own));
        for shared in lineage.iter().map(|&one| Atom::AnyOf(one)).chain([Atom::Unknown]) {
            self.fields.get(&(shared, name)).inspect(|written| _ = value.join(written));
        }
        self.typed(value, &field.variable.declared.name, class)
    }

    fn first_value(&mut self, holder: &Atom, class: ClassId, field: &'a Field) -> Value {
        let declared = &field.variable.declared;
        let saved = match *holder {
            Atom::Component(id) => Some(vec![&self.project.objects[id].values]),
            Atom::Instance(index) => self.instances[index].saved.clone(),
            _ => Some(Vec::new()),
        };
        let inspected = match (&field.saved_as, saved) {
            (Some(key), Some(saved)) => saved.iter().filter_map(|values| values.get(key)).collect(),
            (Some(_), None) => return Value::unknown(),
            (None, _) => Vec::new(),
        };
        if !inspected.is_empty() {
            return self.inspected(&inspected, declared, class, holder);
        }
        match (&field.variable.initial, &*declared.name) {
            (Some(initial), _) => self.evaluate(initial, &mut Frame::new(holder.clone(), class)),
            _ if declared.is_collection => Atom::Null.into(),
            (None, "bool") => Atom::Bool(false).into(),
            (None, "int" | "float" | "double") => Atom::number(0.0).into(),
            (None, kind) => match self.project.program.class(kind, class) {
                Some(kind) if !self.project.program[kind].constants.is_empty() => {
                    Atom::Constant(kind, 0).into()
                }
                Some(kind) if self.project.program[kind].is_struct => Atom::AnyOf(kind).into(),
                None if kind.starts_with("Vector") => Atom::Foreign.into(),
                _ => Atom::Null.into(),
            },
        }
    }

    fn inspected(
        &mut self,
        saved: &[&'a Saved<Target>],
        declared: &Declared,
        within: ClassId,
        holder: &Atom,
    ) -> Value {
        let class = self.project.program.class(&declared.name, within);
        let items = saved.iter().flat_map(|&one| match one {
            Saved::List(items) => &items[..],
            _ => std::slice::from_ref(one),
        });
        let (maps, plain): (Vec<_>, Vec<_>) = items.partition(|item| matches!(item, Saved::Map(_)));
        let plain = plain.into_iter().map(|item| match (item, &*declared.name) {
            (Saved::Text(text), "string") => Atom::Text(Pattern::new(text)),
            // A list of numbers is saved as one run of hex digits.
            (Saved::Text(_), _) if declared.is_collection && self.project.godot.is_none() => {
                Atom::Unknown
            }
            (Saved::Text(text), "bool") => Atom::Bool(!matches!(&**text, "0" | "false")),
            (Saved::Text(text), _) => match (text.parse::<f64>(), class) {
                (Ok(number), Some(class)) => Atom::Constant(class, number.to_bits()),
                (Ok(number), None) => Atom::number(number),
                (Err(_), _) if self.project.godot.is_none() => Atom::Unknown,
                (Err(_), _) => {
                    text.parse().map_or_else(|_| Atom::Text(Pattern::new(text)), Atom::Bool)
                }
            },
            (Saved::Link(Target::Null), _) => Atom::Null,
            (Saved::Link(Target::Object(id)), _) => self.node(*id),
            (Saved::Link(Target::Component(id)), _) => Atom::Component(*id),
            (Saved::Link(Target::Asset(id, _)), kind)
                if kind.ends_with("Controller") && class.is_none() =>
            {
                Atom::Asset(*id)
            }
            _ => Atom::Unknown,
        });
        let mut value: Value = plain.collect();
        let class = maps.first().and_then(|first| self.project.class_of_saved(first)).or(class);
        // All the items of a list share one instance.
        let nested = maps.first().copied().map(|first| match class {
            Some(_) if first.get("rid").is_none() => self.instance(
                first,
                Instance { class, owner: self.owner_of(holder), saved: Some(maps) },
            ),
            _ => Atom::Unknown,
        });
        nested.inspect(|nested| _ = value.join(&nested.clone().into()));
        value
    }

    /// Says whether its class has such a member.
    pub(super) fn write(&mut self, holder: &Atom, name: &'a str, value: &Value) -> bool {
        let own = self.class_of(holder);
        let key = match own
            .and_then(|own| self.project.program.member(own, name, FunctionKind::Setter))
        {
            Some((class, Member::Field(field))) => {
                let holder = if field.is_static { Atom::Class(class) } else { holder.clone() };
                if !matches!(holder, Atom::AnyOf(_))
                    && !self.fields.contains_key(&(holder.clone(), name))
                {
                    self.read_field(&holder, class, field);
                }
                (holder, name)
            }
            Some((class, Member::Property(function))) => {
                let holders = match *holder {
                    _ if function.is_static => vec![Atom::Class(class)],
                    Atom::AnyOf(any) => self.all_of(any),
                    _ => vec![holder.clone()],
                };
                for this in holders {
                    self.invoke(Invocation {
                        function,
                        class,
                        this,
                        arguments: vec![value.clone()],
                        from: None,
                    });
                }
                return true;
            }
            None if *holder == Atom::Unknown => (Atom::Unknown, name),
            _ => return false,
        };
        let known = self.fields.entry(key.clone()).or_default();
        let has_grown = if self.passes < PASSES_WITH_NEW_TEXT {
            known.join(value)
        } else {
            let is_new_text =
                |atom| matches!(atom, &Atom::Text(_)) && !known.atoms().contains(atom);
            let any = Atom::Text(Pattern::any());
            let wide = value.atoms().iter().map(|atom| if is_new_text(atom) { &any } else { atom });
            let wide = wide.cloned().collect();
            known.join(&wide)
        };
        if has_grown {
            self.answers.note_growth(&match key {
                (Atom::AnyOf(_) | Atom::Unknown, name) => Fact::SharedField(name),
                (holder, name) => Fact::Field(holder, name),
            });
        }
        true
    }
}
