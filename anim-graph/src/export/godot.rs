use super::{Export, Plan};
use crate::text::join;

const MACHINE: &str = "AnimationNodeStateMachine";

pub(super) fn write(plan: &Plan, as_scene: bool) -> Export {
    let script = format!(
        "extends AnimationTree\n\nenum {{ {} }}\nvar state := IDLE\n",
        plan.numbering(str::to_uppercase)
    );
    let mut text = if as_scene {
        "[gd_scene format=3]\n".to_owned()
    } else {
        format!("[gd_resource type=\"{MACHINE}\" format=3]\n")
    };
    let mut properties = String::new();
    for &state in &plan.states {
        let (name, [x, y]) = (state.name(), plan.position(state));
        text += &format!(
            "\n[sub_resource type=\"AnimationNodeAnimation\" id=\"{name}\"]\nanimation = &\"{}\"\n",
            name.to_lowercase()
        );
        properties += &format!(
            "states/{name}/node = SubResource(\"{name}\")\nstates/{name}/position = Vector2({x}, {y})\n"
        );
    }
    // Start needs only this one: the chain goes on from Idle within the same step.
    let start = [("Start", "Idle", String::new())];
    let pairs = plan.pairs.iter().map(|&(from, to)| {
        (from.name(), to.name(), format!("advance_expression = \"state == {}\"\n", to as u8))
    });
    let transitions = start.into_iter().chain(pairs).map(|(from, to, guard)| {
        text += &format!(
            "\n[sub_resource type=\"{MACHINE}Transition\" id=\"{from}_{to}\"]\n\
             advance_mode = 2\n{guard}"
        );
        format!("\"{from}\", \"{to}\", SubResource(\"{from}_{to}\")")
    });
    let transitions = join(transitions, ", ");
    properties += &format!(
        "states/Start/position = Vector2(100, 250)\nstates/End/position = Vector2(1100, 250)\ntransitions = [{transitions}]\n"
    );

    let set_up = if as_scene {
        text += &format!(
            "\n[sub_resource type=\"{MACHINE}\" id=\"machine\"]\n{properties}\n[sub_resource type=\"GDScript\" id=\"script\"]\nscript/source = \"{script}\"\n\n\
             [node name=\"AnimationTree\" type=\"AnimationTree\"]\ntree_root = SubResource(\"machine\")\nscript = SubResource(\"script\")\n"
        );
        "Add this scene to your player, and set its Anim Player.".to_owned()
    } else {
        text += &format!("\n[resource]\n{properties}");
        let indented: String =
            script.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect();
        format!(
            "Load this as an AnimationTree's Tree Root. Leave its Advance Expression Base Node as it is, and give it this script:\n\n{indented}"
        )
    };
    let clips = join(plan.states.iter().map(|state| state.name().to_lowercase()), ", ");
    Export {
        text,
        feeding: format!(
            "{set_up}\nIt plays the animations {clips}. After each physics step:\n\n    $AnimationTree.state = $AnimationTree.JUMP # whichever your character is in"
        ),
    }
}
