//! Moving platforms.

use controller_fsm::Vec2;
use controller_fsm::tiles::Platform;

/// A one-way platform that waits, goes out, waits and comes back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lift {
    /// Its top left corner before it goes out.
    pub home: Vec2,
    /// How far it goes.
    pub travel: Vec2,
    /// The seconds that it takes each way.
    pub moving: f64,
    /// The seconds that it waits at each end.
    pub waiting: f64,
}

impl Lift {
    /// Its width and its thickness.
    pub const SIZE: Vec2 = Vec2::new(3.0, 0.25);

    /// Its bottom left corner. A function of time alone, so that a run can be rewound by its clock.
    pub fn corner(&self, time: f64) -> Vec2 {
        let leg = self.waiting + self.moving;
        let share = |start: f64| ((time % (2.0 * leg) - start) / self.moving).clamp(0.0, 1.0);
        let out = (share(self.waiting) - share(leg + self.waiting)) as f32;
        Vec2::new(
            self.home.x + self.travel.x * out,
            self.home.y + self.travel.y * out - Self::SIZE.y,
        )
    }

    /// As it is at the end of a step of `dt` that begins at `time`.
    pub(super) fn platform(&self, time: f64, dt: f32) -> Platform {
        let (before, after) = (self.corner(time), self.corner(time + f64::from(dt)));
        Platform::one_way(after, Self::SIZE).moved_by([after.x - before.x, after.y - before.y], dt)
    }
}
