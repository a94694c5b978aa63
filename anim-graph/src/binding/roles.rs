//! What each state of a graph stands for: by its name first, and then by how it is wired.

use std::collections::BTreeMap;

use controller_fsm::State::{self, Dashing, Fall, Idle, Jump, Run};

use super::meaning::Meaning;
use super::{OptionalMoves, Role, States};
use crate::graph::{From, Graph, Guard, Layer, Motion, NodeKind, StateId, Test, To, Transition};
use crate::text::{listed, words};

/// Each is a stem: a word matches if it starts or ends with it.
const STEMS: &[(&[State], &str)] = &[
    (&[Idle], "idle idling stand 待机 站立"),
    (&[Run], "run walk move moving sprint jog 跑 走 移动"),
    (&[Jump], "jump rise rising ascend takeoff 跳"),
    (&[Fall], "fall descend 下落 坠落"),
    (&[Dashing], "dash 冲刺"),
];
const WHOLE_WORDS: &[(&[State], &str)] = &[
    (&[Jump], "hop leap"),
    (&[Idle, Run], "locomotion movement ground grounded"),
    (&[Jump, Fall], "air airborne aerial midair inair apex peak"),
];
/// A state with one of these in its name is the game's own, whatever else the name says.
const ACTIONS: &str = "attack atk hurt damage crouch duck crawl wall climb ladder ledge swim shoot fire throw slash punch kick block guard cast carry push pull grab hang slide sliding roll dodge glide double second triple power super slam pound stomp stun knock sneak reload obst dead death 攻击 受伤 蹲 墙 爬 二段";
const SHORT_ACTIONS: &str = "hit die aim gun sit use";
const BETWEEN: &str = "land turn skid brak stop recover restor 落地 转身";
const FINAL: &str = "dead death dying died defeat victory gameover destroy despawn respawn kill finish complete celebrat explo 死";
const SHORT_FINAL: &str =
    "die dies win wins won lose lost ko end over goal exit disappear desappear vanish faint";

fn has_stem(words: &[String], stems: &str) -> bool {
    let matches = |word: &String, stem: &str| {
        word.starts_with(stem) || word.ends_with(stem) || (!stem.is_ascii() && word.contains(stem))
    };
    words.iter().any(|word| stems.split(' ').any(|stem| matches(word, stem)))
}

fn has_word(words: &[String], list: &str) -> bool {
    words.iter().any(|word| listed(list, word))
}

/// Whether the state's name says that nothing is meant to follow it.
pub(crate) fn is_final(layer: &Layer, state: StateId) -> bool {
    let words = words(&layer.path(state).join(" "));
    let moves = STEMS.iter().any(|(_, stems)| has_stem(&words, stems));
    has_stem(&words, FINAL) || (has_word(&words, SHORT_FINAL) && !moves)
}

/// The controller's states that its name alone speaks of.
pub(crate) fn named_moves(layer: &Layer, state: StateId) -> States {
    by_name(layer, state, shared_prefix(layer)).unwrap_or_default().states
}

/// Whether its name says nothing of what it is for.
pub(crate) fn is_nameless(layer: &Layer, state: StateId) -> bool {
    by_name(layer, state, shared_prefix(layer)).is_none()
}

/// Whether its states' names speak of the ground and of the air, however they are wired.
pub(crate) fn names_a_players_moves(layer: &Layer) -> bool {
    let (mut named, prefix) = (States::default(), shared_prefix(layer));
    layer
        .state_ids()
        .filter_map(|state| by_name(layer, state, prefix))
        .for_each(|role| named.add(role.states));
    named.has(Run) && named.meets(States::AIR)
}

/// How many bytes of whole words all the states' names begin with, such as `WallKnight_`.
fn shared_prefix(layer: &Layer) -> usize {
    let mut names = layer.states.iter().map(|node| &*node.name);
    let first = names.next().unwrap_or_default();
    let is_shared = |&length: &usize| {
        names.clone().all(|name| name.len() > length && name.starts_with(&first[..length]))
    };
    let starts = first.char_indices().filter(|&(_, c)| !c.is_lowercase()).map(|(at, _)| at);
    let ends_word =
        |&length: &usize| names.clone().all(|name| !name[length..].starts_with(char::is_lowercase));
    starts
        .take_while(is_shared)
        .filter(ends_word)
        .last()
        .filter(|_| layer.states.len() > 2)
        .unwrap_or(0)
}

