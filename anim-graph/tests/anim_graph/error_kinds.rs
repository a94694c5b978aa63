use std::io;

use anim_graph::{Animator, Checker, Error, ErrorKind, Graph, Rule, read_config};

use crate::command::Folder;

const GRAPH: &str = r#"
states = ["Idle", "Run"]
parameters = { moving = "bool" }
transitions = [{ from = "Idle", to = "Run", when = "moving" }]
"#;

fn kind<T>(result: Result<T, Error>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

#[test]
fn a_missing_file_gives_the_systems_cause() {
    let folder = Folder::new();
    let missing = Some(ErrorKind::Io(io::ErrorKind::NotFound));
    assert_eq!(kind(Graph::read_toml(folder.path("a.anim.toml"))), missing);
    assert_eq!(kind(read_config(folder.path("a.toml"))), missing);
    assert_eq!(kind(Checker::new().prove(folder.path("a.controller"))), missing);
}

#[test]
fn a_fault_in_a_file_is_invalid_data() {
    let folder = Folder::new().with("range.toml", "jump.height = -1").with("binary.toml", "a\0\0");
    let invalid = Some(ErrorKind::InvalidData);
    assert_eq!(kind(Graph::from_toml("states = [")), invalid);
    assert_eq!(kind(Graph::from_toml(&GRAPH.replace("to = \"Run", "to = \"Rnu"))), invalid);
    assert_eq!(kind(read_config(folder.path("range.toml"))), invalid);
    assert_eq!(kind(read_config(folder.path("binary.toml"))), invalid);
}

#[test]
fn a_wrong_name_or_value_from_the_program_is_an_invalid_argument() {
    let mut animator = Animator::new(Graph::from_toml(GRAPH).unwrap());
    let invalid = Some(ErrorKind::InvalidArgument);
    assert_eq!(kind(animator.set("moving", true)), None);
    assert_eq!(kind(animator.set("movign", true)), invalid);
    assert_eq!(kind(animator.set("moving", "yes")), invalid);
    assert_eq!(kind("dead-ned".parse::<Rule>()), invalid);
}

#[test]
fn a_sound_file_with_no_graph_is_unsupported() {
    let scene = "[gd_scene format=3]\n\n[node name=\"Rock\" type=\"Node2D\"]\n";
    let folder = Folder::new().with("rock.tscn", scene).with("notes.txt", "");
    for name in ["rock.tscn", "notes.txt"] {
        assert_eq!(kind(Checker::new().prove(folder.path(name))), Some(ErrorKind::Unsupported));
    }
}
