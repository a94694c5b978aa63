use serde_json::json;

use crate::command::Folder;

const BUFFERED_JUMP: &str = r#"{ "schema": 1, "hz": 50, "config": { "jump": { "buffer_time": 0.04 } }, "ticks": [
    { "move": 1, "repeat": 2 }, { "jump": true, "repeat": 2 }, { "jump": true, "ground": true },
    { "dash": true, "dt": 0 }, { "launch": [0.0, -3.0], "wall": "left" } ] }"#;

#[test]
fn a_table_of_ticks() {
    insta::assert_snapshot!(
        Folder::new().with("t.json", BUFFERED_JUMP).run("replay t.json").stdout
    );
}

#[test]
fn json_has_an_entry_for_each_tick() {
    let replay =
        Folder::new().with("t.json", BUFFERED_JUMP).run("replay t.json --format json").json();
    let ticks = replay["ticks"].as_array().unwrap();
    assert_eq!((&replay["schema"], ticks.len()), (&json!(1), 7));
    assert_eq!(
        (&ticks[4]["state"], &ticks[4]["cause"]),
        (&json!("Airborne/Jump"), &json!("buffered-jump"))
    );
    assert_eq!(
        [&ticks[4]["events"][0]["kind"], &ticks[4]["events"][1]["kind"]],
        ["landed", "jumped"]
    );
    assert_eq!(ticks[5]["position"], ticks[4]["position"]);
    assert_eq!(ticks[5].get("cause"), None);
}

#[test]
fn a_tick_may_bring_a_new_config() {
    let trace = r#"{"ticks": [{}, {"jump": true, "config": {"jump": {"air_jumps": 1}}}]}"#;
    let replay = Folder::new().with("t.json", trace).run("replay t.json --format json").json();
    assert_eq!(replay["ticks"][1]["cause"], "air-jump");
}

#[test]
fn a_bad_trace_is_refused_with_its_place() {
    for (trace, complaint) in [
        ("{\"ticks\": [{},\n{\"grund\": true}]}", "t.json:2:8: ticks[1].grund: unknown field"),
        (r#"{"hz": 0, "ticks": []}"#, "hz: is 0, but must be from 1"),
        (r#"{"ticks": [{"wall": "up"}]}"#, "ticks[0].wall: unknown variant"),
        (r#"{"ticks": [{"repeat": 4000000000}]}"#, "ticks[0]: the trace passes the limit"),
        (r#"{"config": {"run": {"speed": -1}}, "ticks": []}"#, "run.speed is -1"),
        (
            r#"{"ticks": [{"buttons": ["roll"]}]}"#,
            "ticks[0].buttons: no move uses a button called `roll`",
        ),
        (
            r#"{"ticks": [{}, {"sensors": ["hit"]}]}"#,
            "ticks[1].sensors: no move uses a sensor called `hit`",
        ),
        (
            r#"{"ticks": [{"config": {"moves": [{"name": "A", "from": ["Any"], "button": "a"}]}}]}"#,
            "ticks[0].config.moves: moves cannot change",
        ),
        (r#"{"schema": 2, "ticks": []}"#, "schema 2 is unknown"),
        (r#"{"ticks": []} {}"#, "trailing characters"),
        (r#"{"ticks": ["#, "EOF"),
    ] {
        Folder::new().with("t.json", trace).run("replay t.json").assert_refused(complaint);
    }
}

#[test]
fn a_trace_plays_the_optional_moves_and_the_games_own() {
    let trace = r#"{ "config": { "ladder": { "enabled": true }, "wall": { "climb": true }, "ledge": { "enabled": true },
        "moves": [ { "name": "Roll", "from": ["Grounded"], "button": "roll", "lasts": 0.03, "velocity": [12, 0] },
                   { "name": "Hurt", "from": ["Any"], "sensor": "hurt", "lasts": 1 } ] },
      "ticks": [ { "ground": true, "buttons": ["roll"], "repeat": 4 }, { "ground": true, "impulse": [0, 3] },
        { "landing": true }, { "ladder": true, "move_y": 1 }, { "wall": "left", "buttons": ["grab"], "refill": true },
        { "ledge": true }, { "sensors": ["hurt"] }, { "buttons_pressed": ["roll"] } ] }"#;
    let folder = Folder::new().with("t.json", trace);
    insta::assert_snapshot!(folder.run("replay t.json").stdout);
    let ticks = &folder.run("replay t.json --format json").json()["ticks"];
    assert_eq!((&ticks[0]["state"], &ticks[0]["cause"]), (&json!("Roll"), &json!("move-started")));
}
