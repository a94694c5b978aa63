//! Draws an animator's frame.

use bevy_ecs::prelude::*;
use bevy_math::{Rect, UVec2};
use bevy_sprite::Sprite;

use crate::animator::CharacterAnimator;
use crate::character::LastStep;

/// Makes the entity's [`Sprite`] show its [`CharacterAnimator`]'s part of the sprite sheet, and face the way that the
/// character does. Export the sheet untrimmed, since each frame is centred.
#[derive(Component, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct AnimatedSprite {
    /// The sheet is drawn facing left.
    pub faces_left: bool,
}

pub(crate) fn draw(
    mut sprites: Query<(&AnimatedSprite, &CharacterAnimator, &LastStep, &mut Sprite)>,
) {
    for (style, animator, last, mut sprite) in &mut sprites {
        sprite.flip_x = last.is_some_and(|step| step.facing < 0.0) != style.faces_left;
        if let Some(region) = animator.shown().region {
            let [corner, size] = [region.position, region.size].map(|xy| UVec2::from(xy).as_vec2());
            sprite.rect = Some(Rect::from_corners(corner, corner + size));
        }
    }
}
