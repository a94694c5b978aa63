use anim_graph::{Animator, Cue, Error, Graph};
use controller_fsm::Config;

use super::FlagController;

/// The text of the first-draft graph.
pub const FIRST_DRAFT: &str = include_str!("../../assets/first-draft.anim.toml");

/// The flag-based controller wired to its first-draft graph as such projects start out: parameters
/// written at the top of `FixedUpdate`, a trigger for the jump, and frames faster than steps.
#[derive(Clone, Debug)]
pub struct FlagCharacter {
    controller: FlagController,
    animator: Animator,
}

impl FlagCharacter {
    /// Rendered frames in one physics step.
    pub const FRAMES: usize = 2;

    /// A character at rest.
    ///
    /// # Errors
    /// If the first draft cannot be read.
    pub fn new(config: Config) -> Result<Self, Error> {
        Ok(Self {
            controller: FlagController::new(config),
            animator: Animator::new(Graph::from_toml(FIRST_DRAFT)?),
        })
    }

    /// Plays one step, and returns the clip shown in each of its frames.
    ///
    /// # Errors
    /// If the first draft lacks one of the controller's parameters.
    pub fn play(&mut self, cue: &Cue) -> Result<[String; Self::FRAMES], Error> {
        let Self { controller, animator } = self;
        controller.update(cue.tick.dt, cue.tick.input);
        let stale = controller.parameters();
        animator.set("IsGrounded", stale.is_grounded)?;
        animator.set("IsDashing", stale.is_dashing)?;
        animator.set("Speed", stale.speed)?;
        animator.set("VelocityY", stale.velocity_y)?;
        let jumped = controller.fixed_update(cue.tick.dt, cue.tick.contacts);
        if let Some(velocity) = cue.launch {
            controller.set_velocity(velocity);
        }
        if jumped || cue.launch.is_some() {
            animator.set("Jump", true)?;
        }
        Ok(std::array::from_fn(|_| {
            animator.advance(cue.tick.dt / Self::FRAMES as f32).clip.to_owned()
        }))
    }
}
