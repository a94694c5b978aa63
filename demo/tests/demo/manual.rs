//! What the manual shows is what the code produces.

use std::fs;
use std::path::Path;

use anim_graph::{Drawing, prove_controller};
use controller_fsm::{Config, Field};

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)).unwrap()
}

#[test]
fn the_diagram_is_current() {
    let drawn = Drawing::new(&prove_controller(&Config::default()).unwrap().graph()).to_svg();
    assert!(
        read("docs/graph.svg") == drawn,
        "run: cargo run -p anim-graph -- draw -o docs/graph.svg --force"
    );
}

#[test]
fn the_tuning_page_has_every_field_with_its_default() {
    let page = read("docs/tuning.md");
    for field in Field::ALL {
        let default = field.get(&Config::default());
        let switch = field.unit() == controller_fsm::Unit::Switch;
        let shown = if switch { (default != 0.0).to_string() } else { default.to_string() };
        assert!(page.contains(&format!("| `{}` | {shown} |", field.name())), "{}", field.name());
    }
}

#[test]
fn the_code_on_every_page_is_compiled() {
    let compiled = read("demo/src/manual.rs");
    for page in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs")).unwrap() {
        let name = page.unwrap().file_name().into_string().unwrap();
        assert!(!name.ends_with(".md") || compiled.contains(&format!("docs/{name}")), "{name}");
    }
}
