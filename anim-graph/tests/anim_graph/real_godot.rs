//! Our animator against the real Godot 4. The ignored tests run the engine that `GODOT4` names; the
//! other replays what it did from a recording, which `RECORD_GODOT=1` writes again.

use std::fmt::Write;
use std::process::Command;

use anim_graph::{Animator, Checker, Cue, Rule, Trace, prove_controller};
use controller_fsm::{Config, State};
use serde_json::{Value, json};

use crate::command::{Folder, fixture};
use crate::scene::scene;

const STEPS: usize = 200;
const RECORDED: u64 = 300;

/// SplitMix64, fixed here because the recording depends on it.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// A random graph, and the values to set before each step: by our name, by the engine's, and the value.
struct Case {
    sketch: String,
    dt: f32,
    steps: Vec<Vec<(String, String, Value)>>,
}

const EXPRESSIONS: [&str; 12] = [
    "",
    "",
    "",
    "flag",
    "!flag",
    "is_on_floor()",
    "not is_on_floor() and velocity.y < 0",
    "velocity.y >= 10 || flag",
    "abs(velocity.x) > 0.5",
    "!count == 2",
    "count in [0, 1] && velocity.x",
    "flag == false or 1 < count",
];

fn machine(
    dice: &mut Dice,
    path: &str,
    letters: &mut impl Iterator<Item = char>,
    sketch: &mut String,
    machines: &mut Vec<String>,
) {
    let mut names: Vec<String> = Vec::new();
    machines.push(path.to_owned());
    for _ in 0..2 + dice.below(4) {
        let name = letters.next().unwrap().to_string();
        if machines.len() < 3 && dice.below(9) == 0 {
            writeln!(sketch, "{path}{name}:{}", dice.below(2)).unwrap();
            machine(dice, &format!("{path}{name}/"), letters, sketch, machines);
        } else {
            writeln!(
                sketch,
                "{path}{name}{}{}",
                dice.pick(&['=', '=', '~']),
                dice.pick(&[0.1, 0.25, 0.33, 0.5, 0.87])
            )
            .unwrap();
        }
        names.push(name);
    }
    let mut pairs = vec![("Start", &*names[0])];
    for from in names.iter().map(String::as_str).chain(["Start"]) {
        let targets = names
            .iter()
            .map(String::as_str)
            .chain((!path.is_empty() && from != "Start").then_some("End"));
        pairs.extend(
            targets
                .filter(|&to| to != from && (from, to) != ("Start", &names[0]) && dice.below(5) < 3)
                .map(|to| (from, to)),
        );
    }
    for (index, (from, to)) in pairs.into_iter().enumerate() {
        write!(
            sketch,
            "{path}{from} -> {to} : {}",
            if index == 0 { "" } else { dice.pick(&EXPRESSIONS) }
        )
        .unwrap();
        let settings = [
            (3, dice.pick(&["advance_condition = &\"p\"", "advance_condition = &\"q\""])),
            (4, dice.pick(&["switch_mode = 2", "switch_mode = 2", "switch_mode = 1"])),
            (3, dice.pick(&["priority = 0", "priority = 2"])),
            (4, dice.pick(&["xfade_time = 0.05", "xfade_time = 0.2", "xfade_time = 0.25"])),
            (8, "reset = false"),
            (2, "break_loop_at_end = true"),
            (12, dice.pick(&["advance_mode = 0", "advance_mode = 1"])),
        ];
        for (odds, setting) in settings.into_iter().skip(usize::from(index == 0)) {
            if dice.below(odds) == 0 && !(index == 0 && odds == 12) {
                write!(sketch, " ; {setting}").unwrap();
            }
        }
        sketch.push('\n');
    }
}

