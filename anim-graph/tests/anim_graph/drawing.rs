use anim_graph::{DrawOptions, Drawing, Graph};

use crate::command::{Folder, unity_fixtures};
use crate::drawing_layout::layout_of;
use crate::sketch::sketched;

#[test]
fn the_derived_graph_in_each_format() {
    for format in ["svg", "dot", "mermaid"] {
        let run = Folder::new().run(&format!("draw --format {format}"));
        assert_eq!(run.status, 0);
        insta::assert_snapshot!(format, run.stdout);
    }
}

#[test]
fn an_edge_is_drawn_from_a_box_only_if_every_child_has_it() {
    let arrows = |from: &str| {
        let text = format!(
            "states = ['G/A', 'G/B', 'G/C', 'Out']\ntransitions = [{{ from = {from}, to = 'Out', when = 'grounded' }}]"
        );
        Drawing::new(&Graph::from_toml(&text).unwrap()).to_mermaid().matches("-->").count()
    };
    assert_eq!((arrows("['A', 'B', 'C']"), arrows("['A', 'B']")), (1, 2));
}

#[test]
fn hostile_names_stay_text() {
    let graph =
        Graph::from_toml(r#"states = ["<b>&amp;\"\\ `x`/]\"-->\n\u001b[31m\u0000"]"#).unwrap();
    let drawing = Drawing::new(&graph);
    let svg = drawing.to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect();
    assert_eq!(texts, [r#"<b>&amp;"\ `x`"#, r#"]"-->\n\u{1b}[31m\u{0}"#]);
    assert!(drawing.to_dot().contains(r#"label="<b>&amp;amp;\"\\ `x`";"#));
    assert!(drawing.to_mermaid().contains(r##"["#60;b#62;#38;amp#59;#34;#92; #96;x#96;"]"##));
}

#[test]
fn a_file_is_replaced_only_when_asked() {
    let folder = Folder::new().with("graph.dot", "mine");
    folder.run("draw -o graph.dot").assert_refused("graph.dot: already exists; pass --force");
    assert_eq!(folder.read("graph.dot"), "mine");
    assert_eq!(folder.run("draw -o graph.dot --force").status, 0);
    assert!(folder.read("graph.dot").starts_with("digraph"));
    folder.run("draw -o no/where.dot").assert_refused("its folder does not exist");
    folder.run("draw -o graph.png").assert_refused("`.png` is not a format");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1, "no draft is left behind");
}

#[test]
fn a_page_can_find_each_state_and_transition() {
    let folder =
        sketched("Go:bool\nA B C\nA -> B : Go\nA -> B : exit=1\nB -> C : Go\nAny -> A : !Go");
    let svg = folder.run("draw Sketch.controller").stdout;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let parts = |class: &str, key: &str| {
        let has_class = |node: &roxmltree::Node<'_, '_>| {
            node.attribute("class").is_some_and(|all| all.split(' ').any(|one| one == class))
        };
        let mut found: Vec<String> = (document.descendants().filter(has_class))
            .map(|node| {
                assert_eq!(node.parent().unwrap().attribute("data-layer"), Some("0"));
                let text = node.descendants().find(|node| node.has_tag_name("text")).unwrap();
                format!("{}: {}", node.attribute(key).unwrap(), text.text().unwrap())
            })
            .collect();
        found.sort();
        found
    };
    assert_eq!(parts("state", "data-state"), ["0: A", "1: B", "2: C"]);
    assert_eq!(parts("arrow", "data-transitions"), ["0 1: Go", "2: Go", "3: !Go"]);
}

#[test]
fn the_legend_explains_only_what_is_drawn() {
    let legend = |name: &str| {
        let svg = unity_fixtures(&[name]).run(&format!("draw {name}")).stdout;
        svg.split_once(r#"<g class="legend">"#).unwrap().1.to_owned()
    };
    assert!(legend("no-run-to-fall.controller").contains("a missing transition"));
    let other = legend("contradictory-guard.controller");
    assert!(other.contains("the first state") && !other.contains("a way in"), "{other}");
    assert!(!Folder::new().run("draw").stdout.contains("a missing transition"));
}

#[test]
fn a_long_guard_is_wrapped_and_loses_nothing() {
    let name = "an_exceedingly_long_name_for_one_single_parameter";
    let sketch = format!("A{name}:bool B:bool C:bool\nX Y\nX -> Y : A{name} B !C");
    let layout = layout_of(&sketched(&sketch).path("Sketch.controller"), &DrawOptions::default());
    let lines = &layout.arrows[0].label;
    assert!(lines.len() > 3 && lines.iter().all(|line| line.len() <= 30), "{lines:?}");
    assert!(lines.concat().starts_with(&format!("A{name}&& B&& !C")), "{lines:?}");
}
