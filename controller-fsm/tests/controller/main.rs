//! The controller, through its public API alone.

mod config;
mod controls;
mod dashing;
mod jumping;
mod properties;
mod reported_faults;
mod rig;
mod running;
mod snapshots;
mod time;
