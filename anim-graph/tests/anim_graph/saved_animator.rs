//! An animator that is saved, and restored.

use anim_graph::{Animator, Checker, Graph, SavedAnimator};
use controller_fsm::{Config, Contacts, Controller, Input};
use proptest::prelude::*;

use crate::clip_events::told;
use crate::command::{Folder, fixture};
use crate::in_betweens::FULL;
use crate::moves_proof::EVERYTHING;
use crate::random_play::{cues, seeded, trace};

fn fresh() -> Animator {
    Animator::new(Graph::from_toml(&fixture("schema-1/animator.anim.toml")).unwrap())
}

fn sample() -> String {
    fixture("schema-1/animator.json")
}

/// Through JSON, TOML and a binary format in turn.
fn stored(animator: &Animator) -> SavedAnimator {
    let json = serde_json::to_string(&animator.save().unwrap()).unwrap();
    let saved: SavedAnimator = serde_json::from_str(&json).unwrap();
    let saved: SavedAnimator = toml::from_str(&toml::to_string(&saved).unwrap()).unwrap();
    bincode::deserialize(&bincode::serialize(&saved).unwrap()).unwrap()
}

#[test]
fn the_frozen_sample_continues_as_it_did_and_is_stored_again_whole() {
    let (mut animator, sample) = (fresh(), sample());
    animator.restore(&serde_json::from_str(&sample).unwrap()).unwrap();
    let again = serde_json::to_value(stored(&animator)).unwrap();
    assert_eq!(again, serde_json::from_str::<serde_json::Value>(&sample).unwrap());

    assert_eq!(told(animator.shown()), "land 1");
    let shown = [(); 3].map(|()| told(animator.advance(0.1)));
    assert_eq!(shown, ["land 2 dust", "run 0 step", "run 2 step"]);
    animator.set("tired", true).unwrap();
    assert_eq!(animator.advance(0.1).state, "Idle");
}

#[test]
fn one_that_does_not_fit_is_refused_and_changes_nothing() {
    for (then, now, cause) in [
        ("Ground/Run", "Ground/Walk", "there is no state `Ground/Walk`; expected one of: Ground/"),
        ("Ground/Run", "Air", "Air has no in-between `land`"),
        (r#""secs": 0"#, r#""secs": 1"#, "in-between `land` ends before 1.125s"),
        (r#""secs": 0"#, r#""secs": 18446744073709551615"#, "no clip plays for"),
        ("combo", "chain", "there is no parameter `chain`"),
        (r#""int": 2"#, r#""bool": true"#, "`combo` takes an int, not Bool(true)"),
        ("Angry", "Sad", "`mood` cannot be `Sad`; it is one of: Calm, Angry"),
        (r#"{ "name": "Angry" }"#, r#""unlisted""#, "`mood` takes a name"),
        ("2.0", "fast", "`haste` is `fast`, which is not a number"),
    ] {
        let (mut animator, text) = (fresh(), sample().replace(then, now));
        let error = animator.restore(&serde_json::from_str(&text).unwrap()).unwrap_err();
        let expected = format!("the saved animator does not fit this graph: {cause}");
        assert!(error.reason().starts_with(&expected), "{error}");
        assert_eq!(animator.save(), fresh().save());
    }
    let later = sample().replace(r#""schema": 1"#, r#""schema": 2"#);
    let error = serde_json::from_str::<SavedAnimator>(&later).unwrap_err();
    assert!(error.to_string().contains("schema 2 is unknown"));
}

#[test]
fn a_parameter_that_was_added_starts_afresh_and_a_signal_may_go() {
    let text = sample().replace(r#""haste": { "float": "2.0" }"#, r#""speed": { "float": "1" }"#);
    let mut animator = fresh();
    animator.set("haste", 9.0).unwrap();
    animator.restore(&serde_json::from_str(&text).unwrap()).unwrap();
    assert_eq!(told(animator.advance(0.3)), "run 1 dust step");
}

#[test]
fn a_state_that_the_game_set_is_still_held() {
    let mut animator = fresh();
    animator.set("state", "Fall").unwrap();
    let mut restored = fresh();
    restored.restore(&stored(&animator)).unwrap();
    let step =
        Controller::new(Config::default()).unwrap().step(0.1, Input::new(), Contacts::GROUND);
    assert_eq!(restored.update(0.1, step.signals()).state, "Air");
}

#[test]
fn an_engines_graph_is_refused() {
    let folder = Folder::new().with("a.controller", fixture("unity/clean-any-state.controller"));
    let graph = Checker::new().open(folder.path("a.controller")).unwrap().graph().clone();
    let mut animator = Animator::new(graph.clone());
    for error in [
        animator.save().err(),
        animator.restore(&stored(&fresh())).err(),
        graph.clone().with_event("Idle", 0, "e").err(),
        graph.clone().with_speed("Idle", "2").err(),
        graph.with_turn("turn", "Idle").err(),
    ] {
        assert!(error.unwrap().reason().ends_with("not one from Unity or Godot"));
    }
    animator.swap_graph(FULL.clone());
    assert_eq!(animator.save(), Animator::new(FULL.clone()).save());
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn restored_cloned_or_swapped_on_every_tick_it_continues_exactly(
        cues in cues(),
        dts in prop::collection::vec(prop_oneof![Just(0.0), 0.0..0.05f32, 0.0..0.5f32], 1..20),
    ) {
        let [mut original, mut restored, mut cloned, mut swapped] =
            [(); 4].map(|()| Animator::new(FULL.clone()));
        let trace = trace(&EVERYTHING.0, cues);
        for ((_, step), &dt) in trace.replay().unwrap().zip(dts.iter().cycle()) {
            let saved = stored(&restored);
            restored = Animator::new(FULL.clone());
            restored.restore(&saved).unwrap();
            cloned.clone_from(&original);
            swapped.swap_graph(FULL.clone());
            let shown = original.update(dt, step.signals());
            for other in [&mut restored, &mut cloned, &mut swapped] {
                prop_assert_eq!(other.update(dt, step.signals()), shown);
            }
        }
        for other in [restored, cloned, swapped] {
            prop_assert_eq!(other.save(), original.save());
        }
    }

    #[test]
    fn any_float_is_kept(haste in prop::num::f32::ANY) {
        let (mut animator, mut restored) = (fresh(), fresh());
        animator.set("haste", haste).unwrap();
        restored.restore(&stored(&animator)).unwrap();
        prop_assert_eq!(restored.save(), animator.save());
    }
}
