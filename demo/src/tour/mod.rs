//! Scripted keys against the level's real collisions, told as text.

mod script;
mod text;

use anim_graph::{Animator, Cue, Error, Proof, prove_controller};
use controller_fsm::Config;
pub use script::Script;

use crate::clips::clips;
use crate::flags::FlagCharacter;
use crate::sim::{Body, Game, Moment, World};

const DT: f32 = 1.0 / 60.0;

/// One tick of the tour.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Set where a new part begins.
    pub heading: Option<&'static str>,
    /// What the controller was told and answered.
    pub moment: Moment,
    /// The body after the tick.
    pub body: Body,
    /// The clip that the derived graph shows.
    pub clip: String,
    /// The clips that the flag-based setup shows, given the same keys and contacts.
    pub flag_clips: [String; FlagCharacter::FRAMES],
}

/// A finished tour. Displays as the text that `demo` prints.
#[derive(Clone, Debug)]
pub struct Tour {
    /// Every tick.
    pub entries: Vec<Entry>,
    proof: Proof<Cue>,
}

impl Tour {
    /// Plays it from start to finish, at 60 Hz.
    ///
    /// # Errors
    /// If the demo's own clips or first draft are faulty.
    pub fn play() -> Result<Self, Error> {
        let config = Config::default();
        let proof = prove_controller(&config)?;
        let mut animator = Animator::new(proof.graph().with_clips(clips()?)?);
        let mut world = World::default();
        let mut game = Game::new(&mut world, config)?;
        let mut flags = FlagCharacter::new(config)?;
        let (mut script, mut entries) = (Script::default(), Vec::new());
        while let Some((input, heading)) = script.next(&game) {
            let _tick =
                tracing::error_span!(target: "controller_fsm", "tick", n = entries.len()).entered();
            let moment = game.play(&mut world, game.cue(DT, input))?;
            let clip = animator.update(DT, moment.step.signals()).clip.to_owned();
            entries.push(Entry {
                heading,
                moment,
                body: game.body,
                clip,
                flag_clips: flags.play(&moment.cue)?,
            });
        }
        Ok(Self { entries, proof })
    }
}
