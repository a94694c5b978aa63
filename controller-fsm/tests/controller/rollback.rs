//! ggrs as an outside judge: it rolls back on every frame, and compares checksums.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use controller_fsm::{Contacts, Controller, Input, State};
use ggrs::{GgrsError, GgrsRequest, SessionBuilder};

use crate::rig::{everything, read};

struct Rollback;

impl ggrs::Config for Rollback {
    type Input = u32;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Controller;
    type Address = ();
}

fn hash(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Play that is `seed`'s alone, so that a frame which is run again gets the same.
fn play(player: &mut Controller, seed: u32) {
    let one_in = |odds: u64, what: &str| hash((seed, what)).is_multiple_of(odds);
    let axis = |what: &str| (hash((seed, what)) % 3) as f32 - 1.0;
    match hash(seed) % 100 {
        0 => player.launch([3.0, 9.0]),
        1 | 2 => player.reset(),
        3 => player.impulse([-2.0, 4.0]),
        4 => player.refill(),
        _ => {}
    }
    let mut input = Input::new()
        .with_axis(axis("across"))
        .with_axis_y(axis("up"))
        .with_jump(one_in(5, "press"), !one_in(5, "hold"))
        .with_dash(one_in(20, "dash"));
    let mut contacts = Contacts::AIR
        .with_ground(one_in(2, "ground"))
        .with_ground_velocity([axis("platform"), 1.0].into())
        .with_walls(one_in(5, "left"), one_in(5, "right"))
        .with_ladder(one_in(12, "ladder"))
        .with_ledge(one_in(12, "ledge"));
    for (button, name) in player.own_moves().buttons() {
        input = input.with_button(button, one_in(8, name), one_in(4, name));
    }
    for (sensor, name) in player.own_moves().sensors() {
        contacts = contacts.with_sensor(sensor, one_in(if name == "hit" { 2 } else { 150 }, name));
    }
    // A long step, so that a few frames see a move through.
    player.step(0.1, input, contacts);
}

/// The states visited, if no rollback ever gave another result. `leak` is state that is not rolled back.
fn sync_test(leak: bool) -> Result<BTreeSet<String>, GgrsError> {
    let mut player = read(&everything()).controller().unwrap();
    let (mut visited, mut calls) = (BTreeSet::new(), 0);
    let mut session = SessionBuilder::<Rollback>::new()
        .with_num_players(1)?
        .with_check_distance(7)
        .start_synctest_session()?;
    for frame in 0..6000 {
        session.add_local_input(0, if frame / 500 % 2 == 0 { frame / 2 } else { frame / 6 })?;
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
                    calls += u32::from(leak);
                    play(&mut player, inputs[0].0 ^ calls);
                    visited.insert(player.state_path().to_owned());
                }
            }
        }
    }
    Ok(visited)
}

#[test]
fn with_every_move_and_recipe_on_it_passes_the_sync_test() {
    let own = read(&everything()).moves;
    let all = State::ALL.iter().map(ToString::to_string).chain(own.ids().map(|id| id.to_string()));
    assert_eq!(sync_test(false).unwrap(), all.collect());
}

#[test]
fn the_sync_test_does_catch_state_that_is_not_rolled_back() {
    assert!(matches!(sync_test(true), Err(GgrsError::MismatchedChecksum { .. })));
}
