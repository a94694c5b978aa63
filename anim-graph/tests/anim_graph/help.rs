//! A finding's help is complete, and following it mends the fault.

use std::fs;

use serde_json::Value;

use crate::command::{Folder, NONE, fixture, unity_fixtures};
use crate::sketch::sketched;

const PLAYER: &str = "Grounded:bool VelocityY:float Speed:float
Idle Run Jump Fall
Idle -> Jump : VelocityY>0.1
Run -> Jump : VelocityY>0.1
Fall -> Jump : VelocityY>0.1
Idle -> Fall : VelocityY<-0.1
Run -> Fall : VelocityY<-0.1
Jump -> Fall : VelocityY<-0.1
Idle -> Run : Speed>0.1
Jump -> Run : Grounded Speed>0.1
Fall -> Run : Grounded Speed>0.1
Run -> Idle : Speed<0.1
Jump -> Idle : Grounded Speed<0.1
Fall -> Idle : Grounded Speed<0.1";

/// The player without the transitions that start so, and with these.
pub(crate) fn player(without: &[&str], with: &str) -> String {
    let kept = PLAYER.lines().filter(|line| !without.iter().any(|start| line.starts_with(start)));
    kept.chain(with.lines()).collect::<Vec<_>>().join("\n")
}

fn report(folder: &Folder) -> Vec<Value> {
    folder.run("check --format json").json()["findings"].as_array().unwrap().clone()
}

fn helps(sketch: &str, rule: &str) -> Vec<String> {
    let findings = report(&sketched(sketch)).into_iter().filter(|one| one["rule"] == rule);
    findings.map(|one| one["help"].as_str().unwrap().to_owned()).collect()
}

/// The sketch, changed as the help says.
fn follow(sketch: &str, help: &str) -> String {
    let mut lines: Vec<String> = sketch.lines().map(str::to_owned).collect();
    let words = |conditions: &str| {
        let words = conditions.split(", ").map(|one| match one.strip_suffix(" false") {
            Some(name) => format!("!{name}"),
            None => one.replace(" true", "").replace(" Greater ", ">").replace(" Less ", "<"),
        });
        words.collect::<Vec<_>>().join(" ")
    };
    for change in help.replace('→', "->").split("; and ") {
        let find = |arrow: &str| lines.iter().position(|line| line.starts_with(arrow)).expect(help);
        if let Some(arrow) = change.strip_prefix("turn off Has Exit Time on ") {
            let at = find(arrow);
            assert!(lines[at].contains("exit=1"), "{help}");
            lines[at] = lines[at].replace("exit=1", "");
        } else if let Some(rest) = change.strip_prefix("give ") {
            let rest = rest.replace("further ", "");
            let (arrow, conditions) = rest.split_once(" the Conditions ").expect(help);
            let at = find(arrow);
            lines[at] += &format!(" {}", words(conditions));
        } else {
            let rest = change.trim_start_matches("add ").trim_start_matches("another ");
            let (arrow, rest) = rest
                .split_once(", with Transition Duration 0 s, Has Exit Time off and the Conditions ")
                .expect(help);
            let (conditions, at) = rest
                .split_once(", ahead of ")
                .map_or((rest, lines.len()), |(conditions, other)| (conditions, find(other)));
            lines.insert(at, format!("{arrow} : {}", words(conditions)));
        }
    }
    lines.join("\n")
}

/// Follows one help at a time. Each must remove its finding, and raise no fault of the graph's own.
#[track_caller]
fn mend(mut sketch: String) {
    let played = ["missing-transition", "late-clip", "clip-flash"];
    for round in 0..8 {
        let mut findings = report(&sketched(&sketch));
        findings.retain(|one| one["severity"] != "note");
        assert!(
            findings.iter().all(|one| played.iter().any(|rule| one["rule"] == *rule)),
            "{sketch}\n{findings:#?}"
        );
        let Some(first) = findings.first() else { return assert!(round > 0, "{sketch}") };
        sketch = follow(&sketch, first["help"].as_str().unwrap());
        let after = report(&sketched(&sketch));
        assert!(after.iter().all(|one| one["message"] != first["message"]), "{sketch}\n{first:#}");
    }
    assert_eq!(sketched(&sketch).faults(), NONE, "{sketch}");
}

#[test]
fn following_the_help_mends_any_deleted_or_waiting_transition() {
    for line in PLAYER.lines().skip(2) {
        mend(player(&[line], ""));
        mend(
            player(&[line], &format!("{line} exit=1"))
                .replace("Jump Fall", "Jump Fall {m_Speed: 0.5}"),
        );
    }
}

#[test]
fn conditions_are_made_up_where_no_guard_fits() {
    let sketch = player(&["Jump -> Run", "Fall -> Run"], "");
    let help = "add Fall → Run, with Transition Duration 0 s, Has Exit Time off and the Conditions Speed Greater 0.1, Grounded true";
    assert!(helps(&sketch, "missing-transition").contains(&help.to_owned()));
    mend(sketch);
    mend(player(&["Jump -> Idle", "Fall -> Idle", "Jump -> Run", "Fall -> Run"], ""));
}

#[test]
fn both_transitions_are_named_where_it_takes_two() {
    let sketch = "Grounded:bool Speed:float\nIdle Run Jump\nIdle -> Jump : !Grounded\nRun -> Jump : !Grounded\n\
                  Idle -> Run : Speed>0.1\nIdle -> Run : Speed<-0.1\nRun -> Idle : Speed<0.1 Speed>-0.1\nJump -> Idle : Grounded";
    let help = helps(sketch, "clip-flash").concat();
    assert!(
        help.contains("Speed Greater 0.1") && help.contains("add another Jump → Run"),
        "{help}"
    );
    mend(sketch.to_owned());
}

