//! The controller, through its public API alone.

mod causes;
mod climbing;
mod config;
mod controls;
mod crouching;
mod dash_options;
mod dashing;
mod flight;
mod formats;
mod impulses;
mod jumping;
mod latch;
mod own_keys;
mod own_mistakes;
mod own_order;
mod properties;
mod reach;
mod recipes;
mod released;
mod reported_faults;
mod rig;
mod rollback;
mod running;
mod snapshots;
mod time;
mod walls;
