//! Real C and C# programs, against Rust.

mod every_move;
mod first_release;
mod header;
mod unity;
mod unity_inspector;
mod unity_package;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

const HEADER: &str = "include/controller_fsm.h";
const CLASS: &str = "../unity/Runtime/Core/PlatformerController.cs";

/// Cargo leaves the library beside this test.
fn library_folder() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().to_owned()
}

fn run(command: &mut Command) -> String {
    let output = command.env("LD_LIBRARY_PATH", library_folder()).output().unwrap();
    let [printed, errors] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {}\n{printed:.2000}{errors}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

/// Compiles a host in `folder`, and returns the command that runs it.
fn build(source: &str, folder: &Path) -> Command {
    let (program, source) = (folder.join("host.exe"), format!("tests/hosts/{source}"));
    if source.ends_with(".c") {
        run(Command::new("cc")
            .args(["-std=c99", "-Wall", "-Wextra", "-Werror", "-Iinclude", &source])
            .args(["-lcontroller_fsm_c", "-L"])
            .arg(library_folder())
            .arg("-o")
            .arg(&program));
        return Command::new(program);
    }
    let out = format!("-out:{}", program.display());
    run(Command::new("mcs").args(["-warnaserror", "-codepage:utf8", CLASS, &source, &out]));
    let mut mono = Command::new("mono");
    mono.arg(program);
    mono
}

/// What a host prints, given `ticks` on stdin and the text of a controller's file as its argument.
fn replay(source: &str, file: Option<&str>, ticks: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (input, toml) = (folder.path().join("ticks"), folder.path().join("player.toml"));
    fs::write(&input, ticks).unwrap();
    let mut host = build(source, folder.path());
    if let Some(text) = file {
        fs::write(&toml, text).unwrap();
        host.arg(toml);
    }
    run(host.stdin(File::open(input).unwrap()))
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005);
        self.0 = self.0.wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Bit `n` is set one time in `odds[n]`.
    fn bits(&mut self, odds: &[usize]) -> u64 {
        odds.iter().enumerate().map(|(bit, &odds)| u64::from(self.below(odds) == 0) << bit).sum()
    }
}
