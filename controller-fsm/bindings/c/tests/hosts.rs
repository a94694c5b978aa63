//! Real C and C# programs, against Rust.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use controller_fsm::{Config, Contacts, Controller, Input};

const HEADER: &str = "include/controller_fsm.h";
const CLASS: &str = "unity/PlatformerController.cs";

/// Cargo leaves the library beside this test.
fn library_folder() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().to_owned()
}

fn run(command: &mut Command) -> String {
    let output = command.env("LD_LIBRARY_PATH", library_folder()).output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Ticks for a host to read, and what it should print. Causes are numbered by the header's names.
fn trace() -> (String, String) {
    let mut config = Config::default();
    (config.jump.min_height, config.jump.height, config.jump.air_jumps) = (4.0, 5.0, 1);
    (config.wall.slide, config.wall.jump) = (true, true);
    let (mut player, header) =
        (Controller::new(config).unwrap(), fs::read_to_string(HEADER).unwrap());
    let number = |name: String| {
        header
            .split(&format!("#define CFSM_{} ", name.to_uppercase().replace('-', "_")))
            .nth(1)
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    let (mut ticks, mut steps, mut causes, mut dice) =
        (String::new(), String::new(), BTreeSet::new(), 1_u64);
    for _ in 0..20_000 {
        dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let (flags, control) =
            ((dice >> 56) & (dice >> 48) & ((dice >> 40) | 0x0b), (dice >> 32) % 100);
        let (dt, axis) = (
            [0.02, 0.0625, 0.004][(dice >> 28) as usize % 3],
            [0.0, 1.0, -0.5][(dice >> 24) as usize % 3],
        );
        writeln!(ticks, "{dt} {axis} {flags} {control}").unwrap();
        match control {
            0 => player.launch([3.0, 9.0]),
            1 => player.resume([-2.0, 0.0]),
            2 => player.reset(),
            3 => player.shut_windows(),
            _ => {}
        }
        let bit = |n: u8| flags >> n & 1 != 0;
        let contacts = Contacts::AIR
            .with_ground(bit(3))
            .with_ground_near(bit(4))
            .with_ceiling(bit(5))
            .with_walls(bit(6), bit(7));
        let step = player.step(
            dt,
            Input::new().with_axis(axis).with_jump(bit(0), bit(1)).with_dash(bit(2)),
            contacts,
        );
        let cause = step.transition.map_or("none", |change| change.cause.name());
        causes.insert(cause);
        let state =
            number(format!("state_{}", step.state.name().replace("WallSlide", "wall_slide")));
        let flags = u8::from(step.grounded)
            | u8::from(step.events.jumped()) << 1
            | u8::from(step.events.landed()) << 2;
        let [dx, dy, vx, vy] =
            [step.displacement.x, step.displacement.y, step.velocity.x, step.velocity.y]
                .map(f32::to_bits);
        writeln!(
            steps,
            "{state} {} {flags} {dx:08x} {dy:08x} {vx:08x} {vy:08x}",
            number(format!("cause_{cause}"))
        )
        .unwrap();
    }
    assert_eq!(
        causes.len(),
        header.matches("#define CFSM_CAUSE_").count(),
        "the trace shows every cause"
    );
    (ticks, steps)
}

fn assert_replays(host: &mut Command, folder: &Path) {
    let (ticks, steps) = trace();
    fs::write(folder.join("ticks"), ticks).unwrap();
    assert!(run(host.stdin(File::open(folder.join("ticks")).unwrap())) == steps, "the bits differ");
}

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/lib.rs")
        .generate()
        .unwrap()
        .write(&mut header);
    if std::env::var_os("WRITE_HEADER").is_some() {
        fs::write(HEADER, &header).unwrap();
    }
    assert!(
        fs::read(HEADER).unwrap() == header,
        "run: WRITE_HEADER=1 cargo test -p controller-fsm-c"
    );
}

/// A field may be added only at a struct's end, so the first release's must still follow one another.
#[test]
fn the_header_keeps_all_of_the_first_releases() {
    let code = |path| {
        let text = fs::read_to_string(path).unwrap();
        text.lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    let now = code(HEADER) + "\n";
    for declaration in code("tests/abi-1.h").split("\n\n") {
        let kept = declaration.split("\n}").next().unwrap().trim();
        assert!(now.contains(&format!("{kept}\n")), "{kept}");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn c_replays_a_trace_bit_for_bit() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("replay");
    let arguments = [
        "-std=c99",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-Iinclude",
        "tests/hosts/replay.c",
        "-lcontroller_fsm_c",
    ];
    run(Command::new("cc").args(arguments).arg("-L").arg(library_folder()).arg("-o").arg(&program));
    assert_replays(&mut Command::new(program), folder.path());
}

#[test]
#[ignore = "needs Mono"]
fn c_sharp_replays_a_trace_bit_for_bit() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("Replay.exe");
    run(Command::new("mcs")
        .args(["-warnaserror", CLASS, "tests/hosts/Replay.cs"])
        .arg(format!("-out:{}", program.display())));
    assert_replays(Command::new("mono").arg(program), folder.path());
}

#[test]
#[ignore = "needs Mono"]
fn the_manuals_mono_behaviour_compiles() {
    let (folder, page) =
        (tempfile::tempdir().unwrap(), fs::read_to_string("../../../docs/unity.md").unwrap());
    let source = folder.path().join("PlayerMovement.cs");
    fs::write(&source, page.split("```csharp").nth(1).unwrap().split("```").next().unwrap())
        .unwrap();
    let library = format!("-out:{}", folder.path().join("game.dll").display());
    run(Command::new("mcs")
        .args(["-warnaserror", "-target:library", &library, CLASS, "tests/hosts/UnityShapes.cs"])
        .arg(source));
}
