//! The data in the HTML page. `.ci/browser/` tests what the page does with it.

use serde_json::{Value, json};

use crate::command::{Folder, copy_of};

const COYOTE: &str = "unity-projects/article-coyote-jump-stays-in-fall";
const NO_WAY_INTO_JUMP: &str = r#"states = ["Idle", "Run", "Jump", "Fall"]
transitions = [
  { from = ["Idle", "Run"], to = "Jump", when = "VelocityY > 0.1" },
  { from = ["Idle", "Run", "Jump"], to = "Fall", when = "VelocityY < -0.1" },
  { from = ["Run", "Jump", "Fall"], to = "Idle", when = "IsGrounded && Speed < 0.1" },
  { from = ["Idle", "Jump", "Fall"], to = "Run", when = "IsGrounded && Speed > 0.1" }]
parameters = { IsGrounded = "bool", Speed = "float", VelocityY = "float" }"#;
const DOOR: &str = r#"states = ["Shut", "Open"]
transitions = [{ from = "Shut", to = "Open", when = "near && !near" }]
[parameters]
near = "bool"
"#;

fn data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"<script id="data" type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn page_of(folder: &Folder) -> Value {
    data(&folder.run("check --format html").stdout)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// A lane's value on each frame.
fn frames(lane: &Value) -> Vec<&Value> {
    let spans = list(lane).iter();
    spans.flat_map(|span| vec![&span[1]; span[0].as_u64().unwrap() as usize]).collect()
}

fn state_name<'a>(page: &'a Value, finding: &Value, state: &Value) -> &'a Value {
    let graph = &page["graphs"][finding["graph"].as_u64().unwrap() as usize];
    &graph["states"][state.as_u64().unwrap() as usize]["name"]
}

#[test]
fn a_timeline_shows_what_replay_does_and_then_the_mended_graph() {
    let folder = copy_of(COYOTE);
    let trace = folder.run("check --format json").json()["findings"][0]["trace"].to_string();
    let folder = folder.with("trace.json", trace);
    let replayed = || {
        let replay = "replay trace.json --graph Assets/Animations/Player.controller --format json";
        let ticks = folder.run(replay).json()["ticks"].take();
        list(&ticks).iter().flat_map(|tick| list(&tick["frames"]).to_vec()).collect::<Vec<_>>()
    };
    let page = page_of(&folder);
    let finding = &page["findings"][0];
    let (timeline, before) = (&finding["timeline"], replayed());
    let shown = frames(&timeline["shown"]);
    let names = shown.iter().map(|one| state_name(&page, finding, &one["state"]).clone());
    assert_eq!(names.collect::<Vec<_>>(), before);
    assert_eq!(
        (&shown[0]["wrong"], &shown[shown.len() - 1]["wrong"]),
        (&json!(false), &json!(true))
    );

    folder.run("check --fix");
    let after = replayed();
    assert_ne!(before, after);
    assert_eq!(frames(&timeline["mended"]).into_iter().cloned().collect::<Vec<_>>(), after);
}

#[test]
fn a_diff_is_what_fix_does() {
    for folder in [copy_of(COYOTE), Folder::new().with("a.anim.toml", NO_WAY_INTO_JUMP)] {
        let page = page_of(&folder);
        let diff = &page["findings"][0]["diff"][0];
        let path = diff["path"].as_str().unwrap();
        let old = folder.read(path);
        let (old, mut new, mut next) = (old.lines().collect::<Vec<_>>(), Vec::new(), 0);
        for line in list(&diff["hunks"]).iter().flat_map(list) {
            let text = line[2].as_str().unwrap();
            if let Some(number) = line[1].as_u64().map(|number| number as usize) {
                assert_eq!(old[number - 1], text);
                new.extend(&old[next..number - 1]);
                next = number;
            }
            new.extend((line[0] != "-").then_some(text));
        }
        new.extend(&old[next..]);
        folder.run("check --fix");
        assert_ne!(old, new);
        assert_eq!(folder.read(path).lines().collect::<Vec<_>>(), new);
    }
}

#[test]
fn the_players_warning_comes_before_an_error_elsewhere() {
    let page = page_of(&copy_of(COYOTE).with("A-door.anim.toml", DOOR));
    let order = list(&page["findings"]).iter().map(|one| json!([one["isPlayer"], one["severity"]]));
    assert_eq!(
        order.take(2).collect::<Vec<_>>(),
        [json!([true, "warning"]), json!([false, "error"])]
    );
    assert_eq!(page["graphs"][0]["played"]["object"], "Player");
    assert_eq!(page["graphs"][1]["played"], Value::Null);
}

#[test]
fn a_finding_about_wiring_marks_the_state_that_it_names() {
    let page = page_of(&copy_of("unity-projects/deleted-clip"));
    let finding = list(&page["findings"]).iter().find(|one| one["rule"] == "unknown-clip").unwrap();
    assert_eq!(state_name(&page, finding, &finding["marks"]["states"][0]), "Fall");
}

#[test]
fn a_users_text_cannot_end_the_script_or_reorder_the_page() {
    let name = r"<!--<script><\u002Fscript>\u202E跳😀";
    let graph = DOOR.replace("Open", name).replace("Shut", "a /* main.js */ </script>");
    let page = Folder::new().with("a.anim.toml", graph).run("check --format html").stdout;
    assert!(page.is_ascii());
    assert_eq!(page.matches("</script").count(), 2);
    assert!(!page.contains("<!--<script"));
    let states = &data(&page)["graphs"][0]["states"];
    assert_eq!(states[1]["path"], r"<!--<script></script>\u{202e}跳😀");
}

#[test]
fn a_file_that_cannot_be_read_is_on_the_page() {
    let run = Folder::new().with("a.anim.toml", "states = [").run("check --format html");
    run.assert_refused("a.anim.toml:1");
    let coverage = &data(&run.stdout)["coverage"];
    assert_eq!(coverage["shortfalls"], json!(["1 file could not be checked"]));
    assert!(coverage["sections"][0][1][0].as_str().unwrap().starts_with("a.anim.toml:1"));
}

#[test]
fn the_output_file_picks_the_format_and_is_not_replaced_unasked() {
    let folder = copy_of(COYOTE).with("old.html", "mine");
    let graph = folder.read("Assets/Animations/Player.controller");
    folder.run("check --fix -o old.html").assert_refused("pass --force");
    assert_eq!(folder.read("old.html"), "mine");
    assert_eq!(folder.read("Assets/Animations/Player.controller"), graph);

    let run = folder.run("check -o old.html --force");
    assert_eq!((run.status, &*run.stdout), (1, ""));
    assert_eq!(data(&folder.read("old.html"))["findings"][0]["rule"], "missing-transition");
    folder.run("check -o report.txt");
    assert_eq!(folder.read("report.txt"), folder.run("check").stdout);
}

#[test]
fn a_report_can_still_cross_threads_and_unwinding() {
    use std::panic::{RefUnwindSafe, UnwindSafe};
    fn html<T: Send + Sync + UnwindSafe + RefUnwindSafe>(of: T, write: fn(&T) -> String) -> String {
        write(&of)
    }
    let folder = Folder::new().with("a.anim.toml", DOOR);
    let page = html(anim_graph::check(folder.path("a.anim.toml")), anim_graph::Report::to_html);
    assert_eq!(data(&page)["title"], "a.anim.toml");
}
