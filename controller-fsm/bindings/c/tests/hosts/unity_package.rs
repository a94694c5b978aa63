//! The Unity package's layout, and the script that adds its libraries.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const SOURCE: &str = "../unity";

fn guid(asset: &Path) -> String {
    let meta = format!("{}.meta", asset.display());
    let text = fs::read_to_string(&meta).unwrap_or_else(|_| panic!("{meta} is missing"));
    text.lines().find_map(|line| line.strip_prefix("guid: ")).unwrap().to_owned()
}

/// Unity ignores a folder whose name ends in `~`.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let seen = paths.filter(|path| !path.to_string_lossy().ends_with('~'));
    seen.flat_map(|path| [if path.is_dir() { entries(&path) } else { Vec::new() }, vec![path]])
        .flatten()
        .collect()
}

/// In an installed package, Unity skips an asset with no `.meta` and warns of a `.meta` with no asset.
fn assert_importable(package: &Path) {
    let mut guids = BTreeSet::new();
    for path in entries(package) {
        if path.extension().is_some_and(|extension| extension == "meta") {
            assert!(path.with_extension("").exists(), "{path:?} has no asset");
        } else {
            let guid = guid(&path);
            assert!(guid.len() == 32 && u128::from_str_radix(&guid, 16).is_ok(), "{path:?}");
            assert!(guids.insert(guid), "{path:?} has another asset's GUID");
        }
    }
}

#[test]
fn each_file_has_a_guid_of_its_own() {
    assert_importable(Path::new(SOURCE));
}

/// Games' scenes and assemblies refer to these. Never edit them.
#[test]
fn the_guids_that_games_store_stay() {
    for (asset, released) in [
        ("ControllerFsm.asmdef", "04a8bbc9b4c54d2aaa2933fbe3f057ed"),
        ("PlatformerAnimation.cs", "7d021c7626b247119e07b4b53e0967b5"),
        ("PlatformerBody2D.cs", "51d85f8d82e44d8c9cfd10d0a0e748bf"),
        ("PlatformerInput.cs", "158f719f94ca4b3aa253715811639dcb"),
    ] {
        assert_eq!(guid(&Path::new(SOURCE).join("Runtime").join(asset)), released, "{asset}");
    }
}

#[test]
fn the_manifest_has_the_librarys_version() {
    let json = |path| -> serde_json::Value {
        serde_json::from_slice(&fs::read(Path::new(SOURCE).join(path)).unwrap()).unwrap()
    };
    assert_eq!(json("package.json")["version"], env!("CARGO_PKG_VERSION"));
    let defined = &json("Runtime/ControllerFsm.asmdef")["versionDefines"][0]["define"];
    assert_eq!(defined, "CONTROLLER_FSM_INPUT_SYSTEM");
}

#[test]
#[cfg(unix)]
fn the_script_ties_each_library_to_its_platform_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (library, packages) = (folder.path().join("built"), folder.path().join("My Game/Packages"));
    fs::write(&library, "a library").unwrap();
    let package = |targets: &[String]| {
        let mut script = std::process::Command::new("../unity/package");
        for target in targets {
            script.arg("--library").arg(format!("{target}={}", library.display()));
        }
        let output = script.arg(&packages).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let (status, error) = package(&["wasm32-unknown-unknown".to_owned()]);
    assert!(status == 2 && error.contains("wasm32") && !packages.exists(), "{error}");

    let systems = ["pc-windows-msvc", "apple-darwin", "unknown-linux-gnu"];
    let targets = ["x86_64", "aarch64"].map(|cpu| systems.map(|os| format!("{cpu}-{os}"))).concat();
    assert_eq!(package(&targets), (0, String::new()));
    let made = packages.join("com.controller-fsm.platformer");
    assert_importable(&made);
    let meta = |path| fs::read_to_string(made.join(format!("Plugins/{path}.meta"))).unwrap();
    let windows = meta("Windows-ARM64/controller_fsm_c.dll");
    assert!(
        ["CPU: ARM64", "OS: Windows", "Win64", "enabled: 1"]
            .iter()
            .all(|part| windows.contains(part))
    );
    assert!(meta("OSX-x86_64/libcontroller_fsm_c.dylib").contains("OSXUniversal"));
    assert!(!meta("Linux-ARM64/libcontroller_fsm_c.so").contains("enabled: 1"));

    fs::write(made.join("README.md"), "edited").unwrap();
    let (status, error) = package(&targets);
    assert!(status == 2 && error.contains("already there"), "{error}");
    assert_eq!(fs::read_to_string(made.join("README.md")).unwrap(), "edited");
}
