//! Writes a Unity controller from a sketch, so that a test shows its graph in a few lines.
//!
//! ```text
//! Open:bool Angle:float           parameters, on the first line
//! Sub/Slash {m_Speed: 0}          a state, with fields; the first in a machine is its default
//! Idle -> Sub : Open Angle>3      a transition and its conditions; also Any, Entry, Sub/Entry, Exit
//! Slash -> Exit : exit=0.5 mute   and exit=, blend=, cut= (interruption source), solo, self, unordered
//! ```

use std::fmt::Write;

use crate::command::{Folder, unity_fixtures};

const CLIP: &str = "{fileID: 7400000, guid: 5d1c0a7e3b9f4c2a8e6d0b1f7a3c9e42, type: 2}";

pub(crate) fn sketched(sketch: &str) -> Folder {
    unity_fixtures(&[]).with("Sketch.controller", controller(sketch))
}

#[derive(Default)]
struct Sketch<'a> {
    /// Each with its machine and its fields.
    states: Vec<(&'a str, &'a str, &'a str)>,
    machines: Vec<&'a str>,
    /// The source of each.
    transitions: Vec<&'a str>,
    text: String,
}

pub(crate) fn controller(text: &str) -> String {
    let mut lines = text.trim_start_matches('\n').lines().map(str::trim);
    let parameters = lines.next().unwrap();
    let (edges, declared): (Vec<_>, Vec<_>) =
        lines.filter(|line| !line.is_empty()).partition(|line| line.contains(" -> "));
    let mut sketch = Sketch {
        machines: vec![""],
        text: "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n".into(),
        ..Sketch::default()
    };
    for line in declared {
        let (paths, fields) = line
            .split_once(" {")
            .map_or((line, ""), |(paths, fields)| (paths, &fields[..fields.len() - 1]));
        for path in paths.split(' ') {
            let (machine, name) = path.rsplit_once('/').unwrap_or(("", path));
            sketch.machines.extend((!sketch.machines.contains(&machine)).then_some(machine));
            sketch.states.push((name, machine, fields));
        }
    }
    for line in edges {
        let (ends, words) = line.split_once(" : ").unwrap_or((line, ""));
        let (sources, to) = ends.split_once(" -> ").unwrap();
        sources.split(' ').for_each(|from| sketch.transition(from, to, words));
    }
    sketch.finish(parameters)
}

impl<'a> Sketch<'a> {
    fn transition(&mut self, from: &'a str, to: &str, words: &str) {
        let option = |key: &str| words.split(' ').find_map(|word| word.strip_prefix(key));
        let switch = |key: &str| u8::from(option(key) == Some(""));
        let is_condition =
            |word: &&str| word.trim_start_matches('!').starts_with(char::is_uppercase);
        let conditions = words.split(' ').filter(is_condition).map(|word| {
            let compared = [("!=", 7), ("==", 6), (">", 3), ("<", 4)].into_iter().find_map(|(op, mode)| Some((word.split_once(op)?, mode)));
            let ((name, threshold), mode) = compared.unwrap_or(((word.trim_start_matches('!'), "0"), 1 + u8::from(word.starts_with('!'))));
            format!("{{m_ConditionMode: {mode}, m_ConditionEvent: {name}, m_EventTreshold: {threshold}}}")
        });
        let state =
            self.states.iter().position(|state| state.0 == to).map_or(0, |index| 1_000_000 + index);
        let machine =
            self.machines.iter().position(|&machine| machine == to).map_or(0, |index| 100 + index);
        let id = 2_000_000 + self.transitions.len();
        self.transitions.push(from);
        write!(
            self.text,
            "--- !u!1101 &{id}\nAnimatorStateTransition:\n  m_Conditions: [{}]\n  m_DstStateMachine: {{fileID: {machine}}}\n  \
             m_DstState: {{fileID: {state}}}\n  m_Solo: {}\n  m_Mute: {}\n  m_IsExit: {}\n  m_TransitionDuration: {}\n  \
             m_TransitionOffset: 0\n  m_ExitTime: {}\n  m_HasExitTime: {}\n  m_HasFixedDuration: 1\n  \
             m_InterruptionSource: {}\n  m_OrderedInterruption: {}\n  m_CanTransitionToSelf: {}\n",
            conditions.collect::<Vec<_>>().join(", "),
            switch("solo"),
            switch("mute"),
            u8::from(to == "Exit"),
            option("blend=").unwrap_or("0"),
            option("exit=").unwrap_or("0.75"),
            u8::from(option("exit=").is_some()),
            option("cut=").unwrap_or("0"),
            1 - switch("unordered"),
            switch("self"),
        )
        .unwrap();
    }

    fn list(&self, from: &str) -> String {
        let own = self.transitions.iter().enumerate().filter(|(_, source)| **source == from);
        format!(
            "[{}]",
            own.map(|(index, _)| format!("{{fileID: {}}}", 2_000_000 + index))
                .collect::<Vec<_>>()
                .join(", ")
        )
    }

    fn finish(self, parameters: &str) -> String {
        let mut text = self.text.clone();
        for (index, (name, _, fields)) in self.states.iter().enumerate() {
            // The reader takes the first of a repeated key, so the sketch's own fields win.
            let (id, transitions) = (1_000_000 + index, self.list(name));
            writeln!(text, "--- !u!1102 &{id}\nAnimatorState:\n  m_Name: {name}\n  {fields}\n  m_Transitions: {transitions}\n  m_Motion: {CLIP}").unwrap();
        }
        for (index, &name) in self.machines.iter().enumerate() {
            let own: Vec<_> = (0..self.states.len())
                .filter(|&state| self.states[state].1 == name)
                .map(|state| 1_000_000 + state)
                .collect();
            let inner = self.machines.iter().enumerate().skip(1).filter(|_| index == 0);
            write!(
                text,
                "--- !u!1107 &{}\nAnimatorStateMachine:\n  m_Name: {name}\n  m_ChildStates: [{}]\n  m_ChildStateMachines: [{}]\n  \
                 m_AnyStateTransitions: {}\n  m_EntryTransitions: {}\n  m_StateMachineTransitions:\n{}  m_DefaultState: {{fileID: {}}}\n",
                100 + index,
                own.iter().map(|id| format!("{{m_State: {{fileID: {id}}}}},")).collect::<String>(),
                inner.clone().map(|(at, _)| format!("{{m_StateMachine: {{fileID: {}}}}},", 100 + at)).collect::<String>(),
                self.list(if index == 0 { "Any" } else { "" }),
                self.list(format!("{name}/Entry").trim_start_matches('/')),
                // As Unity 5 wrote a map: the same key over and over.
                inner.map(|(at, name)| format!("    data:\n      first: {{fileID: {}}}\n      second: {}\n", 100 + at, self.list(name))).collect::<String>(),
                own[0],
            )
            .unwrap();
        }
        text += "--- !u!91 &9100000\nAnimatorController:\n  m_Name: Sketch\n  serializedVersion: 5\n  m_AnimatorParameters:\n";
        for (name, kind) in
            parameters.split(' ').map(|parameter| parameter.split_once(':').unwrap())
        {
            let code = ["", "float", "", "int", "bool", "", "", "", "", "trigger"]
                .iter()
                .position(|&known| known == kind)
                .unwrap();
            writeln!(text, "  - m_Name: {name}\n    m_Type: {code}").unwrap();
        }
        text + "  m_AnimatorLayers:\n  - m_Name: Base Layer\n    m_StateMachine: {fileID: 100}\n    m_SyncedLayerIndex: -1\n"
    }
}
