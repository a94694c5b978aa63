//! The states that a controller has beyond the default five, and the names that stand for them.

use controller_fsm::{ConfigWithMoves, Drive, Moves, State};

use super::{Activity, States};
use crate::graph::{Kind, is_always_listed};
use crate::text::{as_state_name, last_name, listed, words};

/// Other names for the built-in ones. Of two that share a name, the first that is on has it.
const OTHER_NAMES: &[(State, &[&str])] = &[
    (State::WallSlide, &["slide wall"]),
    (State::Climb, &["wall climb", "climb wall", "wall grab", "wall cling"]),
    (State::Crouch, &["duck"]),
    (State::Ladder, &["ladder climb", "climb ladder", "climb"]),
    (State::Ledge, &["ledge grab", "ledge hang", "grab ledge", "hang"]),
];
/// Words that say nothing of which move is meant.
const FILLER: &str = "is in on b m do player character hero anim trigger";
/// Words that end the name of one of several clips for a move, as in `CrouchWalk`.
const VARIANTS: &str = "idle walk move loop";

/// The built-in moves that a config turns on, and the game's own.
#[derive(Clone, Debug, Default)]
pub(crate) struct OptionalMoves {
    pub(crate) states: States,
    pub(crate) own: Moves,
}

impl OptionalMoves {
    pub(crate) fn of(controller: &ConfigWithMoves) -> Self {
        let character = controller.controller().ok();
        let is_on = |state: &&State| character.as_ref().is_some_and(|one| one.enables(**state));
        let built_in = State::ALL.iter().filter(is_on).map(|&state| Activity::from(state));
        let all = built_in.chain(controller.moves.ids().map(Activity::from));
        Self { states: all.filter(|one| !one.is_basic()).collect(), own: controller.moves.clone() }
    }

    pub(crate) fn name(&self, activity: Activity) -> String {
        activity.name(&self.own)
    }

    /// The formula that holds in this state.
    pub(crate) fn test(&self, activity: Activity) -> String {
        format!("state == {}", as_state_name(&self.name(activity)))
    }

    /// The states that a name such as `Jump`, `Airborne` or `Roll` stands for.
    pub(crate) fn named(&self, name: &str) -> Result<States, String> {
        let built_in = State::ALL.iter().map(|&state| Activity::from(state));
        let all: Vec<_> = built_in.chain(self.own.ids().map(Activity::from)).collect();
        let paths = Kind::Choice(all.iter().map(|one| one.path(&self.own)).collect());
        let found = paths.choices_within(name)?.into_iter().map(|index| all[index]);
        // A superstate stands for a state that is off only where stored bindings rely on that.
        let is_single = paths.choice(name).is_some();
        let counts = |one: &Activity| is_always_listed(one.state()) || self.states.has(*one);
        Ok(found.filter(|one| is_single || counts(one)).collect())
    }

    /// For each name of a graph's state or parameter, the move that it plainly speaks of.
    pub(super) fn guess(&self, names: &[&str]) -> Vec<Option<Activity>> {
        if self.states.is_empty() {
            return vec![None; names.len()];
        }
        let mut moves: Vec<_> = self.states.iter().map(|one| (one, one.path(&self.own))).collect();
        // Of two moves with like names, the one that has no exact match yet comes first.
        moves.sort_by_key(|(_, path)| names.contains(&last_name(path)));
        let mut likely = Vec::new();
        for (one, path) in &moves {
            let inner = ["Grounded/", "Airborne/"].iter().find_map(|top| path.strip_prefix(top));
            likely.extend([last_name(path), inner.unwrap_or(path)].map(|name| (*one, stem(name))));
        }
        for &(state, others) in OTHER_NAMES.iter().filter(|(state, _)| self.states.has(*state)) {
            likely.extend(others.iter().map(|name| (state.into(), stem(name))));
        }
        let by_stem = |name: &str| {
            let wanted = Some(stem(name)).filter(|stem| !stem.is_empty())?;
            likely.iter().find(|(_, stem)| *stem == wanted).map(|&(one, _)| one)
        };
        let guess = |name: &&str| {
            let exact = moves.iter().find(|(_, path)| last_name(path) == *name);
            exact.map(|&(one, _)| one).or_else(|| by_stem(name)).or_else(|| {
                let mut words = words(name);
                words.pop_if(|last| listed(VARIANTS, last))?;
                by_stem(&words.join(" "))
            })
        };
        names.iter().map(guess).collect()
    }
}

/// `isWallSliding` and `wall_slide` give the same, and `Hit1` and `Hit2` do not.
fn stem(name: &str) -> String {
    let mut words = words(name);
    if words.iter().any(|word| !listed(FILLER, word)) {
        words.retain(|word| !listed(FILLER, word));
    }
    let whole = words.concat();
    let cut = ["ing", "e"].iter().find_map(|ending| whole.strip_suffix(ending));
    let mut letters: Vec<_> = cut.filter(|cut| cut.len() > 2).unwrap_or(&whole).chars().collect();
    letters.dedup();
    letters.into_iter().chain(name.chars().filter(|c| c.is_numeric())).collect()
}
