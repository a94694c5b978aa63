//! The rules that need only the graph: for each, a fault and a near miss.

use crate::command::{Folder, NONE};
use crate::sketch::{controller, sketched};

fn findings(body: &str, rule: &str) -> Vec<String> {
    let folder = sketched(&format!("X:bool Y:bool T:trigger N:int F:float\n{body}"));
    let found = folder.findings().into_iter().filter(|finding| finding.contains(rule));
    found.map(|finding| finding.replace(&format!(" {rule}"), "")).collect()
}

#[test]
fn impossible_is_exact_for_ints_and_floats() {
    let judged = |guard: &str| findings(&format!("A B\nA -> B : {guard}"), "impossible-transition");
    for guard in ["X !X", "N>1 N<2", "N>0 N<3 N!=1 N!=2", "N==1 N==2", "F>1 F<1", "F>1 F<1.0000001"]
    {
        assert_eq!(judged(guard), ["error A"], "{guard}");
    }
    for guard in
        ["X !Y", "N>1 N<3", "N>0 N<4 N!=1 N!=2", "F>1 F<2", "F>1 F<1.0000002", "X !X mute", "!T T"]
    {
        assert_eq!(judged(guard), NONE, "{guard}");
    }
}

#[test]
fn a_bare_transition_is_ignored_and_shadows_nothing() {
    let graph = "A B C\nA -> B\nA -> C : X\nC -> A : exit=1\nEntry -> A";
    assert_eq!(findings(graph, "ignored-transition"), ["error A"]);
    assert_eq!(findings(graph, "shadowed-transition"), NONE);
    assert_eq!(findings("A\nA -> Gone : X", "ignored-transition"), ["error A"]);
}

#[test]
fn a_parameter_of_the_wrong_type_is_undeclared_and_decides_nothing_else() {
    let graph = "A B\nA -> B : F==1";
    assert_eq!(findings(graph, "undeclared-parameter"), ["error A"]);
    assert_eq!(findings(graph, "unreachable-state"), NONE);
}

#[test]
fn shadowing_follows_priority() {
    let judged = |edges: &str| findings(&format!("A B C D\n{edges}"), "shadowed-transition");
    assert_eq!(
        judged("A -> B : F>0\nA -> C : F<1\nA -> D : X"),
        ["warning A"],
        "together they cover it"
    );
    assert_eq!(judged("A -> B : X\nA -> B : X Y"), ["note A"]);
    assert_eq!(judged("Any -> B : X\nA -> C : X Y"), ["warning A"]);
    assert_eq!(
        judged("Any -> B : X\nAny -> C : !X\nA -> D : Y"),
        ["warning A"],
        "one of them always holds"
    );
    assert_eq!(judged("A -> B : exit=1\nA -> C : X exit=1"), ["warning A"]);
    assert_eq!(judged("Entry -> B : X\nEntry -> C : X Y"), ["warning Entry"]);
    for edges in [
        "A -> C : X Y\nA -> B : X",
        "A -> B : F>0\nA -> C : F<0\nA -> D : X",
        "Any -> A : X\nA -> C : X Y",
        "Any -> B : X\nAny -> C : X Y",
        "A -> B : X exit=1\nA -> C : X Y",
        "A -> B : X mute\nA -> C : X Y",
    ] {
        assert_eq!(judged(edges), NONE, "{edges}");
    }
}

#[test]
fn reachability_follows_conditions_through_entry_and_exit() {
    let judged = |graph: &str| findings(graph, "unreachable-state");
    let machine = "A Z S/P S/Q\nS/Entry -> Q : X\nP Q -> Exit : Y";
    assert_eq!(judged(&format!("{machine}\nA -> S : T\nS -> Z")), NONE);
    assert_eq!(judged(&format!("{machine}\nA -> S : !X\nS -> Z")), ["warning Q"]);
    assert_eq!(judged(&format!("{machine}\nA -> S : X\nS -> Z : !Y")), ["warning P", "warning Z"]);
    assert_eq!(judged("A B C\nA -> B : X mute\nB -> C : X"), ["note B", "note C"]);
    assert_eq!(judged("A B C\nA -> B : X\nA -> C : Y solo"), ["note B"]);
    assert_eq!(judged("A B C D\nA -> B : X\nD -> A : X"), ["note C", "warning D"]);
}

