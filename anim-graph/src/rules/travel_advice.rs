//! The advice for a fault in a graph that scripts drive with `travel` or `play`.

use controller_fsm::State;

use super::logic::Analysis;
use crate::binding::{Binding, States};
use crate::explore::playtest::Case;
use crate::graph::{From, StateId, To};

fn doing(state: State) -> &'static str {
    match state {
        State::Idle => "stands on the floor",
        State::Run => "runs on the floor",
        State::Jump => "rises from a jump",
        State::Fall => "falls, from a ledge as from a jump",
        State::Dashing => "dashes",
        _ => "is in that state",
    }
}

impl Analysis<'_> {
    /// With the state that should show. `None` where parameters, and not requests, should lead there.
    pub(super) fn advise_on_requests(
        &self,
        binding: &Binding,
        case: &Case,
    ) -> Option<(String, StateId)> {
        let layer = self.layer;
        let right = layer.state_ids().filter(|&state| {
            layer.has_clip(state) && binding.role(state).states.has(case.expected)
        });
        let is_asked = |state: StateId| {
            binding.requests.iter().any(|(request, _)| request.target() == Some(state))
        };
        let target = right.min_by_key(|&state| {
            (binding.role(state).states != States::of(&[case.expected]), !is_asked(state))
        })?;
        let has_feeds = binding.feeds.iter().any(|(_, formula)| !formula.is_constant());
        if binding.requests.is_empty() || (has_feeds && !is_asked(target)) {
            return None;
        }
        let (from, to) = (self.name(case.from), self.name(target));
        let leaving = layer.leaving(From::State(case.from)).iter().map(|&id| &layer[id]);
        let direct = leaving.clone().find(|one| !one.muted && one.to == To::State(target));
        let advice = match direct {
            Some(one) if is_asked(target) && one.exit_time.is_some() => {
                format!("set the Switch Mode of {from} → {to} to Immediate")
            }
            None if is_asked(target) && leaving.count() > 0 => {
                format!(
                    "add {from} → {to} with Switch Mode Immediate, so that `travel` goes straight there"
                )
            }
            _ => {
                let call = if layer.is_clip_list { "play" } else { "travel to" };
                format!(
                    "{call} {to}, and nothing else, whenever the character {}",
                    doing(case.expected)
                )
            }
        };
        Some((advice, target))
    }
}
