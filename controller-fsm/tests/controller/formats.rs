//! Configs and snapshots with own moves, in each format. The files in `layout-2/` are frozen.

use controller_fsm::{Config, ConfigWithMoves, Controller};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::rig::{EVERY_MOVE, Rig, assert_close, everything, read, recipe};
use crate::snapshots::assert_kept;

/// The number after the value shows that a binary reader stops at the right byte.
fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T) {
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
    assert_eq!(toml::from_str::<T>(&toml::to_string(&value).unwrap()).unwrap(), value);
    let pair = (value, 7_u8);
    assert_eq!(
        postcard::from_bytes::<(T, u8)>(&postcard::to_allocvec(&pair).unwrap()).unwrap(),
        pair
    );
    assert_eq!(bincode::deserialize::<(T, u8)>(&bincode::serialize(&pair).unwrap()).unwrap(), pair);
}

/// In Hit1, with a press waiting, Hurt cooling down, a lift remembered and an impulse to come.
fn mid_move() -> Rig {
    let mut rig = Rig::of(read(&everything()).controller().unwrap());
    rig.ground_velocity = [2.0, 1.0].into();
    rig.play("G!hurt A*30 G G<+attack G*3 G+attack G");
    rig.controller.impulse([3.0, 0.0]);
    rig
}

#[test]
fn configs_and_snapshots_round_trip_with_moves_and_without() {
    for file in ["", EVERY_MOVE, &everything()].map(read) {
        assert_round_trips(file.config);
        assert_round_trips(file.controller().unwrap());
        assert_round_trips(file);
    }
    assert_round_trips(mid_move().controller);
}

#[test]
fn a_game_saved_after_a_launch_that_death_ignored_still_opens() {
    let mut rig = Rig::of(read(&recipe("death")).controller().unwrap()).after("A!dead");
    rig.controller.launch([1.0, 9.0]);
    assert_round_trips(rig.after("A").controller);
}

#[test]
fn text_holds_only_the_keys_that_a_move_sets() {
    let stored = serde_json::to_value(read(&recipe("death"))).unwrap();
    let dead =
        json!({ "name": "Dead", "from": ["Any"], "sensor": "dead", "steer": false, "final": true });
    assert_eq!(stored["moves"], json!([dead]));
    let plain = serde_json::to_value(ConfigWithMoves::default()).unwrap();
    assert_eq!(plain, serde_json::to_value(Config::default()).unwrap());
}

#[test]
fn a_plain_config_does_not_lose_moves_in_silence() {
    let error = toml::from_str::<Config>(&recipe("glide")).unwrap_err();
    assert_eq!(
        error.message(),
        "it has `moves`, which a Config cannot hold; read it as a ConfigWithMoves"
    );
}

#[test]
fn a_damaged_field_of_the_moves_is_refused_with_the_cause() {
    let whole = serde_json::to_value(mid_move().controller).unwrap();
    for (key, value, complaint) in [
        ("/moves/stamina_used", json!(-1.0), "moves.stamina_used"),
        ("/moves/dashes_used", json!(256), "256"),
        ("/moves/spent_wall", json!(0.5), "moves.spent_wall"),
        ("/moves/dash_aim", json!([2.0, 0.0]), "moves.dash_aim"),
        ("/moves/dash_aim", json!([0.0, 0.0]), "moves.dash_aim"),
        ("/moves/carried/drift", json!(1e30), "moves.carried"),
        ("/moves/carried/rise", json!(-1.0), "moves.carried"),
        ("/moves/carried/dash", json!(1e300), "moves.carried"),
        ("/moves/lift/velocity", json!([0.0, 1e300]), "moves.lift"),
        ("/moves/lift/age", json!(-1.0), "moves.lift.age"),
        ("/moves/impulse", json!([1e300, 0.0]), "moves.impulse"),
        ("/moves/own", Value::Null, "moves.own.current contradicts"),
        ("/moves/own/current", Value::Null, "moves.own.current contradicts"),
        ("/moves/own/current", json!(40), "moves.own.current contradicts"),
        ("/state", json!("Grounded/Idle"), "moves.own.current contradicts"),
        ("/moves/own/age", json!(-1.0), "negative age"),
        ("/moves/own/press_ages", json!([[40, 0.0]]), "a button that it lacks"),
        ("/moves/own/press_ages", json!([[1, -1.0]]), "negative age"),
        ("/moves/own/cooldown_ages", json!([[99, 0.0]]), "a move or a button that it lacks"),
        ("/moves/own/uses", json!([[40, 1]]), "a move or a button that it lacks"),
        ("/moves/own/moves/1/lasts", json!(-1.0), "moves[1].lasts (Airborne/HighJump) is -1"),
    ] {
        let mut stored = whole.clone();
        *stored.pointer_mut(key).unwrap() = value;
        let error = serde_json::from_value::<Controller>(stored).expect_err(key).to_string();
        assert!(error.contains(complaint), "{key}: {error}");
    }
    let mut standing = serde_json::to_value(Rig::new().controller).unwrap();
    standing["moves"]["crouched"] = json!(true);
    let error = serde_json::from_value::<Controller>(standing).unwrap_err();
    assert_eq!(error.to_string(), "the snapshot's moves.crouched contradicts its state");
}

#[test]
fn a_binary_snapshot_with_any_byte_damaged_is_refused_or_plays_on() {
    let whole = postcard::to_allocvec(&mid_move().controller).unwrap();
    for at in 0..whole.len() {
        assert!(postcard::from_bytes::<Controller>(&whole[..at]).is_err());
        for byte in [0, 1, 0x7f, 0xff] {
            let mut bytes = whole.clone();
            bytes[at] = byte;
            let Ok(player) = postcard::from_bytes(&bytes) else { continue };
            let rig = Rig::of(player).after("G GP A*3 AD A]^+grab*20 G*40");
            let mut parts = rig.steps.iter().flat_map(|step| <[f32; 2]>::from(step.displacement));
            assert!(parts.all(f32::is_finite), "byte {at} as {byte}");
        }
    }
}

fn bytes(hex: &str) -> Vec<u8> {
    let hex: String = hex.split_whitespace().collect();
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

#[test]
fn frozen_snapshots_in_mid_move_open_whole_and_go_on() {
    let text = include_str!("../fixtures/layout-2/mid-move.json");
    let player: Controller = serde_json::from_str(text).unwrap();
    let again = serde_json::to_string(&player).unwrap();
    assert_kept(&serde_json::from_str(text).unwrap(), &serde_json::from_str(&again).unwrap());
    let binary = bytes(include_str!("../fixtures/layout-2/mid-move.postcard.hex"));
    assert_eq!(postcard::take_from_bytes(&binary).unwrap(), (player.clone(), &[][..]));

    let rig = Rig::of(player).after("G!hurt*1.5s");
    assert_eq!(
        rig.story(),
        "move-started Hit2, move-ended Idle, move-started Hurt, move-ended Idle"
    );
    assert_close(rig.seconds_in("Hit1"), 0.1);
    assert_close(rig.moved_in("Hit1").x, 0.045);
}

#[test]
fn a_frozen_binary_config_opens_with_its_moves() {
    let player: Controller =
        serde_json::from_str(include_str!("../fixtures/layout-2/mid-move.json")).unwrap();
    let binary = bytes(include_str!("../fixtures/layout-2/config.postcard.hex"));
    let expected = ConfigWithMoves::new(*player.config(), player.own_moves().clone());
    assert_eq!(postcard::take_from_bytes(&binary).unwrap(), (expected, &[][..]));
}
