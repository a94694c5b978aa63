//! The edits look as each editor would save them, and touch nothing else.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::command::{Folder, NONE, copy_of, fixture, godot_project, unity_fixtures};

const FIRST_BUG: &str = include_str!("../../../docs/examples/1-no-way-into-jump.anim.toml");

/// A game with coyote time, whose tree has no way from Fall to Jump.
pub(crate) fn first_bug_in_godot() -> Folder {
    let folder = godot_project("no-fall-to-jump");
    let script = (folder.read("player.gd").replace("900.0\n", "900.0\n\nvar coyote = 0.0\n"))
        .replace(
            "if is_on_floor() and",
            "coyote = 0.15 if is_on_floor() else coyote - delta\n\tif coyote > 0 and",
        )
        .replace("-JUMP_SPEED\n", "-JUMP_SPEED\n\t\tcoyote = 0.0\n");
    folder.with("player.gd", script)
}

fn mended_toml(text: &str) -> String {
    let folder = Folder::new().with("a.anim.toml", text);
    folder.mend();
    assert_eq!(folder.faults(), NONE, "{}", folder.read("a.anim.toml"));
    folder.read("a.anim.toml")
}

#[test]
fn the_edits_to_each_format() {
    let unity = copy_of("unity-projects/article-coyote-jump-stays-in-fall");
    let own = Folder::new().with("player.anim.toml", FIRST_BUG);
    let folders = [unity, first_bug_in_godot(), godot_project("travel-held-by-at-end"), own];
    let diffs = folders.map(|folder| {
        let (faults, run) = (folder.faults(), folder.run("check --diff"));
        assert!(run.status == 1 && folder.faults() == faults, "{run:#?}");
        folder.mend();
        assert_eq!(folder.faults(), NONE);
        run.stdout
    });
    insta::assert_snapshot!(diffs.concat());
}

/// For each transition, the names of its fields.
fn transition_fields(controller: &str) -> BTreeSet<Vec<&str>> {
    let objects = controller.split("--- !u!").filter(|object| object.starts_with("1101 "));
    let fields = objects.map(|object| {
        let own = object.lines().filter_map(|line| line.strip_prefix("  "));
        own.filter_map(|line| Some(line.split_once(':')?.0))
            .filter(|key| !key.starts_with([' ', '-']))
            .collect()
    });
    fields.collect()
}

#[test]
fn a_new_unity_object_has_the_fields_and_the_kind_of_id_that_its_file_has() {
    let plain = fixture("unity/no-fall-to-jump.controller");
    let of_2017 = plain
        .replace(
            "  m_ObjectHideFlags: 1\n",
            "  m_ObjectHideFlags: 1\n  m_PrefabInternal: {fileID: 0}\n",
        )
        .replace(
            plain.split("--- !u!1107 &").nth(1).unwrap().lines().next().unwrap(),
            "1107123456789012",
        );
    for (text, start) in [(&plain, ""), (&of_2017, "1101")] {
        let folder = unity_fixtures(&[]).with("a.controller", text);
        folder.mend();
        let mended = folder.read("a.controller");
        assert_eq!(transition_fields(&mended), transition_fields(text));
        let new: Vec<_> =
            mended.lines().filter(|line| line.starts_with("---") && !text.contains(line)).collect();
        assert!(
            matches!(new[..], [only] if only.starts_with(&format!("--- !u!1101 &{start}"))),
            "{new:?}"
        );

        // The same id is chosen again, unless the file has it.
        let id = new[0].rsplit('&').next().unwrap();
        let taken = format!("{text}--- !u!114 &{id}\nMonoBehaviour:\n  m_Name: \n");
        let again = [text, &taken].map(|text| {
            let folder = unity_fixtures(&[]).with("a.controller", text);
            assert!(!folder.mend().is_empty());
            folder.read("a.controller").contains(new[0])
        });
        assert_eq!(again, [true, false]);
    }
}

