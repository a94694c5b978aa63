//! Which clip stands for a state, which node plays it, and which node is flipped.

mod player;

use std::collections::BTreeMap;

use controller_fsm::State;
use godot::classes::{AnimatedSprite2D, Sprite2D};
use godot::prelude::*;

pub(crate) use player::Player;

/// Which way the art looks before it is flipped.
#[derive(Clone, Copy, Default, PartialEq, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub(crate) enum ArtFacing {
    #[default]
    Right,
    Left,
    Unflipped,
}

/// The clips that the user chose, by the last part of a state's path.
#[derive(Default)]
pub(crate) struct ClipMap(pub(crate) BTreeMap<String, String>);

impl ClipMap {
    /// The one of `clips` that was chosen for `state`, or else the one that is named like it.
    pub(crate) fn clip<'a>(&self, state: &str, clips: &'a [String]) -> Option<&'a String> {
        if let Some(chosen) = self.0.get(state) {
            return clips.iter().find(|clip| *clip == chosen);
        }
        let named = |name: &str| clips.iter().find(|clip| letters(clip).eq(letters(name)));
        named(state).or_else(|| {
            let common = [(State::Run, "walk"), (State::Dashing, "dash")];
            named(common.iter().find(|(known, _)| known.name() == state)?.1)
        })
    }

    /// The child of `body` that has a clip for Idle or Run, or else any that plays clips.
    /// Another may be there for effects.
    pub(crate) fn find_player(&self, body: &Node) -> Option<Player> {
        let lacks_clips = |player: &Player| {
            let clips = player.clips();
            [State::Idle, State::Run].iter().all(|state| self.clip(state.name(), &clips).is_none())
        };
        let children = body.get_children();
        let players = children.iter_shared().filter_map(Player::new);
        players.min_by_key(|player| (lacks_clips(player), player.rank()))
    }
}

/// The last part of a state's path, or of a clip's name in a library.
pub(crate) fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    last_part(name).chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

pub(crate) fn is_sprite(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<AnimatedSprite2D>().is_ok()
        || node.clone().try_cast::<Sprite2D>().is_ok()
}

/// A sprite is flipped by `flip_h`. Any other node is mirrored, with its children.
pub(crate) fn flip(node: Gd<Node2D>, flipped: bool) {
    let sprite = (node.try_cast::<AnimatedSprite2D>().map(|mut sprite| sprite.set_flip_h(flipped)))
        .or_else(|node| node.try_cast::<Sprite2D>().map(|mut sprite| sprite.set_flip_h(flipped)));
    if let Err(mut node) = sprite {
        let scale = node.get_scale();
        if (scale.x < 0.0) != flipped {
            node.set_scale(Vector2::new(-scale.x, scale.y));
        }
    }
}