/// `None` where the name, without its first `prefix` bytes, says nothing.
fn by_name(layer: &Layer, state: StateId, prefix: usize) -> Option<Role> {
    if !layer.has_clip(state) {
        return Some(Role::default());
    }
    let mut path = layer.path(state);
    path.last_mut().into_iter().for_each(|name| *name = name.get(prefix..).unwrap_or(name));
    let whole = words(&path.join(" "));
    if words(&layer[state].name).concat() == "wallslide" {
        return Some(Role { states: States::of(&[State::WallSlide]), between: false });
    }
    if has_stem(&whole, ACTIONS) || has_word(&whole, SHORT_ACTIONS) || is_final(layer, state) {
        return Some(Role::default());
    }
    let of_words = |words: Vec<String>| {
        let mut states = States::default();
        STEMS
            .iter()
            .filter(|(_, stems)| has_stem(&words, stems))
            .for_each(|(meant, _)| states.add(States::of(meant)));
        let is_air_jump = states.has(Jump) && has_word(&words, "air");
        if states.is_empty() || states.meets(States::AIR) {
            WHOLE_WORDS
                .iter()
                .filter(|(_, list)| has_word(&words, list))
                .for_each(|(meant, _)| states.add(States::of(meant)));
        }
        if states.has(Jump) && has_word(&words, "down mid middle top loop end") {
            states.add(States::AIR);
        }
        let between =
            has_stem(&words, BETWEEN) || (!states.is_empty() && has_word(&words, "to end"));
        match (between, is_air_jump) {
            (_, true) => Some(Role::default()),
            _ if has_stem(&words, "land") => Some(Role { states: States::default(), between }),
            _ => (between || !states.is_empty()).then_some(Role { states, between }),
        }
    };
    path.iter().rev().find_map(|name| of_words(words(name)))
}

fn by_clips(motion: &Motion) -> States {
    by_names(if motion.blended.is_empty() {
        std::slice::from_ref(&motion.clip)
    } else {
        &motion.blended
    })
}

/// What the names of some clips speak of.
fn by_names(clips: &[String]) -> States {
    let mut states = States::default();
    for words in clips.iter().map(|clip| words(clip)).filter(|words| !has_stem(words, ACTIONS)) {
        STEMS
            .iter()
            .filter(|(_, stems)| has_stem(&words, stems))
            .for_each(|(meant, _)| states.add(States::of(meant)));
    }
    states
}

pub(super) struct Wiring<'a> {
    pub(super) graph: &'a Graph,
    pub(super) layer: &'a Layer,
    /// By parameter.
    pub(super) meanings: &'a [Option<(Meaning, bool)>],
    /// What the game's scripts were seen to show in each of the controller's states.
    pub(super) seen: Option<&'a [(State, StateId)]>,
    /// The states that its scripts ask for by name, if they were seen to ask for any.
    pub(super) played: &'a [StateId],
    pub(super) optional: &'a OptionalMoves,
}

