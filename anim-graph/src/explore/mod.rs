//! Searches a machine: derives its graph, and finds the runs that bear it out.

mod controller;
mod lower;
mod machine;
#[cfg(feature = "check")]
pub(crate) mod playtest;
#[cfg(feature = "check")]
pub(crate) mod product;
mod proof;
mod search;
mod statig;

use std::sync::LazyLock;

use tracing::Dispatch;
use tracing::subscriber::NoSubscriber;

pub use self::statig::prove_statig;
pub use controller::{Fingerprint, Probe, prove_character, prove_controller};
pub use machine::{Declared, Machine};
pub use proof::{Proof, ProvedState, ProvedTransition, Verdict, prove};

/// A search makes millions of steps that never happened in the game, and would flood its log.
pub(crate) fn silence_tracing() -> tracing::dispatcher::DefaultGuard {
    // Not `Dispatch::none()`: under it, tracing would cache "never" for the game's own events too.
    static NOBODY: LazyLock<Dispatch> = LazyLock::new(|| Dispatch::new(NoSubscriber::new()));
    tracing::dispatcher::set_default(&NOBODY)
}
