//! The `anim-graph` command on whole Unity games.

use std::path::Path;
use std::process::Command;

use crate::command::{measure, pyyaml};
use crate::compare;

const LOADED: [&str; 4] = ["controller", ".anim", ".prefab", ".unity"];

pub(crate) fn run(program: &str, folder: &str) {
    let entries = Path::new(folder).read_dir().expect("a folder of games");
    let games: Vec<_> =
        entries.flatten().map(|one| one.path()).filter(|one| one.is_dir()).collect();
    let graphs: usize = games.iter().map(|game| checked_files(program, game)).sum();
    println!("Checked {graphs} graphs in {} games", games.len());

    // A process for each game, as their authors would run it.
    let mut check_all = || {
        let each = games.iter().map(|game| check(program, game));
        each.fold([0.0; 2], |[wall, processor], one| [wall + one[0], processor + one[1]])
    };
    let mut best_of_three = || compare(3, [&mut check_all])[0];
    let [[wall, processor], [yaml_wall, yaml_processor]] =
        compare(2, [&mut best_of_three, &mut || pyyaml(folder, &LOADED)]);
    println!(
        "check on the games: {:.1}x as fast as PyYAML loads them ({wall:.2} s, {yaml_wall:.1} s); \
         {:.1}x by processor time ({processor:.2} s, {yaml_processor:.1} s)",
        yaml_wall / wall,
        yaml_processor / processor
    );
    scaling(program, games.iter().max_by_key(|game| bytes_read(game)).expect("some game"));
}

fn scaling(program: &str, game: &Path) {
    for scripts in ["own", "shared"] {
        let folder = tempfile::tempdir().expect("a scratch folder");
        let [small, large] = ["1", "10"].map(|copies| {
            let out = folder.path().join(copies);
            let mut grow = Command::new("python3");
            grow.args(["-c", include_str!("grow.py")]).args([game, &out]).args([copies, scripts]);
            assert!(grow.status().expect("python3 should be installed").success());
            out
        });
        assert_eq!(checked_files(program, &large), 10 * checked_files(program, &small));
        let [[wall, processor, memory], [more_wall, more_processor, more_memory]] =
            compare(5, [&mut || check(program, &small), &mut || check(program, &large)]);
        println!(
            "check, ten copies of {} against one, with {scripts} scripts: {:.1}x the time \
             ({more_wall:.2} s), {:.1}x the processor time ({more_processor:.2} s), \
             {:.1}x the memory ({more_memory:.0} MiB); {} progress lines on a terminal",
            game.file_name().unwrap_or_default().display(),
            more_wall / wall,
            more_processor / processor,
            more_memory / memory,
            progress_lines(program, &large)
        );
    }
}

fn check(program: &str, game: &Path) -> [f64; 3] {
    measure([program.as_ref(), "check".as_ref(), game])
}

/// A check that refused a file, or stopped at a limit, would be quick for the wrong reason.
fn checked_files(program: &str, game: &Path) -> usize {
    let output =
        Command::new(program).arg("check").arg(game).output().expect("the command should run");
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.stderr.is_empty() && !report.contains("scripts stopped at"), "{report}");
    let count = report.lines().find_map(|line| line.strip_prefix("Checked ")?.split(' ').next());
    count.and_then(|count| count.parse().ok()).expect("some file should be checked")
}

/// util-linux's `script` gives the command a terminal.
fn progress_lines(program: &str, game: &Path) -> usize {
    let mut script = Command::new("script");
    script.args(["-qc", r#"stty cols 80 rows 24; "$PROGRAM" check >/dev/null"#, "/dev/null"]);
    let output = script.env("PROGRAM", program).env("TERM", "xterm").current_dir(game).output();
    let output = output.expect("`script` should be installed").stdout;
    let lines = String::from_utf8_lossy(&output).matches("reading scenes").count();
    assert!(lines > 0, "a long check should show its progress");
    lines
}

/// Of its scripts, and of the files that PyYAML loads.
fn bytes_read(path: &Path) -> u64 {
    if let Ok(entries) = path.read_dir() {
        return entries.flatten().map(|entry| bytes_read(&entry.path())).sum();
    }
    let name = path.to_string_lossy().to_lowercase();
    let is_read = LOADED.iter().chain(&[".cs"]).any(|ending| name.ends_with(ending));
    path.metadata().ok().filter(|_| is_read).map_or(0, |file| file.len())
}
