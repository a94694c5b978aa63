//! Graphs that are right, and then are changed a little at random.

use controller_fsm::{Config, State};

use crate::animator::Request;
use crate::binding::{Binding, Formula, OptionalMoves, Origin, Publish, Role, States};
use crate::graph::{
    Blend, Engine, From, Graph, GroupId, Guard, Interruption, Kind, Layer, Nesting, Node, NodeKind,
    Op, Parameter, ParameterId, StateId, To, Transition,
};

/// SplitMix64.
pub(super) struct Dice(u64);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(super) fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit as u64) as usize
    }

    pub(super) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(super) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

const GROUNDED: ParameterId = ParameterId(0);
const SPEED: ParameterId = ParameterId(1);
const UP: ParameterId = ParameterId(2);
const DASHING: ParameterId = ParameterId(3);
const JUMPED: ParameterId = ParameterId(4);
const MOVES: [State; 5] = [State::Idle, State::Run, State::Jump, State::Fall, State::Dashing];
const FALL: StateId = StateId(3);
const LAND: StateId = StateId(5);
/// No graph compares the upward speed with anything lower.
pub(super) const LOWEST_THRESHOLD: f64 = -2.0;

fn tests_into(state: State, falls_below: f64) -> Vec<Guard> {
    let mut tests = match state {
        State::Idle => vec![Guard::flag(GROUNDED, true), Guard::compare(SPEED, Op::AtMost, 0.1)],
        State::Run => vec![Guard::flag(GROUNDED, true), Guard::compare(SPEED, Op::Greater, 0.1)],
        State::Jump => vec![Guard::compare(UP, Op::Greater, 0.1)],
        State::Fall => {
            vec![Guard::flag(GROUNDED, false), Guard::compare(UP, Op::Less, falls_below)]
        }
        _ => Vec::new(),
    };
    tests.push(Guard::flag(DASHING, state == State::Dashing));
    tests
}

fn plain(from: StateId, to: StateId, guard: Guard) -> Transition {
    Transition::new(From::State(from), To::State(to), guard)
}

/// From each state to each other, and on landing through an in-between or not.
fn complete(engine: Engine, dice: &mut Dice) -> Vec<Transition> {
    let falls_below = dice.pick(&[0.1, 0.0, -0.1, LOWEST_THRESHOLD]);
    let (lands, blend) = (dice.one_in(3), Blend::Seconds(dice.pick(&[0.0, 0.0, 0.0, 0.04, 0.1])));
    let from_any = engine == Engine::Unity && dice.one_in(5);
    let mut transitions = Vec::new();
    for (to, &state) in MOVES.iter().enumerate() {
        for from in (0..=LAND.0).filter(|&from| from != to).map(StateId) {
            let guard = Guard::all(tests_into(state, falls_below));
            let mut one = Transition { blend, ..plain(from, StateId(to), guard) };
            if from_any {
                transitions.push(Transition { from: From::AnyState, ..one });
                break;
            } else if lands && States::GROUND.has(state) && from == FALL {
                one.to = To::State(LAND);
            } else if from == LAND && state == State::Idle {
                one.exit_time = Some(1.0);
            }
            transitions.push(one);
        }
    }
    transitions
}

fn change(engine: Engine, transitions: &mut Vec<Transition>, dice: &mut Dice) {
    let (at, other) = (dice.below(transitions.len()), dice.below(transitions.len()));
    let (one, is_unity) = (&mut transitions[at], engine == Engine::Unity);
    match dice.below(10) {
        0 | 1 => _ = transitions.remove(at),
        2 => one.exit_time = Some(if is_unity { dice.pick(&[0.1, 0.5, 1.0, 1.5]) } else { 1.0 }),
        3 => one.blend = Blend::Seconds(dice.pick(&[0.03, 0.1, 0.25])),
        4 | 5 => {
            let mut tests = one.guard.tests();
            tests.remove(dice.below(tests.len()));
            if !tests.is_empty() {
                one.guard = Guard::all(tests.into_iter().map(Guard::Test));
            }
        }
        6 => one.to = To::State(StateId(dice.below(LAND.0 + 1))),
        7 if is_unity => {
            use Interruption::{Source, SourceThenTarget, Target, TargetThenSource};
            let interruption = dice.pick(&[Source, Target, SourceThenTarget, TargetThenSource]);
            let (ordered, to_self) = (dice.one_in(2), dice.one_in(4));
            for one in transitions {
                (one.interruption, one.ordered, one.to_self) = (interruption, ordered, to_self);
            }
        }
        7 => (one.resets, one.syncs, one.breaks_loop) = (dice.one_in(2), dice.one_in(2), true),
        8 if is_unity => {
            let jumps = transitions.iter_mut().filter(|one| one.to == To::State(StateId(2)));
            jumps.for_each(|one| one.guard = Guard::flag(JUMPED, true));
        }
        _ => transitions.swap(at, other),
    }
}

