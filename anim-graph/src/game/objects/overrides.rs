//! What a prefab instance changes in its prefab.

use super::unfold::{Scope, Unfolder};
use super::{ComponentKind, Target};
use crate::formats::saved::Saved;
use crate::formats::unity::Instance;
use crate::limits::NESTING;
use crate::source::Place;

impl Unfolder<'_> {
    /// `within` is the prefab's scope, and `around` that of the file that places it.
    pub(super) fn apply(
        &mut self,
        instance: &Instance,
        within: &Scope,
        around: &Scope,
        place: &Place,
    ) {
        for change in &instance.changes {
            let value = self.resolve(&change.value, around);
            match (within.targets.get(&change.target), &*change.path, value) {
                (Some(Target::Object(id)), "m_Name", Saved::Text(name)) => {
                    self.made.objects[id.0].name = name
                }
                (Some(Target::Object(id)), "m_TagString", Saved::Text(tag)) => {
                    self.made.objects[id.0].tag = tag
                }
                (Some(Target::Object(id)), "m_IsActive", Saved::Text(flag)) => {
                    self.made.objects[id.0].is_active = &*flag != "0"
                }
                (Some(Target::Component(id)), path, value) => {
                    self.parts +=
                        set(&mut self.made.components[id.0].values, path, value).unwrap_or(0);
                }
                // An imported model brings its own Animator.
                (None, "m_Controller", value) => {
                    if let Some(root) = within.root.filter(|&root| self.made[root].is_opaque) {
                        let animator = self.add_component(ComponentKind::Animator, place.clone());
                        set(&mut self.made.components[animator.0].values, "m_Controller", value);
                        self.attach(animator, root);
                    }
                }
                _ => {}
            }
        }
        for target in instance.removed.iter().filter_map(|id| within.targets.get(id)) {
            let removed: Vec<_> = match *target {
                Target::Component(id) => vec![id],
                Target::Object(id) => {
                    let parent = self.made.objects[id.0].parent;
                    parent.inspect(|parent| {
                        self.made.objects[parent.0].children.retain(|&one| one != id)
                    });
                    self.made
                        .descendants(id)
                        .flat_map(|object| self.made.components_of(object))
                        .collect()
                }
                _ => Vec::new(),
            };
            for id in removed {
                let component = &mut self.made.components[id.0];
                (component.kind, component.values) = (ComponentKind::Engine, Saved::default());
            }
        }
    }
}

/// Sets the value at a path such as `moves.Array.data[2].name`, and says how many items that added.
fn set(mut at: &mut Saved<Target>, path: &str, value: Saved<Target>) -> Option<usize> {
    const MAX_ITEMS: usize = 256;
    let mut added = 0;
    if path.split('.').count() > NESTING {
        return None;
    }
    for step in path.split('.').filter(|&step| step != "Array") {
        let index = step
            .strip_prefix("data[")
            .and_then(|rest| rest.strip_suffix(']')?.parse::<usize>().ok());
        let is_size = step == "size" && path.ends_with("Array.size");
        if (index.is_some() || is_size) && !matches!(at, Saved::List(_)) {
            *at = Saved::List(Vec::new());
        }
        at = match (at, index) {
            (Saved::List(items), Some(index)) => {
                if index >= MAX_ITEMS.max(items.len()) {
                    return None;
                }
                added += (index + 1).saturating_sub(items.len());
                items.resize(items.len().max(index + 1), Saved::default());
                &mut items[index]
            }
            (Saved::List(items), None) if is_size => {
                let Saved::Text(size) = value else { return None };
                items.truncate(size.parse().ok()?);
                return Some(added);
            }
            (Saved::Map(entries), None) => {
                let known = entries.iter().position(|(key, _)| &**key == step);
                entries.extend(known.is_none().then(|| (step.into(), Saved::default())));
                let at = known.unwrap_or(entries.len() - 1);
                &mut entries[at].1
            }
            _ => return None,
        };
    }
    // A reference that was cleared is written as an empty value.
    let is_cleared = matches!((&*at, &value), (Saved::Link(_), Saved::Text(_)));
    *at = if is_cleared { Saved::Link(Target::Null) } else { value };
    Some(added)
}
