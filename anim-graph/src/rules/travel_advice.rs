//! The advice for a fault in a graph that scripts drive with `travel` or `play`.

use controller_fsm::State;

use super::logic::Analysis;
use crate::binding::{Activity, Binding, States};
use crate::explore::playtest::Case;
use crate::graph::{From, StateId, To};

fn doing(binding: &Binding, activity: Activity) -> String {
    let phrase = match activity.state() {
        State::Idle => "stands on the floor",
        State::Run => "runs on the floor",
        State::Jump => "rises from a jump",
        State::Fall => "falls, from a ledge as from a jump",
        State::Dashing => "dashes",
        _ => return format!("is in {}", binding.optional.name(activity)),
    };
    phrase.to_owned()
}

impl Analysis<'_> {
    /// With the state that should show. `None` where parameters, and not requests, should lead there.
    pub(super) fn advise_on_requests(
        &self,
        binding: &Binding,
        case: &Case,
    ) -> Option<(String, StateId)> {
        let (layer, role) = (self.layer, |state| binding.role(state));
        let is_right =
            |&state: &StateId| layer.has_clip(state) && role(state).states.has(case.expected);
        let asked = case.asked.filter(is_right);
        let rank = |&state: &StateId| {
            (
                role(state).between,
                role(state).states != States::only(case.expected),
                !binding.asked_for.contains(&state),
            )
        };
        let target = asked.or(layer.state_ids().filter(is_right).min_by_key(rank))?;
        let has_feeds = binding.feeds.iter().any(|(_, formula)| !formula.is_constant());
        if binding.requests.is_empty()
            || (has_feeds && asked.is_none() && !binding.asked_for.contains(&target))
        {
            return None;
        }
        let (from, to) = (self.name(case.from), self.name(target));
        let leaving = |state| {
            layer.leaving(From::State(state)).iter().map(|&id| &layer[id]).filter(|one| !one.muted)
        };
        let escape = leaving(target)
            .find(|one| !one.manual && one.guard.is_always() && one.exit_time.is_none());
        let advice = match (
            asked,
            escape,
            leaving(case.from).find(|one| one.to == To::State(target)),
        ) {
            (None, ..) => {
                let call = if layer.is_clip_list { "play" } else { "travel to" };
                format!(
                    "{call} {to}, and nothing else, whenever the character {}",
                    doing(binding, case.expected)
                )
            }
            (_, Some(one), _) => format!(
                "set the Advance Mode of {} to Enabled, or {to} is left at once",
                self.arrow_of(one)
            ),
            (.., Some(one)) if one.exit_time.is_some() => {
                format!("set the Switch Mode of {from} → {to} to Immediate")
            }
            (.., Some(_)) => {
                format!("shorten the Xfade Time of the transitions on the way to {to}")
            }
            (.., None) if layer.is_clip_list => format!("play {to} sooner"),
            (.., None) => format!(
                "add {from} → {to} with Switch Mode Immediate, so that `travel` goes straight there"
            ),
        };
        Some((advice, target))
    }
}
