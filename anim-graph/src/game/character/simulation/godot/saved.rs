//! The values that the editor saved for nodes and resources.

use crate::formats::saved::Saved;
use crate::game::character::simulation::Simulation;
use crate::game::character::simulation::value::{Value, Vector};
use crate::game::objects::{ObjectId, Target};
use crate::game::scripts::ClassId;
use crate::game::scripts::model::Declared;

impl<'a> Simulation<'a> {
    pub(super) fn saved_on(&self, node: ObjectId, key: &str) -> Option<&'a Saved<Target>> {
        let objects = &self.project.objects;
        objects.components_of(node).find_map(|id| objects[id].values.get(key))
    }

    pub(super) fn saved_value(&mut self, node: ObjectId, key: &str) -> Option<Value<'a>> {
        self.saved_on(node, key).map(|saved| self.loaded(saved))
    }

    /// What was saved for an exported variable.
    pub(in crate::game::character::simulation) fn exported(
        &mut self,
        saved: &'a Saved<Target>,
        declared: &Declared,
        within: ClassId,
    ) -> Value<'a> {
        match saved {
            Saved::Text(text) if declared.name.to_lowercase().starts_with("string") => {
                Value::Text((&**text).into())
            }
            _ => {
                let value = self.loaded(saved);
                self.converted(value, declared, within)
            }
        }
    }

    fn loaded(&mut self, saved: &'a Saved<Target>) -> Value<'a> {
        let value = self.nested(|this| match saved {
            Saved::Text(text) => (text.parse().map(Value::Bool).ok())
                .or_else(|| text.parse().map(Value::Number).ok())
                .unwrap_or_else(|| Value::Text((&**text).into())),
            Saved::Link(Target::Null) => Value::Null,
            Saved::Link(Target::Object(node)) => this.node(*node),
            Saved::Link(_) => Value::Unknown,
            Saved::List(items) => {
                let items: Vec<_> = items.iter().map(|item| this.loaded(item)).collect();
                this.collection(items)
            }
            Saved::Map(entries) => {
                match (this.project.class_of_saved(saved), saved.number("x"), saved.number("y")) {
                    (Some(class), ..) => this.instance(class, None, Some(saved)),
                    (_, Some(x), Some(y)) => Vector::new(x, y).into(),
                    _ => {
                        let dictionary = this.collection([]);
                        for (key, value) in entries {
                            let key = key
                                .parse()
                                .map_or_else(|_| Value::Text((&**key).into()), Value::Number);
                            let value = this.loaded(value);
                            this.set_item(&dictionary, key, value);
                        }
                        dictionary
                    }
                }
            }
        });
        value.unwrap_or_default()
    }
}