#[test]
fn a_shadowed_godot_transition_gets_a_lower_priority_number() {
    let states = ["Idle", "Run", "Jump", "Fall"];
    let mut text =
        "[gd_resource type=\"AnimationNodeStateMachine\" load_steps=7 format=2]\n".to_owned();
    for (id, name) in (1..).zip(states) {
        text += &format!(
            "\n[sub_resource type=\"AnimationNodeAnimation\" id={id}]\nanimation = \"{name}\"\n"
        );
    }
    for (id, more) in [
        (5, "advance_condition = \"go\"\npriority = 2\n"),
        (6, "switch_mode = 2\nauto_advance = true\n"),
    ] {
        text += &format!(
            "\n[sub_resource type=\"AnimationNodeStateMachineTransition\" id={id}]\n{more}"
        );
    }
    text += "\n[resource]\n";
    for (id, name) in (1..).zip(states) {
        text += &format!("states/{name}/node = SubResource( {id} )\n");
    }
    text += "transitions = [ \"Idle\", \"Run\", SubResource( 5 ), \"Idle\", \"Jump\", SubResource( 6 ) ]\nstart_node = \"Idle\"\n";
    let folder = Folder::new().with("a.tres", &text);
    assert_eq!(folder.mend(), ["give Idle → Run a lower Priority number than Idle → Jump"]);
    assert_eq!(folder.read("a.tres"), text.replace("priority = 2", "priority = 0"));
}

#[test]
fn a_machine_in_a_file_of_its_own_is_mended_there() {
    let folder = first_bug_in_godot();
    let scene = folder.read("player.tscn");
    let is_machine = |section: &&str| section.contains("sub_resource type=\"AnimationNode");
    let (machine, rest): (Vec<_>, Vec<_>) = scene.split("\n\n").partition(is_machine);
    let header = machine.last().unwrap().lines().next().unwrap();
    let machine = machine.join("\n\n").replace(header, "[resource]");
    let link = "[ext_resource type=\"AnimationNodeStateMachine\" path=\"res://moves.tres\" id=\"m\"]\n[ext_resource";
    let scene = (rest.join("\n\n").replacen("[ext_resource", link, 1))
        .replace("SubResource(\"AnimationNodeStateMachine_gj570\")", "ExtResource(\"m\")");
    let folder = folder.with("player.tscn", &scene).with(
        "moves.tres",
        format!("[gd_resource type=\"AnimationNodeStateMachine\" format=3]\n\n{machine}\n"),
    );
    assert_eq!(folder.mend().len(), 1);
    assert!(folder.faults().is_empty() && folder.read("player.tscn") == scene);
}

#[test]
fn toml_keeps_its_layout_and_its_comments() {
    let head = "states = ['A', 'B', 'C']\nparameters = { x = 'bool', y = 'bool' }\n";
    let back = "{ from = ['B', 'C'], to = 'A', when = '!x' }";
    for (before, after) in [
        (
            format!("transitions = [\n  # wide\n  {{ from = 'A', to = 'B', when = 'x' }},\n  {back},\n  # narrow\n  {{ from = 'A', to = 'C', when = 'x && y' }} # last\n]\n"),
            format!("transitions = [\n  # narrow\n  {{ from = 'A', to = 'C', when = 'x && y' }}, # last\n  # wide\n  {{ from = 'A', to = 'B', when = 'x' }},\n  {back},\n]\n"),
        ),
        (
            "transitions = [{ from = 'A', to = 'B', when = 'x' }, { from = ['A', 'B'], to = 'C', when = 'x && y' }, { from = '*', to = 'A', when = '!x' }]".to_owned(),
            "transitions = [{ from = \"A\", to = 'C', when = 'x && y' }, { from = 'A', to = 'B', when = 'x' }, { from = \"B\", to = 'C', when = 'x && y' }, { from = '*', to = 'A', when = '!x' }]".to_owned(),
        ),
    ] {
        assert_eq!(mended_toml(&format!("{head}{before}")), format!("{head}{after}"));
    }

    let inline =
        FIRST_BUG.lines().filter_map(|line| line.strip_prefix("  { ")?.strip_suffix(" },"));
    let tables =
        inline.map(|fields| fields.replace(", to", "\nto").replace(", when", " # why\nwhen"));
    let tables: String = tables.map(|fields| format!("[[transitions]]\n{fields}\n\n")).collect();
    let parameters = &FIRST_BUG[FIRST_BUG.find("[parameters]").unwrap()..];
    let states = "states = [\"Idle\", \"Run\", \"Jump\", \"Fall\"]\n";
    let mended = mended_toml(&format!("{states}{tables}# Set by the game\n{parameters}"));
    assert!(mended.starts_with(&format!("{states}{tables}[[transitions]]\nfrom = ")), "{mended}");
    assert!(mended.ends_with(&format!("\"\n\n# Set by the game\n{parameters}")), "{mended}");
}

