//! Godot's files, and its traps.

use crate::command::{Folder, NONE};
use crate::scene::scene;

pub(crate) const FIRST_DRAFT: &str = "
    Idle~1 Run~0.5 Jump=0.3 Fall~0.3
    Start -> Idle
    Run Jump Fall -> Idle : is_on_floor() and velocity.x == 0
    Idle Jump Fall -> Run : is_on_floor() and velocity.x != 0
    Idle Run -> Jump : velocity.y < 0
    Jump -> Fall : velocity.y > 0
";
const ITS_FAULTS: [&str; 3] = [
    "warning missing-transition Fall",
    "warning missing-transition Idle",
    "warning missing-transition Run",
];

fn staged(sketch: &str) -> Folder {
    Folder::new().with("a.tscn", scene(sketch))
}

fn with_edge(edge: &str) -> Vec<String> {
    staged(&format!("A~1 B=1\nStart -> A\nB -> A : ; switch_mode = 2\n{edge}")).faults()
}

#[test]
fn the_floor_and_a_downward_y_bind_to_the_controller() {
    assert_eq!(staged(FIRST_DRAFT).faults(), ITS_FAULTS);
    assert_eq!(
        staged(
            &FIRST_DRAFT
                .replace("is_on", "player.is_on")
                .replace("velocity", "get_parent().velocity")
        )
        .faults(),
        ITS_FAULTS
    );
    let mended =
        format!("{FIRST_DRAFT}Idle Run -> Fall : velocity.y > 0\nFall -> Jump : velocity.y < 0");
    assert_eq!(staged(&mended).findings(), NONE);
    assert_eq!(
        staged(&mended.replace("velocity.y > 0", "velocity.y > 250")).faults(),
        NONE,
        "in pixels"
    );
}

#[test]
fn a_nested_machine_is_played_with_its_parent() {
    let graph = |inner: &str| {
        format!(
            "Ground:0 Air:0 Ground/Idle~1 Ground/Run~1 Air/Jump Air/Fall~1\nStart -> Ground\nGround -> Air : !is_on_floor()\nAir -> Ground : is_on_floor()\n\
             Ground/Start Ground/Run -> Idle : !velocity.x\nGround/Start Ground/Idle -> Run : velocity.x\n\
             Air/Start Air/Jump -> Fall : velocity.y > 0\n{inner} -> Jump : velocity.y <= 0"
        )
    };
    assert_eq!(staged(&graph("Air/Start Air/Fall")).faults(), NONE);
    assert_eq!(staged(&graph("Air/Start")).faults(), ["warning missing-transition Fall"]);
    assert!(
        staged(&graph("Air/Start")).run("draw a.tscn --format mermaid").stdout.contains("subgraph")
    );
}

#[test]
fn a_graph_that_travel_drives_is_not_broken() {
    let graph = "Idle~1 Run~1 Jump Fall Hurt\nStart -> Idle\nIdle -> Run : ; advance_mode = 1\nHurt -> Idle : ; switch_mode = 2";
    assert_eq!(staged(graph).faults(), NONE);
    let script = "func go():\n\tplayback.travel(&\"Jump\") # \"Hurt\"\n\tplayback.start('Fall')\n\t$Timer.start(delay)";
    assert_eq!(staged(graph).with("hero.gd", script).faults(), ["warning unreachable-state Hurt"]);
    assert_eq!(staged(graph).with("hero.gd", "playback.travel(next)").faults(), NONE);
    assert_eq!(
        staged(&format!("{FIRST_DRAFT}Idle -> Fall : ; advance_mode = 1")).faults(),
        ["warning missing-transition Fall"]
    );
}

#[test]
fn a_guard_does_nothing_unless_the_edge_is_auto() {
    assert_eq!(with_edge("A -> B : go ; advance_mode = 1"), ["error ignored-transition A"]);
    assert_eq!(with_edge("A -> B : go"), NONE);
}

