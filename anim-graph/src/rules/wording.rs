//! Names for things, in the words of the editor that made the file.

use super::logic::Analysis;
use crate::graph::{
    Draft, Engine, From, GroupId, Guard, Kind, Op, StateId, Test, To, Transition, TransitionId,
};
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

    pub(super) fn target_name(&self, to: To) -> &str {
        match to {
            To::State(state) => self.name(state),
            To::Group(GroupId::ROOT) => &self.layer.name,
            To::Group(group) => &self.layer[group].name,
            To::Exit(_) => "Exit",
            To::Nowhere => "nothing",
        }
    }

    /// Such as `Run → Fall`.
    pub(crate) fn arrow(&self, id: TransitionId) -> String {
        self.arrow_of(&self.layer[id])
    }

    pub(super) fn arrow_of(&self, transition: &Transition) -> String {
        format!("{} → {}", self.source_name(transition.from), self.target_name(transition.to))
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

    /// As Unity's Inspector lists them.
    pub(super) fn conditions(&self, tests: &[Test]) -> String {
        let parameters = &self.graph.parameters;
        let conditions = tests.iter().map(|&test @ Test { parameter, op, value }| {
            let name = &parameters[parameter.0].name;
            match (&parameters[parameter.0].kind, op) {
                (Kind::Trigger, _) => name.clone(),
                (Kind::Bool, _) => format!("{name} {}", op.holds(1.0, value)),
                (_, Op::Greater | Op::Less | Op::NotEqual) => {
                    format!("{name} {op:?} {}", value as f32)
                }
                (_, Op::Equal) => format!("{name} Equals {value}"),
                _ => test.describe(parameters),
            }
        });
        join(conditions, ", ")
    }

    /// How a guard is entered.
    pub(super) fn as_entered(&self, guard: &Guard) -> String {
        let parameters = &self.graph.parameters;
        self.say(
            format!("Has Exit Time off and the Conditions {}", self.conditions(&guard.tests())),
            format!("Advance Mode set to Auto, on `{}`", guard.describe(parameters)),
            format!("when = \"{}\"", guard.describe(parameters)),
        )
    }

    /// What to do to make the layer into the draft, a phrase for each change.
    pub(super) fn changes(&self, draft: &Draft) -> Vec<String> {
        let mut changes = Vec::new();
        for id in self.layer.transitions_by_path() {
            let (old, new) = (&self.layer[id], &draft.transitions[id.0]);
            let rewired = new.guard != old.guard;
            let (unmuted, automatic) = (old.muted && !new.muted, old.manual && !new.manual);
            let hastened = old.exit_time != new.exit_time;
            if !(rewired || unmuted || automatic || hastened) {
                continue;
            }
            let twins = self
                .layer
                .leaving(old.from)
                .iter()
                .filter(|&&other| self.layer[other].to == old.to);
            let arrow = match twins.count() {
                1 => self.arrow(id),
                _ => format!("{} (`{}`)", self.arrow(id), self.guard(id)),
            };
            changes.extend(unmuted.then(|| format!("turn {arrow} back on")));
            changes.extend(automatic.then(|| format!("set the Advance Mode of {arrow} to Auto")));
            changes.extend(hastened.then(|| {
                let change = self.say(
                    "turn off Has Exit Time on",
                    "set Switch Mode to Immediate on",
                    "remove `at_end` from",
                );
                format!("{change} {arrow}")
            }));
            changes.extend(rewired.then(|| {
                let added = self.conditions(
                    new.guard.tests().get(old.guard.count_tests()..).unwrap_or_default(),
                );
                let whole = new.guard.describe(&self.graph.parameters);
                self.say(
                    format!("give {arrow} the further Conditions {added}"),
                    format!("make {arrow} advance on `{whole}`"),
                    format!("give {arrow} when = \"{whole}\""),
                )
            }));
        }
        for (index, new) in draft.transitions.iter().enumerate().skip(self.layer.transitions.len())
        {
            let has_twin = draft.transitions[..index]
                .iter()
                .any(|old| (old.from, old.to) == (new.from, new.to));
            let ahead = draft.ahead_of(TransitionId(index));
            changes.push(format!(
                "add {}{}, with {}{}",
                if has_twin { "another " } else { "" },
                self.arrow_of(new),
                self.as_entered(&new.guard),
                ahead.map_or(String::new(), |id| format!(
                    ", ahead of {}",
                    self.arrow_of(&draft.transitions[id.0])
                )),
            ));
        }
        changes
    }
}
