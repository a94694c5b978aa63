//! The cases that Unity documents, played by the animator.

use anim_graph::{Animator, Checker};

use crate::command::{Folder, NONE, unity_fixtures};
use crate::sketch::{controller, sketched};

fn animator(folder: &Folder) -> Animator {
    Animator::new(Checker::new().open(folder.path("Sketch.controller")).unwrap().graph().clone())
}

/// Sets each group of triggers for one frame. Gives the state entered in each, or `-`.
fn entered(transitions: &str, frames: &[&str]) -> String {
    let sketch = format!("P:trigger Q:trigger R:trigger S:trigger\nA B C D E\n{transitions}");
    let mut animator = animator(&sketched(&sketch));
    let frames = frames.iter().map(|triggers| {
        triggers.split_whitespace().for_each(|name| animator.set(name, true).unwrap());
        let shown = animator.advance(0.1);
        if shown.entered { shown.state.to_owned() } else { "-".to_owned() }
    });
    frames.collect()
}

#[test]
fn the_interruption_source_orders_the_queue_after_any_state() {
    for (source, with_both) in ["B-", "BC", "BD", "BC", "BD"].into_iter().enumerate() {
        let graph =
            format!("A -> C : Q\nA -> B : P blend=1 cut={source}\nB -> D : R\nAny -> E : S");
        assert_eq!(entered(&graph, &["P", "Q R"]), with_both, "{source}");
        assert_eq!(entered(&graph, &["P", "Q R S"]), "BE", "{source}");
    }
}

#[test]
fn ordered_interruption_ends_the_queue_at_the_running_transition() {
    let graph = |options| format!("A -> B : P blend=1 {options}\nA -> C : Q\nB -> D : R");
    assert_eq!(entered(&graph("cut=1"), &["P", "Q"]), "B-");
    assert_eq!(entered(&graph("cut=1 unordered"), &["P", "Q"]), "BC");
    assert_eq!(entered(&graph("cut=3"), &["P", "R"]), "B-");
    assert_eq!(entered(&graph("cut=3 unordered"), &["P", "R"]), "BD");
    assert_eq!(entered(&graph("cut=4"), &["P", "R"]), "BD");
}

#[test]
fn only_an_any_state_transition_interrupts_itself() {
    assert_eq!(entered("Any -> B : P blend=1 self unordered", &["P", "P"]), "BB");
    assert_eq!(entered("Any -> B : P blend=1 self", &["P", "P"]), "B-");
    assert_eq!(entered("Any -> B : P blend=1 unordered", &["P", "P"]), "B-");
    assert_eq!(entered("A -> B : P blend=1 cut=1 unordered", &["P", "P"]), "B-");
}

#[test]
fn the_source_stays_the_same_through_an_interruption() {
    let graph =
        "A -> B : P blend=1 cut=2\nB -> C : Q blend=1 cut=1 unordered\nB -> D : R\nA -> E : R";
    assert_eq!(entered(graph, &["P", "Q", "R"]), "BCE");
}

#[test]
fn an_any_state_exit_time_follows_the_clip_being_left() {
    let graph = "A -> B : P blend=1\nAny -> C : exit=0.8";
    assert_eq!(entered(graph, &["", "P", "", ""]), "-B-C");
}

#[test]
fn the_file_says_whether_entry_is_evaluated_at_the_start() {
    let with = |field: &str| {
        let text = controller("X:bool\nA B C\nEntry -> B\nA B -> C : X") + field;
        let folder = unity_fixtures(&[]).with("Sketch.controller", text);
        (animator(&folder).shown().state.to_owned(), folder.faults())
    };
    let lost = |state| vec![format!("warning unreachable-state {state}")];
    assert_eq!(with("  m_EvaluateTransitionsOnStart: 1\n"), ("B".to_owned(), lost("A")));
    assert_eq!(with("  m_EvaluateTransitionsOnStart: 0\n"), ("A".to_owned(), lost("B")));
    assert_eq!(with("").0, "A");
    assert_eq!(with("").1, NONE);
}
