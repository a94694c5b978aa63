//! How platforms carry and push a body.

use super::rect::{LONGEST_MOVE, Rect, TILE};
use super::sweep::Slide;
use super::world::World;
use super::{Platform, Tile};
use crate::vec2::Vec2;

/// The game's `f32`s round differently from one step to the next, so a platform that is this close to
/// where it was last step was there.
const SLACK: i64 = TILE / 64;

impl<F: Fn(i32, i32) -> Tile> World<'_, F> {
    /// Forgets the platforms at either end of the list that a move cannot touch, which is usually all.
    /// The body may go `more` than its displacement.
    #[inline]
    pub(super) fn keep_platforms_near(&mut self, body: Rect, displacement: Vec2, more: i64) {
        let (scale, Vec2 { x, y }) = (self.scale, displacement.tamed());
        let reach = f64::from(x.abs() + y.abs()) + scale.exact_length(more);
        let [left, right, bottom, top] =
            [body.left, body.right, body.bottom, body.top].map(|side| scale.exact_length(side));
        let is_far = |Platform { corner, size, .. }: &Platform| {
            let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(f64::from);
            x > right + reach
                || x + width < left - reach
                || y > top + reach
                || y + height < bottom - reach
        };
        let first = self
            .platforms
            .iter()
            .position(|platform| !is_far(platform))
            .unwrap_or(self.platforms.len());
        let rest = &self.platforms[first..];
        self.platforms =
            &rest[..rest.iter().rposition(|platform| !is_far(platform)).map_or(0, |last| last + 1)];
    }

    /// Lets each platform carry or push `body`. One that stands on two is carried by the first.
    pub(super) fn move_platforms(&mut self, body: &mut Rect, mut on_ground: bool) {
        for (index, platform) in self.platforms.iter().enumerate() {
            if platform.moved == Vec2::ZERO {
                continue;
            }
            let Some(now) = platform.rect(self.scale) else { continue };
            let [x, y] = [platform.moved.x, platform.moved.y]
                .map(|part| self.scale.whole(part).clamp(-LONGEST_MOVE, LONGEST_MOVE));
            let before = now.moved(-x, -y);
            let was_above = body.bottom >= before.top - SLACK;
            let rides = on_ground
                && was_above
                && body.bottom <= before.top + SLACK
                && body.shares_x(before);

            self.moving_platform = Some(index);
            if rides {
                on_ground = false;
                self.slide(body, x, Slide::PLAIN);
            } else if platform.is_solid && !was_above && x != 0 {
                self.push_across(body, before, now, x.signum());
            }
            if body.shares_x(now) {
                if was_above && (rides || body.bottom < now.top) {
                    self.shift_up(body, now.top - body.bottom);
                } else if platform.is_solid
                    && body.top <= before.bottom + SLACK
                    && body.top > now.bottom
                {
                    self.shift_up(body, now.bottom - body.top);
                }
            }
            self.moving_platform = None;
        }
    }

    fn push_across(&self, body: &mut Rect, before: Rect, now: Rect, direction: i64) {
        let was_beside = body.top > before.bottom + SLACK || !body.shares_x(before);
        let in_its_way = was_beside
            && (body.shares_y(before) || body.shares_y(now))
            && before.gap_to(*body, direction) >= -SLACK;
        let overlap = -now.gap_to(*body, direction);
        if in_its_way && overlap > 0 {
            self.slide(body, overlap * direction, Slide::PLAIN);
        }
    }
}