fn add_clip(layer: &mut Layer, name: &str, group: GroupId, dice: &mut Dice) -> StateId {
    let mut node = Node::new(name, group);
    node.motion.length = Some(dice.pick(&[0.08, 0.3, 0.5]));
    node.motion.loops = Some(name != "Land" && dice.one_in(2));
    node.position = [dice.below(100) as f32, dice.below(100) as f32];
    layer.add_state(node)
}

fn add_node(layer: &mut Layer, name: &str, group: GroupId, kind: NodeKind) -> StateId {
    let mut node = Node::new(name, group);
    node.kind = kind;
    layer.add_state(node)
}

fn add_start(layer: &mut Layer, group: GroupId, first: StateId) {
    let start = add_node(layer, "Start", group, NodeKind::Start);
    layer.groups[group.0].default = Some(start);
    layer.add_transition(plain(start, first, Guard::ALWAYS));
}

/// Makes Land a machine, with one clip between its Start and its End.
fn nest_land(layer: &mut Layer, dice: &mut Dice) {
    let group = layer.add_group("Land", GroupId::ROOT);
    layer.groups[group.0].nesting =
        dice.pick(&[Nesting::Restarts, Nesting::Resumes, Nesting::Grouped]);
    add_node(layer, "Land", GroupId::ROOT, NodeKind::Machine(group));
    let clip = add_clip(layer, "Land", group, dice);
    let end = add_node(layer, "End", group, NodeKind::End);
    layer.groups[group.0].end = Some(end);
    add_start(layer, group, clip);
    let blend = Blend::Seconds(dice.pick(&[0.0, 0.05]));
    layer.add_transition(Transition {
        exit_time: Some(1.0),
        blend,
        ..plain(clip, end, Guard::ALWAYS)
    });
}

fn layer(engine: Engine, travels: bool, dice: &mut Dice) -> Layer {
    let mut layer = Layer::new("Base");
    MOVES.iter().for_each(|state| _ = add_clip(&mut layer, state.name(), GroupId::ROOT, dice));
    if engine == Engine::Godot4 && dice.one_in(2) {
        nest_land(&mut layer, dice);
    } else {
        add_clip(&mut layer, "Land", GroupId::ROOT, dice);
    }
    layer.groups[0].default = Some(StateId(0));
    if engine == Engine::Godot4 {
        add_start(&mut layer, GroupId::ROOT, StateId(0));
    }
    let mut transitions = complete(engine, dice);
    (0..1 + dice.below(3)).for_each(|_| change(engine, &mut transitions, dice));
    for (listed, one) in transitions.into_iter().enumerate() {
        if engine == Engine::Unity
            || !matches!((one.from, one.to), (From::State(a), To::State(b)) if a == b)
        {
            let guard = if travels { Guard::ALWAYS } else { one.guard };
            layer.add_transition(Transition { guard, manual: travels, listed, ..one });
        }
    }
    layer
}

pub(super) fn generated(engine: Engine, dice: &mut Dice) -> (Graph, Binding, Config) {
    let travels = engine != Engine::Unity && dice.one_in(4);
    let layer = layer(engine, travels, dice);
    let parameters = [
        (Kind::Bool, dice.pick(&["grounded", "grounded", "grounded", "ground_contact"])),
        (Kind::Float, dice.pick(&["speed", "speed", "abs(velocity_x)", "abs(move) * 2"])),
        (Kind::Float, dice.pick(&["velocity_y", "velocity_y", "velocity_y * 2 * !grounded"])),
        (Kind::Bool, "dashing"),
        (Kind::Trigger, dice.pick(&["jumped", "jumped", "jump_pressed"])),
    ];
    let formula = |text: &str| Formula::parse(text).unwrap();
    let feeds =
        parameters.iter().enumerate().map(|(id, (_, text))| (ParameterId(id), formula(text)));
    let when = dice.pick(&["", " && entered"]);
    let requests = MOVES.iter().enumerate().filter(|_| travels).map(|(id, state)| {
        (Request::Travel(StateId(id)), formula(&format!("state == {}{when}", state.name())))
    });
    let role = |StateId(id)| match MOVES.get(id) {
        Some(&state) => Role { states: States::only(state), between: false },
        None => Role { states: States::default(), between: true },
    };
    let binding = Binding {
        layer: 0,
        feeds: feeds.collect(),
        requests: requests.collect(),
        asked_for: Vec::new(),
        roles: layer.state_ids().map(role).collect(),
        publish: if dice.one_in(5) { Publish::Before } else { Publish::After },
        frames_per_step: dice.pick(&[1, 1, 2]),
        air_dash: true,
        moves: None,
        optional: OptionalMoves::default(),
        origin: Origin::Declared,
        ambiguous: Vec::new(),
    };
    let mut config = Config::default();
    config.dash.enabled = dice.one_in(2);
    config.jump.air_jumps = dice.pick(&[0, 0, 1]);
    config.jump.coyote_time = dice.pick(&[0.0, 0.1]);
    config.jump.buffer_time = dice.pick(&[0.0, 0.1]);
    config.wall.jump = dice.one_in(6);
    let parameters = parameters.map(|(kind, text)| Parameter::new(text, kind));
    (Graph::new(engine, parameters.into(), vec![layer]), binding, config)
}
