//! Input past each limit of `docs/limits.md`, under a cap on memory and on processor time. The caps
//! are there to stop a runaway, and measure nothing.

use std::fs::File;

use crate::command::{Folder, Run};
use crate::scene::scene;
use crate::sketch::controller;

pub(crate) const CAPS: &str = "ulimit -v 2000000 && ulimit -t 120";

fn check(name: &str, text: impl AsRef<[u8]>) -> Run {
    Folder::new().with(name, text).run_after(CAPS, "check --notes")
}

pub(crate) fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn nested(open: &str, close: &str) -> String {
    open.repeat(100_000) + &close.repeat(100_000)
}

#[test]
fn sizes() {
    let folder = Folder::new();
    File::create(folder.path("a.controller")).unwrap().set_len(1 << 34).unwrap();
    folder
        .run_after(CAPS, "check")
        .assert_refused("a.controller: is larger than the limit of 256 MiB");
    folder.run_after(CAPS, "replay /dev/zero").assert_refused("the limit of 256 MiB");

    let padding = "x".repeat(9 << 20);
    check("a.anim.toml", format!("# {padding}")).assert_refused("the limit of 8 MiB");
    check("a.controller", controller(&format!("X:bool\nA {{m_Tag: {padding}}}")))
        .assert_refused("the limit of 8 MiB");
    let name = "x".repeat(1001);
    check("a.anim.toml", format!("states = ['{name}']")).assert_refused("1000 bytes");
    check("a.controller", controller(&format!("X:bool\n{name}"))).assert_refused("1000 bytes");
    check("a.tscn", scene(&name)).assert_refused("1000 bytes");
    let (machine, state) = ("m".repeat(600), "s".repeat(600));
    check("a.controller", controller(&format!("X:bool\nA {machine}/{state}")))
        .assert_refused("path is longer");
    check("a.tscn", scene(&format!("{machine}:0 {machine}/{state}")))
        .assert_refused("path is longer");
    let folder = Folder::new().with("a.anim.toml", "states = ['A']");
    let folder = folder.with("anim-graph.toml", "[[binding]]\nfile = 'a'\n".repeat(10_001));
    folder.run_after(CAPS, "check").assert_refused("10000 entries");
    let values = format!("{}junk = [{}]", scene("A"), "1,".repeat(2_000_001));
    check("a.tscn", values).assert_refused("2000000 values");
}

#[test]
fn nesting() {
    let brackets = nested("[", "]");
    check("a.anim.toml", format!("states = {brackets}")).assert_refused("a.anim.toml:1:");
    check("a.tscn", format!("{}junk = {brackets}", scene("A"))).assert_refused("nest");
    let yaml = controller(&format!("X:bool\nA {{m_Tag: {brackets}}}"));
    check("a.controller", yaml).assert_refused("a.controller:");
    let trace = Folder::new().with("t.json", format!("{{\"ticks\": {brackets}}}"));
    trace.run_after(CAPS, "replay t.json").assert_refused("t.json:1:");

    check("a.anim.toml", format!("states = ['{}A']", "G/".repeat(33))).assert_refused("32");
    let machines = each(10, |depth| format!("{}M:0 ", "M/".repeat(depth)));
    check("a.tscn", scene(&machines)).assert_refused("8 deep");
    let guard = format!("{{ from = 'A', to = 'A', when = '{}' }}", nested("(", ")"));
    check("a.anim.toml", format!("states = ['A']\ntransitions = [{guard}]"))
        .assert_refused("200 deep");
}

#[test]
fn a_small_file_that_unfolds_without_end() {
    let states = each(1000, |n| format!("'G/S{n}',"));
    let edges = "{ from = 'G', to = 'S0', when = 'grounded' },".repeat(1000);
    check("a.anim.toml", format!("states = [{states}]\ntransitions = [{edges}]"))
        .assert_refused("500000 states, transitions and conditions");

    let clips = "states = ['A']\nclips.a = { frames = 4000000000, duration = 1 }";
    check("a.anim.toml", clips).assert_refused("a.anim.toml:2:");

    // Each machine holds the one before it thirty times.
    let machine = |level: usize| {
        let held = if level == 0 { 0 } else { 30 };
        let states = each(held, |n| format!("states/S{n}/node = SubResource(\"{}\")\n", level - 1));
        format!("[sub_resource type=\"AnimationNodeStateMachine\" id=\"{level}\"]\n{states}")
    };
    let tree = "[node name=\"T\" type=\"AnimationTree\"]\ntree_root = SubResource(\"6\")\n";
    check("a.tscn", format!("[gd_scene format=3]\n{}{tree}", each(7, machine)))
        .assert_refused("500000 states");

    let aliases = each(40, |n| format!("  a{}: &a{} [*a{n}, *a{n}]\n", n + 1, n + 1));
    let yaml = controller("X:bool\nA")
        .replace("  m_Name: A\n", &format!("  m_Name: A\n  a0: &a0 x\n{aliases}"));
    check("a.controller", yaml).assert_refused("alias");
}

#[test]
fn a_search_that_stops_says_so_and_proves_nothing() {
    // Fourteen pigeons in thirteen holes: no guard is left for the last transition, but that is hard to show.
    let homeless = each(14, |pigeon| {
        let nowhere = each(13, |hole| format!("!P{pigeon}H{hole} "));
        format!("A -> B : {nowhere}\n")
    });
    let crowded = each(13 * 14 * 14, |n| match (n / 196, n / 14 % 14, n % 14) {
        (hole, one, other) if one < other => format!("A -> B : P{one}H{hole} P{other}H{hole}\n"),
        _ => String::new(),
    });
    let flags = each(14 * 13, |n| format!("P{}H{}:bool ", n / 13, n % 13));
    let sketch = format!("{flags}X:bool\nA B C\n{homeless}{crowded}A -> C : X");
    let report = check("a.controller", controller(&sketch)).stdout;
    assert!(report.contains("[undecided]") && !report.contains("in 1 of 1 layer"), "{report}");
}

#[test]
fn a_player_too_costly_to_play_is_not_played() {
    let machines = each(7, |depth| format!("{}M:0 ", "M/".repeat(depth)));
    let report = check("a.tscn", scene(&format!("{}{machines}", crate::godot_files::FIRST_DRAFT)));
    assert!(report.stdout.contains("stopped at its limit"), "{report:?}");
    assert!(!report.stdout.contains("missing-transition"), "{report:?}");
}

#[test]
fn a_drawing() {
    let text = format!("states = [{}]", each(30_001, |n| format!("'S{n}',")));
    let run = Folder::new().with("a.anim.toml", text).run_after(CAPS, "draw a.anim.toml");
    run.assert_refused("a drawing's limit of 30000");

    // Few arrows, but in rows each would cross up to 150 of them.
    let states = each(150, |n| format!("'S{n}',"));
    let edges = each(149, |n| {
        format!("{{ from = 'S{n}', to = 'S{0}' }}, {{ from = 'S{0}', to = 'S0' }},", n + 1)
    });
    let combo = format!("states = [{states}]\ntransitions = [{edges}]");
    let run = Folder::new().with("a.anim.toml", combo).run_after(CAPS, "draw a.anim.toml");
    assert!(run.stdout.contains("S149"), "{run:?}");
}
