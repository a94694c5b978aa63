//! Unity's files as they turn up.

use crate::command::{Folder, NONE, fixture, unity_fixtures};
use crate::sketch::{controller, sketched};

#[test]
fn each_kind_of_unreadable_file_names_its_cause_and_the_rest_are_checked() {
    let good = fixture("unity/no-run-to-fall.controller");
    let conflict = good.replace(
        "  m_Name: Run\n",
        "<<<<<<< HEAD\n  m_Name: Run\n=======\n  m_Name: Walk\n>>>>>>> other\n",
    );
    for (content, complaint) in [
        ("\0\0\0\u{9}binary".to_owned(), "Force Text"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:0\n".to_owned(), "git lfs pull"),
        (conflict, "merge conflict"),
        (
            good.replace(
                "serializedVersion: 5\n  m_AnimatorP",
                "serializedVersion: 2\n  m_AnimatorP",
            ),
            "Unity 4",
        ),
        (good[..good.len() / 2].to_owned(), "cut off"),
        ("../Other.controller".to_owned(), "symbolic link"),
        (String::new(), "empty"),
        (
            good.replace("m_ExitTime: 0.75", "m_ExitTime: 0,75"),
            "`m_ExitTime` should be a number, not `0,75`",
        ),
        (
            good.replace("m_Mute: 0", &format!("m_Mute: {}{}", "[".repeat(200), "]".repeat(200))),
            "nested more than",
        ),
    ] {
        let run = unity_fixtures(&["no-run-to-fall.controller"])
            .with("bad.controller", content)
            .run("check --format json");
        let report = run.json();
        assert!(
            report["files"][0]["reason"].as_str().unwrap().contains(complaint),
            "{complaint}: {}",
            report["files"]
        );
        assert_eq!(
            (run.status, report["findings"][0]["rule"].as_str()),
            (2, Some("missing-transition"))
        );
    }
}

#[test]
fn a_file_cut_anywhere_is_refused_or_read_whole() {
    let text = fixture("unity/shadowed.controller");
    let whole = unity_fixtures(&["shadowed.controller"]).run("check --format json").json();
    let cuts = (0..text.len()).step_by(7);
    let folder = cuts
        .fold(Folder::new(), |folder, cut| folder.with(&format!("{cut}.controller"), &text[..cut]));
    for file in folder.run("check --format json").json()["files"].as_array().unwrap() {
        let counts =
            |file: &serde_json::Value| (file["states"].clone(), file["transitions"].clone());
        assert!(file["status"] == "failed" || counts(file) == counts(&whole["files"][0]), "{file}");
    }
}

#[test]
fn a_file_cut_between_lines_is_refused_or_names_what_it_lost() {
    let text = fixture("unity/clean-complete.controller");
    let cuts = text.match_indices('\n').map(|(at, _)| at + 1);
    let folder = cuts
        .fold(Folder::new(), |folder, cut| folder.with(&format!("{cut}.controller"), &text[..cut]));
    let report = folder.run("check --format json").json();
    let files = report["files"].as_array().unwrap();
    let whole = files.iter().map(|file| file["transitions"].as_u64()).max().unwrap();
    let partial = files
        .iter()
        .filter(|file| file["status"] != "failed" && file["transitions"].as_u64() != whole);
    // Losing exactly the last object looks the same as deleting it.
    assert!(partial.clone().count() <= 1);
    for file in partial {
        let mut findings = report["findings"].as_array().unwrap().iter();
        assert!(
            findings.any(|one| one["path"] == file["path"] && one["rule"] == "ignored-transition")
        );
    }
}

#[test]
fn one_missing_object_is_skipped_and_named() {
    let text = controller("X:bool\nA B Sub/C\nA -> B : X\nB -> A : !X\nA -> Sub : exit=1");
    for (header, id) in
        [("1102", "1000001"), ("1102", "1000000"), ("1101", "2000001"), ("1107", "101")]
    {
        let start = text.find(&format!("--- !u!{header} &{id}\n")).unwrap();
        let end = start + 1 + text[start..].find("\n---").unwrap();
        let folder = Folder::new().with("a.controller", [&text[..start], &text[end..]].concat());
        let run = folder.run("check");
        assert!(folder.findings().contains(&"note ignored-transition -".to_owned()), "{run:?}");
        assert!(run.stdout.contains(&format!("object {id}")), "{run:?}");
    }
    let no_default =
        text.replace("m_DefaultState: {fileID: 1000000}", "m_DefaultState: {fileID: 77}");
    assert_eq!(Folder::new().with("a.controller", no_default).faults(), NONE);
    let text = text.replace("m_DstState: {fileID: 1000000}", "m_DstState: {fileID: 77}");
    let folder = Folder::new().with("a.controller", text);
    assert_eq!(folder.faults(), ["error ignored-transition B"]);
    assert!(folder.run("check").stdout.contains("object 77 is not in the file"));
}

#[test]
fn names_stay_as_written() {
    let names = [
        ("On", "On"),
        ("007", "007"),
        (r#""\u5F85\u673A""#, "待机"),
        ("' a: b'", " a: b"),
        ("~", "~"),
        ("", ""),
    ];
    for (written, read) in names {
        let text = controller("X:bool\nA Lost\nLost -> A : X")
            .replace("m_Name: Lost", &format!("m_Name: {written}"));
        assert_eq!(
            Folder::new().with("a.controller", text).faults(),
            [format!("warning unreachable-state {read}")]
        );
    }
}

#[test]
fn orphans_and_a_synced_layers_own_machine_are_not_checked() {
    let ghost = controller("X:bool\nGhost Lost\nLost -> Ghost")
        .replace("&1", "&71")
        .replace("&2", "&72")
        .replace("ID: 1", "ID: 71")
        .replace("ID: 2", "ID: 72");
    let ghost = &ghost[ghost.find("---").unwrap()..ghost.find("--- !u!91").unwrap()];
    let layer = |synced| {
        format!(
            "  - m_Name: Copy\n    m_StateMachine: {{fileID: 7100}}\n    m_SyncedLayerIndex: {synced}\n"
        )
    };
    let faults = |layer: &str| {
        Folder::new()
            .with("a.controller", controller("X:bool\nA\nA -> A : X exit=1") + layer + ghost)
            .faults()
    };
    assert_eq!(faults(""), NONE);
    assert_eq!(faults(&layer(0)), NONE);
    assert_eq!(
        faults(&layer(-1)),
        ["error ignored-transition Lost", "warning unreachable-state Lost"]
    );
}

#[test]
fn a_layer_that_is_synced_to_itself_is_still_checked() {
    let text =
        fixture("unity/no-run-to-fall.controller").replace("LayerIndex: -1", "LayerIndex: 0");
    assert_eq!(
        Folder::new().with("a.controller", text).faults(),
        ["warning missing-transition Run"]
    );
}

#[test]
fn a_blend_tree_is_one_state_that_stands_for_all_it_mixes() {
    let graph = "Grounded:bool VelocityY:float\nIdle\nMix {m_Motion: {fileID: 5}}\nIdle -> Mix : VelocityY>0.1\nMix -> Idle : Grounded";
    let tree = "--- !u!206 &5\nBlendTree:\n  m_Childs:\n  - m_Motion: {fileID: 5}\n  m_BlendParameter: VelocityY\n  m_BlendType: 0\n";
    let report = Folder::new()
        .with("a.controller", controller(graph) + tree)
        .run("check --format json")
        .json();
    assert_eq!(
        (report["findings"][0]["state"].as_str(), report["findings"][0]["expected"].as_str()),
        (Some("Idle"), Some("Airborne/Fall"))
    );
}

#[test]
fn an_override_is_checked_through_its_base_with_its_own_clips() {
    let overriding = |base: &str| {
        format!(
            "%YAML 1.1\n--- !u!221 &1\nAnimatorOverrideController:\n  m_Controller: {{fileID: 9100000, guid: {base}, type: 2}}\n  m_Clips:\n  \
             - m_OriginalClip: {{fileID: 7400000, guid: absent}}\n    m_OverrideClip: {{fileID: 7400000, guid: 5d1c0a7e3b9f4c2a8e6d0b1f7a3c9e42}}\n"
        )
    };
    let base = || {
        sketched("X:bool\nA\nB {m_Motion: {fileID: 7400000, guid: absent}}\nAny -> B : X self")
            .with("Sketch.controller.meta", "guid: base\n")
    };
    assert_eq!(base().faults(), NONE);
    assert_eq!(
        base().with("Big.overrideController", overriding("base")).faults(),
        ["warning restart-loop B"]
    );
    let summary = base().with("Big.overrideController", overriding("gone")).run("check").stdout;
    assert!(
        summary.contains("Big.overrideController: its base controller (guid gone) was not found"),
        "{summary}"
    );
}
