//! One layer: its machines and states first, and then the transitions that join them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Parameters;
use super::motion::Motions;
use super::objects::{Fields, HOP, MACHINE, Objects, STATE, STATE_TRANSITION};
use super::transition::read_transition;
use crate::Error;
use crate::graph::{From, GroupId, Layer, Node, StateId, To};
use crate::limits::{NESTING, check_path};

/// One of Unity's lists of transitions, and the offset of the object that holds it.
struct List {
    from: From,
    ids: Vec<i64>,
    at: usize,
}

pub(super) struct MachineReader<'a, 'file> {
    objects: &'a Objects<'file>,
    motions: &'a mut Motions<'file>,
    parameters: &'a mut Parameters,
    /// Across the file, so that an object listed twice, or within itself, is read once.
    seen: &'a mut FxHashSet<i64>,
    layer: Layer,
    states: FxHashMap<i64, StateId>,
    groups: FxHashMap<i64, GroupId>,
    defaults: Vec<(GroupId, i64)>,
    lists: Vec<List>,
}

impl<'a, 'file> MachineReader<'a, 'file> {
    pub(super) fn new(
        objects: &'a Objects<'file>,
        motions: &'a mut Motions<'file>,
        parameters: &'a mut Parameters,
        seen: &'a mut FxHashSet<i64>,
        name: &str,
    ) -> Self {
        let (states, groups) = Default::default();
        Self {
            objects,
            motions,
            parameters,
            seen,
            layer: Layer::new(name),
            states,
            groups,
            defaults: Vec::new(),
            lists: Vec::new(),
        }
    }

    pub(super) fn read(mut self, root: i64, at: usize) -> Result<Layer, Error> {
        self.add_machine(root, None, at)?;
        for &(group, id) in &self.defaults {
            self.layer.groups[group.0].default = self.states.get(&id).copied();
        }
        for list in std::mem::take(&mut self.lists) {
            self.add_transitions(&list)?;
        }
        Ok(self.layer)
    }

    fn add_machine(&mut self, id: i64, parent: Option<GroupId>, at: usize) -> Result<(), Error> {
        if !self.seen.insert(id) {
            return Ok(());
        }
        let machine = self.objects.open(id, &[MACHINE], at)?;
        let (fields, at) = (machine.fields(), machine.span.start);
        let group = match parent {
            None => GroupId::ROOT,
            Some(parent) if self.layer.ancestry(parent).count() < NESTING => {
                self.layer.add_group(fields.name()?, parent)
            }
            Some(_) => {
                return Err(fields.error(
                    "m_Name",
                    format_args!("state machines are nested more than {NESTING} deep"),
                ));
            }
        };
        self.groups.insert(id, group);
        for child in fields.list("m_ChildStates")? {
            child.id("m_State")?.map(|state| self.add_state(state, group, at)).transpose()?;
        }
        for child in fields.list("m_ChildStateMachines")? {
            child
                .id("m_StateMachine")?
                .map(|inner| self.add_machine(inner, Some(group), at))
                .transpose()?;
        }
        self.defaults.extend(fields.id("m_DefaultState")?.map(|state| (group, state)));
        self.add_list(From::AnyState, fields.list("m_AnyStateTransitions")?, at)?;
        self.add_list(From::Entry(group), fields.list("m_EntryTransitions")?, at)?;
        for pair in fields.field("m_StateMachineTransitions")?.items() {
            if let Some(&child) = pair.id("first")?.and_then(|child| self.groups.get(&child)) {
                self.add_list(From::ExitOf(child), pair.list("second")?, at)?;
            }
        }
        Ok(())
    }

    fn add_state(&mut self, id: i64, group: GroupId, at: usize) -> Result<(), Error> {
        if !self.seen.insert(id) {
            return Ok(());
        }
        let object = self.objects.open(id, &[STATE], at)?;
        let (fields, at) = (object.fields(), object.span.start);
        let mut node = Node::new(fields.name()?, group);
        node.motion = self.motions.of_state(fields, self.parameters, at)?;
        node.span = object.line_of("m_Name");
        let state = self.layer.add_state(node);
        let path = self.layer.path(state).join("/");
        check_path(path.len()).map_err(|cause| fields.error("m_Name", cause))?;
        self.states.insert(id, state);
        self.add_list(From::State(state), fields.list("m_Transitions")?, at)
    }

    fn add_list<'y>(
        &mut self,
        from: From,
        items: impl Iterator<Item = Fields<'y>>,
        at: usize,
    ) -> Result<(), Error> {
        let ids = items.filter_map(|item| item.as_id().transpose()).collect::<Result<_, _>>()?;
        self.lists.push(List { from, ids, at });
        Ok(())
    }

    fn add_transitions(&mut self, list: &List) -> Result<(), Error> {
        let mut read = Vec::new();
        let mut listed = FxHashSet::default();
        for &id in list.ids.iter().filter(|&&id| listed.insert(id)) {
            let object = self.objects.open(id, &[STATE_TRANSITION, HOP], list.at)?;
            let to = self.target(object.fields(), list.from, object.span.start)?;
            let transition = read_transition(&object, list.from, to, self.parameters)?;
            self.objects.count(transition.guard.count_tests() + transition.flaws.len(), list.at)?;
            read.push((transition, object.fields().flag_or("m_Solo", false)?));
        }
        let any_solo = read.iter().any(|&(_, solo)| solo);
        for (mut transition, solo) in read {
            transition.muted |= any_solo && !solo;
            self.layer.add_transition(transition);
        }
        Ok(())
    }

    fn target(&self, transition: Fields<'_>, from: From, at: usize) -> Result<To, Error> {
        let (state, machine) = (transition.id("m_DstState")?, transition.id("m_DstStateMachine")?);
        if let Some(id) = state.or(machine).filter(|&id| self.objects.class_of(id).is_none()) {
            return Err(self
                .objects
                .missing(format_args!("object {id}, this transition's destination,"), at));
        }
        let around = match from {
            From::State(state) => self.layer[state].group,
            From::AnyState => GroupId::ROOT,
            From::Entry(group) => group,
            From::ExitOf(group) => self.layer[group].parent.unwrap_or(GroupId::ROOT),
        };
        let to_state = state.and_then(|id| self.states.get(&id)).map(|&state| To::State(state));
        let to_group = machine.and_then(|id| self.groups.get(&id)).map(|&group| To::Group(group));
        let to_exit = transition.flag("m_IsExit")?.then_some(To::Exit(around));
        Ok(to_state.or(to_group).or(to_exit).unwrap_or(To::Nowhere))
    }
}
