//! The controller, through its public API alone.

mod config;
mod controls;
mod dashing;
mod jumping;
mod properties;
mod released;
mod reported_faults;
mod rig;
mod rollback;
mod running;
mod snapshots;
mod time;
mod walls;
