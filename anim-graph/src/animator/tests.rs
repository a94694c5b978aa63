use std::time::Duration;

use super::{Cursor, Request, Stepper};
use crate::graph::{Engine, From, Graph, GroupId, Guard, Layer, StateId, To, Transition};

const ROOT: GroupId = GroupId::ROOT;
const TICK: Duration = Duration::from_millis(250);
const A: StateId = StateId(0);
const B: StateId = StateId(1);
const C: StateId = StateId(2);

/// Three clips of a second each, and nothing else.
fn clips(engine: Engine) -> Graph {
    let mut layer = Layer::new("Sprite");
    for name in ["A", "B", "C"] {
        layer.add_state_at(name);
    }
    Graph::new(engine, Vec::new(), vec![layer])
}

/// Starts in A. Only `travel()` leads on to B and then C, each at the end of the clip before.
fn row() -> Graph {
    let mut graph = clips(Engine::Godot4);
    graph.layers[0].groups[0].default = Some(A);
    for (from, to) in [(A, B), (B, C)] {
        let plain = Transition::new(From::State(from), To::State(to), Guard::ALWAYS);
        graph.layers[0].add_transition(Transition { manual: true, exit_time: Some(1.0), ..plain });
    }
    graph
}

fn asked(stepper: &Stepper<'_>, cursor: &Cursor, requests: &[Request]) -> Cursor {
    let mut cursor = cursor.clone();
    requests.iter().for_each(|&request| stepper.request(&mut cursor, ROOT, request));
    cursor
}

#[test]
fn bare_clips_play_what_was_last_asked_for() {
    for graph in [Engine::Godot3, Engine::Godot4].map(clips) {
        let stepper = Stepper::new(&graph, &graph.layers[0]);
        let mut cursor = stepper.start().unwrap();
        for (requests, state, ticks, teleported) in [
            (&[][..], None, 0, false),
            (&[Request::Travel(A)], Some(A), 1, true),
            (&[Request::Travel(A)], Some(A), 2, false),
            (&[Request::Start(A)], Some(A), 1, true),
            (&[Request::Start(B), Request::Travel(C)], Some(C), 1, true),
            (&[Request::Stop], Some(C), 1, false),
            (&[], Some(C), 1, false),
            (&[Request::Travel(C)], Some(C), 1, true),
            (&[Request::Next], Some(C), 2, false),
        ] {
            let update = stepper.step(&asked(&stepper, &cursor, requests), &[], TICK);
            cursor = update.cursor;
            assert_eq!(
                (stepper.current_node(&cursor, ROOT), cursor.current.time, update.teleported),
                (state, TICK * ticks, teleported),
                "{requests:?}"
            );
        }
    }
}

#[test]
fn a_request_and_a_path_are_part_of_the_phase() {
    let graph = row();
    let stepper = Stepper::new(&graph, &graph.layers[0]);
    let resting = stepper.step(&stepper.start().unwrap(), &[], TICK).cursor;
    let [to_b, to_c] = [B, C].map(|to| asked(&stepper, &resting, &[Request::Travel(to)]));
    let [on_way_to_b, on_way_to_c] =
        [&to_b, &to_c].map(|from| stepper.step(from, &[], TICK).cursor);
    let cursors = [resting, to_b, to_c, on_way_to_b, on_way_to_c];
    assert!(cursors.iter().all(|cursor| stepper.current_node(cursor, ROOT) == Some(A)));
    let phases: rustc_hash::FxHashSet<_> = cursors.iter().map(|one| stepper.phase(one)).collect();
    assert_eq!(phases.len(), cursors.len());
}

#[test]
fn patience_lasts_for_a_whole_travel() {
    let mut graph = row();
    graph.layers[0].states[B.0].motion.length = Some(10.0);
    let stepper = Stepper::new(&graph, &graph.layers[0]);
    let waiting = asked(&stepper, &stepper.start().unwrap(), &[Request::Travel(C)]);
    let mut cursor = stepper.step(&waiting, &[], TICK).cursor;
    for _ in 0..stepper.patience(&cursor).as_millis() / TICK.as_millis() {
        cursor = stepper.step(&cursor, &[], TICK).cursor;
    }
    assert_eq!((cursor.state(), stepper.patience(&cursor)), (C, Duration::ZERO));
    assert!(!stepper.patience(&asked(&stepper, &cursor, &[Request::Start(A)])).is_zero());
}
