//! An animator that is given another graph while it plays.

use anim_graph::{Animator, Graph};
use serde_json::json;

use crate::clip_events::told;
use crate::command::fixture;

/// The frozen graph, after these edits.
fn edited(edits: &[(&str, &str)]) -> Graph {
    let text = edits.iter().fold(fixture("schema-1/animator.anim.toml"), |text, (then, now)| {
        assert!(text.contains(then), "{then}");
        text.replace(then, now)
    });
    Graph::from_toml(&text).unwrap()
}

/// Plays on from the frozen sample, which is in `land`, and then swaps.
fn swapped(dt: f32, edits: &[(&str, &str)]) -> Animator {
    let mut animator = Animator::new(edited(&[]));
    animator.restore(&serde_json::from_str(&fixture("schema-1/animator.json")).unwrap()).unwrap();
    animator.advance(dt);
    animator.swap_graph(edited(edits));
    animator
}

#[test]
fn the_state_and_its_time_are_kept_by_name() {
    let moved = [(r#""Ground/Run", "Air""#, r#""Air", "Ground/Fast/Run""#)];
    let mut animator = swapped(0.3, &moved);
    assert_eq!(told(animator.shown()), "run 2");
    assert_eq!(told(animator.advance(0.1)), "run 0 step");
    assert_eq!(told(swapped(0.0, &moved).advance(0.1)), "land 2 dust");
}

#[test]
fn a_loop_of_another_length_keeps_its_frame() {
    assert_eq!(told(swapped(1.5, &[]).shown()), "run 2");
    let mut animator = swapped(1.5, &[("frames = 4", "frames = 7")]);
    assert_eq!(told(animator.advance(0.01)), "run 2");
}

#[test]
fn what_is_gone_starts_afresh() {
    assert_eq!(swapped(0.3, &[("Run", "Walk"), ("run =", "walk =")]).shown().state, "Idle");
    let shorter = ("frames = 3, duration = 0.1", "frames = 3, duration = 0.01");
    for edit in [shorter, (r#"to = "Ground" }"#, r#"to = "Idle" }"#)] {
        assert_eq!(told(swapped(0.0, &[edit]).advance(0.01)), "run 0 step");
    }
}

#[test]
fn parameters_are_kept_where_they_fit() {
    let edits = [
        (r#"["Calm", "Angry"]"#, r#"["Calm", "Sad", "Angry"]"#),
        (r#"combo = "int""#, "new = 7\ncombo = 'float'"),
        (r#"rest = "trigger""#, "rest = 'bool'"),
    ];
    let saved = serde_json::to_value(swapped(0.0, &edits).save().unwrap()).unwrap();
    let values = ["mood", "combo", "new", "rest"].map(|name| saved["parameters"][name].clone());
    let expected =
        json!([{ "name": "Angry" }, { "float": "2.0" }, { "int": 7 }, { "bool": false }]);
    assert_eq!(json!(values), expected);
}
