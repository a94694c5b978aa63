//! Calls on a Godot machine's playback. `real_godot` holds Godot 4's to the engine at large.

use anim_graph::PlaybackCall::{Next, Start, Stop, Travel};
use anim_graph::{Animator, Checker, Graph, PlaybackCall};

use crate::command::Folder;
use crate::scene::scene;

fn open(text: String) -> Animator {
    let folder = Folder::new().with("a.tscn", text);
    Animator::new(Checker::new().open(folder.path("a.tscn")).unwrap().graph().clone())
}

/// Every edge is Enabled, unless it says otherwise.
fn godot_4(sketch: &str) -> Animator {
    let text = scene(&format!("{sketch}\nStart -> A : ; advance_mode = 2 "));
    let mut animator = open(text.replacen("advance_mode = 2\n", "", sketch.matches("->").count()));
    assert_eq!(animator.advance(0.1).state, "A");
    animator
}

/// States A to D in a row, whose clips have the unknown length of a second. `edges` pairs a name such
/// as `AB` with its settings.
fn godot_3(start_node: &str, edges: &[(&str, &str)]) -> Animator {
    let mut text =
        "[gd_scene format=2]\n[sub_resource type=\"AnimationNodeAnimation\" id=1]\n".to_owned();
    let mut list = Vec::new();
    for ((ends, settings), id) in edges.iter().zip(3..) {
        text += "[sub_resource type=\"AnimationNodeStateMachineTransition\" ";
        text += &format!("id={id}]\n{settings}\n");
        list.push(format!("{:?}, {:?}, SubResource( {id} )", &ends[..1], &ends[1..]));
    }
    text += "[sub_resource type=\"AnimationNodeStateMachine\" id=2]\n";
    for (name, x) in ["A", "B", "C", "D"].into_iter().zip(0..) {
        text += &format!("states/{name}/node = SubResource( 1 )\n");
        text += &format!("states/{name}/position = Vector2( {x}, 0 )\n");
    }
    text += &format!("transitions = [ {} ]\nstart_node = {start_node:?}\n", list.join(", "));
    open(text + "[node name=\"Tree\" type=\"AnimationTree\"]\ntree_root = SubResource( 2 )\n")
}

/// The state after each quarter of a second, with `!` where it was entered.
fn after(animator: &mut Animator, call: PlaybackCall<'_>, updates: usize) -> String {
    animator.call("", call).unwrap();
    let show = |_| {
        let shown = animator.advance(0.25);
        format!("{}{}", shown.state, if shown.entered { "!" } else { "" })
    };
    (0..updates).map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_canvas_and_priorities_choose_the_route() {
    let by = |place: &str, priority: u8| {
        let mut animator = godot_4(&format!(
            "A B C D A@0,0 B@100,50 C@{place} D@200,0\nA -> B : ; xfade_time = 0.5\n\
             A -> C : ; xfade_time = 0.5 ; priority = {priority}\nB -> D\nC -> D"
        ));
        after(&mut animator, Travel("D"), 3)
    };
    assert_eq!(by("100,-60", 1), "B! B D!");
    assert_eq!(by("100,-40", 1), "C! C D!");
    assert_eq!(by("100,-40", 2), "B! B D!");
}

#[test]
fn travel_hangs_on_a_looping_clip_until_next() {
    let mut animator = godot_4("A~0.5 B C\nA -> B : ; switch_mode = 2");
    assert_eq!(after(&mut animator, Travel("B"), 4), "A A A A");
    assert_eq!(after(&mut animator, Next, 1), "B!");
    assert_eq!(after(&mut animator, Travel("C"), 2), "C! C", "a teleport");
    assert_eq!(after(&mut animator, Travel("C"), 1), "C");
    assert_eq!(after(&mut animator, Start("C"), 1), "C!");
}

#[test]
fn a_call_that_can_do_nothing_is_refused_with_the_cause() {
    let mut animator = godot_4("A Sub:2 Sub/Y Sub/EndJump");
    for (machine, call, cause) in [
        ("", Travel("Z"), "there is no state `Z`; expected one of: Start, End, A, Sub"),
        ("A", Next, "`A` is not a state machine"),
        ("Sub", Travel("Y"), "a Grouped machine is driven through its parent"),
        ("", Start("Sub/EndJump"), "Godot refuses a path that contains `/Start` or `/End`"),
    ] {
        assert_eq!(animator.call(machine, call).unwrap_err().reason(), cause);
    }
    assert_eq!(after(&mut animator, Travel("Sub/Y"), 1), "Y!");
    let mut own = Animator::new(Graph::from_toml(r#"states = ["Only"]"#).unwrap());
    assert_eq!(own.call("", Stop).unwrap_err().reason(), "only a Godot graph has a playback");
}

#[test]
fn godot_3_travels_one_transition_an_update_even_if_it_is_disabled() {
    let mut animator = godot_3("A", &[("AB", "disabled = true"), ("BC", "")]);
    assert_eq!(after(&mut animator, Travel("C"), 3), "B! C! C");
    assert_eq!(after(&mut animator, Travel("D"), 2), "D! D", "a teleport");
}

#[test]
fn a_godot_3_fade_holds_back_all_but_at_end() {
    let then = |settings| {
        let mut animator = godot_3("A", &[("AB", "xfade_time = 1.5"), ("BC", settings)]);
        after(&mut animator, Travel("C"), 7)
    };
    assert_eq!(then(""), "B! B B B B B C!");
    assert_eq!(then("switch_mode = 2"), "B! B B B C! C C");
}

#[test]
fn godot_3_cannot_travel_until_it_is_started() {
    let mut animator = godot_3("", &[("AB", "")]);
    assert_eq!(after(&mut animator, Travel("B"), 1), "");
    assert_eq!(after(&mut animator, Start("A"), 1), "A!");
    assert_eq!(after(&mut animator, Travel("B"), 1), "B!");
}
