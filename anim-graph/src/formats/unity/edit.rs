//! Makes a remedy's changes in the text of a controller, as the editor would save them.

use super::lines::ObjectText;
use super::objects::{MACHINE, Objects, STATE_TRANSITION};
use crate::formats::new_id::numbers_for;
use crate::graph::{
    Blend, Change, From, Graph, Guard, Interruption, Kind, Layer, Op, Remedy, Setting, To,
    Transition, TransitionId,
};
use crate::source::{Source, Span};

/// The first fields of a transition after its name, as Unity 5.1 to 6 write them.
const FIELDS: &str = "
  m_Conditions: []
  m_DstStateMachine: {fileID: 0}
  m_DstState: {fileID: 0}
";
/// The rest of them, for a transition that fires at once.
pub(crate) const TRANSITION_SETTINGS: &str = "  m_Solo: 0
  m_Mute: 0
  m_IsExit: 0
  serializedVersion: 3
  m_TransitionDuration: 0
  m_TransitionOffset: 0
  m_ExitTime: 0.75
  m_HasExitTime: 0
  m_HasFixedDuration: 1
  m_InterruptionSource: 0
  m_OrderedInterruption: 1
  m_CanTransitionToSelf: 1
";

struct Object {
    id: i64,
    class: u32,
    /// Where it was in the file. Empty for a new one.
    span: Span,
    text: ObjectText,
}

struct Editor<'a> {
    source: &'a Source,
    graph: &'a Graph,
    layer: &'a Layer,
    objects: Vec<Object>,
}

/// The whole new text. `None` where Unity has no way to say it, or the file is laid out strangely.
pub(crate) fn edit(
    source: &Source,
    graph: &Graph,
    layer: &Layer,
    remedy: &Remedy,
) -> Option<String> {
    let places = Objects::split(source).ok()?.in_order();
    let head = &source.text[..places.first()?.2.start];
    let objects = places.into_iter().map(|(id, class, span)| {
        let text = &source.text[span.start..span.end];
        let line_end = if text.ends_with('\n') { "" } else { "\n" };
        Object { id, class, span, text: ObjectText(text.to_owned() + line_end) }
    });
    let mut editor = Editor { source, graph, layer, objects: objects.collect() };
    remedy.0.iter().try_for_each(|change| editor.make(change))?;
    let mut text = editor.objects.iter().fold(head.to_owned(), |text, one| text + &one.text.0);
    text.truncate(text.len() - usize::from(!source.text.ends_with('\n')));
    Some(text)
}

