use crate::command::{Folder, unity_fixtures};

fn faulty() -> Folder {
    unity_fixtures(&["no-run-to-fall.controller", "contradictory-guard.controller"])
        .with("bad, 100%.controller", "")
}

#[test]
fn each_format() {
    for format in ["human", "json", "sarif", "github"] {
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
fn a_hostile_name_stays_text_in_every_report() {
    let graph = r#"
        states = ["A", "\u001b[2J\n::error::<b>\"", "\u202eC"]
        transitions = [{ from = "\u001b[2J\n::error::<b>\"", to = "\u202eC", when = "grounded && !grounded" }]"#;
    let folder = Folder::new().with("a.anim.toml", graph).with("t.json", r#"{"ticks": [{}]}"#);
    for command in [
        "check",
        "check --format github",
        "draw a.anim.toml",
        "draw a.anim.toml --format dot",
        "draw a.anim.toml --format mermaid",
    ] {
        let output = folder
            .command()
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1")
            .args(command.split(' '))
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(
            text.contains("2J") && !text.contains("\u{1b}[2J") && !text.contains('\u{202e}'),
            "{command}: {text}"
        );
        assert!(
            text.lines().all(|line| !line.trim_start().starts_with("::error::")),
            "{command}: {text}"
        );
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
    Folder::new().run("explain deadend").assert_refused("there is no rule `deadend`");
}
