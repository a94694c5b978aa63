#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod clock;
mod config;
mod controller;
mod drive;
mod event;
mod explain;
mod input;
mod latch;
mod live;
mod machine;
mod model;
mod motion;
mod schema;
mod set;
mod snapshot;
mod state;
mod step;
mod timer;
mod tuning;
mod vec2;

pub use config::{
    Config, ConfigError, DashConfig, FallConfig, Field, JumpConfig, RunConfig, Unit, WallConfig,
};
pub use controller::Controller;
pub use drive::{Advance, Drive, Tick};
pub use event::{Event, EventIter, Events, Refusal};
pub use input::{Contacts, Input};
pub use latch::InputLatch;
pub use model::{Model, Situation, Successor};
pub use state::{Cause, State, Transition};
pub use step::{Signals, Step};
pub use timer::Timer;
pub use vec2::Vec2;
