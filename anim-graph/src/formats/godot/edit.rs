//! Makes a remedy's changes in the text of a scene or a resource, as the editor would save them.

use std::ops::Range;

use tscn::{Document, Property, Section, SectionKind, Value};

use super::document::{File, id_of};
use super::machine::MACHINE;
use super::resource::text_of;
use super::spell::Advance;
use crate::formats::list::{insert_item, items_of};
use crate::formats::new_id::numbers_for;
use crate::graph::{
    Blend, Change, From, Graph, Guard, Layer, NodeKind, Remedy, Setting, StateId, To, Transition,
    TransitionId,
};
use crate::source::Source;

/// A transition's properties, in the order that they are saved.
const ORDER_IN_4: &str = "xfade_time xfade_curve break_loop_at_end reset priority switch_mode \
                          advance_mode advance_condition advance_expression";
const ORDER_IN_3: &str = "switch_mode auto_advance advance_condition xfade_time priority disabled";

/// One entry of a machine's `transitions`.
struct Entry {
    from: String,
    to: String,
    /// The id of its settings, if those are in this file.
    id: Option<String>,
}

struct Part {
    section: Section,
    /// Where it was in the file. Empty for a new one.
    range: Range<usize>,
    is_changed: bool,
}

struct Editor<'a> {
    graph: &'a Graph,
    layer: &'a Layer,
    text: &'a str,
    is_godot_3: bool,
    parts: Vec<Part>,
}

/// The whole new text of each of `sources` that changes, with its index. `None` where Godot has no
/// way to say it, or a transition's settings are shared or in another file.
pub(crate) fn edit(
    sources: &[Source],
    graph: &Graph,
    layer: &Layer,
    remedy: &Remedy,
) -> Option<Vec<(usize, String)>> {
    let file_of = |change: &Change| {
        let from = match change {
            Change::Add { transition, .. } => transition.from,
            Change::Set(id, _) | Change::MoveUp { id, .. } | Change::Remove(id) => layer[*id].from,
        };
        if let From::State(state) = from { Some(layer[state].span.file) } else { None }
    };
    let mut files = remedy.0.iter().map(file_of).collect::<Option<Vec<_>>>()?;
    files.sort_unstable();
    files.dedup();
    let edited = files.into_iter().map(|index| {
        let File { document, offsets, is_godot_3, .. } =
            File::parse(sources[index].clone()).ok()?;
        let text = &*sources[index].text;
        let ends = offsets.iter().skip(1).map(|starts| starts[0]).chain([text.len()]);
        let ranges = offsets.iter().zip(ends).map(|(starts, end)| starts[0]..end);
        let parts = document.sections.into_iter().zip(ranges);
        let parts = parts.map(|(section, range)| Part { section, range, is_changed: false });
        let mut editor = Editor { graph, layer, text, is_godot_3, parts: parts.collect() };
        let mut changes = remedy.0.iter().filter(|change| file_of(change) == Some(index));
        changes.try_for_each(|change| editor.make(change))?;
        // Long arrays were not parsed, so a section that has not changed is copied.
        let parts = editor.parts.iter().map(|part| match part.is_changed {
            true => written(&part.section),
            false => text[part.range.clone()].to_owned(),
        });
        Some((index, document.lead + &parts.collect::<String>()))
    });
    edited.collect()
}

fn written(section: &Section) -> String {
    Document { lead: String::new(), sections: vec![section.clone()] }.to_source()
}

