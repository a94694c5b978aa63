//! Whole folders.

use crate::command::{Folder, NONE, fixture};
use crate::sketch::controller;

fn with_script(script: &str) -> Vec<String> {
    let script = match script.contains("void ") {
        true => format!("class Hero {{ Animator anim; {script} }}"),
        false => format!("class Hero {{ Animator anim; void Go() {{\n{script}\n}} }}"),
    };
    let graph = controller("X:bool\nIdle Slash\nSlash -> Idle : exit=1");
    Folder::new()
        .with("Assets/Art/Hero.controller", graph)
        .with("Assets/Code/Hero.cs", script)
        .found("unreachable-state")
}

#[test]
fn a_state_that_a_script_plays_is_entered() {
    for script in [
        r#"anim.Play("Slash");"#,
        r#"anim.CrossFade( "Base Layer.Slash", 0.1f);"#,
        r#"static int Hash = Animator.StringToHash("Slash"); void Go() { anim.Play(Hash); }"#,
        r#"const string S = "Slash"; void A() { Go(S); } void Go(string next) { anim.Play(next); }"#,
        r#"enum Move { Slash } void Go(Move move) { anim.Play(move.ToString()); }"#,
        r#"var url = "http://x"; char q = '"'; anim.Play("Slash");"#,
    ] {
        assert_eq!(with_script(script), NONE, "{script}");
    }
    for script in [
        r#"Input.GetButtonDown("Slash"); audio.Play();"#,
        r#"int hash = Animator.StringToHash("Slash");"#,
        r#"anim.Play("Idle"); Log("Slash");"#,
        "// anim.Play(\"Slash\");\n/* anim.Play(\"Slash\"); */",
    ] {
        assert_eq!(with_script(script), ["note Slash"], "{script}");
    }
}

#[test]
fn one_file_is_checked_with_its_whole_project() {
    let folder = Folder::new()
        .with("Assets/A/B/Hero.controller", fixture("unity/fall-waits-for-exit-time.controller"))
        .with("Assets/Clips/Run.anim", fixture("unity/HalfSecondLoop.anim"))
        .with("Assets/Clips/Run.anim.meta", fixture("unity/HalfSecondLoop.anim.meta"));
    assert!(folder.run("check Assets/A/B/Hero.controller").stdout.contains("late-clip"));
}

#[test]
fn caches_and_ignored_files_are_left_out() {
    let good = fixture("unity/clean-any-state.controller");
    let folder = Folder::new()
        .with(".gitignore", "Build/\n")
        .with("Build/a.controller", "junk")
        .with("Library/PackageCache/b.controller", "junk")
        .with("Assets/Library/c.controller", &good)
        .with("Assets/d.controller", &good);
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path("Assets/loop")).unwrap();
    let report = folder.run("check . Assets --format json").json();
    let paths: Vec<_> = report["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| file["path"].as_str().unwrap())
        .collect();
    assert_eq!(paths, ["Assets/Library/c.controller", "Assets/d.controller"]);
}

#[test]
fn a_skipped_file_is_not_said_to_be_absent() {
    assert!(Folder::new().run("check").stdout.contains("there is no .controller"));
    let folder = Folder::new().with("a.anim.toml", "").with("anim-graph.toml", "exclude = ['a.*']");
    let summary = folder.run("check").stdout;
    assert!(summary.contains("excluded") && !summary.contains("there is no"), "{summary}");
}

#[test]
fn nothing_to_check_is_not_success() {
    Folder::new().run("check").assert_refused("nothing to check");
    Folder::new().run("check gone.controller").assert_refused("gone.controller: cannot be read");
    Folder::new().with("a.txt", "").run("check a.txt").assert_refused("this is not a .controller");
}