impl Case {
    fn new(seed: u64) -> Self {
        let (mut dice, mut sketch, mut machines) = (Dice(seed), String::new(), Vec::new());
        machine(&mut dice, "", &mut ('a'..='z'), &mut sketch, &mut machines);
        let mut change = |first: bool| {
            let mut all = vec![
                ("flag".to_owned(), "flag".to_owned(), json!(dice.below(2) == 0)),
                ("is_on_floor()".to_owned(), "on_floor".to_owned(), json!(dice.below(2) == 0)),
                ("count".to_owned(), "count".to_owned(), json!(dice.below(4))),
                (
                    "velocity.x".to_owned(),
                    "velocity:x".to_owned(),
                    json!(dice.pick(&[0.0, 0.25, -3.0, 3.0])),
                ),
                (
                    "velocity.y".to_owned(),
                    "velocity:y".to_owned(),
                    json!(dice.pick(&[0.0, -300.0, 10.0])),
                ),
            ];
            for (path, name) in machines.iter().flat_map(|path| [(path, 'p'), (path, 'q')]) {
                all.push((
                    format!("{path}{name}"),
                    format!("parameters/{path}conditions/{name}"),
                    json!(dice.below(2) == 0),
                ));
            }
            all.retain(|_| first || dice.below(6) == 0);
            all
        };
        let steps = (0..STEPS).map(|step| change(step == 0)).collect();
        Self { sketch, dt: dice.pick(&[0.125, 0.05, 1.0 / 30.0, 1.0 / 60.0]), steps }
    }

    fn job(&self, scene: &str) -> Value {
        let steps = self
            .steps
            .iter()
            .map(|step| step.iter().map(|(_, key, value)| (key.clone(), value.clone())).collect());
        json!({ "scene": scene, "dt": self.dt, "steps": steps.map(Value::Object).collect::<Vec<_>>() })
    }

    fn ours(&self) -> String {
        let folder = Folder::new().with("case.tscn", scene(&self.sketch));
        let mut animator =
            Animator::new(Checker::new().open(folder.path("case.tscn")).unwrap().graph().clone());
        let states = self.steps.iter().map(|step| {
            for (name, _, value) in step {
                // A graph has only the parameters that it reads.
                let _ = match (value.as_bool(), value.as_i64()) {
                    (Some(flag), _) => animator.set(name, flag),
                    (_, Some(count)) => animator.set(name, count as i32),
                    _ => animator.set(name, value.as_f64().unwrap() as f32),
                };
            }
            animator.advance(self.dt).state.to_owned()
        });
        compact(states.collect())
    }
}

/// Each state's initial, with how many steps it lasted if more than one.
fn compact(states: Vec<String>) -> String {
    let runs = states.chunk_by(|a, b| a == b);
    runs.map(|run| {
        format!(
            "{}{}",
            &run[0][..1],
            if run.len() > 1 { run.len().to_string() } else { String::new() }
        )
    })
    .collect()
}

fn compare(engine: &[&str]) {
    let cases = engine.iter().zip(0..).map(|(states, seed)| (seed, Case::new(seed), states));
    let mut differing: Vec<_> = cases.filter(|(_, case, states)| case.ours() != **states).collect();
    differing.sort_by_key(|(_, case, _)| case.sketch.len());
    if let Some((seed, case, states)) = differing.first() {
        panic!(
            "{} graphs differ. Seed {seed}, dt {}:\n{}\nengine {states}\nours   {}",
            differing.len(),
            case.dt,
            case.sketch,
            case.ours()
        );
    }
}

