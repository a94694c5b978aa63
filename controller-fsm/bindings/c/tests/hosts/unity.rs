//! The Unity package's components under Mono, against stand-ins for Unity's types.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::run;

const OLD_INPUT: &str = "ENABLE_LEGACY_INPUT_MANAGER";
const NEW_INPUT: &str = "ENABLE_INPUT_SYSTEM;CONTROLLER_FSM_INPUT_SYSTEM";

fn mcs(defines: &str, made: &Path, references: &[&PathBuf]) -> Command {
    let mut mcs = Command::new("mcs");
    mcs.args(["-warnaserror", "-warn:4", "-codepage:utf8", "-r:System.Numerics"]);
    mcs.arg(format!("-define:{defines}")).arg(format!("-out:{}", made.display()));
    mcs.args(references.iter().map(|library| format!("-r:{}", library.display())));
    mcs.args(made.extension().filter(|&extension| extension == "dll").map(|_| "-target:library"));
    mcs
}

/// The stand-ins and the package. Each is an assembly, as in Unity, so a game sees only what is public.
fn assemblies(defines: &str, folder: &Path) -> [PathBuf; 2] {
    let [engine, package] = ["UnityEngine.dll", "ControllerFsm.dll"].map(|name| folder.join(name));
    run(mcs(defines, &engine, &[]).arg("../unity/Tests~/StandIns/*.cs"));
    let sources = ["../unity/Runtime/*.cs", "../unity/Runtime/Core/*.cs"];
    run(mcs(defines, &package, &[&engine]).args(sources));
    [engine, package]
}

fn assert_pass(defines: &str, classes: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let [engine, package] = assemblies(defines, folder.path());
    let tests = folder.path().join("tests.exe");
    run(mcs(defines, &tests, &[&engine, &package]).arg("../unity/Tests~/*.cs"));
    let passed = run(Command::new("mono").arg(tests).args(classes));
    assert!(passed.lines().count() >= classes.len(), "{passed}");
}

#[test]
#[ignore = "needs Mono"]
fn the_components_play_with_the_old_input_manager() {
    assert_pass(OLD_INPUT, &["Collisions", "Moves", "Components", "Keyboard"]);
}

#[test]
#[ignore = "needs Mono"]
fn keys_are_read_with_only_the_input_system() {
    assert_pass(NEW_INPUT, &["Keyboard"]);
}

#[test]
#[ignore = "needs Mono"]
fn the_input_system_turned_on_but_not_installed_is_reported() {
    assert_pass("ENABLE_INPUT_SYSTEM", &["NoKeyboard"]);
}

#[test]
#[ignore = "needs Mono"]
fn the_logic_compiles_without_unity() {
    let folder = tempfile::tempdir().unwrap();
    // 649 is for a field that nothing sets, and the components set some.
    let arguments = ["-nowarn:649", "../unity/Runtime/Core/*.cs"];
    run(mcs("PLAIN", &folder.path().join("core.dll"), &[]).args(arguments));
}

#[test]
#[ignore = "needs Mono"]
fn the_manuals_c_sharp_compiles() {
    let folder = tempfile::tempdir().unwrap();
    let [engine, package] = assemblies(NEW_INPUT, folder.path());
    let mut mcs = mcs(NEW_INPUT, &folder.path().join("game.dll"), &[&engine, &package]);
    let samples = manual("csharp");
    assert_eq!(samples.len(), 2);
    for (index, sample) in samples.iter().enumerate() {
        let source = folder.path().join(format!("Sample{index}.cs"));
        fs::write(&source, sample).unwrap();
        mcs.arg(source);
    }
    run(&mut mcs);
}

#[test]
fn the_manuals_file_has_the_names_that_its_c_sharp_looks_up() {
    let file: controller_fsm::ConfigWithMoves = toml::from_str(&manual("toml")[0]).unwrap();
    assert!(file.moves.button("roll").is_ok() && file.moves.sensor("water").is_ok());
    assert_eq!(file.moves.ids().next().unwrap().path(), "Roll");
}

/// The manual's samples in one language.
fn manual(language: &str) -> Vec<String> {
    let (page, fence) =
        (fs::read_to_string("../../../docs/unity.md").unwrap(), format!("```{language}\n"));
    page.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}
