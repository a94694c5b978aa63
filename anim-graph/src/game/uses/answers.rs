//! Keeps what each call gave, so that a later pass follows only the calls that read something which
//! has grown since.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Use;
use super::value::{Atom, Value};
use crate::game::scripts::ClassId;
use crate::game::scripts::model::Function;

/// Something that is worked out at most once in a pass.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Question<'a> {
    Invoke(*const Function, Atom, Vec<Value>),
    CallAny(ClassId, &'a str, Vec<Value>),
    CallUnknown(&'a str, Vec<Value>),
    ReadAny(ClassId, &'a str),
}

/// Something that can grow as scripts are followed.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Fact<'a> {
    Field(Atom, &'a str),
    /// What is written to a field of this name through a holder that is not known.
    SharedField(&'a str),
    InstancesOf(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct AnswerId(usize);

#[derive(Default)]
struct Answer {
    value: Value,
    is_current: bool,
    uses: Vec<Use>,
    asked: Vec<AnswerId>,
    asked_by: Vec<AnswerId>,
}

/// These two stand for the engine, as it enters scripts that are in the game and those that are not.
const PRESENT: AnswerId = AnswerId(0);
const ABSENT: AnswerId = AnswerId(1);

pub(super) struct Answers<'a> {
    ids: FxHashMap<Question<'a>, AnswerId>,
    list: Vec<Answer>,
    /// The one being worked out.
    working: AnswerId,
    readers: RefCell<FxHashMap<Fact<'a>, Vec<AnswerId>>>,
    /// Those that read something before it grew in this pass.
    outdated: Vec<AnswerId>,
}

impl Default for Answers<'_> {
    fn default() -> Self {
        let (ids, readers, outdated) = Default::default();
        let list = vec![Answer::default(), Answer::default()];
        Self { ids, list, working: PRESENT, readers, outdated }
    }
}

fn add(ids: &mut Vec<AnswerId>, id: AnswerId) {
    ids.extend((ids.last() != Some(&id)).then_some(id));
}

impl<'a> Answers<'a> {
    pub(super) fn begin_pass(&mut self) {
        [PRESENT, ABSENT].iter().for_each(|engine| self.list[engine.0].asked.clear());
    }

    pub(super) fn enter(&mut self, is_present: bool) {
        self.working = if is_present { PRESENT } else { ABSENT };
    }

    /// Notes that the current work depends on the question. Also says whether it is a new one.
    pub(super) fn ask(&mut self, question: Question<'a>) -> (AnswerId, bool) {
        let next = AnswerId(self.list.len());
        let id = *self.ids.entry(question).or_insert(next);
        self.list.extend((id == next).then(Answer::default));
        add(&mut self.list[self.working.0].asked, id);
        add(&mut self.list[id.0].asked_by, self.working);
        (id, id == next)
    }

    pub(super) fn known(&self, id: AnswerId) -> Option<Value> {
        Some(&self.list[id.0]).filter(|answer| answer.is_current).map(|answer| answer.value.clone())
    }

    /// Gives the work that this interrupts. Until `finish`, the question has the empty answer.
    pub(super) fn start(&mut self, id: AnswerId) -> AnswerId {
        let answer = &mut self.list[id.0];
        (answer.value, answer.is_current) = (Value::default(), true);
        answer.uses.clear();
        answer.asked.clear();
        std::mem::replace(&mut self.working, id)
    }

    pub(super) fn finish(&mut self, value: Value, interrupted: AnswerId) {
        self.list[self.working.0].value = value;
        self.working = interrupted;
    }

    pub(super) fn note_use(&mut self, one: Use) {
        self.list[self.working.0].uses.push(one);
    }

    pub(super) fn note_read(&self, fact: Fact<'a>) {
        add(self.readers.borrow_mut().entry(fact).or_default(), self.working);
    }

    pub(super) fn note_growth(&mut self, fact: &Fact<'a>) {
        self.outdated.extend(self.readers.get_mut().remove(fact).into_iter().flatten());
    }

    /// Marks all that rests on something outdated, and says whether there was none.
    pub(super) fn end_pass(&mut self) -> bool {
        let is_settled = self.outdated.is_empty();
        while let Some(id) = self.outdated.pop() {
            self.list[id.0].is_current = false;
            self.outdated.append(&mut self.list[id.0].asked_by);
        }
        is_settled
    }

    /// Those that the last pass led to. An earlier one may have made calls with only some of the values.
    pub(super) fn into_uses(mut self, with_absent: bool) -> Vec<Use> {
        let mut pending = if with_absent { vec![ABSENT, PRESENT] } else { vec![PRESENT] };
        let mut uses = Vec::new();
        while let Some(id) = pending.pop() {
            let answer = std::mem::take(&mut self.list[id.0]);
            uses.extend(answer.uses);
            pending.extend(answer.asked.into_iter().rev());
        }
        uses
    }
}
