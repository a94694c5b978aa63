//! The advice for a fault in a graph that scripts drive with `travel` or `play`.

use controller_fsm::State;

use super::logic::Analysis;
use crate::binding::{Activity, Binding, States};
use crate::explore::playtest::Case;
use crate::graph::{Change, From, Guard, Setting, StateId, To, Transition};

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
    /// With the state that should show, and any change to the graph.
    /// `None` where parameters, and not requests, should lead there.
    pub(super) fn advise_on_requests(
        &self,
        binding: &Binding,
        case: &Case,
    ) -> Option<(String, StateId, Option<Change>)> {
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
            layer.leaving(From::State(state)).iter().copied().filter(|&id| !layer[id].muted)
        };
        let escape = leaving(target).find(|&id| {
            !layer[id].manual && layer[id].guard.is_always() && layer[id].exit_time.is_none()
        });
        let direct = leaving(case.from).find(|&id| layer[id].to == To::State(target));
        let (advice, change) = match (asked, escape, direct) {
            (None, ..) => {
                let call = if layer.is_clip_list { "play" } else { "travel to" };
                let doing = doing(binding, case.expected);
                (format!("{call} {to}, and nothing else, whenever the character {doing}"), None)
            }
            (_, Some(id), _) => (
                format!(
                    "{to} is left at once, by {}; give that a condition, or leave it to `travel`",
                    self.arrow(id)
                ),
                Some(Change::Set(id, Setting::Manual(true))),
            ),
            (.., Some(id)) if layer[id].exit_time.is_some() => (
                format!("let {from} → {to} fire before the end of the clip"),
                Some(Change::Set(id, Setting::Waits(false))),
            ),
            (.., Some(_)) => {
                (format!("shorten the Xfade Time of the transitions on the way to {to}"), None)
            }
            (.., None) if layer.is_clip_list => (format!("play {to} sooner"), None),
            (.., None) => {
                let new = Transition::new(From::State(case.from), To::State(target), Guard::ALWAYS);
                let transition = Transition { manual: true, ..new }.into();
                (
                    format!("give `travel` a way from {from} straight to {to}"),
                    Some(Change::Add { transition, like: None, ahead_of: None }),
                )
            }
        };
        Some((advice, target, change))
    }
}
