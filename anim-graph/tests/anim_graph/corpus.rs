//! Real files from public repositories, which are not ours to keep here. `ANIM_GRAPH_CORPUS` names a
//! folder with `unity/` and `godot/`, each with an `INDEX.tsv` of file, format, states, transitions.

use std::path::PathBuf;

use anim_graph::{Checker, Drawing, Rule};
use controller_fsm::State;

use crate::command::Folder;
use crate::drawing_layout::{count_crossings, overlaps};

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("ANIM_GRAPH_CORPUS").expect("ANIM_GRAPH_CORPUS is not set"))
        .join(path)
}

/// Each row's format and counts, with the report's entry for that file.
fn reported(engine: &str) -> Vec<(Vec<String>, serde_json::Value)> {
    let index = std::fs::read_to_string(corpus(engine).join("INDEX.tsv")).unwrap();
    let output = Folder::new()
        .command()
        .current_dir(corpus(engine))
        .args(["check", "--format", "json"])
        .output()
        .unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let entry = |path: &str| {
        report["files"]
            .as_array()
            .unwrap()
            .iter()
            .find(|file| file["path"] == path)
            .cloned()
            .unwrap_or_default()
    };
    let rows =
        index.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect::<Vec<_>>());
    rows.map(|row| (entry(&row[0]), row)).map(|(entry, row)| (row, entry)).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn every_unity_file_is_read_with_its_counts() {
    let rows = reported("unity");
    assert!(rows.len() > 300);
    for (row, entry) in rows {
        match &*row[1] {
            "yaml" => assert_eq!(
                [entry["states"].to_string(), entry["transitions"].to_string()],
                row[2..4],
                "{entry}"
            ),
            "binary" | "lfs-pointer" | "symlink-text" => {
                assert_eq!(entry["status"], "failed", "{entry}")
            }
            _ => assert_ne!(entry["status"], "failed", "{entry}"),
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_fault_that_fx_arkit_fixed_is_there_before_and_gone_after() {
    let ignored = |when: &str| {
        let setup = Checker::new().open(corpus(&format!(
            "unity/Adjerry91__VRCFaceTracking-Templates/FX-ARKit.{when}-fix.controller"
        )));
        setup
            .unwrap()
            .findings()
            .iter()
            .filter(|finding| finding.rule == Rule::IgnoredTransition)
            .count()
    };
    assert_eq!((ignored("before"), ignored("after")), (1, 0));
}

#[test]
#[ignore = "needs the corpus"]
fn the_fault_that_openkcc_fixed_is_there_before_and_gone_after() {
    let binding = "[[binding]]\nfile = '*.controller'\nparameters = { Moving = 'speed > 0', Jumping = 'state == Jump', Falling = '!grounded' }";
    let folder = Folder::new().with("anim-graph.toml", binding);
    let lacks_a_way_to_jump = |when: &str| {
        let file = corpus(&format!(
            "unity/nicholas-maltbie__OpenKCC/CharacterAnimationController.{when}-fix.controller"
        ));
        let setup =
            Checker::new().with_settings(folder.path("anim-graph.toml")).open(file).unwrap();
        let mut missing =
            setup.findings().iter().filter(|finding| finding.rule == Rule::MissingTransition);
        missing.any(|finding| {
            finding.state.as_deref() == Some("Moving") && finding.expected == Some(State::Jump)
        })
    };
    assert_eq!((lacks_a_way_to_jump("before"), lacks_a_way_to_jump("after")), (true, false));
}

#[test]
#[ignore = "needs the corpus"]
fn every_godot_file_is_read_with_its_counts() {
    let rows = reported("godot");
    assert!(rows.len() > 50);
    for (row, entry) in rows {
        assert_eq!(
            [entry["states"].to_string(), entry["transitions"].to_string()],
            row[2..4],
            "{}: {entry}",
            row[0]
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_unity_export_has_the_fields_of_a_recent_editors_file() {
    let fields = |text: &str| {
        let objects = text.split("--- !u!").filter(|object| {
            ["91 ", "1101 ", "1102 ", "1107 "].iter().any(|class| object.starts_with(class))
        });
        let keys = |object: &str| {
            object
                .lines()
                .skip(1)
                .filter_map(|line| Some(line.split_once(':')?.0.to_owned()))
                .collect::<Vec<_>>()
        };
        let pairs = objects.map(keys).flat_map(|keys| {
            keys.iter().map(|key| format!("{} {key}", keys[0])).collect::<Vec<_>>()
        });
        pairs.filter(|key| !key.contains('{')).collect::<std::collections::BTreeSet<_>>()
    };
    let real =
        std::fs::read_to_string(corpus("unity/striderzz__2D-Platformer-Unity/sr.controller"))
            .unwrap();
    assert_eq!(fields(&Folder::new().run("export --to unity").stdout), fields(&real));
}

#[test]
#[ignore = "needs the corpus"]
fn no_real_graph_is_drawn_with_an_overlap() {
    let (mut layers, mut arrows, mut lines, mut labels, mut widest) = (0, 0, 0, 0, 0.0_f32);
    for engine in ["unity", "godot"] {
        let folder = corpus(engine);
        let index = std::fs::read_to_string(folder.join("INDEX.tsv")).unwrap();
        for file in index.lines().skip(1).filter_map(|row| row.split('\t').next()) {
            let Ok(setup) = Checker::new().open(folder.join(file)) else { continue };
            let drawing = |layer: usize| Drawing::of_setup(&setup, Some(&layer.to_string())).ok();
            for layout in (0..).map_while(drawing).map(|drawing| drawing.layout()) {
                assert_eq!(overlaps(&layout), [""; 0], "{file}");
                let crossed = count_crossings(&layout);
                (layers, arrows) = (layers + 1, arrows + layout.arrows.len());
                (lines, labels) = (lines + crossed.0, labels + crossed.1);
                widest = widest.max(layout.size[0]);
            }
        }
    }
    println!("{layers} layers, {arrows} arrows, {lines} crossings, {labels} labels crossed");
    println!("the widest is {widest:.0} pixels");
    assert!(layers > 200 && labels * 40 < arrows);
}
