//! The `anim-graph` command, as whole processes.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::compare;
use crate::generate::Shape;

const ROUNDS: usize = 7;

/// Wall seconds, processor seconds and peak MiB, the last two from GNU time.
pub(crate) fn measure<S: AsRef<OsStr>>(words: impl IntoIterator<Item = S>) -> [f64; 3] {
    let mut command = Command::new("time");
    command.args(["--format", "%U %S %M"]).args(words).stdout(Stdio::null());
    let start = Instant::now();
    let output = command.output().expect("GNU time should be installed");
    let (wall, complaints) =
        (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    assert!(matches!(output.status.code(), Some(0..=2)), "{command:?}: {complaints}");
    let figures = complaints.lines().last().unwrap_or_default().split(' ').flat_map(str::parse);
    let [user, system, kibibytes]: [f64; 3] =
        figures.collect::<Vec<_>>().try_into().expect("GNU time should print three figures");
    [wall, user + system, kibibytes / 1024.0]
}

/// The wall and processor seconds that PyYAML takes to load the files with these endings.
pub(crate) fn pyyaml(folder: &str, endings: &[&str]) -> [f64; 2] {
    let mut python = Command::new("python3");
    let output = python.args(["-c", include_str!("load.py"), folder]).args(endings).output();
    let output = output.expect("python3 should be installed");
    let figures = String::from_utf8_lossy(&output.stdout);
    let figures: Vec<_> = figures.split_whitespace().flat_map(str::parse).collect();
    figures.try_into().unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

pub(crate) fn scaling(program: &str) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    for shape in Shape::ALL {
        let [small, large] = [600, 6000].map(|states| {
            let path = folder.path().join(format!("{shape:?}-{states}.controller"));
            fs::write(&path, shape.controller(states)).expect("a scratch file");
            path
        });
        let check = |path: &Path| measure([program.as_ref(), "check".as_ref(), path]);
        let report = Command::new(program).args(["check", "--notes"]).arg(&large).output();
        let report = report.expect("the command should run").stdout;
        let report = String::from_utf8_lossy(&report);
        assert!(report.contains("6000 states and 18000 transitions"), "{shape:?}: {report}");
        let [[time, _, memory], [more_time, _, more_memory]] =
            compare(ROUNDS, [&mut || check(&small), &mut || check(&large)]);
        println!(
            "check, 6,000 states against 600, {shape:?}: {:.1}x the time ({more_time:.3} s), \
             {:.1}x the memory ({more_memory:.0} MiB){}",
            more_time / time,
            more_memory / memory,
            if report.contains("[undecided]") { "; a search hit its limit" } else { "" }
        );
    }
}

pub(crate) fn corpus(program: &str, folder: &str) {
    let report = Command::new(program).args(["check", folder]).output();
    let report = String::from_utf8(report.expect("the command should run").stdout);
    let report = report.expect("the report should be UTF-8");
    let checked = report.lines().find(|line| line.starts_with("Checked "));
    println!(
        "{}",
        checked.filter(|line| !line.starts_with("Checked 0")).expect("no file was checked")
    );
    let mut check = || {
        let [wall, processor, _] = measure([program, "check", folder]);
        [wall, processor]
    };
    let [[wall, processor], [yaml, yaml_processor]] =
        compare(3, [&mut check, &mut || pyyaml(folder, &["controller"])]);
    println!(
        "check on the corpus: {:.1}x as fast as PyYAML loads it ({wall:.2} s, {yaml:.1} s); \
         {:.1}x by processor time",
        yaml / wall,
        yaml_processor / processor
    );
}

/// Times the drawing of each of the largest files' layers.
pub(crate) fn drawing(program: &str, folder: &str) {
    const FILES: usize = 20;
    let index =
        fs::read_to_string(Path::new(folder).join("INDEX.tsv")).expect("the corpus's index");
    let mut files: Vec<(usize, &str)> = (index.lines().map(|row| row.split('\t')))
        .filter_map(|mut row| Some((row.next()?, row.nth(2)?.parse().ok()?)))
        .map(|(file, transitions)| (transitions, file))
        .collect();
    files.sort_by(|a, b| b.cmp(a));
    let mut times = Vec::new();
    for (_, file) in files.into_iter().take(FILES) {
        for layer in 0_u32.. {
            let mut draw = Command::new(program);
            draw.current_dir(folder).args(["draw", file, "--layer", &layer.to_string()]);
            let start = Instant::now();
            if !draw.output().expect("the command should run").status.success() {
                break;
            }
            times.push((start.elapsed(), file, layer));
        }
    }
    let (time, file, layer) = times.iter().max().expect("some layer should be drawn");
    println!("draw, the slowest of {} layers: {time:.1?} ({file}, layer {layer})", times.len());
}