#[test]
fn flicker_needs_an_overlap_that_its_author_could_meet() {
    let judged = |edges: &str| findings(&format!("A B C\n{edges}"), "flicker-loop");
    assert_eq!(judged("A -> B : F>0\nB -> A : F<0.1"), ["warning A"]);
    assert_eq!(judged("A -> B : X\nB -> C : X\nC -> A : X Y"), ["warning A"]);
    assert_eq!(judged("Any -> B : X\nAny -> C : X Y").len(), 1);
    assert_eq!(judged("A -> B : F>0\nB -> A : F<0.01"), ["note A"]);
    assert_eq!(judged("A -> B : X\nB -> A : Y"), ["note A"]);
    for edges in [
        "A -> B : F>0.1\nB -> A : F<0.1",
        "A -> B : T\nB -> A : X",
        "A -> B : X\nB -> A : X exit=1",
        "A -> B : X\nB -> C : X\nB -> A : X Y",
    ] {
        assert_eq!(judged(edges), NONE, "{edges}");
    }
}

#[test]
fn a_restart_matters_if_the_clip_moves() {
    let judged = |graph: &str| findings(graph, "restart-loop");
    assert_eq!(judged("A B\nAny -> B : X self"), ["warning B"]);
    assert_eq!(judged("A\nA -> A : X"), ["warning A"]);
    assert_eq!(judged("A\nB {m_Motion: {fileID: 0}}\nAny -> B : X self"), ["note B"]);
    assert_eq!(
        judged("A\nB {m_Motion: {fileID: 1, guid: unknown}}\nAny -> B : X self"),
        ["note B"]
    );
    for edge in ["X", "T self", "X self exit=1"] {
        assert_eq!(judged(&format!("A B\nAny -> B : {edge}")), NONE, "{edge}");
    }
}

#[test]
fn a_dead_end_outside_a_player_is_a_note() {
    assert_eq!(findings("A B\nA -> B : X", "dead-end"), ["note B"]);
    assert_eq!(findings("A B\nA -> B : X\nAny -> A : T", "dead-end"), NONE);
}

#[test]
fn a_parameter_is_used_by_a_guard_or_a_states_setting() {
    let text = controller("X:bool F:float G:float\nA {m_SpeedParameterActive: 1}\nA -> A : X");
    let text = text.replace("Active: 1", "Active: 1\n  m_SpeedParameter: F");
    let report = Folder::new().with("a.controller", text).run("check").stdout;
    assert_eq!(report.matches("unused-parameter").count(), 1);
    assert!(report.contains("nothing reads `G`"));
}

#[test]
fn hundreds_of_parameters_are_decided() {
    let parameters: Vec<_> = (0..300).map(|n| format!("P{n}:bool Q{n}:bool")).collect();
    let edges: String = (0..300).map(|n| format!("A -> B : P{n} Q{n}\n")).collect();
    let folder =
        sketched(&format!("{}\nA B C\n{edges}A -> C : P299 Q299 P7", parameters.join(" ")));
    assert_eq!(
        folder.findings(),
        ["note dead-end B", "warning shadowed-transition A", "warning unreachable-state C"]
    );
}

#[test]
fn a_search_that_hits_its_limit_says_undecided_and_claims_nothing() {
    // The last transition fires only if eleven pigeons fit in ten holes.
    let (pigeons, holes) = (0..11, 0..10);
    let mut edges = String::new();
    for pigeon in pigeons.clone() {
        edges += &format!("A -> B : N{pigeon}<0\nA -> B : N{pigeon}>9\n");
        for (other, hole) in
            (0..pigeon).flat_map(|other| holes.clone().map(move |hole| (other, hole)))
        {
            edges += &format!("A -> B : N{pigeon}=={hole} N{other}=={hole}\n");
        }
    }
    let parameters: Vec<_> = pigeons.map(|n| format!("N{n}:int")).collect();
    let folder = sketched(&format!("X:bool {}\nA B C\n{edges}A -> C : X", parameters.join(" ")));
    let findings = folder.findings();
    assert!(
        findings.contains(&"note undecided -".to_owned())
            && !findings.iter().any(|one| one.contains("unreachable")),
        "{findings:?}"
    );
}
