//! Unity controllers of any size, with three transitions a state, in the shapes that large ones take.

use std::fmt::Write;

use fastrand::Rng;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    /// Random transitions on a few shared parameters.
    Tangle,
    /// Any State picks a state by one int.
    Menu,
    /// A player's four states, and very many actions from Idle, each with its own trigger.
    Player,
    /// Layers of ten states, each with its own parameters.
    Layers,
}

enum Condition {
    Is(String, bool),
    Trigger(String),
    Above(&'static str, f32),
    Below(&'static str, f32),
    Equal(String, usize),
    Unequal(String, usize),
}

use Condition::{Above, Below, Equal, Is, Trigger, Unequal};

/// With no conditions it waits for the clip's end. With no source it is from Any State.
struct Edge(Option<usize>, usize, Vec<Condition>);

impl Shape {
    pub(crate) const ALL: [Self; 4] = [Self::Tangle, Self::Menu, Self::Player, Self::Layers];

    pub(crate) fn controller(self, states: usize) -> String {
        let mut dice = Rng::with_seed(1);
        let edges: Vec<_> = (0..states).flat_map(|at| self.edges(at, states, &mut dice)).collect();
        let names: Vec<_> = (0..states)
            .map(|at| match (self, ["Idle", "Run", "Jump", "Fall"].get(at)) {
                (Self::Player, Some(&name)) => name.to_owned(),
                _ => format!("Attack {at}"),
            })
            .collect();
        write(&names, &edges, if matches!(self, Self::Layers) { 10 } else { states })
    }

    fn edges(self, at: usize, states: usize, dice: &mut Rng) -> [Edge; 3] {
        let own = |to, conditions| Edge(Some(at), to, conditions);
        let next = (at + 1) % states;
        match self {
            Self::Tangle => [next, dice.usize(..states), dice.usize(..states)].map(|to| {
                let flag = Is(format!("Flag {}", dice.u8(..12)), dice.bool());
                own(to, vec![flag, Equal(format!("Mode {}", dice.u8(..4)), dice.usize(..8))])
            }),
            Self::Menu => [
                Edge(None, at, vec![Equal("Item".into(), at)]),
                own(0, vec![Unequal("Item".into(), at), Is("Close".into(), true)]),
                own(next, Vec::new()),
            ],
            Self::Player if at < 4 => [1, 2, 3].map(|offset| {
                let to = (at + offset) % 4;
                let motion = match to {
                    0 => Below("Speed", 0.1),
                    1 => Above("Speed", 0.1),
                    2 => Above("VelocityY", 0.0),
                    _ => Below("VelocityY", 0.0),
                };
                own(to, vec![Is("Grounded".into(), to < 2), motion])
            }),
            Self::Player => [
                Edge(Some(0), at, vec![Trigger(format!("Attack {at}"))]),
                own(3, vec![Is("Grounded".into(), false)]),
                own(0, Vec::new()),
            ],
            Self::Layers => [1, 2, 3].map(|offset| {
                let to = at / 10 * 10 + (at + offset) % 10;
                own(to, vec![Equal(format!("Pose {}", at / 10), to % 10)])
            }),
        }
    }
}

impl Condition {
    /// Its parameter's name and type, its mode and its threshold, in Unity's numbers.
    fn parts(&self) -> (&str, u8, u8, f32) {
        match self {
            Is(name, set) => (name, 4, if *set { 1 } else { 2 }, 0.0),
            Trigger(name) => (name, 9, 1, 0.0),
            Above(name, value) => (name, 1, 3, *value),
            Below(name, value) => (name, 1, 4, *value),
            Equal(name, value) => (name, 3, 6, *value as f32),
            Unequal(name, value) => (name, 3, 7, *value as f32),
        }
    }
}

fn write(names: &[String], edges: &[Edge], per_layer: usize) -> String {
    const STATE: usize = 1_000_000;
    const EDGE: usize = 2_000_000;
    let mut text = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n".to_owned();
    let mut parameters = std::collections::BTreeMap::new();
    let (mut leaving, mut from_any) = (vec![String::new(); names.len()], String::new());
    for (id, Edge(from, to, conditions)) in (EDGE..).zip(edges) {
        *from.map_or(&mut from_any, |from| &mut leaving[from]) += &format!("{{fileID: {id}}}, ");
        _ = write!(text, "--- !u!1101 &{id}\nAnimatorStateTransition:\n  m_Conditions: [");
        for (name, kind, mode, value) in conditions.iter().map(Condition::parts) {
            parameters.insert(name, kind);
            _ = write!(text, "{{m_ConditionMode: {mode}, m_ConditionEvent: {name}, ");
            _ = write!(text, "m_EventTreshold: {value}}}, ");
        }
        let (to, waits) = (STATE + to, u8::from(conditions.is_empty()));
        _ = writeln!(
            text,
            "]\n  m_DstStateMachine: {{fileID: 0}}\n  m_DstState: {{fileID: {to}}}\n  m_Mute: 0\n  \
             m_IsExit: 0\n  m_TransitionDuration: 0\n  m_TransitionOffset: 0\n  m_ExitTime: 1\n  \
             m_HasExitTime: {waits}\n  m_InterruptionSource: 0\n  m_OrderedInterruption: 1\n  \
             m_CanTransitionToSelf: 0"
        );
    }
    for (id, (name, leaving)) in (STATE..).zip(names.iter().zip(leaving)) {
        _ = writeln!(
            text,
            "--- !u!1102 &{id}\nAnimatorState:\n  m_Name: {name}\n  m_Transitions: [{leaving}]\n  \
             m_Motion: {{fileID: 0}}"
        );
    }
    let mut layers = String::new();
    for (id, first) in (1..).zip((STATE..STATE + names.len()).step_by(per_layer)) {
        _ = writeln!(text, "--- !u!1107 &{id}\nAnimatorStateMachine:\n  m_ChildStates:");
        for state in first..first + per_layer {
            _ = writeln!(text, "  - m_State: {{fileID: {state}}}");
        }
        _ = writeln!(
            text,
            "  m_ChildStateMachines: []\n  m_AnyStateTransitions: [{from_any}]\n  \
             m_EntryTransitions: []\n  m_StateMachineTransitions: {{}}\n  \
             m_DefaultState: {{fileID: {first}}}"
        );
        _ = writeln!(
            layers,
            "  - {{m_Name: Layer {id}, m_StateMachine: {{fileID: {id}}}, m_SyncedLayerIndex: -1}}"
        );
    }
    text += "--- !u!91 &9100000\nAnimatorController:\n  m_Name: Large\n  m_AnimatorParameters:\n";
    for (name, kind) in parameters {
        _ = writeln!(text, "  - m_Name: {name}\n    m_Type: {kind}");
    }
    text + "  m_AnimatorLayers:\n" + &layers
}