fn parsed(section: &str) -> Option<Section> {
    Document::parse(&format!("[gd_resource]\n{section}")).ok()?.sections.pop()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn property(key: &str, value: &str) -> Option<Property> {
    parsed(&format!("[resource]\n{key} = {value}\n"))?.props.pop()
}

/// Gives a property that is there a new value, and leaves the text around it.
fn replace(old: &mut Property, value: &str) -> Option<()> {
    let Property { value, value_raw, refs, paths, .. } = property("key", value)?;
    (old.value, old.value_raw, old.refs, old.paths) = (value, value_raw, refs, paths);
    Some(())
}

impl Editor<'_> {
    /// The index of the machine that holds this state.
    fn machine(&self, state: StateId) -> Option<usize> {
        self.parts.iter().position(|part| part.range.contains(&self.layer[state].span.start))
    }

    fn entries(&self, machine: usize) -> Vec<Entry> {
        let list = self.parts[machine].section.prop("transitions").map(|list| &list.value);
        let entries = super::resource::items(list).chunks_exact(3).map(|triple| {
            let [from, to] = [0, 1].map(|at| triple[at].as_str().unwrap_or("").to_owned());
            let id = match &triple[2] {
                Value::Call { name, args } if name == "SubResource" => args.first().and_then(id_of),
                _ => None,
            };
            Entry { from, to, id }
        });
        entries.collect()
    }

    fn settings_of(&self, entry: &Entry) -> Option<usize> {
        self.parts.iter().position(|Part { section, .. }| {
            section.kind == SectionKind::SubResource
                && entry.id.is_some()
                && section.field("id").and_then(|id| id_of(&id.value)) == entry.id
        })
    }

    /// Its place in its machine's list, and the index of its settings.
    fn find(&self, id: TransitionId) -> Option<(usize, usize)> {
        let (From::State(from), To::State(to)) = (self.layer[id].from, self.layer[id].to) else {
            return None;
        };
        let (entries, names) =
            (self.entries(self.machine(from)?), [from, to].map(|end| &self.layer[end].name));
        let place = entries.iter().position(|entry| [&entry.from, &entry.to] == names)?;
        Some((place, self.settings_of(&entries[place])?))
    }

    fn priority(&self, settings: usize) -> f64 {
        let saved = self.parts[settings].section.prop("priority");
        saved.and_then(|priority| priority.value.as_num()).unwrap_or(1.0)
    }

    /// `None` if a part of it was not parsed, and so could not be written again.
    fn open(&mut self, index: usize) -> Option<&mut Section> {
        let part = &mut self.parts[index];
        part.is_changed |= written(&part.section) == self.text[part.range.clone()];
        part.is_changed.then_some(&mut part.section)
    }

    /// `None` as a value is the default, which Godot does not save.
    fn put(&mut self, settings: usize, key: &str, value: Option<String>) -> Option<()> {
        let order = if self.is_godot_3 { ORDER_IN_3 } else { ORDER_IN_4 };
        let rank = |key: &str| order.split(' ').position(|known| known == key);
        let Section { props, trailing, .. } = self.open(settings)?;
        match (props.iter().position(|old| old.key == key), value) {
            (Some(at), Some(value)) => replace(&mut props[at], &value)?,
            (None, Some(value)) => {
                let (own, new) = (rank(key)?, property(key, &value)?);
                let at = props.iter().position(|old| rank(&old.key) > Some(own));
                props.insert(at.unwrap_or(props.len()), new);
            }
            (Some(at), None) => {
                // A comment before it stays.
                let lead = props.remove(at).lead;
                let next = props.get_mut(at).map_or(trailing, |next| &mut next.lead);
                next.insert_str(0, lead.trim_end());
            }
            (None, None) => {}
        }
        Some(())
    }

    fn make(&mut self, change: &Change) -> Option<()> {
        let own = |id| {
            let (_, settings) = self.find(id)?;
            let name = self.parts[settings].section.field("id").and_then(|id| id_of(&id.value));
            let all = (0..self.parts.len()).flat_map(|machine| self.entries(machine));
            (all.filter(|entry| entry.id == name).count() == 1).then_some(settings)
        };
        match *change {
            Change::Add { ref transition, like, ahead_of } => self.add(transition, like, ahead_of),
            Change::Set(id, ref setting) => self.set(own(id)?, &self.layer[id].guard, setting),
            Change::MoveUp { id, ahead_of } => {
                let (settings, (_, winner)) = (own(id)?, self.find(ahead_of)?);
                let priority = self.priority(winner) - 1.0;
                (priority >= 0.0).then_some(())?;
                self.set_priority(settings, priority)
            }
            // Two states have one transition at most, and that one is never deleted.
            Change::Remove(_) => None,
        }
    }

    fn set_priority(&mut self, settings: usize, priority: f64) -> Option<()> {
        self.put(settings, "priority", (priority != 1.0).then(|| priority.to_string()))
    }

    /// `old` is the guard that these settings stand for.
    fn set(&mut self, settings: usize, old: &Guard, setting: &Setting) -> Option<()> {
        match *setting {
            Setting::Guard(ref guard) => self.set_guard(settings, old, guard),
            Setting::Waits(waits) => self.put(settings, "switch_mode", waits.then(|| "2".into())),
            Setting::Blend(seconds) => {
                self.put(settings, "xfade_time", (seconds != 0.0).then(|| format!("{seconds:?}")))
            }
            // There a condition makes it fire by itself, and `auto_advance` would override that.
            Setting::Manual(false) if self.is_godot_3 => Some(()),
            Setting::Manual(true) if self.is_godot_3 => self.put(settings, "auto_advance", None),
            Setting::Manual(is_manual) => {
                self.put(settings, "advance_mode", (!is_manual).then(|| "2".into()))
            }
            // A disabled transition is also manual, and the remedy says which mode it gets.
            Setting::Unmuted => self.put(settings, "advance_mode", None),
            Setting::NoRestart => None,
        }
    }

    /// Keeps the author's own spelling, where the new guard only adds to the old.
    fn set_guard(&mut self, settings: usize, old: &Guard, guard: &Guard) -> Option<()> {
        let section = &self.parts[settings].section;
        let saved =
            |key| section.prop(key).and_then(|one| text_of(&one.value)).unwrap_or("").to_owned();
        let was = [saved("advance_condition"), saved("advance_expression")];
        let parameters = &self.graph.parameters;
        let Advance { condition, expression } = match guard.beyond(old) {
            Some(more) => Advance { condition: was[0].clone(), expression: was[1].clone() }
                .and(more, parameters),
            None => Advance::default().and(guard.parts(), parameters),
        }?;
        if condition != was[0] {
            let mark = if self.is_godot_3 { "" } else { "&" };
            let value = (!condition.is_empty()).then(|| format!("{mark}{}", quoted(&condition)));
            self.put(settings, "advance_condition", value)?;
        }
        if expression != was[1] {
            let value = (!expression.is_empty()).then(|| quoted(&expression));
            self.put(settings, "advance_expression", value)?;
        }
        if self.is_godot_3 { self.put(settings, "auto_advance", None) } else { Some(()) }
    }

    fn add(
        &mut self,
        new: &Transition,
        like: Option<TransitionId>,
        ahead_of: Option<TransitionId>,
    ) -> Option<()> {
        let (From::State(from), To::State(to)) = (new.from, new.to) else { return None };
        let (layer, machine) = (self.layer, self.machine(from)?);
        (layer[from].group == layer[to].group && layer[to].kind != NodeKind::Start).then_some(())?;

        // The lowest priority number wins, and on a tie the last listed.
        let entries = self.entries(machine);
        let (place, priority) = match ahead_of {
            Some(other) => {
                self.find(other).map(|(place, settings)| (place + 1, self.priority(settings)))?
            }
            None => {
                let own =
                    entries.iter().enumerate().filter(|(_, one)| one.from == layer[from].name);
                let rated = own.map(|(place, one)| {
                    (place, self.settings_of(one).map_or(1.0, |settings| self.priority(settings)))
                });
                rated.min_by(|a, b| b.1.total_cmp(&a.1)).unwrap_or((entries.len(), 1.0))
            }
        };
        let (id, reference) = self.unused_id(new)?;
        let items = [quoted(&layer[from].name), quoted(&layer[to].name), reference].join(", ");
        let is_godot_3 = self.is_godot_3;
        let props = &mut self.open(machine)?.props;
        match props.iter_mut().find(|one| one.key == "transitions") {
            Some(list) if !items_of(&list.value_raw).is_empty() => {
                let mut text = list.value_raw.clone();
                insert_item(&mut text, 3 * place, &items);
                replace(list, &text)?;
            }
            found => {
                let list = if is_godot_3 { format!("[ {items} ]") } else { format!("[{items}]") };
                match found {
                    Some(empty) => replace(empty, &list)?,
                    None => {
                        let last = props.iter().rposition(|one| one.key.starts_with("states/"))?;
                        props.insert(last + 1, property("transitions", &list)?);
                    }
                }
            }
        }

        // A resource must be defined before the machine that uses it.
        let mut section =
            parsed(&format!("[sub_resource type=\"{MACHINE}Transition\" id={id}]\n\n"))?;
        let sibling = like.filter(|&like| layer[like].span.file == layer[from].span.file);
        let sibling = sibling.and_then(|like| Some((&layer[like].guard, self.find(like)?.1)));
        let sibling = sibling.filter(|&(_, settings)| settings < machine);
        if let Some((_, settings)) = sibling {
            let is_copied = |one: &&Property| {
                ORDER_IN_4.split(' ').any(|key| key == one.key) && one.key != "switch_mode"
            };
            let copied = self.parts[settings].section.props.iter().filter(is_copied);
            section.props =
                copied.map(|one| Property { lead: "\n".into(), ..one.clone() }).collect();
        }
        self.parts.insert(machine, Part { section, range: 0..0, is_changed: true });
        self.set_guard(machine, sibling.map_or(&Guard::ALWAYS, |(guard, _)| guard), &new.guard)?;
        let (Blend::Seconds(blend) | Blend::Share(blend)) = new.blend;
        self.set(machine, &new.guard, &Setting::Blend(blend))?;
        self.set(machine, &new.guard, &Setting::Manual(new.manual))?;
        self.set_priority(machine, priority)?;
        self.count_resource()
    }

    /// As it is written in the header, and as a reference.
    fn unused_id(&self, new: &Transition) -> Option<(String, String)> {
        let resources =
            self.parts.iter().filter(|part| part.section.kind == SectionKind::SubResource);
        let ids = resources.filter_map(|part| id_of(&part.section.field("id")?.value));
        if self.is_godot_3 {
            let id =
                ids.filter_map(|id| id.parse::<u32>().ok()).max().unwrap_or(0).checked_add(1)?;
            return Some((id.to_string(), format!("SubResource( {id} )")));
        }
        let taken: Vec<_> = ids.collect();
        let mut names = numbers_for(self.layer, new).map(|number| {
            let digit = |place| char::from_digit((number / 36_u64.pow(place) % 36) as u32, 36);
            format!("{MACHINE}Transition_{}", (0..5).filter_map(digit).collect::<String>())
        });
        let id = quoted(&names.find(|id| !taken.contains(id) && !self.text.contains(id))?);
        Some((id.clone(), format!("SubResource({id})")))
    }

    /// Up to Godot 4.5 the header counts a file's resources.
    fn count_resource(&mut self) -> Option<()> {
        let fields = &mut self.open(0)?.fields;
        if let Some(steps) = fields.iter_mut().find(|field| field.name == "load_steps") {
            steps.value_raw = (steps.value_raw.parse::<u32>().ok()?.checked_add(1)?).to_string();
        }
        Some(())
    }
}
