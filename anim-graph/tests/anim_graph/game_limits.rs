//! Scripts, prefabs and scenes at and past the limits of `docs/limits.md`.

use crate::command::{Folder, Run};
use crate::limits::{CAPS, each};
use crate::mess::{PLAYS, add, assert_all_read, game};
use crate::unity_text::{instance, object, script, yaml};

/// The stacks that threads get by default are made too small for a deep script.
pub(crate) fn check(folder: &Folder) -> Run {
    folder.run_after(&format!("{CAPS} && ulimit -s 512 && export RUST_MIN_STACK=65536"), "check")
}

/// The game, with these statements in its script's `Start`, and these members and classes beside it.
fn with_code(statements: &str, members: &str, classes: &str) -> Run {
    let own = format!("void Start() {{ {statements} }} {members} void Update");
    check(&add(game(), "Hero.cs", &(PLAYS.replace("void Update", &own) + classes)))
}

fn nested(depth: usize) -> [String; 9] {
    let wrap =
        |open: &str, inner: &str, close: &str| open.repeat(depth) + inner + &close.repeat(depth);
    [
        format!("var x = {};", wrap("(", "1", ")")),
        format!("var x = {};", wrap("", "1", " + 1")),
        format!("var x = {};", wrap("!", "true", "")),
        format!("var x = {};", wrap("a ? 1 : ", "0", "")),
        format!("var x = {};", wrap("a => ", "0", "")),
        format!("{};", wrap("F(", "", ")")),
        format!("{};", wrap("", "a", ".F()")),
        wrap("{", "", "}"),
        wrap("if (a) ", "F();", ""),
    ]
}

#[test]
fn sizes() {
    check(&add(game(), "Big.cs", &" ".repeat(5 << 20)))
        .assert_refused("Big.cs: is larger than the limit of 4 MiB");
    for file in ["Big.unity", "Big.prefab"] {
        let folder = game();
        let big = std::fs::File::create(folder.path("Assets").join(file)).unwrap();
        big.set_len(1 << 34).unwrap();
        check(&folder).assert_refused(&format!("{file}: is larger than the limit of 256 MiB"));
    }
    let with_values = |values: String| {
        check(&add(
            game(),
            "A.prefab",
            &yaml(&[object(1, "A", 0), script(3, 1, "Hero.cs", &values)]),
        ))
    };
    with_values(format!("  clip: {}\n", "x".repeat(9 << 20))).assert_refused("limit of 8 MiB");
    with_values(format!("  clip: {}{}\n", "[".repeat(100), "]".repeat(100)))
        .assert_refused("nested more than 64 deep");
}

#[test]
fn deep_code_is_read_up_to_the_limit_and_refused_past_it() {
    for code in nested(95) {
        assert_all_read(&with_code(&code, "", ""));
    }
    assert_all_read(&with_code(&nested(190)[0], "", ""));
    for code in nested(10_000) {
        with_code(&code, "", "").assert_refused("the limit");
    }
    with_code("", "", &("class A {".repeat(10_000) + &"}".repeat(10_000)))
        .assert_refused("200 deep");
    with_code(&format!("var x = {};", "a<".repeat(20_000)), "", "").assert_refused("200 deep");
    let brackets = format!("var x = {}1{}\n", "[".repeat(10_000), "]".repeat(10_000));
    check(&add(game(), "deep.gd", &brackets)).assert_refused("deep.gd:1:");
}

#[test]
fn long_flat_code_is_read() {
    let branches = each(3000, |n| format!("if (a == {n}) F(); else "));
    let cases = each(3000, |n| format!("case {n}: "));
    assert_all_read(&with_code(
        &format!("{branches} F(); switch (a) {{ {cases} F(); break; }}"),
        "",
        "",
    ));
}

