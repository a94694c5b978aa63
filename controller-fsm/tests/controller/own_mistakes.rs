//! Own moves that are refused, and the limits.

use controller_fsm::{Config, ConfigWithMoves, Controller, Move, Moves};

use crate::rig::{Rig, assert_close, read, recipe};

fn refusal(moves: &str) -> String {
    let error = toml::from_str::<ConfigWithMoves>(&format!("moves = [{moves}]")).expect_err(moves);
    error.message().to_owned()
}

fn roll(name: &str) -> Move {
    Move::new(name).from(["Grounded"]).on("x").lasts(0.1)
}

fn message(moves: impl IntoIterator<Item = Move>) -> String {
    Moves::new(moves).unwrap_err().to_string()
}

const PLAIN: &str = "must start with a letter, and hold only letters, digits, `_`, `-` and spaces";

#[test]
fn a_bad_name_is_refused() {
    for name in ["", "9", "A/", "/A", "A.B", "A ", "Grounded/"] {
        assert_eq!(message([roll(name)]), format!("moves[0].name ({name}) {PLAIN}"));
    }
    for (name, part) in [
        ("Jump", "Jump"),
        ("Grounded", "Grounded"),
        ("Airborne/ledge", "ledge"),
        ("Any", "Any"),
        ("Own/A", "Own"),
        ("A/Grounded/B", "Grounded"),
    ] {
        let expected = format!("moves[0].name ({name}) uses `{part}`, which is built in");
        assert_eq!(message([roll(name)]), expected);
    }
    assert_eq!(message([roll("A/A")]), "moves[0].name (A/A) uses `A` twice");
    for (first, second) in [("A", "a"), ("B/A", "C/A"), ("A", "A/B"), ("A/B", "A")] {
        let expected = format!(
            "moves[1].name ({second}) shares a name with `{first}`; each move needs its own"
        );
        assert_eq!(message([roll(first), roll(second)]), expected);
    }
    assert!(Moves::new(["Wall run-2_b", "Épée/Un", "Épée/Deux"].map(roll)).is_ok());
}

#[test]
fn a_value_out_of_range_is_refused_and_each_end_of_the_range_is_not() {
    let amounts = [
        ("lasts", "0.001", "60", "0"),
        ("after", "0", "60", "-1"),
        ("cancel_after", "0", "60", "61"),
        ("buffer", "0", "10", "11"),
        ("cooldown", "0", "3600", "-1"),
        ("charges", "1", "255", "0"),
        ("charges", "1", "255", "256"),
        ("height", "0.0001", "1000000000", "0"),
        ("speed", "0", "1000000000", "-1"),
        ("gravity_scale", "0.01", "100", "0"),
        ("fall_speed", "0", "1000000000", "-2"),
        ("vertical_speed", "0.0001", "1000000000", "inf"),
    ];
    let with = |key: &str, value: &str| {
        format!(
            r#"{{ name = "A", from = ["Any"], button = "x", cancel = ["jump"], {key} = {value} }}"#
        )
    };
    for (key, min, max, bad) in amounts {
        let expected = format!("moves[0].{key} (A) is {bad}, but must be from {min} to {max}");
        assert_eq!(refusal(&with(key, bad)), expected);
        for end in [min, max] {
            assert_eq!(read(&format!("moves = [{}]", with(key, end))).moves.iter().len(), 1);
        }
    }
    for key in ["velocity", "launch"] {
        for value in ["[nan, 0]", "[0, nan]"] {
            let range = "from -1000000000 to 1000000000";
            assert_eq!(
                refusal(&with(key, value)),
                format!("moves[0].{key} (A) is NaN, but must be {range}")
            );
        }
    }
}

