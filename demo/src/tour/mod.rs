//! Scripted keys against the level's real collisions, told as text.

mod parts;
mod text;

use anim_graph::{Animator, Cue, Error, Proof, prove_controller};
use controller_fsm::ConfigWithMoves;
use controller_fsm::tiles::Body;
use parts::PARTS;

use crate::clips::clips;
use crate::flags::FlagCharacter;
use crate::script::Script;
use crate::sim::rooms::COURSE;
use crate::sim::{Game, PlayedTick, level};

const DT: f32 = 1.0 / 60.0;

/// One tick of the tour.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Set where a new part begins.
    pub heading: Option<&'static str>,
    /// What the controller was told and answered.
    pub played: PlayedTick,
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
    /// The keys of the whole tour.
    pub fn script() -> Script {
        Script::new(&COURSE, PARTS.iter().flat_map(|(_, lines)| lines.iter().copied()))
    }

    /// Plays it from start to finish, at 60 Hz.
    ///
    /// # Errors
    /// If the demo's own clips or first draft are faulty.
    pub fn play() -> Result<Self, Error> {
        let character = ConfigWithMoves::default();
        let proof = prove_controller(&character.config)?;
        let mut animator = Animator::new(proof.graph().with_clips(clips(&character.moves)?)?);
        let mut game = Game::new(&character, level::place_of(&COURSE).start())?;
        let mut flags = FlagCharacter::new(character.config)?;
        let mut entries = Vec::new();
        for &(heading, lines) in PARTS {
            let (mut script, mut heading) =
                (Script::new(&COURSE, lines.iter().copied()), Some(heading));
            while let Some(input) = script.next(&game) {
                let _tick =
                    tracing::error_span!(target: "controller_fsm", "tick", n = entries.len())
                        .entered();
                let played = game.play(game.cue(DT, input))?;
                entries.push(Entry {
                    heading: heading.take(),
                    played,
                    body: game.body,
                    clip: animator.update(DT, played.step.signals()).clip.to_owned(),
                    flag_clips: flags.play(&played.cue)?,
                });
            }
        }
        Ok(Self { entries, proof })
    }
}
