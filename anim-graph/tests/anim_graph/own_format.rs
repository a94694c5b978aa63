//! `*.anim.toml`

use anim_graph::{Animator, Graph, Value};
use controller_fsm::{Config, Contacts, Controller, Input};

const FIGHTER: &str = r#"
states = ["Ground/Idle", "Ground/Land", "Air", { name = "Attack", clip = "swing" }]
transitions = [
  { from = "*", to = "Attack", when = "attack" },
  { from = "Ground", to = "Air", when = "state == Airborne" },
  { from = "Air", to = "Land", when = "grounded" },
  { from = ["Land", "Attack"], to = "Idle", at_end = true },
]
[parameters]
attack = "trigger"
[clips]
idle = { frames = 2, duration = 0.5 }
air = { duration = 1 }
land = { durations = [0.02], playback = "once" }
swing = { frames = 2, duration = 0.02, playback = "once" }
"#;

#[test]
fn the_games_own_states_play_beside_the_controllers() {
    let mut player = Controller::new(Config::default()).unwrap();
    let mut animator = Animator::new(Graph::from_toml(FIGHTER).unwrap());
    let seen = "GAGG!GGG".chars().map(|tick| {
        if tick == '!' {
            animator.set("attack", true).unwrap();
        }
        let step = player.step(0.02, Input::new(), Contacts::AIR.with_ground(tick != 'A'));
        let shown = animator.update(0.02, step.signals());
        format!(
            "{}{}{}",
            shown.clip,
            shown.frame,
            shown.ended.map_or(String::new(), |clip| format!(" after {clip}"))
        )
    });
    assert_eq!(
        seen.collect::<Vec<_>>(),
        [
            "idle0",
            "air0",
            "land0",
            "idle0 after land",
            "swing0",
            "swing1",
            "idle0 after swing",
            "idle0"
        ]
    );
}

fn with_guard(guard: &str) -> Result<Graph, anim_graph::Error> {
    Graph::from_toml(&format!(
        "states = ['A', 'B']\ntransitions = [{{ from = 'A', to = 'B', when = '''{guard}''' }}]\n\
         [parameters]\nyes = true\nno = 'bool'\nn = 3\nx = -0.1\nmood = ['Calm', 'Angry']"
    ))
}

#[test]
fn guards_mean_what_they_say() {
    let fires = |guard| Animator::new(with_guard(guard).unwrap()).advance(0.1).state == "B";
    for guard in [
        "yes || no && no",
        "not no and yes",
        "!(yes && no)",
        "!n == 4",
        "2 < n",
        "x >= -0.1",
        "-x > 0",
        "abs(x) > 0.05",
        "abs(-abs(x)) == 0.1",
        "abs(x) != -1",
        "no == false",
        "n in [1, 3]",
        "mood != Angry",
        "state == Grounded/Idle",
        "state == 'Idle' ",
        "state != Airborne",
    ] {
        assert!(fires(guard), "{guard}");
        assert!(
            !Animator::new(with_guard(&format!("!({guard})")).unwrap()).advance(0.1).entered,
            "{guard}"
        );
    }
}

#[test]
fn a_bad_guard_is_refused_with_the_cause() {
    let deep = "(".repeat(5000);
    let long = ["yes"; 5000].join(" && ");
    for (guard, complaint) in [
        ("groundd", "there is no parameter or signal `groundd`; expected one of: yes, no"),
        ("n = 3", "write `==`"),
        ("speed", "`speed` is a float, so compare it"),
        ("yes > 1", "cannot be compared with a number"),
        ("n > x", "compares one parameter with one value"),
        ("state == Swim", "there is no name `Swim`"),
        ("yes &&", "it ends where a name or a value should come"),
        ("!n * 2 > 1", "needs brackets"),
        ("yes no", "expected an operator"),
        (&deep, "200 deep"),
        (&long, "200 deep"),
    ] {
        let error = with_guard(guard).unwrap_err();
        assert!(error.line() == Some(2) && error.reason().contains(complaint), "{error}");
    }
}

#[test]
fn a_bad_file_is_refused_with_the_line() {
    for (good, bad, line, complaint) in [
        ("to = \"Land\"", "to = \"Lnad\"", 6, "there is no state `Lnad`"),
        ("\"Air\", {", "\"Air\", \"Air\", {", 2, "listed twice"),
        ("\"Air\", {", "\"Air\", \"Sea/Land\", {", 6, "several states are called `Land`"),
        ("at_end", "atend", 7, "unknown field `atend`"),
        ("attack = \"trigger\"", "attack = \"trig\"", 10, "a parameter is"),
        ("attack = \"trigger\"", "speed = 1.0", 10, "one of the controller's signals"),
        ("{ duration = 1 }", "{ frames = 3 }", 13, "a clip has `frames`"),
        ("swing = ", "swng = ", 12, "state Attack has no clip `swing`"),
    ] {
        let error = Graph::from_toml(&FIGHTER.replace(good, bad)).unwrap_err();
        assert!(error.line() == Some(line) && error.reason().contains(complaint), "{error}");
    }
}

#[test]
fn setting_a_parameter_checks_its_name_and_type() {
    let mut animator = Animator::new(with_guard("mood == Angry").unwrap());
    for (name, value) in
        [("mod", Value::Bool(true)), ("n", Value::Float(0.5)), ("mood", Value::Name("Sad"))]
    {
        assert!(animator.set(name, value).unwrap_err().reason().contains(name));
    }
    animator.set("mood", "Angry").unwrap();
    assert_eq!(animator.advance(0.1).state, "B");
}

#[test]
fn a_whole_starting_value_is_a_float_if_it_is_used_as_one() {
    let mut animator = Animator::new(with_guard("n > 0.1 && n < 0.9").unwrap());
    animator.set("n", 0.5).unwrap();
    assert_eq!(animator.advance(0.1).state, "B");
}
