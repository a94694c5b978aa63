//! The character's clips.

use anim_graph::{Clip, Clips, Error, Playback};
use controller_fsm::Moves;

/// A clip for each of the controller's states, and for each of these moves of the game's own.
///
/// # Errors
/// If a clip here has a senseless duration.
pub fn clips(moves: &Moves) -> Result<Clips, Error> {
    let own = Clip::new(Playback::Loop, [0.08; 4])?;
    let clips = moves.ids().fold(Clips::new(), |clips, id| clips.with(id.name(), own.clone()));
    Ok(clips
        .with("Idle", Clip::new(Playback::PingPong, [0.3, 0.12, 0.12, 0.3])?)
        .with("Run", Clip::new(Playback::Loop, [0.055; 8])?)
        .with("Jump", Clip::new(Playback::Once, [0.05, 0.08, 0.1, 0.2])?)
        .with("Fall", Clip::new(Playback::PingPong, [0.07; 4])?)
        .with("WallSlide", Clip::new(Playback::Loop, [0.09; 2])?)
        .with("Climb", Clip::new(Playback::Loop, [0.14; 2])?)
        .with("Crouch", Clip::new(Playback::Once, [0.1])?)
        .with("Ladder", Clip::new(Playback::Loop, [0.14; 2])?)
        .with("Ledge", Clip::new(Playback::Once, [0.1])?)
        .with("Dashing", Clip::new(Playback::Loop, [0.04; 4])?))
}
