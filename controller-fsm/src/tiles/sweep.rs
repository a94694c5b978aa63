//! Moving a box. Each axis is swept exactly, so nothing is passed through at any speed.

use super::Tile;
use super::rect::{Rect, TILE, cell};
use super::world::World;

/// A move is cut into parts no longer than this, so that it keeps to its line and to slopes.
const PART: i64 = TILE / 4;
/// What rounding a slope's height can add to a drop.
const ROUNDING: i64 = 2;

/// How a move across treats the floor and corners.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    /// It follows the floor down slopes.
    pub(super) sticks: bool,
    /// How far it may be nudged up or down around a corner.
    pub(super) nudge: i64,
}

impl Slide {
    pub(super) const PLAIN: Self = Self { sticks: false, nudge: 0 };
}

impl<F: Fn(i32, i32) -> Tile> World<'_, F> {
    /// Moves by `x` and `y`, sliding along what is in the way. A rise may be nudged across once by
    /// `rise_nudge`. Returns whether a slope overtook the last of a rise.
    pub(super) fn sweep(
        &self,
        body: &mut Rect,
        [x, y]: [i64; 2],
        slide: Slide,
        mut rise_nudge: i64,
    ) -> bool {
        let parts = if x == 0 || y == 0 { 1 } else { x.abs().max(y.abs()) / PART + 1 };
        let mut overtaken = false;

        for part in 0..parts {
            let share = |whole: i64| {
                if parts == 1 { whole } else { whole * (part + 1) / parts - whole * part / parts }
            };
            let (across, up) = (share(x), share(y));
            if up > 0 {
                self.rise(body, up, x.signum(), &mut rise_nudge);
            }
            let height = body.bottom;
            self.slide(
                body,
                across,
                Slide { nudge: if part == 0 { slide.nudge } else { 0 }, ..slide },
            );
            overtaken = y > 0 && body.bottom > height;
            if up < 0 {
                self.shift_up(body, up);
            }
        }
        overtaken
    }

    /// Moves up, or down if `y` is negative, as far as there is room. Returns what was left over.
    #[inline]
    pub(super) fn shift_up(&self, body: &mut Rect, y: i64) -> i64 {
        let moved = if y > 0 { self.room_above(*body, y) } else { -self.room_below(*body, -y) };
        *body = body.moved(0, moved);
        y - moved
    }

    fn rise(&self, body: &mut Rect, y: i64, heading: i64, nudge: &mut i64) {
        let left_over = self.shift_up(body, y);
        if left_over == 0 {
            return;
        }
        let to_clear =
            [cell(body.right) * TILE - body.right, (cell(body.left - 1) + 1) * TILE - body.left];
        let most = *nudge;
        for shift in
            to_clear.into_iter().filter(|shift| shift.abs() <= most && shift * heading >= 0)
        {
            let mut nudged = *body;
            if self.slide(&mut nudged, shift, Slide::PLAIN)
                && self.shift_up(&mut nudged, left_over) < left_over
            {
                (*body, *nudge) = (nudged, 0);
                return;
            }
        }
    }

    /// Moves across by `x`, up any slope. Returns whether it got all the way.
    pub(super) fn slide(
        &self,
        body: &mut Rect,
        x: i64,
        Slide { mut sticks, mut nudge }: Slide,
    ) -> bool {
        let (direction, mut left_over) = (x.signum(), x.abs());
        while left_over > 0 {
            if let Some(top) = self.top_of_wall(*body, direction) {
                let Some(nudged) =
                    self.around_corner(*body, direction, top, core::mem::take(&mut nudge))
                else {
                    return false;
                };
                *body = nudged;
            }
            // Within one column, the floor ahead is one straight line.
            let (edge, column) = body.front(direction);
            let to_next_column = ((column + direction.max(0)) * TILE - edge).abs();
            let beside = self.solid_platforms().filter(|rect| rect.shares_y(*body));
            let gaps = beside.map(|rect| body.gap_to(rect, direction)).filter(|&gap| gap >= 0);
            let wanted = gaps.fold(left_over.min(to_next_column).min(PART), i64::min);

            let (length, lift) = self.climb_slope(*body, direction, wanted);
            *body = body.moved(length * direction, lift);
            if sticks && lift == 0 {
                let drop = self.room_below(*body, length + ROUNDING + 1);
                sticks = drop <= length + ROUNDING;
                *body = body.moved(0, if sticks { -drop } else { 0 });
            }
            if length == 0 || length < wanted {
                return false;
            }
            left_over -= length;
        }
        true
    }

    /// How much of `wanted` the body can go before a slope lifts it into a ceiling, and how far that lifts it.
    #[inline]
    fn climb_slope(&self, body: Rect, direction: i64, wanted: i64) -> (i64, i64) {
        let (edge, column) = body.front(direction);
        let lift = |length: i64| {
            let x = edge + length * direction;
            self.surface(column, cell(body.bottom), x, x)
                .map_or(0, |top| (top - body.bottom).max(0))
        };
        let needed = lift(wanted);
        let room =
            if needed == 0 { 0 } else { self.room_above(body.swept(wanted * direction), needed) };
        if room == needed {
            return (wanted, needed);
        }
        let (mut fits, mut too_far) = (0, wanted);
        while too_far - fits > 1 {
            let middle = fits.midpoint(too_far);
            *if lift(middle) <= room { &mut fits } else { &mut too_far } = middle;
        }
        (fits, lift(fits))
    }

    /// The body nudged over or under the wall in front of it, whose top is at `top`.
    fn around_corner(&self, body: Rect, direction: i64, top: i64, nudge: i64) -> Option<Rect> {
        let shifts = [top - body.bottom, cell(body.top - 1) * TILE - body.top];
        shifts.into_iter().filter(|shift| shift.abs() <= nudge).find_map(|shift| {
            let mut nudged = body;
            let fits = self.shift_up(&mut nudged, shift) == 0;
            (fits && self.top_of_wall(nudged, direction).is_none()).then_some(nudged)
        })
    }

    /// The nearest free place within a tile, straight up, across or down, for a body inside tiles.
    pub(super) fn way_out(&self, body: Rect) -> Option<Rect> {
        let mut above = body;
        while let Some(top) =
            self.top_of_overlap(above).filter(|_| above.bottom - body.bottom <= TILE)
        {
            above = above.moved(0, top - above.bottom);
        }
        let shifts = [
            [0, above.bottom - body.bottom],
            [cell(body.right - 1) * TILE - body.right, 0],
            [(cell(body.left) + 1) * TILE - body.left, 0],
            [0, cell(body.top - 1) * TILE - body.top],
        ];
        let free = shifts
            .into_iter()
            .filter(|&[x, y]| y <= TILE && self.top_of_overlap(body.moved(x, y)).is_none());
        free.min_by_key(|[x, y]| (x + y).abs()).map(|[x, y]| body.moved(x, y))
    }
}
