//! Names for things, in the words of the editor that made the file.

use super::logic::Analysis;
use crate::graph::{
    Blend, Change, Engine, From, GroupId, Guard, Kind, Op, Remedy, Setting, StateId, Test, To,
    Transition, TransitionId,
};
use crate::text::{first_few, join, shortened};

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

    /// Its steps in the editor. Like changes to several transitions are one step.
    pub(crate) fn steps(&self, remedy: &Remedy) -> Vec<String> {
        let are_alike = |a: &Change, b: &Change| match (a, b) {
            (Change::Set(_, a), Change::Set(_, b)) => a == b && !matches!(a, Setting::Guard(_)),
            _ => false,
        };
        let steps = remedy.0.chunk_by(are_alike).map(|run| match &run[0] {
            Change::Add { transition, ahead_of, .. } => self.adding(transition, *ahead_of, remedy),
            Change::Set(id, setting) => {
                let arrows = run.iter().filter_map(|change| match change {
                    Change::Set(id, _) => Some(self.distinct_arrow(*id)),
                    _ => None,
                });
                self.setting(&self.layer[*id], setting, &first_few(arrows, ", "))
            }
            &Change::MoveUp { id, ahead_of } => {
                let [own, other] = [id, ahead_of].map(|id| self.distinct_arrow(id));
                self.say(
                    format!("drag {own} above {other} in the Transitions list"),
                    format!("give {own} a lower Priority number than {other}"),
                    format!("list {own} before {other}"),
                )
            }
            Change::Remove(id) => format!("delete {}", self.distinct_arrow(*id)),
        });
        steps.collect()
    }

    /// With its guard, where another joins the same two states.
    fn distinct_arrow(&self, id: TransitionId) -> String {
        let Transition { from, to, .. } = self.layer[id];
        match self.layer.leaving(from).iter().filter(|&&other| self.layer[other].to == to).count() {
            1 => self.arrow(id),
            _ => format!("{} (`{}`)", self.arrow(id), self.guard(id)),
        }
    }

    fn setting(&self, old: &Transition, setting: &Setting, arrows: &str) -> String {
        let on = |unity, godot, own| format!("{} {arrows}", self.say(unity, godot, own));
        match setting {
            Setting::Guard(guard) => {
                let added = self
                    .conditions(guard.tests().get(old.guard.count_tests()..).unwrap_or_default());
                let further = if old.guard.is_always() { "" } else { "further " };
                let whole = guard.describe(&self.graph.parameters);
                self.say(
                    format!("give {arrows} the {further}Conditions {added}"),
                    format!("make {arrows} advance on `{whole}`"),
                    format!("give {arrows} when = \"{whole}\""),
                )
            }
            Setting::Waits(false) => on(
                "turn off Has Exit Time on",
                "set Switch Mode to Immediate on",
                "remove `at_end` from",
            ),
            Setting::Waits(true) => on(
                "turn on Has Exit Time, with an Exit Time of 1, on",
                "set Switch Mode to At End on",
                "add `at_end = true` to",
            ),
            Setting::Blend(seconds) => {
                let name = self.say("Transition Duration", "Xfade Time", "the blend");
                format!("set {name} to {seconds} s on {arrows}")
            }
            Setting::Manual(true) => format!("set the Advance Mode of {arrows} to Enabled"),
            Setting::Manual(false) => format!("set the Advance Mode of {arrows} to Auto"),
            Setting::Unmuted => format!("turn {arrows} back on"),
            Setting::NoRestart => {
                on("turn off Can Transition To Self on", "delete", "remove `restart` from")
            }
        }
    }

    fn adding(&self, new: &Transition, ahead_of: Option<TransitionId>, remedy: &Remedy) -> String {
        let earlier = remedy.0.iter().filter_map(|change| match change {
            Change::Add { transition, .. } => Some(&**transition),
            _ => None,
        });
        let earlier = earlier.take_while(|&other| !std::ptr::eq(other, new));
        let mut others =
            self.layer.leaving(new.from).iter().map(|&id| &self.layer[id]).chain(earlier);
        let has_twin = others.any(|other| (other.from, other.to) == (new.from, new.to));
        let blend = match (self.graph.engine, new.blend) {
            (Engine::Unity, Blend::Seconds(seconds)) => {
                format!("Transition Duration {seconds} s, ")
            }
            (Engine::Unity, Blend::Share(share)) => {
                format!("Fixed Duration off, Transition Duration {share}, ")
            }
            (_, Blend::Seconds(seconds)) if seconds > 0.0 => format!("Xfade Time {seconds} s, "),
            _ => String::new(),
        };
        let once = self.say("Can Transition To Self off, ", "", "");
        format!(
            "add {}{}, with {blend}{}{}{}",
            if has_twin { "another " } else { "" },
            self.arrow_of(new),
            if new.from == From::AnyState { once } else { "" },
            if new.manual {
                "Switch Mode Immediate, for `travel` to take".to_owned()
            } else {
                self.as_entered(&new.guard)
            },
            ahead_of.map_or(String::new(), |id| format!(", ahead of {}", self.distinct_arrow(id))),
        )
    }
}