impl Editor<'_> {
    /// The index of the object that held this part of the file.
    fn at(&self, span: Span) -> Option<usize> {
        self.objects.iter().position(|one| (one.span.start..one.span.end).contains(&span.start))
    }

    fn id_of(&self, transition: TransitionId) -> Option<i64> {
        Some(self.objects[self.at(self.layer[transition].span)?].id)
    }

    /// The machine whose list under `key` has the object at `index`.
    fn machine_with(&self, key: &str, index: usize) -> Option<usize> {
        let id = self.objects[index].id;
        let has_it = |one: &Object| one.class == MACHINE && one.text.position(key, id).is_some();
        self.objects.iter().position(has_it)
    }

    /// The object that lists the transitions from `from`, and the key of that list.
    fn list_of(&self, from: From) -> Option<(usize, &'static str)> {
        match from {
            From::State(state) => Some((self.at(self.layer[state].span)?, "m_Transitions")),
            From::AnyState => {
                let state = self.layer.states.first()?;
                let mut machine = self.machine_with("m_ChildStates", self.at(state.span)?)?;
                for _ in self.layer.ancestry(state.group).skip(1) {
                    machine = self.machine_with("m_ChildStateMachines", machine)?;
                }
                Some((machine, "m_AnyStateTransitions"))
            }
            From::Entry(_) | From::ExitOf(_) => None,
        }
    }

    fn list(&mut self, id: i64, from: From, ahead_of: Option<TransitionId>) -> Option<()> {
        let (holder, key) = self.list_of(from)?;
        let index = match ahead_of {
            Some(other) => self.objects[holder].text.position(key, self.id_of(other)?)?,
            None => usize::MAX,
        };
        self.objects[holder].text.insert(key, index, &[format!("fileID: {id}")])
    }

    fn unlist(&mut self, transition: TransitionId) -> Option<i64> {
        let (id, (holder, key)) =
            (self.id_of(transition)?, self.list_of(self.layer[transition].from)?);
        let text = &mut self.objects[holder].text;
        text.remove(key, text.position(key, id)?).map(|()| id)
    }

    fn make(&mut self, change: &Change) -> Option<()> {
        match change {
            Change::Add { transition, like, ahead_of } => {
                let id = self.add(transition, *like)?;
                self.list(id, transition.from, *ahead_of)
            }
            Change::Set(id, setting) => self.set(*id, setting),
            &Change::MoveUp { id, ahead_of } => {
                let moved = self.unlist(id)?;
                self.list(moved, self.layer[id].from, Some(ahead_of))
            }
            &Change::Remove(id) => {
                let id = self.unlist(id)?;
                let reference = format!("{{fileID: {id}}}");
                let is_used = self.objects.iter().any(|one| one.text.0.contains(&reference));
                self.objects.retain(|one| is_used || one.id != id);
                Some(())
            }
        }
    }

    fn set(&mut self, id: TransitionId, setting: &Setting) -> Option<()> {
        let index = self.at(self.layer[id].span)?;
        let mut text = self.objects[index].text.clone();
        match setting {
            Setting::Guard(guard) => {
                self.add_conditions(&mut text, guard.beyond(&self.layer[id].guard)?)
            }
            Setting::Waits(false) => text.set("m_HasExitTime", 0),
            Setting::Waits(true) => text.set("m_HasExitTime", 1).and(text.set("m_ExitTime", 1)),
            &Setting::Blend(seconds) => set_blend(&mut text, Blend::Seconds(seconds)),
            Setting::Unmuted => text.set("m_Mute", 0),
            Setting::NoRestart => text.set("m_CanTransitionToSelf", 0),
            Setting::Manual(_) => None,
        }?;
        self.objects[index].text = text;
        Some(())
    }

    fn add_conditions(&self, text: &mut ObjectText, parts: &[Guard]) -> Option<()> {
        parts.iter().try_for_each(|part| {
            let Guard::Test(test) = part else { return None };
            let parameter = &self.graph.parameters[test.parameter.0];
            let mode = match (&parameter.kind, test.op) {
                (Kind::Bool | Kind::Trigger, Op::NotEqual) => 1,
                (Kind::Bool, Op::Equal) => 2,
                (Kind::Float | Kind::Int, Op::Greater) => 3,
                (Kind::Float | Kind::Int, Op::Less) => 4,
                (Kind::Int, Op::Equal) => 6,
                (Kind::Int, Op::NotEqual) => 7,
                _ => return None,
            };
            // As the file spells it, with any quotes and escapes.
            let line = &self.source.text[parameter.span.start..parameter.span.end];
            let fields = [
                format!("m_ConditionMode: {mode}"),
                format!("m_ConditionEvent:{}", line.strip_prefix("m_Name:")?),
                // Adding zero turns -0 into 0.
                format!("m_EventTreshold: {}", test.value as f32 + 0.0),
            ];
            text.insert("m_Conditions", usize::MAX, &fields)
        })
    }

    /// Adds the object for a new transition, and gives its id.
    fn add(&mut self, new: &Transition, like: Option<TransitionId>) -> Option<i64> {
        let To::State(target) = new.to else { return None };
        let target = &self.objects[self.at(self.layer[target].span)?];
        // A copy of one of the file's own has the fields that its version of Unity writes.
        let any = || self.objects.iter().position(|one| one.class == STATE_TRANSITION);
        let body = match like.and_then(|like| self.at(self.layer[like].span)).or_else(any) {
            Some(index) => self.objects[index].text.0.split_once('\n')?.1.to_owned(),
            None => {
                let shared = target.text.0.lines().skip(2);
                let shared = shared.take_while(|line| !line.starts_with("  m_Name:"));
                let shared = shared.filter(|line| !line.starts_with("  serializedVersion:"));
                let shared: String = shared.map(|line| format!("{line}\n")).collect();
                format!("AnimatorStateTransition:\n{shared}  m_Name: {FIELDS}{TRANSITION_SETTINGS}")
            }
        };
        let id = self.unused_id(new)?;
        let mut text = ObjectText(format!("--- !u!{STATE_TRANSITION} &{id}\n{body}"));
        if text.get("m_Name").is_some_and(|name| !name.is_empty()) {
            text.set("m_Name", "")?;
        }
        text.set("m_Conditions", "[]")?;
        self.add_conditions(&mut text, new.guard.parts())?;
        text.set("m_DstStateMachine", "{fileID: 0}")?;
        text.set("m_DstState", format_args!("{{fileID: {}}}", target.id))?;
        for key in ["m_Mute", "m_IsExit", "m_HasExitTime"] {
            text.set(key, 0)?;
        }
        text.set("m_Solo", 0);
        set_blend(&mut text, new.blend)?;
        text.set("m_TransitionOffset", new.offset)?;
        let interruption = match new.interruption {
            Interruption::None => 0,
            Interruption::Source => 1,
            Interruption::Target => 2,
            Interruption::SourceThenTarget => 3,
            Interruption::TargetThenSource => 4,
        };
        text.set("m_InterruptionSource", interruption)?;
        text.set("m_OrderedInterruption", u8::from(new.ordered))?;
        // The editor leaves it on, and it matters only from Any State.
        text.set("m_CanTransitionToSelf", u8::from(new.to_self || new.from != From::AnyState))?;

        // Unity writes objects in order of id, and would move one that is out of place.
        let index = match self.objects.is_sorted_by_key(|one| one.id) {
            true => self.objects.partition_point(|one| one.id < id),
            false => self.objects.len(),
        };
        let object = Object { id, class: STATE_TRANSITION, span: Span::default(), text };
        self.objects.insert(index, object);
        Some(id)
    }

    /// Up to Unity 2018 an id starts with the object's class. Later ones are any 64-bit number.
    fn unused_id(&self, new: &Transition) -> Option<i64> {
        let machine = self.objects.iter().find(|one| one.class == MACHINE)?.id.to_string();
        let digits = machine.strip_prefix("1107").map(|rest| rest.len() as u32);
        let mut ids = numbers_for(self.layer, new).map(|number| match digits {
            Some(digits @ 5..) => {
                let scale = 10_u64.pow(digits);
                (u64::from(STATE_TRANSITION) * scale + number % scale) as i64
            }
            _ => number as i64,
        });
        // Nor may it bring a reference to a deleted object back to life.
        let is_unused = |&id: &i64| {
            let written = id.to_string();
            self.objects.iter().all(|one| !one.text.0.contains(&written))
        };
        ids.by_ref().take(1000).find(is_unused)
    }
}

/// Unity 5.0 has no Fixed Duration, and so can give only 0 in seconds.
fn set_blend(text: &mut ObjectText, blend: Blend) -> Option<()> {
    let (Blend::Seconds(length) | Blend::Share(length)) = blend;
    let is_fixed = matches!(blend, Blend::Seconds(_));
    let has_unit = text.set("m_HasFixedDuration", u8::from(is_fixed)).is_some();
    text.set("m_TransitionDuration", length).filter(|()| has_unit || !is_fixed || length == 0.0)
}
