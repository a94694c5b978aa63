//! A 2D platformer character as one hierarchical state machine.
//!
//! ```text
//! Grounded { Idle, Run }    Airborne { Jump, Fall }    Dashing
//! ```
//!
//! The host owns collision: it tells [`Controller::step`] what is pressed and what is touched, and
//! moves its body by the result. Up is +y, time is in seconds, and lengths are in the host's units.
//!
//! ```
//! use controller_fsm::{Cause, Config, Contacts, Controller, Input, State};
//!
//! let mut player = Controller::new(Config::default())?;
//! let dt = 1.0 / 60.0;
//! player.step(dt, Input::new(), Contacts::GROUND);
//!
//! // One tick past the ledge, a press still jumps.
//! let step = player.step(dt, Input::new().press_jump(), Contacts::AIR);
//! assert_eq!(step.state, State::Jump);
//! assert_eq!(step.transition.map(|t| t.cause), Some(Cause::CoyoteJump));
//! # Ok::<(), controller_fsm::ConfigError>(())
//! ```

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
mod machine;
mod model;
mod motion;
mod schema;
mod snapshot;
mod state;
mod step;
mod timer;
mod vec2;

pub use config::{
    Config, ConfigError, DashConfig, FallConfig, Field, JumpConfig, RunConfig, Unit, WallConfig,
};
pub use controller::Controller;
pub use drive::{Drive, Tick};
pub use event::{Event, EventIter, Events, Refusal};
pub use input::{Contacts, Input};
pub use latch::InputLatch;
pub use model::{Model, Situation};
pub use state::{Cause, State, Transition};
pub use step::{Signals, Step};
pub use timer::Timer;
pub use vec2::Vec2;
