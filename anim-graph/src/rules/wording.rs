//! Names for things, in the words of the editor that made the file.

use controller_fsm::State;

use super::Player;
use super::logic::Analysis;
use crate::graph::{Engine, From, GroupId, Guard, Kind, Op, StateId, Test, To, TransitionId};
use crate::text::{join, shortened};

impl Analysis<'_> {
    pub(crate) fn name(&self, state: StateId) -> &str {
        &self.layer[state].name
    }

    pub(crate) fn source_name(&self, from: From) -> String {
        match from {
            From::State(state) => self.name(state).to_owned(),
            From::AnyState => "Any State".to_owned(),
            From::Entry(GroupId::ROOT) => "Entry".to_owned(),
            From::Entry(group) => format!("Entry of {}", self.layer[group].name),
            From::ExitOf(group) => self.layer[group].name.clone(),
        }
    }

    /// Such as `Run → Fall`.
    pub(crate) fn arrow(&self, id: TransitionId) -> String {
        let target = match self.layer[id].to {
            To::State(state) => self.name(state),
            To::Group(GroupId::ROOT) => &self.layer.name,
            To::Group(group) => &self.layer[group].name,
            To::Exit(_) => "Exit",
            To::Nowhere => "nothing",
        };
        format!("{} → {target}", self.source_name(self.layer[id].from))
    }

    pub(crate) fn guard(&self, id: TransitionId) -> String {
        match self.layer[id].describe(&self.graph.parameters) {
            nothing if nothing.is_empty() => "always".to_owned(),
            condition => shortened(&condition, 400),
        }
    }

    /// One phrase for Unity's editor, one for Godot's, and one for our own files.
    pub(super) fn say<T>(&self, unity: T, godot: T, own: T) -> T {
        match self.graph.engine {
            Engine::Unity => unity,
            Engine::Godot3 | Engine::Godot4 => godot,
            Engine::Own | Engine::Derived => own,
        }
    }

    /// How a guard is entered.
    pub(super) fn as_entered(&self, guard: &Guard) -> String {
        let parameters = &self.graph.parameters;
        let mut conditions = Vec::new();
        guard.visit_tests(&mut |test @ Test { parameter, op, value }| {
            let name = &parameters[parameter.0].name;
            conditions.push(match (&parameters[parameter.0].kind, op) {
                (Kind::Trigger, _) => name.clone(),
                (Kind::Bool, _) => format!("{name} {}", op.holds(1.0, value)),
                (_, Op::Greater | Op::Less | Op::NotEqual) => {
                    format!("{name} {op:?} {}", value as f32)
                }
                (_, Op::Equal) => format!("{name} Equals {value}"),
                _ => test.describe(parameters),
            });
        });
        self.say(
            format!("Has Exit Time off and the Conditions {}", join(conditions, ", ")),
            format!("Advance Mode set to Auto, on `{}`", guard.describe(parameters)),
            format!("when = \"{}\"", guard.describe(parameters)),
        )
    }

    /// A state that stands for `expected`, with a guard by which the graph already enters it that holds
    /// for these values. One in the same machine as `near` is preferred.
    pub(super) fn stand_in(
        &self,
        player: &Player,
        expected: State,
        near: StateId,
        values: &[f64],
    ) -> Option<(StateId, Option<&Guard>)> {
        let stands_in = |state: StateId| {
            player.binding.role(state).is_definite()
                && player.binding.role(state).states.has(expected)
        };
        // It must not also hold while `near` is the right clip.
        let fits = |guard: &Guard| {
            let mut while_right = player
                .outcome
                .lasting
                .iter()
                .filter(|(state, _)| player.binding.role(near).states.has(*state));
            !guard.is_always()
                && guard.holds(values) == Some(true)
                && while_right.all(|(_, values)| guard.holds(values) == Some(false))
        };
        let entered = self.layer.transitions.iter().filter_map(|transition| match transition.to {
            To::State(state) if stands_in(state) && fits(&transition.guard) => {
                Some((state, Some(&transition.guard)))
            }
            _ => None,
        });
        let any =
            self.layer.state_ids().filter(|&state| stands_in(state)).map(|state| (state, None));
        entered.chain(any).min_by_key(|&(state, guard)| {
            let tests = guard.map_or(0, Guard::count_tests);
            (self.layer[state].group != self.layer[near].group, std::cmp::Reverse(tests))
        })
    }

    /// Says to add `from → to`, or to change it if it is there already.
    pub(super) fn advise_transition(
        &self,
        from: StateId,
        (to, guard): (StateId, Option<&Guard>),
    ) -> String {
        // A Godot transition joins two states of one machine, so it may have to join their holders.
        let outward = |state| [state].into_iter().chain(self.layer.holders(state));
        let siblings = outward(from).find_map(|from| {
            Some((from, outward(to).find(|&to| self.layer[to].group == self.layer[from].group)?))
        });
        let (from, to) = siblings.unwrap_or((from, to));
        let arrow = format!("{} → {}", self.name(from), self.name(to));
        let existing = self
            .layer
            .leaving(From::State(from))
            .iter()
            .find(|&&id| self.layer[id].to == To::State(to));
        let conditions =
            guard.map_or(String::new(), |guard| format!(", with {}", self.as_entered(guard)));
        match existing {
            Some(&id) if self.layer[id].muted => format!("turn {arrow} back on"),
            Some(&id) if self.layer[id].manual => {
                format!("set the Advance Mode of {arrow} to Auto")
            }
            Some(&id) if self.graph.engine.policy().chains => {
                format!("{arrow} (`{}`) does not fire here; change it{conditions}", self.guard(id))
            }
            Some(&id) => format!(
                "{arrow} (`{}`) does not fire here; change it, or add another{conditions}",
                self.guard(id)
            ),
            None => format!("add {arrow}{conditions}"),
        }
    }
}
