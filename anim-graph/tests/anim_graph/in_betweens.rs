//! Clips that a state plays before its own.

use std::sync::{Arc, LazyLock};

use anim_graph::{Animator, Clip, Clips, Graph, Playback, Verdict};
use controller_fsm::{Config, Contacts, Controller, Input, Signals};
use proptest::prelude::*;

use crate::clip_events::told;
use crate::command::{Folder, NONE, fixture};
use crate::moves_proof::{EVERYTHING, recipes};
use crate::random_play::{cues, seeded, trace};

const DT: f32 = 1.0 / 60.0;
const ADDITIONS: &str = "
in_betweens = [
  { clip = 'land', from = ['Airborne', 'Dashing'], to = 'Idle' },
  { clip = 'apex', from = 'Jump', to = 'Fall' },
  { clip = 'turn', turn_in = 'Run' },
]
";

fn last_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

/// Every clip has three frames of a tenth of a second.
fn with_clips(graph: Graph) -> Graph {
    let clip = Clip::new(Playback::Loop, [0.1; 3]).unwrap();
    let states = EVERYTHING.1.states().iter().map(|state| last_name(&state.name));
    let names = states.chain(["land", "apex", "turn", "any"]);
    let clips = names.fold(Clips::new(), |clips, name| clips.with(name, clip.clone()));
    graph.with_clips(clips).unwrap()
}

fn with_in_betweens(graph: Graph) -> Graph {
    let graph = graph.with_in_between("land", "Airborne", "Idle").unwrap();
    graph.with_in_between("apex", "Jump", "Fall").unwrap().with_turn("turn", "Run").unwrap()
}

/// The proved graph of every move, with an in-between on each transition, and events and speeds.
pub(crate) static FULL: LazyLock<Arc<Graph>> = LazyLock::new(|| {
    let graph = with_in_betweens(with_clips(EVERYTHING.1.graph())).with_turn("turn", "*").unwrap();
    let mut graph = graph.with_in_between("any", "*", "*").unwrap();
    for clip in ["Idle", "Run", "Fall", "land", "turn", "any"] {
        graph = graph.with_event(clip, 0, clip).unwrap().with_event(clip, 2, clip).unwrap();
    }
    let graph = graph.with_speed("Run", "abs(velocity_x) / 7").unwrap();
    Arc::new(graph.with_speed("any", "speed * 3").unwrap())
});

fn exported(controller: &str) -> (Folder, String) {
    let folder = Folder::new().with("c.toml", controller);
    folder.run("export --to toml -o p.anim.toml --controller c.toml");
    let text = folder.read("p.anim.toml") + ADDITIONS;
    (folder.with("p.anim.toml", &text), text)
}

#[test]
fn land_turn_and_apex_play_in_code_and_from_a_file() {
    let new_player = || Controller::new(Config::default()).unwrap();
    let in_code = with_in_betweens(Graph::for_character(&new_player()));
    for graph in [in_code, Graph::from_toml(&exported("").1).unwrap()] {
        let (mut player, mut animator) = (new_player(), Animator::new(with_clips(graph)));
        let (still, mut seen) = (Input::new(), Vec::new());
        for (ticks, input, contacts) in [
            (5, still.with_axis(-1.0), Contacts::GROUND),
            (30, still.with_axis(1.0), Contacts::GROUND),
            (1, still.press_jump(), Contacts::GROUND),
            (90, still.with_jump(false, true), Contacts::AIR),
            (30, still, Contacts::GROUND),
            (5, still, Contacts::AIR),
            (2, still, Contacts::GROUND),
            (1, still.press_jump(), Contacts::GROUND),
        ] {
            for _ in 0..ticks {
                let shown = animator.update(DT, player.step(DT, input, contacts).signals());
                seen.push(format!("{}:{}", shown.state, shown.clip));
            }
        }
        seen.dedup();
        assert_eq!(
            seen.join(" "),
            "Run:Run Run:turn Run:Run Jump:Jump Fall:apex Fall:Fall Idle:land Idle:Idle \
             Fall:Fall Idle:land Jump:Jump"
        );
    }
}

#[test]
fn one_plays_a_single_pass_and_hands_the_rest_of_the_update_on() {
    let graph = Graph::from_toml(&fixture("schema-1/animator.anim.toml")).unwrap();
    let mut animator = Animator::new(graph);
    animator.set("state", "Fall").unwrap();
    animator.advance(0.1);
    animator.set("state", "Run").unwrap();
    animator.set("grounded", true).unwrap();
    animator.set("haste", 2.0).unwrap();
    assert_eq!(told(animator.advance(0.1)), "land 0 thud");
    let shown = animator.advance(0.45);
    assert_eq!((&*told(shown), shown.ended), ("run 3 dust step step", Some("land")));
    assert!(!shown.entered);
}

