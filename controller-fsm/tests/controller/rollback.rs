//! ggrs as an outside judge: it rolls back on every frame, and compares checksums.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use controller_fsm::{Config, Contacts, Controller, Input, State};
use ggrs::{GgrsError, GgrsRequest, SessionBuilder};

struct Rollback;

impl ggrs::Config for Rollback {
    type Input = u16;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Controller;
    type Address = ();
}

fn hash(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn play(player: &mut Controller, bits: u16) {
    let bit = |n: u8| bits >> n & 1 != 0;
    match bits >> 10 {
        0 => player.launch([3.0, 9.0]),
        1 => player.reset(),
        _ => {}
    }
    let input = Input::new()
        .with_axis(f32::from(bit(0)) - f32::from(bit(1)))
        .with_jump(bit(2) && bit(3), bit(3));
    let contacts = Contacts::AIR.with_ground(bit(4) && bit(5)).with_walls(bit(6), bit(7));
    player.step(1.0 / 60.0, input.with_dash(bit(8) && bit(9) && !bit(3)), contacts);
}

/// The states visited, if no rollback ever gave another result. `leak` is state that is not rolled back.
fn sync_test(leak: bool) -> Result<BTreeSet<State>, GgrsError> {
    let mut config = Config::default();
    (config.wall.slide, config.wall.jump, config.jump.air_jumps) = (true, true, 1);
    let (mut player, mut visited, mut calls) =
        (Controller::new(config).unwrap(), BTreeSet::new(), 0);
    let mut session = SessionBuilder::<Rollback>::new()
        .with_num_players(1)?
        .with_check_distance(7)
        .start_synctest_session()?;
    for frame in 0..1500 {
        session.add_local_input(0, hash(frame / 3) as u16)?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(
                        frame,
                        Some(player.clone()),
                        Some(hash(postcard::to_allocvec(&player).unwrap()).into()),
                    );
                }
                GgrsRequest::LoadGameState { cell, .. } => player = cell.load().unwrap(),
                GgrsRequest::AdvanceFrame { inputs } => {
                    calls += u16::from(leak);
                    play(&mut player, inputs[0].0 ^ calls);
                    visited.insert(player.state());
                }
            }
        }
    }
    Ok(visited)
}

#[test]
fn with_every_move_on_it_passes_the_sync_test() {
    assert_eq!(sync_test(false).unwrap().len(), State::ALL.len());
}

#[test]
fn the_sync_test_does_catch_state_that_is_not_rolled_back() {
    assert!(matches!(sync_test(true), Err(GgrsError::MismatchedChecksum { .. })));
}
