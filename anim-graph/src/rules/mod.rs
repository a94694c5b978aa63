//! One check a file, each with its documentation beside it. Each returns faults as plain data.

mod catalog;
mod clip_flash;
mod dead_end;
mod finding;
mod flicker_loop;
mod ignored_transition;
mod impossible_transition;
mod late_clip;
pub(crate) mod logic;
mod missing_transition;
mod restart_loop;
mod shadowed_transition;
mod stale_trigger;
mod undeclared_parameter;
mod unreachable_state;
mod unused_parameter;
mod wording;

pub(crate) use catalog::Doc;
pub use catalog::Rule;
pub(crate) use finding::{Detail, Fault, Subject};
pub use finding::{Finding, Related, Severity};
use logic::Analysis;
pub(crate) use unused_parameter::find as unused_parameters;

use crate::binding::Binding;
use crate::explore::playtest::Outcome;

/// A layer that binds to the controller, and what playing them together showed.
pub(crate) struct Player {
    pub(crate) binding: Binding,
    pub(crate) outcome: Outcome,
    /// In seconds.
    pub(crate) tolerance: f32,
}

pub(crate) fn check_layer(analysis: &Analysis<'_>, player: Option<&Player>) -> Vec<Fault> {
    let mut faults = ignored_transition::find(analysis);
    faults.extend(undeclared_parameter::find(analysis));
    faults.extend(impossible_transition::find(analysis));
    faults.extend(shadowed_transition::find(analysis));
    faults.extend(unreachable_state::find(analysis));
    faults.extend(dead_end::find(analysis, player.is_some()));
    faults.extend(restart_loop::find(analysis, player));
    faults.extend(flicker_loop::find(analysis, player));
    if let Some(player) = player {
        let mender = &wording::Mender::new(analysis, player);
        faults.extend(missing_transition::find(analysis, player, mender));
        faults.extend(late_clip::find(analysis, player, mender));
        faults.extend(clip_flash::find(analysis, player, mender));
        faults.extend(stale_trigger::find(analysis, player));
    }
    faults
}