#[test]
fn keys_that_make_no_sense_together_are_refused() {
    let way_out = "is set, but the move has a way out: `lasts`, `while_held`, `while_sensor`, `cancel` or a superstate";
    let no_start = "is missing, and nothing else starts the move: `sensor`, `held`, `released`, `while_held`, `while_sensor`, `ground` or `after`";
    let no_buffer = "needs a `button` of your own; jump and dash use the config's `buffer_time`";
    let upward =
        "is under Grounded, but the move goes upward; put it under Airborne, or under neither";
    let no_press = "names `dash`, which is only ever pressed";
    let contradicts = "contradicts the superstate in its name";
    let bad_cancel = "names `roll`, but takes only `jump` and `dash`; a move of your own names this one in its `from`";
    let (loose, grounded) = (|| Move::new("A").from(["Any"]), || roll("Grounded/A"));
    for (one, key, fault) in [
        (roll("A").cancel(["jump"]).cancel_after(0.2), "cancel_after", "is longer than `lasts`"),
        (roll("A").cancel_after(0.1), "cancel_after", "has nothing to delay; add `cancel`"),
        (
            grounded().cancel([""; 0]).cancel_after(0.1),
            "cancel_after",
            "has nothing to delay; add `cancel`",
        ),
        (roll("A").cancel(["roll"]), "cancel", bad_cancel),
        (roll("A").on("Jump"), "button", "names `Jump`, which differs from `jump` only in case"),
        (roll("A").held(["X"]), "held", "names `X`, which differs from `x` only in case"),
        (
            roll("A").sensor("hit").while_sensor("HIT"),
            "while_sensor",
            "names `HIT`, which differs from `hit` only in case",
        ),
        (roll("A").on("a.b"), "button", PLAIN),
        (roll("A").sensor(""), "sensor", PLAIN),
        (roll("A").while_sensor("1"), "while_sensor", PLAIN),
        (roll("A").held(["up", "?"]), "held", PLAIN),
        (roll("A").released("?"), "released", PLAIN),
        (roll("A").while_held("?"), "while_held", PLAIN),
        (roll("A").held(["dash"]), "held", no_press),
        (roll("A").released("dash"), "released", no_press),
        (roll("A").while_held("dash"), "while_held", no_press),
        (roll("A").held(["y"]).released("y"), "held", "names `y`, and so does `released`"),
        (
            roll("A").while_held("y").released("y"),
            "while_held",
            "names `y`, and so does `released`",
        ),
        (roll("A").final_state(), "final", way_out),
        (loose().while_held("x").final_state(), "final", way_out),
        (loose().while_sensor("x").final_state(), "final", way_out),
        (loose().on("x").cancel(["dash"]).final_state(), "final", way_out),
        (Move::new("Airborne/A").cancel([""; 0]).final_state(), "final", way_out),
        (roll("A").from([""; 0]), "from", "is empty; name the states that it can start from"),
        (loose(), "button", no_start),
        (loose().held([""; 0]), "button", no_start),
        (roll("A").on("down"), "button", "names a direction, which has no press; put it in `held`"),
        (roll("A").on("jump").buffer(0.1), "buffer", no_buffer),
        (loose().sensor("s").buffer(0.1), "buffer", no_buffer),
        (grounded().ground(false), "ground", contradicts),
        (roll("Airborne/A").ground(true), "ground", contradicts),
        (grounded().height(1.0), "name", upward),
        (grounded().launch(0.0, 1.0), "name", upward),
        (grounded().velocity(0.0, 1.0), "name", upward),
        (grounded().vertical_speed(1.0), "name", upward),
    ] {
        let message = message([one]);
        let (place, said) = message.split_once(") ").unwrap();
        assert_eq!((place.split_once(" (").unwrap().0, said), (&*format!("moves[0].{key}"), fault));
    }
    assert!(Moves::new([roll("Airborne/A").ground(true).height(1.0)]).is_ok());
}