fn run_engine(folder: Folder, jobs: Vec<Value>) -> Vec<Vec<String>> {
    let folder = folder
        .with("project.godot", "config_version=5\n")
        .with("engine.gd", include_str!("engine.gd"))
        .with("jobs.json", json!(jobs).to_string());
    let mut engine = Command::new(std::env::var_os("GODOT4").expect("GODOT4 is not set"));
    // `--quit-after` ends a run whose script has failed.
    let output = engine
        .args(["--headless", "--quit-after", "5", "-s", "engine.gd", "--path"])
        .arg(folder.path(""))
        .output()
        .unwrap();
    assert!(folder.path("states.json").exists(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_str(&folder.read("states.json")).unwrap()
}

#[test]
fn our_animator_is_in_the_recorded_state_on_every_step() {
    let recording = fixture("godot/recording.txt");
    let lines: Vec<_> = recording.lines().collect();
    assert_eq!(lines.len() as u64, RECORDED);
    compare(&lines);
}

#[test]
#[ignore = "needs Godot 4"]
fn our_animator_is_in_the_engines_state_on_every_step() {
    let graphs = std::env::var("GODOT_GRAPHS").map_or(RECORDED, |count| count.parse().unwrap());
    let (mut folder, mut jobs) = (Folder::new(), Vec::new());
    for (seed, case) in (0..graphs).map(|seed| (seed, Case::new(seed))) {
        folder = folder.with(&format!("{seed}.tscn"), scene(&case.sketch));
        jobs.push(case.job(&format!("{seed}.tscn")));
    }
    let engine: Vec<String> = run_engine(folder, jobs).into_iter().map(compact).collect();
    if std::env::var_os("RECORD_GODOT").is_some() {
        std::fs::write(
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/godot/recording.txt"),
            engine.join("\n") + "\n",
        )
        .unwrap();
    }
    compare(&engine.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs Godot 4"]
fn the_export_follows_the_controller_through_every_witness() {
    let proof = prove_controller(&Config::default()).unwrap();
    let witnesses = proof
        .transitions()
        .iter()
        .map(|edge| &edge.witness)
        .chain(proof.states().iter().map(|state| &state.way_back));
    let states = |cues: &Option<Vec<Cue>>| {
        Trace::new(Config::default(), cues.clone().unwrap())
            .replay()
            .unwrap()
            .map(|(_, step)| step.state)
            .collect()
    };
    let runs: Vec<Vec<State>> = witnesses.map(states).collect();
    let clips: Vec<_> = State::ALL.iter().map(|state| state.name().to_lowercase()).collect();
    for file in ["player.tres", "player.tscn"] {
        let folder = Folder::new();
        assert_eq!(folder.run(&format!("export --to godot -o {file}")).status, 0);
        let jobs = runs.iter().map(|run| {
            let steps: Vec<_> = run.iter().map(|&state| json!({ "state": state as u8 })).collect();
            json!({ "scene": file, "dt": 1.0 / 60.0, "clips": clips, "steps": steps })
        });
        let expected: Vec<Vec<_>> =
            runs.iter().map(|run| run.iter().map(|state| state.name()).collect()).collect();
        assert_eq!(run_engine(folder, jobs.collect()), expected);
    }
}

#[test]
#[ignore = "needs Godot 4"]
fn the_traces_for_missing_edges_show_the_wrong_state_there_too() {
    let folder = Folder::new().with("draft.tscn", scene(crate::godot_files::FIRST_DRAFT));
    let setup = Checker::new().open(folder.path("draft.tscn")).unwrap();
    let missing: Vec<_> =
        setup.findings().iter().filter(|finding| finding.rule == Rule::MissingTransition).collect();
    let jobs = missing.iter().map(|finding| {
        let steps = finding.trace.as_ref().unwrap().replay().unwrap().map(|(_, step)| {
            json!({ "on_floor": step.grounded, "velocity:x": step.axis, "velocity:y": -step.velocity.y })
        });
        json!({ "scene": "draft.tscn", "dt": 1.0 / 60.0, "steps": steps.collect::<Vec<_>>() })
    });
    let stuck: Vec<_> =
        run_engine(folder, jobs.collect()).into_iter().map(|mut states| states.pop()).collect();
    assert_eq!(stuck, missing.iter().map(|finding| finding.state.clone()).collect::<Vec<_>>());
    assert_eq!(stuck.len(), 3);
}
