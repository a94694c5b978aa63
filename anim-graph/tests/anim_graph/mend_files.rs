//! A file is mended whole or not at all.

use std::fs;

use crate::command::{Folder, NONE, fixture, unity_fixtures};

const FILE: &str = "no-fall-to-jump.controller";

fn original() -> String {
    fixture(&format!("unity/{FILE}"))
}

#[track_caller]
fn assert_untouched(folder: &Folder, files: usize) {
    assert_eq!(
        (folder.read(FILE), fs::read_dir(folder.path("")).unwrap().count()),
        (original(), files)
    );
}

#[test]
fn what_was_mended_and_what_remains_are_told() {
    let folder = unity_fixtures(&[FILE, "no-way-out.controller"]);
    assert!(folder.run("check").stdout.contains("`check --fix` mends 1 finding"));
    let run = folder.run("check --fix");
    assert!(run.stdout.starts_with(&format!("Mended {FILE}\n  add Fall → Jump")), "{}", run.stdout);
    assert!(run.stdout.contains("Mended 1 finding in 1 file") && run.stdout.contains("[dead-end]"));
    assert!(run.status == 1 && !run.stdout.contains("missing-transition"), "{run:#?}");
}

#[test]
fn a_read_only_file_is_left_whole_and_the_rest_are_mended() {
    let folder = unity_fixtures(&[FILE, "no-run-to-fall.controller"]);
    let mut permissions = fs::metadata(folder.path(FILE)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path(FILE), permissions).unwrap();
    let run = folder.run("check --fix");
    run.assert_refused(&format!("{FILE}: cannot be mended: it is read-only"));
    assert!(run.stdout.contains("Mended 1 finding in 1 file"), "{}", run.stdout);
    assert_untouched(&folder, 4);
    assert_eq!(folder.faults(), ["warning missing-transition Fall"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_fails_half_way_leaves_the_original_and_no_stray_file() {
    let folder = unity_fixtures(&[FILE]);
    folder
        .run_after("trap '' XFSZ && ulimit -f 2", "check --fix")
        .assert_refused("cannot be mended");
    assert_untouched(&folder, 3);
}

#[test]
#[cfg(target_os = "linux")]
fn a_kill_during_the_write_leaves_the_original() {
    let folder = unity_fixtures(&[FILE]);
    // The signal for a file that grows too large ends the process in the middle of its write.
    let killed = folder
        .run_after("ulimit -c 0 && ulimit -f 2 && ! \"$0\" check --fix >/dev/null", "--version");
    assert!(killed.status == 0 && folder.read(FILE) == original(), "{killed:#?}");
    assert!(!folder.mend().is_empty());
}

#[test]
#[cfg(unix)]
fn a_link_and_the_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = unity_fixtures(&[]).with(".real/graph", original());
    fs::set_permissions(folder.path(".real/graph"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink(".real/graph", folder.path(FILE)).unwrap();
    folder.mend();
    assert!(folder.path(FILE).is_symlink() && folder.faults() == NONE);
    assert_eq!(fs::metadata(folder.path(FILE)).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_that_is_not_utf_8_is_left_alone_with_the_reason() {
    for mark in ["\u{feff}", ""] {
        let bytes: Vec<_> =
            format!("{mark}{}", original()).encode_utf16().flat_map(u16::to_le_bytes).collect();
        let folder = unity_fixtures(&[]).with(FILE, &bytes);
        let run = folder.run("check --fix");
        assert!(run.status == 1 && run.stdout.contains("it is not UTF-8"), "{run:#?}");
        assert_eq!(fs::read(folder.path(FILE)).unwrap(), bytes);
    }
}

#[test]
fn a_diff_keeps_line_ends_and_shows_control_characters_as_text() {
    let text = include_str!("../../../docs/examples/1-no-way-into-jump.anim.toml");
    let folder = Folder::new()
        .with("a.anim.toml", text.replace("]\n\n", "] # \u{202e}\n\n").replace('\n', "\r\n"));
    let run = folder.run("check --diff");
    assert!(
        run.stdout.contains(" ] # \\u{202e}\r\n") && run.stderr.contains("use --fix"),
        "{run:#?}"
    );
}