#[test]
fn a_setting_is_changed_for_only_the_source_that_needs_it() {
    let waits = "  { from = [\"Idle\", \"Run\", \"Hurt\"], to = \"Fall\", when = \"VelocityY < -0.1\", at_end = true },\n  \
                 { from = \"Fall\", to = \"Jump\", when = \"VelocityY > 0.1\" },\n  \
                 { from = \"Idle\", to = \"Hurt\", when = \"Hit\" },\n]";
    let text = FIRST_BUG
        .replace("\"Fall\"]\ntr", "\"Fall\", \"Hurt\"]\ntr")
        .replace(",\n]", &format!(",\n{waits}"));
    let clips = ["Idle", "Run", "Jump", "Fall", "Hurt"]
        .map(|clip| format!("{clip} = {{ frames = 5, duration = 0.1 }}\n"));
    let mended = mended_toml(&format!("{text}Hit = \"trigger\"\n[clips]\n{}", clips.concat()));
    let waiting: Vec<_> = mended.lines().filter(|line| line.contains("at_end")).collect();
    assert!(matches!(waiting[..], [only] if only.contains("from = \"Hurt\"")), "{mended}");
}

#[test]
fn line_ends_and_a_byte_order_mark_are_kept() {
    let (unity, godot) = (
        fixture("unity/first-draft.controller"),
        godot_project("no-fall-to-jump").read("player.tscn"),
    );
    for (name, text) in [("a.anim.toml", FIRST_BUG), ("a.controller", &unity), ("a.tscn", &godot)] {
        let mended = |saved: fn(&str) -> String| {
            let folder = unity_fixtures(&[]).with(name, saved(text));
            assert!(!folder.mend().is_empty(), "{name}");
            folder.read(name)
        };
        let plain = mended(str::to_owned);
        let ways: [fn(&str) -> String; 3] = [
            |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
            |text| text.replacen('\n', "\r\n", 1),
            |text| text.trim_end().to_owned(),
        ];
        ways.into_iter().for_each(|saved| assert_eq!(mended(saved), saved(&plain), "{name}"));
    }
}

/// The text, with the edits of a fix. Each is given as its first line, the line after it, and its text.
fn applied(text: &str, edits: &[Value], parts: impl Fn(&Value) -> [&Value; 3]) -> String {
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    for [start, end, new] in edits.iter().rev().map(parts) {
        let [start, end] = [start, end].map(|line| line.as_u64().unwrap() as usize - 1);
        lines.splice(start..end, [new.as_str().unwrap()]);
    }
    lines.concat()
}

#[test]
fn the_fixes_in_json_and_sarif_are_the_edits_that_are_made() {
    let text = fixture("unity/no-fall-to-jump.controller").replace('\n', "\r\n");
    let folder = unity_fixtures(&[]).with("a.controller", &text);
    let [json, sarif] =
        ["json", "sarif"].map(|format| folder.run(&format!("check --format {format}")).json());
    folder.mend();
    let mended = folder.read("a.controller");

    let finding = json["findings"]
        .as_array()
        .unwrap()
        .iter()
        .find(|one| one["rule"] == "missing-transition")
        .unwrap();
    assert_eq!(finding["fix"]["description"], finding["help"]);
    let edits = finding["fix"]["edits"].as_array().unwrap();
    let by_json = applied(&text, edits, |edit| [&edit["line"], &edit["end_line"], &edit["text"]]);
    assert_eq!(by_json.replace('\r', ""), mended.replace('\r', ""));

    let mut results = sarif["runs"][0]["results"].as_array().unwrap().iter();
    let change = &results.find(|one| one["ruleId"] == "missing-transition").unwrap()["fixes"][0]["artifactChanges"]
        [0];
    assert_eq!(change["artifactLocation"]["uri"], "a.controller");
    let by_sarif = applied(&text, change["replacements"].as_array().unwrap(), |one| {
        [
            &one["deletedRegion"]["startLine"],
            &one["deletedRegion"]["endLine"],
            &one["insertedContent"]["text"],
        ]
    });
    assert_eq!(by_sarif, mended);
}