#[test]
fn chains_and_circles_of_constants_calls_and_classes_end() {
    const LONG: usize = 3000;
    // The last leads back to the first.
    let ring = |link: fn(usize, usize) -> String| each(LONG, |n| link(n, (n + 1) % LONG));
    for (statements, members, classes) in [
        ("Log(C0);", ring(|n, next| format!("const string C{n} = C{next};")), String::new()),
        ("Log(P0);", ring(|n, next| format!("string P{n} => P{next} + P{next};")), String::new()),
        (
            "F0();",
            ring(|n, next| format!("void F{n}() {{ F{next}(); F{next}(); }}")),
            String::new(),
        ),
        ("new K0().F();", String::new(), ring(|n, next| format!("class K{n} : K{next} {{}}"))),
        (
            "new K0();",
            String::new(),
            ring(|n, next| format!("class K{n} {{ K{next} k = new K{next}(); }}")),
        ),
        ("new A();", String::new(), "class A : B { A() : this() {} } class B : A {}".to_owned()),
    ] {
        assert_all_read(&with_code(statements, &members, &classes));
    }
}

#[test]
fn values_that_keep_changing_settle() {
    for (statements, members) in [
        ("dots = dots + \".\";", "string dots;"),
        ("F(0);", "void F(int n) { F(n + 1); }"),
        ("F(\"\");", "void F(string s) { F(s + \"a\"); F(s + \"b\"); }"),
    ] {
        assert_all_read(&with_code(statements, members, ""));
    }
}

#[test]
fn scripts_that_cannot_be_followed_to_the_end_are_said_to_be() {
    // A value moves back one field in each pass.
    let fields = each(101, |n| format!("int f{n}; "));
    let steps = each(100, |n| format!("f{n} = f{}; ", n + 1));
    let run = with_code(&format!("{steps} f100 = 1; anim.SetInteger(\"X\", f0);"), &fields, "");
    assert!(run.stdout.contains("following its scripts stopped at the limit"), "{run:#?}");
    assert!(run.status == 0 && !run.stdout.contains("No fault found"), "{run:#?}");
}

/// `count` prefabs, each of which holds `copies` of the one that `next` gives.
fn prefabs(count: usize, copies: i64, next: impl Fn(usize) -> Option<usize>) -> Folder {
    (0..count).fold(game(), |folder, n| {
        let held = next(n).into_iter().flat_map(|next| {
            (1..=copies)
                .map(move |copy| instance(copy << (8 + n % 40), &format!("{next}.prefab"), 2, &[]))
        });
        let parts: Vec<_> = [object(1, "Part", 0)].into_iter().chain(held).collect();
        add(folder, &format!("{n}.prefab"), &yaml(&parts))
    })
}

#[test]
fn prefabs_within_prefabs() {
    let chain = |count: usize, copies| prefabs(count, copies, |n| (n + 1 < count).then_some(n + 1));
    assert_all_read(&check(&chain(32, 1)));
    check(&chain(33, 1))
        .assert_refused("0.prefab: its prefabs are nested more than the limit of 32");
    check(&chain(1000, 1)).assert_refused("the limit of 32 deep");
    check(&prefabs(1, 1, Some)).assert_refused("0.prefab contains itself");
    check(&prefabs(3, 2, |n| Some((n + 1) % 3))).assert_refused("contains itself");

    assert_all_read(&check(&chain(4, 10)));
    let run = check(&chain(30, 10));
    run.assert_refused("0.prefab: with its prefabs unfolded, the game passes the limit");
    assert!(!run.stdout.contains("Level.unity"), "{run:#?}");
}

#[test]
fn variants_of_one_another() {
    let variant_of = |base| yaml(&[instance(1, base, 0, &[])]);
    let folder =
        add(add(game(), "A.prefab", &variant_of("B.prefab")), "B.prefab", &variant_of("A.prefab"));
    check(&folder).assert_refused("A.prefab contains itself");
}

#[test]
fn a_deep_or_circular_hierarchy_is_read() {
    const DEEP: i64 = 20_000;
    let code = "class Seeker : MonoBehaviour { void Start() { \
                GetComponentInChildren<Animator>(); GetComponentInParent<Animator>(); } }";
    for top_parent in [0, 2 * DEEP] {
        let parent = |n| if n == 0 { top_parent } else { 2 * n };
        let objects = (0..DEEP).map(|n| object(2 * n + 1, "Link", parent(n)));
        let parts: Vec<_> = objects.chain([script(-1, 1, "Seeker.cs", "")]).collect();
        assert_all_read(&check(&add(add(game(), "Seeker.cs", code), "Rope.unity", &yaml(&parts))));
    }
}
