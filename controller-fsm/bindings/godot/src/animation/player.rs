//! The three kinds of node that play clips.

use godot::classes::{
    AnimatedSprite2D, AnimationNodeStateMachine, AnimationNodeStateMachinePlayback,
    AnimationPlayer, AnimationTree,
};
use godot::prelude::*;

/// In order of preference: a tree may drive a player, which may drive a sprite.
#[derive(Clone)]
pub(crate) enum Player {
    Tree(Gd<AnimationTree>),
    Animations(Gd<AnimationPlayer>),
    Sprite(Gd<AnimatedSprite2D>),
}

impl Player {
    pub(crate) fn new(node: Gd<Node>) -> Option<Self> {
        (node.try_cast().map(Self::Tree))
            .or_else(|node| node.try_cast().map(Self::Animations))
            .or_else(|node| node.try_cast().map(Self::Sprite))
            .ok()
    }

    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::Tree(_) => 0,
            Self::Animations(_) => 1,
            Self::Sprite(_) => 2,
        }
    }

    pub(crate) fn name(&self) -> StringName {
        match self {
            Self::Tree(node) => node.get_name(),
            Self::Animations(node) => node.get_name(),
            Self::Sprite(node) => node.get_name(),
        }
    }

    /// A tree's clips are the states of the state machine at its root.
    pub(crate) fn clips(&self) -> Vec<String> {
        let names = match self {
            Self::Tree(tree) => return state_machine(tree).map(states_of).unwrap_or_default(),
            Self::Animations(player) => player.get_animation_list(),
            Self::Sprite(sprite) => {
                sprite.get_sprite_frames().map(|set| set.get_animation_names()).unwrap_or_default()
            }
        };
        names.as_slice().iter().map(String::from).collect()
    }

    pub(crate) fn lacks_state_machine(&self) -> bool {
        matches!(self, Self::Tree(tree) if state_machine(tree).is_none())
    }

    /// A clip that is already on carries on, unless `restart` is set.
    pub(crate) fn play(&mut self, clip: &str, restart: bool) {
        let name = StringName::from(clip);
        match self {
            Self::Tree(tree) => play_state(tree, &name, restart),
            Self::Animations(player) => {
                player.play_ex().name(&name).done();
                if restart {
                    player.seek(0.0);
                }
            }
            Self::Sprite(sprite) => {
                sprite.play_ex().name(&name).done();
                if restart {
                    sprite.set_frame_and_progress(0, 0.0);
                }
            }
        }
    }
}

fn state_machine(tree: &Gd<AnimationTree>) -> Option<Gd<AnimationNodeStateMachine>> {
    tree.get_tree_root()?.try_cast().ok()
}

/// Godot 4.3 lists a machine's states only among its properties.
fn states_of(machine: Gd<AnimationNodeStateMachine>) -> Vec<String> {
    let state_in = |property: VarDictionary| {
        let name = property.get("name")?.to_string();
        Some(name.strip_prefix("states/")?.strip_suffix("/node")?.to_owned())
    };
    let states = machine.get_property_list().iter_shared().filter_map(state_in).collect::<Vec<_>>();
    states.into_iter().filter(|name| name != "Start" && name != "End").collect()
}

fn play_state(tree: &Gd<AnimationTree>, state: &StringName, restart: bool) {
    let playback =
        tree.get("parameters/playback").try_to::<Gd<AnimationNodeStateMachinePlayback>>();
    let (Some(machine), Ok(mut playback)) = (state_machine(tree), playback) else { return };
    let current = playback.get_current_node();
    // A longer route would show states that the character is not in, and would show this one late.
    if playback.is_playing() && machine.has_transition(&current, state) {
        playback.travel(state);
    } else {
        // This also replaces a request from an earlier tick that the tree has not yet seen.
        playback.start_ex(state).reset(restart || current != *state).done();
    }
}
