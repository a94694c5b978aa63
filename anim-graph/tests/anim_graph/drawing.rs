use anim_graph::{Drawing, Graph};

use crate::command::Folder;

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
fn a_huge_tangle_is_drawn_with_no_state_on_another() {
    let states: Vec<_> = (0..300).map(|n| format!("'S{n}'")).collect();
    let edges = (0..900).map(|n| {
        format!("{{ from = 'S{}', to = 'S{}', when = 'speed > {n}' }},", n / 3, n * 97 % 299)
    });
    let text =
        format!("states = [{}]\ntransitions = [{}]", states.join(","), edges.collect::<String>());
    let layout = Drawing::new(&Graph::from_toml(&text).unwrap()).layout();
    assert_eq!((layout.shapes.len(), layout.arrows.len()), (300, 900));
    for (index, shape) in layout.shapes.iter().enumerate() {
        let apart = |[a, b]: [[f32; 2]; 2]| {
            (0..2).any(|axis| b[axis] <= shape.area[0][axis] || shape.area[1][axis] <= a[axis])
        };
        assert!(layout.shapes[..index].iter().all(|other| apart(other.area)), "{}", shape.name);
    }
}