#[test]
fn two_keys_that_set_the_same_motion_are_refused() {
    let value = |key| match key {
        "velocity" | "launch" => "[1, 1]",
        "steer" => "false",
        _ => "1",
    };
    for (key, others) in [
        ("velocity", "launch height speed gravity_scale fall_speed vertical_speed"),
        ("vertical_speed", "launch height gravity_scale fall_speed"),
        ("height", "launch gravity_scale"),
        ("speed", "steer"),
    ] {
        for other in others.split(' ') {
            let keys = format!("{key} = {}, {other} = {}", value(key), value(other));
            let said =
                refusal(&format!(r#"{{ name = "A", from = ["Any"], button = "x", {keys} }}"#));
            assert_eq!(said, format!("moves[0].{key} (A) cannot go with `{other}`"));
        }
    }
}

#[test]
fn a_from_that_cannot_work_is_refused() {
    let unknown = message([roll("A").from(["Runn"])]);
    let start =
        "moves[0].from (A) names `Runn`, which is no state or move; there are: Any, Grounded/Idle,";
    assert!(unknown.starts_with(start) && unknown.ends_with("Airborne/Ledge, A"), "{unknown}");
    assert_eq!(
        message([Move::new("A").from(["Idle"]).after(1.0)]),
        "moves[0].from (A) names `Idle`, from which it would always start at once; `after` counts only in a move of your own"
    );
    let dead = Move::new("Dead").from(["Any"]).sensor("dead").final_state();
    assert_eq!(
        message([dead, roll("A").from(["Dead"])]),
        "moves[1].from (A) names `Dead`, which is final"
    );
    assert_eq!(
        message([roll("B").from(["A"]).after(0.2), roll("A")]),
        "moves[0].after (B) is longer than `A` lasts"
    );
}

#[test]
fn a_misspelt_key_button_or_sensor_is_refused_by_name() {
    assert!(
        refusal(r#"{ name = "A", from = ["Any"], last = 1 }"#).starts_with("unknown field `last`")
    );
    assert_eq!(refusal(r#"{ name = "A" }"#), "missing field `from`");
    let moves = read(&recipe("combo")).moves;
    let button = "no move uses a button called `atack`; there are: grab, attack";
    assert_eq!(moves.button("atack").unwrap_err().to_string(), button);
    let sensor = "no move uses a sensor called `hit`; there are none";
    assert_eq!(moves.sensor("hit").unwrap_err().to_string(), sensor);
}

#[test]
fn a_bad_config_beside_good_moves_is_refused_by_name() {
    let mut config = Config::default();
    config.dash.directions = 3;
    let error = Controller::with_moves(config, [roll("A")]).unwrap_err();
    assert_eq!(error.to_string(), "dash.directions is 3, but must be 2, 4 or 8");
}

#[test]
fn a_name_holds_38_bytes() {
    let longest = "é".repeat(19);
    assert_eq!(Moves::new([roll(&longest)]).unwrap().ids().next().unwrap().path(), longest);
    let expected = format!("moves[0].name ({longest}x) is longer than 38 bytes");
    assert_eq!(message([roll(&format!("{longest}x"))]), expected);
}

fn numbered(count: usize) -> impl Iterator<Item = Move> {
    (0..count).map(|n| {
        let one = roll(&format!("M{n}")).on(format!("b{n}")).velocity(n as f32, 0.0);
        one.buffer(0.1).cooldown(1.0).charges(1)
    })
}

#[test]
fn up_to_48_moves_each_answer_to_their_own_button() {
    let config = read(crate::rig::EVERY_MOVE).config;
    for (count, hz) in [32, 48].into_iter().flat_map(|count| [30, 60, 240].map(|hz| (count, hz))) {
        let mut rig = Rig::of(Controller::with_moves(config, numbered(count)).unwrap()).at(hz);
        for n in 0..count {
            assert_eq!(
                rig.mark().play(&format!("G+b{n}")).own_move.unwrap().number(),
                100 + n as i32
            );
            rig.play(&format!("G*0.2s G+b{n} G*0.2s"));
            assert_close(rig.moved_in(&format!("M{n}")).x, n as f32 * 0.1);
            assert!(rig.refusals()[0].starts_with("no move: cooling down"));
        }
    }
    assert_eq!(message(numbered(49)), "moves[48].name (M48) is one move too many; the limit is 48");
}

#[test]
fn there_are_64_buttons_with_grab_and_64_sensors() {
    let limit = "passes the limit of 64 buttons, or as many sensors";
    let holder = |count| roll("A").on("grab").held((0..count).map(|n| format!("h{n}")));
    let last = roll("B").on("last").buffer(0.1);
    let mut rig =
        Rig::of(Controller::with_moves(Config::default(), [holder(62), last.clone()]).unwrap());
    assert_eq!(rig.controller.own_moves().button("last").unwrap().bit(), 1 << 63);
    assert_eq!(rig.play("GP A+last L").path(), "B");
    assert_eq!(message([holder(63), last]), format!("moves[1].button (B) {limit}"));

    let sensing = |count| {
        numbered(count)
            .enumerate()
            .map(|(n, one)| one.sensor(format!("s{n}")).while_sensor(format!("w{n}")))
    };
    let mut rig = Rig::of(Controller::with_moves(Config::default(), sensing(32)).unwrap());
    assert_eq!(rig.play("G+b31!s31!w31").path(), "M31");
    assert_eq!(message(sensing(33)), format!("moves[32].sensor (M32) {limit}"));
}

#[test]
fn an_accent_may_be_stored_apart_from_its_letter() {
    let name = "Plonge\u{301}e";
    assert_eq!(Moves::new([roll(name)]).unwrap().ids().next().unwrap().path(), name);
}