/// From every state, with each clip that it can have on show, to every state, turning or not.
#[test]
fn no_change_of_state_is_ever_delayed() {
    let (player, proof) = &*EVERYTHING;
    assert_eq!(proof.verdict(), Verdict::Proved);
    let mut all: Vec<Signals> = Vec::new();
    for state in proof.states() {
        let trace = trace(player, state.witness.clone().unwrap());
        let mut signals = trace.replay().unwrap().last().unwrap().1.signals();
        for (facing, entered) in [(1.0, false), (1.0, true), (-1.0, false), (-1.0, true)] {
            (signals.facing, signals.entered, signals.speed) = (facing, entered, 1.0);
            all.push(signals);
        }
    }
    let mut pending = vec![(Animator::new(FULL.clone()), Animator::new(proof.graph()))];
    let mut seen = std::collections::BTreeSet::new();
    while let Some(pair) = pending.pop() {
        for (&signals, dt) in all.iter().flat_map(|one| [(one, DT), (one, 1.0)]) {
            let (mut full, mut plain) = pair.clone();
            let (shown, expected) = (full.update(dt, signals), plain.update(dt, signals));
            assert_eq!((shown.state, shown.entered), (last_name(signals.path()), expected.entered));
            if seen.insert((shown.state.to_owned(), shown.clip.to_owned(), signals.facing < 0.0)) {
                pending.push((full, plain));
            }
        }
    }
    // Each state with its own clip, `turn` and `any`, and then `land` and `apex`, facing either way.
    assert_eq!(seen.len(), (proof.states().len() * 3 + 2) * 2);
}

#[test]
fn the_exported_graph_still_passes_the_check() {
    for controller in [String::new(), recipes().concat()] {
        let (folder, text) = exported(&controller);
        let text = text + "events.run.step = 0\nspeeds.run = 'abs(velocity_x) / 8'";
        let folder = folder.with("anim-graph.toml", "controller = 'c.toml'");
        let folder = folder.with("p.anim.toml", &text);
        assert_eq!(folder.findings(), NONE);
        let report = folder.run("check --format json").json();
        assert_eq!(report["files"][0]["bindings"][0]["never_shown"], serde_json::json!([]));

        let mutant = text.lines().filter(|line| !line.contains(r#"from = "Fall", to = "Jump""#));
        let folder = folder.with("p.anim.toml", mutant.collect::<Vec<_>>().join("\n"));
        assert_eq!(folder.faults(), ["warning missing-transition Fall"]);
    }
}

#[test]
fn one_that_cannot_play_or_would_delay_is_refused() {
    let read = |from: &str, entry: &str| {
        Graph::from_toml(&format!(
            "states = ['A', 'B']
            in_betweens = [{{ {entry} }}]
            transitions = [{{ from = '{from}', to = 'B', at_end = true }}]
            clips = {{ a.duration = 1, b.duration = 1, c.duration = 1 }}"
        ))
    };
    assert!(read("A", "clip = 'c', from = 'A', to = 'B'").is_ok());
    for (from, entry, cause) in [
        ("A", "clip = 'c', from = 'B', to = 'A'", "would delay an `at_end` transition out of A"),
        ("*", "clip = 'c', turn_in = 'A'", "would delay an `at_end` transition out of A"),
        ("A", "clip = 'd', turn_in = 'B'", "in-between `d` has no clip; the clips are: a, b, c"),
        ("A", "clip = 'c', from = 'C', to = 'B'", "there is no state `C`; expected one of: A, B"),
        ("A", "clip = 'c', from = [], to = 'B'", "this list has no state"),
        ("A", "clip = 'c', from = 'A', to = 1", "this is a state, a list of states"),
        ("A", "clip = 'c', to = 'B'", "has `from` and `to`, or else `turn_in`"),
    ] {
        let error = read(from, entry).unwrap_err();
        assert!(error.reason().contains(cause) && error.line() == Some(2), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn random_play_is_shown_on_the_very_tick_and_allocates_nothing(cues in cues()) {
        let (player, proof) = &*EVERYTHING;
        let (mut full, mut plain) = (Animator::new(FULL.clone()), Animator::new(proof.graph()));
        let mut copy = full.clone();
        for (_, step) in trace(player, cues).replay().unwrap() {
            let used = allocation_counter::measure(|| {
                let shown = full.update(0.04, step.signals());
                assert_eq!(shown.state, last_name(step.path()));
                assert_eq!(shown.entered, plain.update(0.04, step.signals()).entered);
                // Each event is named for its clip.
                assert!(shown.events().all(|clip| clip == shown.clip || Some(clip) == shown.ended));
                copy.clone_from(&full);
            });
            prop_assert_eq!(used.count_total, 0);
        }
    }
}
