//! One check a file, each with its documentation beside it. Each returns faults as plain data.

mod broken_track;
mod catalog;
mod clip_flash;
mod dead_end;
mod endless_wait;
mod finding;
mod flicker_loop;
mod ignored_transition;
mod impossible_transition;
mod late_clip;
pub(crate) mod logic;
mod mender;
mod misses;
mod missing_transition;
mod names;
mod parked;
mod player;
mod restart_loop;
mod shadowed_transition;
mod siblings;
mod stale_trigger;
mod travel_advice;
mod trials;
mod undeclared_parameter;
mod unheard_event;
mod unknown_clip;
mod unknown_parameter;
mod unknown_state;
mod unreachable_state;
mod unused_parameter;
mod unwired_animator;
mod unwritten_parameter;
mod way_in;
mod wiring;
mod wording;

pub(crate) use catalog::Doc;
pub use catalog::Rule;
#[cfg(feature = "cli")]
pub(crate) use finding::Excerpt;
pub(crate) use finding::{Detail, Edit, Fault, Fix, Subject};
pub use finding::{Finding, Related, Severity};
use logic::Analysis;
pub(crate) use player::{Player, ReadFrom};
pub(crate) use unused_parameter::find as unused_parameters;
pub(crate) use wiring::{Wiring, WiringFault};

pub(crate) fn check_layer(analysis: &Analysis<'_>, player: Option<&Player>) -> Vec<Fault> {
    let mut faults = Vec::new();
    if !analysis.layer.is_clip_list {
        faults.extend(ignored_transition::find(analysis, player));
        faults.extend(undeclared_parameter::find(analysis));
        faults.extend(impossible_transition::find(analysis));
        faults.extend(shadowed_transition::find(analysis));
        faults.extend(unreachable_state::find(analysis, player));
        faults.extend(dead_end::find(analysis, player));
        faults.extend(restart_loop::find(analysis, player));
        faults.extend(flicker_loop::find(analysis, player));
        faults.extend(unwritten_parameter::find(analysis, player.is_some()));
    }
    if let Some(player) = player {
        let mender = &mender::Mender::new(analysis, player);
        faults.extend(missing_transition::find(analysis, player, mender));
        faults.extend(late_clip::find(analysis, player, mender));
        faults.extend(clip_flash::find(analysis, player, mender));
        faults.extend(stale_trigger::find(analysis, player));
    }
    parked::lower(analysis, player.is_some(), &mut faults);
    faults
}

/// The rules that join scripts, objects and clips to the graphs.
pub(crate) fn check_game(wiring: &Wiring<'_>) -> Vec<WiringFault> {
    let rules = [
        unknown_parameter::find,
        unknown_state::find,
        unknown_clip::find,
        unheard_event::find,
        broken_track::find,
        unwired_animator::find,
        endless_wait::find,
    ];
    rules.iter().flat_map(|find| find(wiring)).collect()
}
