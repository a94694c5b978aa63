use std::collections::BTreeSet;

use controller_fsm::{Config, Controller, Field};

use crate::rig::{Rig, assert_close};

fn read(json: &str) -> Result<Config, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

#[test]
fn a_bad_value_in_code_is_refused_with_its_name_and_range() {
    let mut config = Config::default();
    config.jump.coyote_time = -0.5;
    let error = Controller::new(config).unwrap_err();
    assert_eq!(error.to_string(), "jump.coyote_time is -0.5, but must be from 0 to 10");
}

#[test]
fn every_field_refuses_what_is_out_of_range() {
    for field in Field::ALL {
        for value in [f32::NAN, f32::INFINITY, -1.0, field.range().end() * 2.0] {
            let error = field.set(&mut Config::default(), value).unwrap_err();
            assert_eq!(error.field(), field.name());
        }
    }
}

#[test]
fn the_fields_are_exactly_the_stored_keys() {
    let stored = serde_json::to_value(Config::default()).unwrap();
    let tables = stored
        .as_object()
        .unwrap()
        .iter()
        .filter_map(|(name, keys)| Some((name, keys.as_object()?)));
    let keys =
        tables.flat_map(|(table, keys)| keys.keys().map(move |key| format!("{table}.{key}")));
    let fields = Field::ALL.iter().map(|field| field.name().to_owned());
    assert_eq!(keys.collect::<BTreeSet<_>>(), fields.collect());
}

#[test]
fn a_stored_config_may_leave_keys_out_and_write_integers_for_floats() {
    let mut expected = Config::default();
    expected.jump.height = 4.0;
    assert_eq!(read(r#"{"jump": {"height": 4}}"#), Ok(expected));
}

#[test]
fn a_bad_stored_config_is_refused_by_name() {
    for (json, complaint) in [
        (r#"{"run": {"speed": 0}}"#, "run.speed is 0, but must be from"),
        (r#"{"jump": {"min_height": 9}}"#, "at most jump.height (3)"),
        (r#"{"jump": {"air_jumps": -1}}"#, "jump.air_jumps is -1, but must be a whole number"),
        (r#"{"jump": {"air_jumps": 1.5}}"#, "jump.air_jumps is 1.5"),
        (r#"{"jump": {"hieght": 1}}"#, "unknown field `hieght`"),
        (r#"{"schema": 2}"#, "schema 2 is unknown"),
    ] {
        let error = read(json).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn a_scaled_config_makes_the_same_moves_in_other_units() {
    let script = "G>*4 GP> A<*30 AD A*40";
    let (mut units, mut pixels) = (Rig::new(), Rig::tuned(|config| *config = config.scaled(16.0)));
    units.play(script);
    pixels.play(script);
    for (small, large) in units.steps.iter().zip(&pixels.steps) {
        assert_eq!(small.state, large.state);
        assert_close(large.displacement.x, small.displacement.x * 16.0);
        assert_close(large.displacement.y, small.displacement.y * 16.0);
    }
}
