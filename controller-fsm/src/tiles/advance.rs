//! One move of a body: out of tiles, with the platforms, along its displacement, and then its contacts.

use super::body::Intent;
use super::rect::{EDGE_OF_WORLD, LONGEST_MOVE, Rect, TILE, cell};
use super::sweep::Slide;
use super::world::World;
use super::{Body, Outcome, Tile};
use crate::input::Contacts;
use crate::state::State;
use crate::vec2::Vec2;

impl Body {
    pub(super) fn advance(
        &mut self,
        displacement: Vec2,
        intent: Intent,
        mut world: World<'_, impl Fn(i32, i32) -> Tile>,
    ) -> Contacts {
        self.0.crouched |= intent.crouched;
        let mut rect = self.rect();
        self.0.outcome = Outcome::Moved;
        if world.top_of_overlap(rect).is_some() {
            let Some(free) = world.way_out(rect) else {
                (self.0.outcome, self.0.contacts, self.0.ledge) =
                    (Outcome::Stuck, Contacts::GROUND, None);
                return self.0.contacts;
            };
            (rect, self.0.outcome) = (free, Outcome::PushedOut);
        }
        world.move_platforms(&mut rect, self.0.contacts.ground);
        // It may also stand up, go to a ledge or the middle of a ladder, be nudged, and feel a little farther.
        let to_stand = world.scale.whole(self.0.config.height) - (rect.top - rect.bottom);
        let corner_and_reach =
            world.scale.whole(self.0.config.corner_correction + self.0.config.wall_reach)
                + TILE / 4;
        let to_ledge = self.0.ledge.map_or(0, |ledge| (ledge - rect.top).abs());
        world.keep_platforms_near(rect, displacement, to_stand + to_ledge + 2 * corner_and_reach);
        if !world.platforms.is_empty() && world.is_in_platform(rect) {
            self.0.outcome = Outcome::Crushed;
        }

        let before = rect;
        let landing = self.travel(&mut rect, displacement, intent, &mut world);
        self.sense(&mut rect, before, intent, &mut world);
        self.0.contacts.landing = landing && self.0.contacts.ground;
        self.0.feet = [rect.middle(), rect.bottom];
        self.0.contacts
    }

    /// Returns whether a slope overtook a rise.
    fn travel(
        &self,
        rect: &mut Rect,
        displacement: Vec2,
        intent: Intent,
        world: &mut World<'_, impl Fn(i32, i32) -> Tile>,
    ) -> bool {
        let within_world = |part: f32, from: i64| {
            let part = world.scale.whole(part).clamp(-LONGEST_MOVE, LONGEST_MOVE);
            part.clamp((-EDGE_OF_WORLD - from).min(0), (EDGE_OF_WORLD - from).max(0))
        };
        let (x, mut y) = (
            within_world(displacement.x, rect.middle()),
            within_world(displacement.y, rect.bottom),
        );
        match (intent.state, self.0.ledge) {
            (Some(State::Ladder), _) => {
                world.climbing = true;
                world.slide(
                    rect,
                    cell(rect.middle()) * TILE + TILE / 2 - rect.middle(),
                    Slide::PLAIN,
                );
                y = if y > 0 { world.ladder_left(*rect, y) } else { y };
            }
            (Some(State::Ledge), Some(ledge)) => {
                y = (ledge - rect.top).clamp(-LONGEST_MOVE, LONGEST_MOVE)
            }
            _ => {}
        }
        let corner = world.scale.whole(self.0.config.corner_correction);
        let slide = Slide {
            sticks: x != 0 && y <= 0 && world.room_below(*rect, 1) == 0,
            nudge: if intent.state == Some(State::Dashing) { corner } else { 0 },
        };
        // A climb is not nudged off its wall or its ladder.
        let holds_on = matches!(intent.state, Some(State::Climb | State::Ladder | State::Ledge));
        world.sweep(rect, [x, y], slide, if holds_on { 0 } else { corner })
    }

    fn sense(
        &mut self,
        rect: &mut Rect,
        before: Rect,
        intent: Intent,
        world: &mut World<'_, impl Fn(i32, i32) -> Tile>,
    ) {
        let (config, scale) = (&self.0.config, world.scale);
        let corner = scale.whole(config.corner_correction);
        let to_stand = scale.whole(config.height) - (rect.top - rect.bottom);
        let headroom = world.room_above(*rect, to_stand + 1);
        if self.0.crouched && !intent.crouched && headroom >= to_stand {
            (self.0.crouched, rect.top) = (false, rect.top + to_stand);
        }

        let at_ladder = world.at_ladder(*rect);
        world.climbing &= at_ladder;
        let drop = world.room_below(*rect, corner + 1);
        let ground = drop == 0;
        // On the ground a ladder is offered only the way that it leads, or it would show for one tick.
        let ladder = match intent.up {
            _ if !ground => at_ladder,
            1 => at_ladder,
            -1 => world.ladder_below(*rect),
            _ => false,
        };

        let reach = if ground { 0 } else { scale.whole(config.wall_reach) };
        let walls = [-1, 1].map(|direction| world.against_wall(*rect, direction, reach));
        let wall =
            |direction: i64| if direction == 0 { None } else { walls[usize::from(direction > 0)] };
        let hands = (
            rect.top.min(before.top),
            rect.top.max(before.top) + if rect.top > before.top { 0 } else { corner },
        );
        let facing_wall = wall(intent.facing).filter(|_| !ground);
        self.0.ledge =
            facing_wall.and_then(|flush| world.ledge(flush, intent.facing, hands.0, hands.1));

        // The controller stops at a wall that is reported, which would leave a gap as wide as the reach.
        let heading = match (intent.state, (rect.left - before.left).signum()) {
            (Some(State::Climb | State::Ledge), _) => intent.facing,
            (Some(State::Ladder), _) => 0,
            (_, 0) => intent.across,
            (_, moved) => moved,
        };
        *rect = wall(heading).unwrap_or(*rect);

        self.0.contacts = Contacts::AIR
            .with_ground(ground)
            .with_ground_near(!ground && drop <= corner && rect.bottom <= before.bottom)
            .with_ceiling(if self.0.crouched { headroom < to_stand } else { headroom == to_stand })
            .with_walls(walls[0].is_some(), walls[1].is_some())
            .with_ladder(ladder)
            .with_ledge(self.0.ledge.is_some())
            .with_ground_velocity(if ground && !world.platforms.is_empty() {
                world.ground_velocity(*rect)
            } else {
                Vec2::ZERO
            });
    }
}
