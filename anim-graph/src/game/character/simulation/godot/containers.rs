//! The methods of GDScript's text, arrays, dictionaries and enums.

use crate::game::character::simulation::Simulation;
use crate::game::character::simulation::value::Value;
use crate::game::scripts::ClassId;
use crate::game::scripts::godot::engine_name;

pub(super) fn text<'a>(text: String) -> Value<'a> {
    const LONGEST: usize = 200;
    if text.len() <= LONGEST { Value::Text(text.into()) } else { Value::Unknown }
}

fn capitalized(words: &str) -> Vec<String> {
    let snake = engine_name(words).to_lowercase();
    let words = snake.split(['_', ' ']).filter(|word| !word.is_empty());
    words
        .map(|word| {
            word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
        })
        .collect()
}

impl<'a> Simulation<'a> {
    pub(super) fn formatted(&self, format: &Value<'a>, values: &[Value<'a>]) -> Option<Value<'a>> {
        let values = match values {
            [list @ Value::Collection(_)] => self.items(list),
            _ => values.to_vec(),
        };
        let mut parts = format.text()?.split('%');
        let mut whole = parts.next()?.to_owned();
        for (part, value) in parts.zip(&values) {
            whole += &(self.as_text(value)? + part.strip_prefix(['s', 'd'])?);
        }
        Some(text(whole))
    }

    pub(super) fn call_on_text(
        &mut self,
        own: &str,
        name: &str,
        arguments: &[Value<'a>],
    ) -> Option<Value<'a>> {
        let arguments: Vec<_> = arguments.iter().map(Value::text).collect::<Option<_>>()?;
        Some(match (name, &arguments[..]) {
            ("to_lower", _) => text(own.to_lowercase()),
            ("to_upper", _) => text(own.to_uppercase()),
            ("to_snake_case", _) => text(capitalized(own).join("_").to_lowercase()),
            ("to_pascal_case", _) => text(capitalized(own).concat()),
            ("capitalize", _) => text(capitalized(own).join(" ")),
            ("is_empty" | "empty", _) => own.is_empty().into(),
            ("length", _) => Value::Number(own.chars().count() as f64),
            ("begins_with" | "starts_with", [start]) => own.starts_with(start).into(),
            ("ends_with", [end]) => own.ends_with(end).into(),
            ("contains", [part]) => own.contains(part).into(),
            ("replace", [old, new]) => text(own.replace(old, new)),
            ("trim_prefix", [start]) => text(own.strip_prefix(start).unwrap_or(own).into()),
            ("trim_suffix", [end]) => text(own.strip_suffix(end).unwrap_or(own).into()),
            ("split", [by]) => self.collection(own.split(by).map(|part| text(part.into()))),
            _ => return None,
        })
    }

    pub(super) fn contains(&self, within: &Value<'a>, item: &Value<'a>) -> Value<'a> {
        match (within, item) {
            (_, Value::Unknown) => Value::Unknown,
            (Value::Text(whole), Value::Text(part)) => whole.contains(&**part).into(),
            (Value::Collection(_), _) => {
                self.looped_over(within).iter().any(|one| one.equals(item) == Some(true)).into()
            }
            (Value::Instance(_), Value::Text(name)) => {
                self.declared_name(within, name).is_some().into()
            }
            _ => Value::Unknown,
        }
    }

    pub(super) fn call_on_container(
        &mut self,
        list: &Value<'a>,
        name: &str,
        arguments: &[Value<'a>],
    ) -> Option<Value<'a>> {
        let mut items = self.items(list);
        let place = |wanted| items.iter().position(|item| item.equals(wanted) == Some(true));
        let taken = match (name, arguments) {
            ("size", _) => return Some(Value::Number(items.len() as f64)),
            ("is_empty" | "empty", _) => return Some(items.is_empty().into()),
            ("has", [item]) => return Some(self.contains(list, item)),
            ("find", [item]) => return Some(place(item).map_or(-1.0, |index| index as f64).into()),
            ("get", [key, default]) => return self.item(list, key).or(Some(default.clone())),
            ("front" | "pick_random", _) => return items.first().cloned().or(Some(Value::Null)),
            ("back", _) => return items.pop().or(Some(Value::Null)),
            ("values", _) => return Some(self.collection(items)),
            ("keys", _) => {
                let keys: Vec<_> = self.entries(list).iter().map(|(key, _)| key.clone()).collect();
                return Some(self.collection(keys));
            }
            ("duplicate", _) => {
                let copy = self.collection([]);
                self.entries(list)
                    .to_vec()
                    .into_iter()
                    .for_each(|(key, item)| self.set_item(&copy, key, item));
                return Some(copy);
            }
            ("append" | "push_back" | "push_front", [item]) => {
                items.insert(if name == "push_front" { 0 } else { items.len() }, item.clone());
                None
            }
            ("erase", [item]) => Some(place(item)?).map(|index| items.remove(index)),
            ("pop_back", _) => items.pop(),
            ("pop_front", _) => (!items.is_empty()).then(|| items.remove(0)),
            ("resize" | "clear", _) => {
                items.truncate(arguments.first().map_or(0, |size| size.number() as usize));
                None
            }
            _ => return None,
        };
        self.refill(list, items);
        Some(taken.unwrap_or(Value::Null))
    }

    pub(super) fn call_on_enum(
        &mut self,
        class: ClassId,
        name: &str,
        arguments: &[Value<'a>],
    ) -> Option<Value<'a>> {
        let constants = &self.project.program[class].constants;
        let mut all = constants
            .iter()
            .map(|(name, number)| (Value::Text((&**name).into()), Value::Constant(class, *number)));
        Some(match (name, arguments) {
            _ if constants.is_empty() => return None,
            ("size", _) => Value::Number(constants.len() as f64),
            ("keys", _) => self.collection(all.map(|(name, _)| name)),
            ("values", _) => self.collection(all.map(|(_, value)| value)),
            ("find_key", [wanted]) => all.find(|(_, value)| value.equals(wanted) == Some(true))?.0,
            ("get", [wanted]) => all.find(|(name, _)| name.equals(wanted) == Some(true))?.1,
            _ => return None,
        })
    }
}
