use crate::command::{Folder, unity_fixtures};

fn faulty() -> Folder {
    unity_fixtures(&["no-run-to-fall.controller", "contradictory-guard.controller"])
        .with("bad, 100%.controller", "")
}

#[test]
fn each_format() {
    for format in ["human", "json", "sarif", "github", "markdown"] {
        let mut text = faulty().run(&format!("check --format {format}")).stdout;
        if format == "sarif" {
            let mut sarif: serde_json::Value = serde_json::from_str(&text).unwrap();
            sarif["runs"][0]["tool"]["driver"]["rules"].as_array_mut().unwrap().truncate(1);
            text = format!("{sarif:#}");
        }
        insta::assert_snapshot!(format, text);
    }
}

#[test]
fn a_drawing_marks_findings_and_dashes_what_is_missing() {
    let folder = faulty();
    insta::assert_snapshot!(folder.run("draw no-run-to-fall.controller --format mermaid").stdout);
    assert!(
        folder
            .run("draw contradictory-guard.controller")
            .stdout
            .contains("[impossible-transition]")
    );
    folder
        .run("draw no-run-to-fall.controller --layer Top")
        .assert_refused("there is no layer `Top`; expected one of: Base Layer");
}

#[test]
fn the_page_of_rules_is_current() {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/rules.md")).unwrap();
    assert!(
        Folder::new().run("explain --all").stdout == page,
        "run: cargo run -p anim-graph -- explain --all > docs/rules.md"
    );
    assert!(page.contains(&Folder::new().run("explain dead-end").stdout));
    Folder::new().run("explain deadend").assert_refused("a similar value exists: 'dead-end'");
}