impl Wiring<'_> {
    pub(super) fn roles(&self) -> Vec<Role> {
        let layer = self.layer;
        let prefix = self.seen.map_or(0, |_| shared_prefix(layer));
        let mut roles: Vec<Option<Role>> =
            layer.state_ids().map(|state| by_name(layer, state, prefix)).collect();
        for (state, states) in self.optional_states() {
            roles[state.0] = Some(Role { states, between: false });
        }
        let mut named = States::default();
        roles.iter().flatten().for_each(|role| named.add(role.states));
        for state in layer.state_ids() {
            let mut mixed = self.by_blend(state);
            if self.seen.is_some() {
                mixed.add(by_names(&layer[state].motion.blended));
            }
            let motion = &layer[state].motion;
            match &mut roles[state.0] {
                // A state called Land that plays `fall` is for falling.
                Some(role)
                    if !self.played.is_empty()
                        && role.between
                        && role.states.is_empty()
                        && by_clips(motion) == States::of(&[Fall]) =>
                {
                    *role = Role { states: by_clips(motion), between: false };
                }
                Some(role) if role.states.meets(mixed) => {
                    let is_told = !layer[state].motion.blended.is_empty();
                    let unnamed = mixed
                        .iter()
                        .filter(|&state| is_told || mixed == States::AIR || !named.has(state));
                    role.states.add(unnamed.collect());
                }
                role @ None if !mixed.is_empty() => {
                    *role = Some(Role { states: mixed, between: false })
                }
                _ => {}
            }
        }
        for &(meant, state) in self.seen.unwrap_or_default() {
            let is_taken =
                roles.iter().flatten().any(|role| role.is_definite() && role.states.has(meant));
            let jump =
                roles[state.0].as_mut().filter(|role| role.is_definite() && role.states.has(Jump));
            if let Some(jump) =
                jump.filter(|_| !is_taken && meant == Fall && !self.played.is_empty())
            {
                // With no clip for falling, the jump's is the one for the air.
                jump.states.add(States::AIR);
            } else if !is_taken
                && roles[state.0].is_none_or(Role::is_foreign)
                && (self.played.is_empty() || is_nameless(layer, state))
            {
                roles[state.0] = Some(Role { states: States::of(&[meant]), between: false });
                named.add(States::of(&[meant]));
            }
        }
        let start = layer.start().map(|state| (state, States::of(&[Idle])));
        let entered =
            self.edges().map(|(transition, target)| (target, self.by_guard(&transition.guard)));
        for (state, states) in start.into_iter().chain(entered) {
            if !states.is_empty() && !states.meets(named) {
                roles[state.0].get_or_insert(Role { states, between: false });
            }
        }
        let mut roles: Vec<Role> = roles.into_iter().map(Option::unwrap_or_default).collect();
        // A machine shows nothing itself, but for the moment before it begins.
        for state in
            layer.state_ids().filter(|&state| matches!(layer[state].kind, NodeKind::Machine(_)))
        {
            roles[state.0].between = true;
        }
        self.drop_unwired(&mut roles);
        if self.played.is_empty() {
            self.share_the_arc(&mut roles);
        } else {
            self.let_jumps_end(&mut roles);
        }
        roles
    }

    /// The states that are named for an optional move, with or without a prefix that all share.
    fn optional_states(&self) -> Vec<(StateId, States)> {
        if self.optional.states.is_empty() {
            return Vec::new();
        }
        let guess = |prefix: usize| {
            let names = self.layer.states.iter().map(|node| &node.name[prefix..]);
            self.optional.guess(&names.collect::<Vec<_>>())
        };
        let (whole, short) = (guess(0), guess(shared_prefix(self.layer)));
        let clips = self.layer.state_ids().filter(|&state| self.layer.has_clip(state));
        clips
            .filter_map(|state| Some((state, States::only(whole[state.0].or(short[state.0])?))))
            .collect()
    }

    /// Each transition that the engine considers, with the state that it leads to by default.
    pub(super) fn edges(&self) -> impl Iterator<Item = (&Transition, StateId)> {
        let policy = self.graph.engine.policy();
        let considered = self
            .layer
            .transitions_by_path()
            .into_iter()
            .filter(move |&id| self.layer.opens_group(id) || policy.considers(&self.layer[id]))
            .map(|id| &self.layer[id]);
        considered.filter_map(|transition| match transition.to {
            To::State(state) => Some((transition, state)),
            To::Group(group) => Some((transition, self.layer[group].default?)),
            To::Exit(_) | To::Nowhere => None,
        })
    }

    fn by_blend(&self, state: StateId) -> States {
        let mixes =
            |wanted| {
                self.layer[state].motion.mixed_by.iter().any(
                    |id| matches!(self.meanings[id.0], Some((meaning, _)) if meaning == wanted),
                )
            };
        match (mixes(Meaning::Vertical), mixes(Meaning::Across)) {
            (true, _) => States::AIR,
            (false, true) => States::GROUND,
            (false, false) => States::default(),
        }
    }

    /// What a guard of one test says that the character has begun to do.
    fn by_guard(&self, guard: &Guard) -> States {
        let Guard::Test(test) = guard else { return States::default() };
        let Some((meaning, negated)) = self.meanings[test.parameter.0] else {
            return States::default();
        };
        let up = if self.graph.engine.policy().y_points_down { -1e9 } else { 1e9 };
        let at = |value: f64| test.op.holds(value, test.value) != negated;
        States::of(match meaning {
            Meaning::Moving | Meaning::Across if !at(0.0) => &[Run],
            Meaning::Jumping | Meaning::Rising if !at(0.0) => &[Jump],
            Meaning::Falling if !at(0.0) => &[Fall],
            Meaning::Dashing if !at(0.0) => &[Dashing],
            Meaning::Air if !at(0.0) => &[Jump, Fall],
            Meaning::Ground if at(0.0) => &[Jump, Fall],
            Meaning::Vertical if !at(0.0) && at(up) => &[Jump],
            Meaning::Vertical if !at(0.0) => &[Fall],
            _ => &[],
        })
    }

    /// Nothing is expected of a state that neither a path nor a known request leads to, unless it is
    /// for a move that was turned on.
    fn drop_unwired(&self, roles: &mut [Role]) {
        let mut wired = vec![false; roles.len()];
        let mut targets: BTreeMap<From, Vec<StateId>> = BTreeMap::new();
        for (transition, target) in self.edges() {
            let from =
                if let From::State(_) = transition.from { transition.from } else { From::AnyState };
            targets.entry(from).or_default().push(target);
        }
        let mut pending: Vec<StateId> =
            self.layer.groups.iter().filter_map(|group| group.default).collect();
        pending.extend(targets.remove(&From::AnyState).into_iter().flatten());
        pending.extend(self.played);
        // A clip for falling that the scripts forgot is still what a fall should show.
        let falls =
            self.layer.state_ids().filter(|state| roles[state.0].states == States::of(&[Fall]));
        pending.extend(falls.filter(|_| !self.played.is_empty()));
        while let Some(state) = pending.pop() {
            wired[state.0] = true;
            pending.extend(targets.remove(&From::State(state)).into_iter().flatten());
        }
        roles
            .iter_mut()
            .zip(wired)
            .filter(|(role, wired)| !wired && !role.states.meets(self.optional.states))
            .for_each(|(role, _)| *role = Role::default());
    }

    /// A fall that the author made to follow the end of the jump's clip may begin while it still rises.
    fn let_jumps_end(&self, roles: &mut [Role]) {
        for (transition, target) in
            self.edges().filter(|(one, _)| one.exit_time.is_some() && one.guard.is_always())
        {
            if matches!(transition.from, From::State(source) if roles[source.0].states.has(Jump))
                && roles[target.0].states.has(Fall)
            {
                roles[target.0].states.add(States::AIR);
            }
        }
    }

    /// Where nothing in the graph marks the apex, its Jump or its Fall is meant to cover both halves.
    fn share_the_arc(&self, roles: &mut [Role]) {
        let only = |roles: &[Role], state: StateId, one: State| {
            roles[state.0].states == States::of(&[one])
        };
        let marks_apex = |transition: &Transition| {
            transition.guard.has_test(|Test { parameter, .. }| match self.meanings[parameter.0] {
                Some((meaning, _)) => {
                    use Meaning::{Falling, Jumping, Rising, Vertical};
                    matches!(meaning, Vertical | Falling | Rising | Jumping)
                }
                // A number of unknown meaning may name the whole state.
                None => !self.graph.parameters[parameter.0].kind.is_flag(),
            })
        };
        let into_fall: Vec<_> =
            self.edges().filter(|&(_, target)| only(roles, target, Fall)).collect();
        let mut shared = Vec::new();
        if !into_fall.is_empty() && !into_fall.iter().any(|(transition, _)| marks_apex(transition))
        {
            shared.extend(self.layer.state_ids().filter(|&state| only(roles, state, Jump)));
        }
        let after_jump = |transition: &Transition| match transition.from {
            From::State(source) => roles[source.0].states.has(Jump),
            _ => false,
        };
        shared.extend(
            into_fall
                .iter()
                .filter(|(transition, _)| after_jump(transition) && !marks_apex(transition))
                .map(|&(_, target)| target),
        );
        shared.into_iter().for_each(|state| roles[state.0].states.add(States::AIR));
    }
}
