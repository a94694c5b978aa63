//! Runs the real binary in a scratch folder.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub(crate) struct Folder(TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::Builder::new().prefix("anim graph").tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_anim-graph"));
        command.current_dir(self.0.path()).env_remove("RUST_LOG").env("NO_COLOR", "1");
        command
    }

    /// The command, under limits that a shell's `ulimit` sets.
    #[cfg(target_os = "linux")]
    #[track_caller]
    pub(crate) fn run_after(&self, prelude: &str, arguments: &str) -> Run {
        let script = format!("{prelude} && exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        // Each thread reserves address space, which a limit on memory would count.
        shell.current_dir(self.0.path()).env("RAYON_NUM_THREADS", "2").env("MALLOC_ARENA_MAX", "1");
        Run::of(shell.args(["-c", &script, env!("CARGO_BIN_EXE_anim-graph")]))
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        Run::of(self.command().args(arguments.split(' ')))
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let status = output.status.code().unwrap_or_else(|| panic!("{command:?}: {output:?}"));
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:#?}"))
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, complaint: &str) {
        assert!(
            self.status == 2 && self.stderr.contains(complaint),
            "no {complaint:?} in {self:#?}"
        );
    }
}

/// A folder holding these files from `tests/fixtures/unity`, and the clip that they play.
pub(crate) fn unity_fixtures(names: &[&str]) -> Folder {
    let clip = ["HalfSecondLoop.anim", "HalfSecondLoop.anim.meta"];
    names
        .iter()
        .chain(&clip)
        .fold(Folder::new(), |folder, name| folder.with(name, fixture(&format!("unity/{name}"))))
}

/// A copy of one of `tests/fixtures/godot-projects`.
pub(crate) fn godot_project(name: &str) -> Folder {
    copy_of(&format!("godot-projects/{name}"))
}

/// A copy of a folder in `tests/fixtures`.
pub(crate) fn copy_of(folder: &str) -> Folder {
    let root = format!("{}/tests/fixtures/{folder}", env!("CARGO_MANIFEST_DIR"));
    let (mut copy, mut pending) = (Folder::new(), vec![PathBuf::from(&root)]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let inside = path.strip_prefix(&root).unwrap().to_str().unwrap();
            copy = copy.with(inside, fs::read(&path).unwrap());
        }
    }
    copy
}

pub(crate) fn fixture(path: &str) -> String {
    fs::read_to_string(format!("{}/tests/fixtures/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

impl Folder {
    /// Each finding as `severity rule state`, sorted. Unused parameters are left out.
    pub(crate) fn findings(&self) -> Vec<String> {
        let report = self.run("check --format json").json();
        let checked = |file: &serde_json::Value| file["status"] != "failed";
        assert!(report["files"].as_array().unwrap().iter().all(checked), "{report:#}");
        let findings = report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|one| one["rule"] != "unused-parameter");
        let told = findings.map(|one| {
            ["severity", "rule", "state"].map(|key| one[key].as_str().unwrap_or("-")).join(" ")
        });
        let mut told: Vec<_> = told.collect();
        told.sort();
        told
    }

    /// Runs `--fix`, and gives its changes. It must raise no new fault, and leave nothing for a second run.
    #[track_caller]
    pub(crate) fn mend(&self) -> Vec<String> {
        let (before, run) = (self.faults(), self.run("check --fix --format json"));
        let after = self.faults();
        assert!(after.iter().all(|fault| before.contains(fault)), "{before:?} became {after:?}");
        assert_eq!(run.status, i32::from(!after.is_empty()), "{run:#?}");
        assert_eq!(self.run("check --diff").stdout, "");
        let edited = run.json()["edited"].as_array().unwrap().clone();
        let changes = edited.iter().flat_map(|file| file["changes"].as_array().unwrap());
        changes.map(|change| change.as_str().unwrap().to_owned()).collect()
    }

    /// As `findings`, without the notes.
    pub(crate) fn faults(&self) -> Vec<String> {
        self.findings().into_iter().filter(|finding| !finding.starts_with("note")).collect()
    }
}

pub(crate) const NONE: [&str; 0] = [];