#[test]
fn the_end_of_a_looping_clip_never_comes() {
    assert_eq!(with_edge("A -> B : ; switch_mode = 2"), ["error impossible-transition A"]);
    assert_eq!(with_edge("A -> B : ; switch_mode = 2 ; break_loop_at_end = true"), NONE);
}

#[test]
fn an_at_end_edge_blocks_the_immediate_ones_below_it() {
    let turning = |priority: u8| {
        staged(&format!("Turn Idle Run\nStart Idle Run -> Turn : turning\nTurn -> Idle : stopped and !turning ; priority = {priority}\nTurn -> Run : ; switch_mode = 2")).faults()
    };
    assert_eq!(turning(1), ["warning shadowed-transition Turn", "warning unreachable-state Idle"]);
    assert_eq!(turning(0), NONE);
}

#[test]
fn an_expression_that_can_never_evaluate_is_caught_and_an_obscure_one_is_not() {
    for expression in [
        "velocity != Vector2.ZERO",
        "yes or Input.is_anything_pressed()",
        "a == &'x'",
        "$Ray.hit",
        "a = 1",
        "a == True",
        "go # why",
        "a > 1 and a < 0",
    ] {
        assert!(
            with_edge(&format!("A -> B : {expression}"))
                .contains(&"error impossible-transition A".to_owned()),
            "{expression}"
        );
    }
    for expression in [
        "velocity != Vector2(0, 0)",
        "状态 == '跑'",
        "a.b[2](c) % 3 > d ** -2",
        "state == State.RUN",
        "yes no",
        "a if b else c",
        "randf() > 0.5 and randf() < 0.5",
        "n > 1 and n < 2",
        "~a & 0x1F in {1: 2}",
    ] {
        assert_eq!(with_edge(&format!("A -> B : {expression}")), NONE, "{expression}");
    }
}

#[test]
fn an_expression_needs_a_base_node_that_has_its_names() {
    let on_the_tree = scene("A B\nStart -> A\nA -> B : velocity.y < 0\nB -> A : ; switch_mode = 2")
        .replace("advance_expression_base_node = NodePath(\"..\")\n", "");
    assert_eq!(
        Folder::new().with("a.tscn", &on_the_tree).faults(),
        ["warning impossible-transition A"]
    );
    let (header, rest) = on_the_tree.split_once('\n').unwrap();
    let script = "[ext_resource type=\"Script\" path=\"res://tree.gd\" id=\"s\"]";
    let scripted = format!("{header}\n{script}\n{rest}script = ExtResource(\"s\")\n");
    assert_eq!(Folder::new().with("a.tscn", scripted).faults(), NONE);
}

#[test]
fn edges_that_the_loader_drops_and_unguarded_cycles_are_reported() {
    for edge in ["A -> A : x", "A -> Gone", "A -> Start", "A -> B : y"] {
        assert_eq!(
            with_edge(&format!("A -> B : go\n{edge}")),
            ["error ignored-transition -"],
            "{edge}"
        );
    }
    assert_eq!(
        staged("A B\nStart -> A\nA -> B : ; advance_condition = &\"hit\"\nB -> A").faults(),
        ["warning flicker-loop A"]
    );
}

