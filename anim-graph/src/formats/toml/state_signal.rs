//! The names that `state` can be compared with, in a graph that does not list them itself.

use std::collections::BTreeSet;

use controller_fsm::{ConfigWithMoves, Drive, Moves, State};

use super::document::Document;
use crate::error::Error;
use crate::expression::{Dialect, Expr, Scope, lower, parse};
use crate::graph::{ANY_OTHER, Guard, Kind, Op, SUPERSTATES, is_always_listed, without_superstate};
use crate::limits::check_name;
use crate::source::Source;
use crate::text::{last_name, unknown};

#[derive(Default)]
pub(super) struct StateSignal {
    /// The path of each value that it can have.
    pub(super) values: Vec<String>,
    /// The game's own moves that the graph knows of.
    moves: Vec<String>,
}

impl StateSignal {
    /// With a controller, the values are its states, and a move that it lacks is refused. Without
    /// one, they allow for any controller.
    pub(super) fn new(
        source: &Source,
        document: &Document,
        controller: Option<&ConfigWithMoves>,
    ) -> Result<Self, Error> {
        let mut tested = Tested::default();
        for when in document.transitions.iter().filter_map(|one| one.get_ref().when.as_ref()) {
            // A mistake is reported when the guard itself is read.
            _ = parse(when.get_ref(), Dialect::Own).map(|expr| lower(&expr, &mut tested));
        }
        let listed = document.moves.iter().map(|name| (&**name.get_ref(), name.span().start));
        let states =
            document.states.get_ref().iter().map(|one| (one.get_ref().parts().0, one.span().start));
        let mut moves: Vec<String> = Vec::new();
        for (path, at) in listed.chain(states.filter(|(path, _)| tested.names_a_move(path))) {
            let name = last_name(check_name(path).map_err(|cause| source.error(at, cause))?);
            if moves.iter().any(|known| last_name(known) == name) {
                continue;
            }
            let fault = match controller {
                _ if is_built_in(name) => Some(format!("`{name}` is built in, so leave it out")),
                _ if moves.len() == Moves::MAX => {
                    Some(format!("this passes the limit of {} moves", Moves::MAX))
                }
                Some(controller) => lacks(&controller.moves, name),
                None => None,
            };
            if let Some(fault) = fault {
                return Err(source.error(at, fault));
            }
            moves.push(without_superstate(path).to_owned());
        }

        let character = controller.and_then(|controller| controller.controller().ok());
        let built_in = State::ALL.iter().filter(|&&state| {
            is_always_listed(state)
                || tested.0.contains(state.name())
                || character.as_ref().is_none_or(|character| character.enables(state))
        });
        let mut values: Vec<_> = built_in.map(|state| state.path().to_owned()).collect();
        match controller {
            Some(controller) => values.extend(controller.moves.ids().map(|id| id.to_string())),
            // Only the signals will tell which superstate a move is in.
            None => {
                for path in &moves {
                    values.push(path.clone());
                    values.extend(SUPERSTATES.map(|top| format!("{top}{path}")));
                }
                values.extend(SUPERSTATES.map(|top| format!("{top}{ANY_OTHER}")));
            }
        }
        Ok(Self { values, moves })
    }

    /// The values that a name stands for: a state, a move, or all in a superstate or a group.
    pub(super) fn within(&self, name: &str) -> Result<Vec<usize>, String> {
        let built_in = || State::ALL.iter().map(|state| state.path().to_owned());
        if Kind::Choice(built_in().collect()).choices_within(name).is_ok() {
            return Kind::Choice(self.values.clone()).choices_within(name);
        }
        let Ok(found) = Kind::Choice(self.moves.clone()).choices_within(without_superstate(name))
        else {
            let paths = State::ALL.iter().map(|state| state.path());
            let known = paths.chain(self.moves.iter().map(String::as_str));
            return Err(unknown("name", name, known.flat_map(|path| path.split('/')))
                + ". A move of the game's own must be one of `states`, or listed in `moves`");
        };
        let is_meant = |&value: &usize| {
            found.iter().any(|&one| last_name(&self.moves[one]) == last_name(&self.values[value]))
        };
        Ok((0..self.values.len()).filter(is_meant).collect())
    }
}

fn is_built_in(name: &str) -> bool {
    State::ALL.iter().any(|state| state.path().split('/').any(|part| part == name))
}

fn lacks(moves: &Moves, name: &str) -> Option<String> {
    let ids: Vec<_> = moves.ids().collect();
    ids.iter().all(|id| id.name() != name).then(|| match ids[..] {
        [] => format!(
            "the controller has no move `{name}`; give the file that has it with --controller, \
             or as `controller` in anim-graph.toml"
        ),
        _ => unknown("move", name, ids.iter().map(|id| id.name())),
    })
}

/// The last part of each name that a guard compares `state` with.
#[derive(Default)]
struct Tested(BTreeSet<String>);

impl Tested {
    fn names_a_move(&self, path: &str) -> bool {
        self.0.contains(last_name(path)) && !is_built_in(last_name(path))
    }
}

impl Scope for Tested {
    fn truth(&mut self, _: &Expr) -> Result<Guard, String> {
        Ok(Guard::ALWAYS)
    }

    fn against_number(&mut self, _: &Expr, _: Op, _: f64) -> Result<Guard, String> {
        Ok(Guard::ALWAYS)
    }

    fn equal(&mut self, left: &Expr, right: &Expr) -> Result<Guard, String> {
        if left.path() == "state" {
            self.0.insert(last_name(&right.path()).to_owned());
        }
        Ok(Guard::ALWAYS)
    }
}