#[test]
fn a_transition_that_only_waits_is_given_conditions() {
    let sketch = player(&["Jump -> Fall"], "Jump -> Fall : exit=1")
        .replace("Idle Run Jump Fall", "Idle Run Fall\nJump {m_Speed: 0.5}");
    let help = helps(&sketch, "late-clip").concat();
    assert!(help.contains("give Jump → Fall the Conditions"), "{help}");
    mend(sketch);
}

#[test]
fn the_transition_that_waits_is_blamed_and_not_the_first_on_the_way() {
    let detour = "Walk Stand\nFall -> Walk : VelocityY>0.1\nWalk -> Stand : VelocityY>0.1\nStand -> Jump : VelocityY>0.1 exit=1";
    let helps = helps(&player(&["Fall -> Jump"], detour), "late-clip");
    let is_blamed = |help: &String| help.starts_with("turn off Has Exit Time on Stand → Jump");
    assert!(matches!(&helps[..], [only] if is_blamed(only)), "{helps:?}");
}

fn landing_through_idle() -> String {
    player(
        &["Jump -> Run", "Fall -> Run", "Jump -> Idle", "Fall -> Idle"],
        "Jump -> Idle : Grounded\nFall -> Idle : Grounded",
    )
}

#[test]
fn each_way_through_a_flashing_state_is_a_finding() {
    assert_eq!(sketched(&landing_through_idle()).faults(), ["warning clip-flash Idle"; 2]);
    mend(landing_through_idle());
}

#[test]
fn only_the_ticks_of_the_fault_are_marked() {
    // Jump waits within the tolerance, and then Idle flashes.
    let sketch = player(&["Jump -> Run", "Jump -> Idle"], "Jump -> Idle : Grounded exit=1");
    let output = sketched(&sketch).with("anim-graph.toml", "tolerance = 0.6").run("check").stdout;
    let marked: Vec<_> = output.lines().filter(|line| line.ends_with("<- wrong")).collect();
    assert!(matches!(marked[..], [only] if only.ends_with("Idle  <- wrong")), "{output}");
}

#[test]
fn a_stale_trigger_is_given_a_transition_that_takes_it_at_once() {
    let with = |jumps| {
        player(&["Idle -> Jump", "Run -> Jump", "Fall -> Jump"], jumps)
            .replace("Speed:float", "Speed:float Jump:trigger")
    };
    let help = helps(&with("Idle Run Fall -> Jump : Jump"), "stale-trigger").concat();
    assert!(help.ends_with("Any State → Jump, with Can Transition To Self on, Has Exit Time off and the Conditions Jump"), "{help}");
    let help = helps(&with("Any -> Jump : Jump Grounded self"), "stale-trigger").concat();
    assert!(help.contains("test only `Jump`") && !help.contains("turn on"), "{help}");
    assert_eq!(sketched(&with("Any -> Jump : Jump self")).faults(), NONE);
}

#[test]
fn help_does_not_trade_one_fault_for_another() {
    for (sketch, rule, wanted) in [
        (
            "X:bool\nA B C\nA -> B : X\nA -> C : X",
            "shadowed-transition",
            "would only shadow the other",
        ),
        ("X:bool\nA B\nA -> B : X\nB -> A : X>1", "undeclared-parameter", "keep its type"),
        ("X:bool\nA B\nA -> B : mute", "unreachable-state", "give it a condition"),
        ("X:bool\nA B\nAny -> B : X self\nB -> A : X", "restart-loop", "no way out of B holds"),
        (
            "Grounded:bool\nIdle Run Jump\nAny -> Jump : !Grounded blend=0.5 cut=2\nJump -> Idle : Grounded\nIdle -> Run : Speed>0.1\nRun -> Idle : Speed<0.1",
            "late-clip",
            "set Transition Duration to 0.1 s on Any State → Jump",
        ),
    ] {
        let help = helps(&sketch.replacen(":bool", ":bool Speed:float", 1), rule).concat();
        assert!(help.contains(wanted), "{sketch}: {help}");
    }
}

/// The controller with its objects, and each machine's states, rotated or reversed.
fn shuffled(text: &str, turn: usize) -> String {
    fn shuffle<T>(items: &mut [T], turn: usize) {
        if turn == 0 { items.reverse() } else { items.rotate_left(turn % items.len().max(1)) }
    }
    let objects = text.split("--- ").map(|object| {
        let Some((head, rest)) = object.split_once("  m_ChildStates:\n") else {
            return object.to_owned();
        };
        let (states, tail) = rest.split_at(rest.find("  m_ChildStateMachines").unwrap());
        let mut states: Vec<_> = states.split("  - ").collect();
        shuffle(&mut states[1..], turn);
        format!("{head}  m_ChildStates:\n{}{tail}", states.join("  - "))
    });
    let mut objects: Vec<_> = objects.collect();
    shuffle(&mut objects[1..], turn);
    objects.join("--- ")
}

#[test]
fn the_order_of_states_changes_no_finding() {
    let names =
        fs::read_dir(format!("{}/tests/fixtures/unity", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let names: Vec<_> =
        names.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    let told = |change: &dyn Fn(&str) -> String| {
        let controllers = names.iter().filter(|name| name.ends_with(".controller"));
        let folder = controllers.fold(unity_fixtures(&[]), |folder, name| {
            folder.with(name, change(&fixture(&format!("unity/{name}"))))
        });
        let findings = report(&folder).into_iter();
        let mut told: Vec<_> = findings
            .map(|one| {
                ["path", "severity", "state", "message", "help", "trace"]
                    .map(|key| one[key].to_string())
            })
            .collect();
        told.sort();
        told
    };
    let original = told(&str::to_owned);
    for turn in 0..3 {
        assert_eq!(told(&|text| shuffled(text, turn)), original);
    }
}
