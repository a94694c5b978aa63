use controller_fsm::{Cause, Controller, State};
use serde_json::{Value, json};

use crate::rig::Rig;

/// The files are frozen: users have the like in their saved games.
#[test]
fn snapshots_of_schema_1_open_whole_and_go_on() {
    for (text, keys, next) in [
        (include_str!("../fixtures/schema-1/wall-jump.json"), "A", (State::Fall, Cause::Apex)),
        (include_str!("../fixtures/schema-1/dash.json"), "G", (State::Jump, Cause::BufferedJump)),
        (include_str!("../fixtures/schema-1/launch.json"), "A", (State::Jump, Cause::Launch)),
    ] {
        let mut rig = Rig::new();
        rig.controller = serde_json::from_str(text).unwrap();
        let again = serde_json::to_string(&rig.controller).unwrap();
        assert_kept(&serde_json::from_str(text).unwrap(), &serde_json::from_str(&again).unwrap());
        let change = rig.until_change(keys).transition.unwrap();
        assert_eq!((change.to, change.cause), next);
    }
}

pub(crate) fn assert_kept(old: &Value, new: &Value) {
    match old.as_object() {
        Some(fields) => fields.iter().for_each(|(key, old)| assert_kept(old, &new[key])),
        None => assert_eq!(old, new),
    }
}

#[test]
fn a_damaged_snapshot_is_refused_with_the_cause() {
    let mut rig = Rig::new();
    rig.play("GP A");
    for (key, value, complaint) in [
        ("/schema", json!(7), "schema 7 is unknown"),
        ("/state", json!("Flying"), "unknown variant `Flying`"),
        ("/velocity", json!([0.0, -3.0]), "velocity contradicts"),
        ("/velocity", json!([1e300, 0.0]), "not a finite speed"),
        ("/grounded", json!(true), "grounded contradicts"),
        ("/orders/push", json!("launch-up"), "contradicts its orders"),
        ("/axis", json!(2.0), "axis"),
        ("/facing", json!(0.0), "facing"),
        ("/timers/coyote/age", json!(-1.0), "age"),
        ("/timers/dash/running", json!(true), "timers.dash"),
        ("/config/jump/height", json!(-1.0), "jump.height is -1"),
    ] {
        let mut stored = serde_json::to_value(&rig.controller).unwrap();
        *stored.pointer_mut(key).unwrap() = value;
        let error = serde_json::from_value::<Controller>(stored).unwrap_err().to_string();
        assert!(error.contains(complaint), "{key}: {error}");
    }
}

#[test]
fn a_timer_that_a_snapshot_lacks_has_never_run() {
    let mut rig = Rig::new();
    rig.play("G A");
    let mut stored = serde_json::to_value(&rig.controller).unwrap();
    stored["timers"].as_object_mut().unwrap().retain(|name, _| name == "coyote");
    rig.controller = serde_json::from_value(stored).unwrap();
    assert!(rig.play("AP").events.jumped());
}