#[test]
fn a_machine_in_another_file_or_a_blend_tree_is_checked_once() {
    let whole = scene(FIRST_DRAFT);
    let machine = whole[..whole.find("\n[sub_resource type=\"AnimationLibrary\"").unwrap()]
        .replace("[gd_scene", "[gd_resource type=\"AnimationNodeStateMachine\"")
        .replace("[sub_resource type=\"AnimationNodeStateMachine\" id=\"r\"]", "[resource]");
    let user = "[gd_scene format=3]\n[ext_resource type=\"Resource\" path=\"res://art/m.tres\" id=\"1\"]\n\
                [sub_resource type=\"AnimationNodeBlendTree\" id=\"b\"]\nnodes/Legs/node = ExtResource(\"1\")\n\
                [node name=\"Tree\" type=\"AnimationTree\"]\ntree_root = SubResource(\"b\")\nadvance_expression_base_node = NodePath(\"..\")\n";
    let folder = Folder::new()
        .with("project.godot", "")
        .with("art/m.tres", machine)
        .with("hero/a.tscn", user);
    assert_eq!(folder.faults(), ITS_FAULTS);
    let finding = &folder.run("check hero/a.tscn --format json").json()["findings"][0];
    assert_eq!(
        (finding["path"].as_str(), finding["layer"].as_str()),
        (Some("art/m.tres"), Some("Tree/Legs"))
    );
    let line = folder
        .read("art/m.tres")
        .lines()
        .nth(finding["line"].as_u64().unwrap() as usize - 1)
        .unwrap()
        .to_owned();
    assert!(line.contains("states/Idle/node"), "{line}");
}

#[test]
fn godot_3_gets_the_graph_only_rules() {
    let old = "[gd_scene load_steps=2 format=2]\n[sub_resource type=\"AnimationNodeAnimation\" id=1]\n\
               [sub_resource type=\"AnimationNodeStateMachineTransition\" id=2]\nauto_advance = true\nadvance_condition = \"never\"\n\
               [sub_resource type=\"AnimationNodeStateMachine\" id=3]\nstates/A/node = SubResource( 1 )\nstates/B/node = SubResource( 1 )\n\
               transitions = [ \"A\", \"B\", SubResource( 2 ), \"B\", \"A\", SubResource( 2 ) ]\nstart_node = \"A\"\n\
               [node name=\"Tree\" type=\"AnimationTree\"]\ntree_root = SubResource( 3 )\n";
    let folder = Folder::new().with("a.tscn", old).with("t.json", r#"{"ticks": [{}]}"#);
    assert_eq!(folder.faults(), ["warning flicker-loop A"]);
    assert_eq!(folder.run("draw a.tscn").status, 0);
    folder.run("replay t.json --graph a.tscn").assert_refused("Godot 3's timing is not modelled");
}

#[test]
fn a_scene_with_no_machine_is_passed_over_unless_it_is_named() {
    let folder = staged(FIRST_DRAFT)
        .with("menu.tscn", "[gd_scene format=3]\n[node name=\"M\" type=\"Node\"]\n")
        .with("junk.tres", "[[[");
    assert_eq!(folder.run("check --format json").json()["files"].as_array().unwrap().len(), 1);
    assert!(
        folder
            .run("check menu.tscn")
            .stdout
            .contains("menu.tscn: it has no AnimationNodeStateMachine")
    );
}

#[test]
fn a_damaged_scene_is_refused() {
    let good = scene(FIRST_DRAFT);
    for (bad, complaint) in [
        (good.replace("format=3", "format=5"), "format 5 is unknown"),
        (good.replace("id=\"t1_0\"", "id=\"other\""), "SubResource(\"t1_0\") is not defined"),
        (good[..good.find("transitions = [").unwrap() + 30].to_owned(), "cut off"),
        (good[..good.find("[node").unwrap()].to_owned(), "cut off"),
        (
            good.replace("transitions = [", "states/Me/node = SubResource(\"r\")\ntransitions = ["),
            "contains itself",
        ),
    ] {
        Folder::new().with("a.tscn", bad).run("check").assert_refused(complaint);
    }
}

#[test]
fn init_declares_a_binding_for_expressions() {
    let folder = staged(FIRST_DRAFT);
    assert_eq!(folder.run("init a.tscn").status, 0);
    assert!(folder.read("anim-graph.toml").contains("\"velocity.y\" = \"-velocity_y\""));
    assert_eq!(folder.faults(), ITS_FAULTS.map(|fault| fault.replace("warning", "error")));
}
