use controller_fsm::Controller;
use serde_json::json;

use crate::rig::Rig;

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
