//! Compiles and runs the code in the README and in `docs/`.

#[doc = include_str!("../../README.md")]
mod readme {}
#[doc = include_str!("../../docs/animation.md")]
mod animation {}
#[doc = include_str!("../../docs/architecture.md")]
mod architecture {}
#[doc = include_str!("../../docs/bevy.md")]
mod bevy {}
#[doc = include_str!("../../docs/checking.md")]
mod checking {}
#[doc = include_str!("../../docs/embedding.md")]
mod embedding {}
#[doc = include_str!("../../docs/engines.md")]
mod engines {}
#[doc = include_str!("../../docs/own-states.md")]
mod own_states {}
#[doc = include_str!("../../docs/proof.md")]
mod proof {}
#[doc = include_str!("../../docs/rules.md")]
mod rules {}
#[doc = include_str!("../../docs/tuning.md")]
mod tuning {}
#[doc = include_str!("../../docs/unity.md")]
mod unity {}
#[doc = include_str!("../../docs/workbench.md")]
mod workbench {}
