//! What a drawing leaves out or puts in words: one state's ways, the host's controls, and a crowd.

use std::collections::BTreeSet;

use anim_graph::{DrawOptions, Drawing, Layout, PlacedArrow};

use crate::command::{Folder, unity_fixtures};
use crate::drawing_layout::{count_crossings, is_listed, layout_of, overlaps};
use crate::moves_proof::EVERYTHING;
use crate::sketch::sketched;

/// Source, target and cause.
type Change = (String, String, String);

fn focused(state: &str) -> DrawOptions {
    let mut options = DrawOptions::default();
    options.focus = Some(state.to_owned());
    options
}

fn proved() -> BTreeSet<Change> {
    let edges = EVERYTHING.1.transitions().iter();
    edges.map(|edge| (edge.from.clone(), edge.to.clone(), edge.cause.to_owned())).collect()
}

/// Reads a drawing of the controller as a person would.
fn read(layout: &Layout, arrow: &PlacedArrow) -> Vec<Change> {
    let states = || EVERYTHING.1.states().iter().map(|state| &*state.name);
    let under = |name: &str| -> Vec<&str> {
        states().filter(|path| format!("/{path}/").contains(&format!("/{name}/"))).collect()
    };
    let in_words = |words: &str| -> Vec<&str> {
        let named = |list: &str| list.split(", ").flat_map(under).collect::<Vec<_>>();
        match words.strip_prefix("any other state") {
            None => named(words),
            Some(rest) => {
                let exceptions = rest.strip_prefix(" except ").map(named).unwrap_or_default();
                states().filter(|state| !exceptions.contains(state)).collect()
            }
        }
    };
    let (from, to) = (&layout.shapes[arrow.from], &layout.shapes[arrow.to]);
    let end = arrow.label.iter().position(|line| line.starts_with("from "));
    let (causes, words) = arrow.label.split_at(end.unwrap_or(arrow.label.len()));
    let sources = match &from.path {
        Some(path) => under(path),
        None if words.is_empty() => in_words(&from.name),
        None => in_words(&words.join(" ")["from ".len()..]),
    };
    let mut changes = Vec::new();
    for target in under(to.path.as_ref().unwrap()) {
        for &source in sources.iter().filter(|&&source| source != target || from.path.is_some()) {
            changes
                .extend(causes.iter().map(|cause| (source.into(), target.into(), cause.clone())));
        }
    }
    changes
}

fn all_read(layout: &Layout) -> BTreeSet<Change> {
    layout.arrows.iter().flat_map(|arrow| read(layout, arrow)).collect()
}

#[test]
fn a_crowded_drawing_says_exactly_what_was_proved() {
    let layout = Drawing::new(&EVERYTHING.1.graph()).layout();
    assert!(layout.arrows.iter().any(|arrow| is_listed(&layout, arrow)));
    assert_eq!(all_read(&layout), proved());
}

#[test]
fn a_focus_shows_exactly_one_states_ways_with_no_crossing() {
    let graph = EVERYTHING.1.graph();
    for state in EVERYTHING.1.states() {
        let layout = Drawing::new_with(&graph, &focused(&state.name)).unwrap().layout();
        let mut expected = proved();
        expected.retain(|(from, to, _)| *from == state.name || *to == state.name);
        assert_eq!(all_read(&layout), expected, "{}", state.name);
        assert_eq!((overlaps(&layout), count_crossings(&layout)), (vec![], (0, 0)));
    }
}

#[test]
fn a_focus_includes_the_ways_through_any_state_and_a_machines_default() {
    let folder = sketched(
        "Go:bool Hit:bool\nA B Hurt M/C M/D\nA -> M : Go\nA -> B : !Go\nC -> D : !Go\nAny -> Hurt : Hit",
    );
    let layout = layout_of(&folder.path("Sketch.controller"), &focused("C"));
    let name = |shape: usize| &layout.shapes[shape].name;
    let ways = layout
        .arrows
        .iter()
        .map(|arrow| format!("{} -> {}: {}", name(arrow.from), name(arrow.to), arrow.label[0]));
    assert_eq!(
        ways.collect::<Vec<_>>(),
        ["A -> M/C: Go (by default)", "M/C -> M/D: !Go", "M/C -> Hurt: Hit (as Any State)"]
    );
}

#[test]
fn a_focus_keeps_only_its_own_missing_transitions() {
    let folder = unity_fixtures(&["no-run-to-fall.controller"]);
    let has_missing = |state: &str| {
        let run = folder.run(&format!("draw no-run-to-fall.controller --focus {state}"));
        assert_eq!(run.status, 0, "{run:?}");
        run.stdout.contains(r#"class="arrow missing"#)
    };
    assert_eq!(["Run", "Fall", "Idle"].map(has_missing), [true, true, false]);
}

#[test]
fn a_focus_must_name_one_state() {
    let folder = Folder::new().with("a.anim.toml", "states = ['A/Hit', 'B/Hit']");
    folder
        .run("draw --focus Jmp")
        .assert_refused("there is no state `Jmp`; expected one of: Grounded/Idle");
    folder.run("draw a.anim.toml --focus Hit").assert_refused(
        "a.anim.toml: more than one state is called `Hit`; give one of: A/Hit, B/Hit",
    );
    assert_eq!(folder.run("draw a.anim.toml --focus B/Hit").status, 0);
}

#[test]
fn the_hosts_controls_can_be_left_out() {
    let has = |flags: &str| {
        let text = Folder::new().run(&format!("draw --format mermaid{flags}")).stdout;
        ["launch", "resume", "reset", "Any State", "landed"].map(|word| text.contains(word))
    };
    assert_eq!(has(""), [true; 5]);
    assert_eq!(has(" --no-host-controls"), [false, false, false, false, true]);
    Folder::new().run("draw a.controller --no-host-controls").assert_refused("cannot be used with");
}
