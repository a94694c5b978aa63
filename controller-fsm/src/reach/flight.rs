//! The best timing of a given run of moves.
//!
//! Every jump and dash gains a fixed height, and is followed by a fall from rest. All that is left to
//! choose is how to share that height among the falls. It goes furthest when they all end on the same
//! slope, so the search is for that slope.

use alloc::vec::Vec;

use super::limits::{Aim, Limits};
use super::take_off::TakeOff;

/// The part of a flight between two dashes: a fall, and then each jump with its own fall. Their
/// length is given as `fall`, the time that each would take with no hang.
struct Leg {
    /// The speed across at its start.
    speed: f64,
    jumps: f64,
    /// The longest that the first fall may be.
    first_fall: f64,
    /// The shortest `fall` that outlasts the cooldown.
    least_fall: f64,
}

impl Leg {
    fn new(speed: f64, jumps: u32, first_fall: f64, least_time: f64, limits: &Limits) -> Self {
        let mut leg = Self { speed, jumps: jumps.into(), first_fall, least_fall: 0.0 };
        // The time is linear in `fall` between these.
        let bends = [limits.hang_time.min(first_fall), limits.hang_time.max(first_fall), f64::MAX];
        for bend in bends.map(|bend| bend.min(least_time)) {
            let (from, to) = (leg.time(leg.least_fall, limits), leg.time(bend, limits));
            if from < least_time && from < to {
                let share = ((least_time - from) / (to - from)).min(1.0);
                leg.least_fall += (bend - leg.least_fall) * share;
            }
        }
        leg
    }

    fn can_last(&self) -> bool {
        self.jumps > 0.0 || self.first_fall == f64::INFINITY
    }

    fn time(&self, fall: f64, limits: &Limits) -> f64 {
        let hang = fall.min(limits.hang_time) * limits.hang_stretch;
        fall.min(self.first_fall) + self.jumps * (limits.rise_time + fall + hang)
    }

    fn drop(&self, fall: f64, limits: &Limits) -> f64 {
        let hang = limits.drop(fall.min(limits.hang_time)) * limits.hang_stretch;
        limits.drop(fall.min(self.first_fall)) + self.jumps * (limits.drop(fall) + hang)
    }

    fn speed_after(&self, time: f64, limits: &Limits) -> f64 {
        (self.speed + limits.air_acceleration * time).min(limits.run_speed).max(self.speed)
    }

    fn across(&self, time: f64, limits: &Limits) -> f64 {
        let speed = self.speed_after(time, limits);
        let gain = speed - self.speed;
        speed * time - if gain > 0.0 { 0.5 * gain * gain / limits.air_acceleration } else { 0.0 }
    }

    /// The `fall` that ends at about this ratio of speed down to speed across.
    fn fall_to(&self, slope: f64, limits: &Limits) -> f64 {
        let fall_at = |speed: f64| (slope * speed).min(limits.terminal_speed) / limits.gravity;
        let longest = fall_at(self.speed.max(limits.run_speed));
        fall_at(self.speed_after(self.time(longest, limits), limits)).max(self.least_fall)
    }
}

pub(super) struct Flight<'a> {
    limits: &'a Limits,
    legs: Vec<Leg>,
    /// What the jumps and dashes gain, before any fall.
    across: f64,
    up: f64,
}

impl<'a> Flight<'a> {
    /// `early` air jumps come before the dashes in `aims`, and `late` ones are spread between them.
    pub(super) fn new(
        limits: &'a Limits,
        take_off: &TakeOff,
        aims: &[Aim],
        early: u32,
        late: u32,
    ) -> Self {
        let (early, late) = if aims.is_empty() { (early + late, 0) } else { (early, late) };
        let first_jumps = early + u32::from(take_off.fall_after.is_some());
        let first_fall = take_off.fall_after.unwrap_or(f64::INFINITY);
        let wait = if take_off.dashes && !aims.is_empty() { limits.cooldown } else { 0.0 };
        let mut flight = Self {
            limits,
            legs: alloc::vec![
                Leg::new(limits.run_speed, 0, take_off.fall_before, 0.0, limits),
                Leg::new(take_off.speed, first_jumps, first_fall, wait, limits),
            ],
            across: take_off.across,
            up: take_off.up + f64::from(first_jumps + late) * limits.jump_height,
        };
        let (length, gaps) = (limits.dash_speed * limits.dash_time, aims.len().max(2) as u32 - 1);
        for (index, &aim) in (0..).zip(aims) {
            let jumps = if index < gaps { (late + index) / gaps } else { 0 };
            let wait = if index as usize + 1 < aims.len() { limits.cooldown } else { 0.0 };
            flight.legs.push(Leg::new(limits.exit_speed(aim), jumps, f64::INFINITY, wait, limits));
            flight.across += aim.across * length;
            flight.up += aim.up * length;
        }
        flight
    }

    fn height_left(&self, slope: f64) -> f64 {
        let drop = |leg: &Leg| leg.drop(leg.fall_to(slope, self.limits), self.limits);
        self.up - self.legs.iter().map(drop).sum::<f64>()
    }

    /// The greatest height and the greatest distance, unless the cooldowns sink it for good.
    pub(super) fn best(&self) -> Option<(f64, f64)> {
        let (limits, height) = (self.limits, self.height_left(0.0));
        if height < 0.0 {
            return None;
        }
        let lasting = || self.legs.iter().filter(|leg| leg.can_last());
        let down = libm::sqrt(2.0 * limits.gravity * self.up).min(limits.terminal_speed);
        let speed = |leg: &Leg| leg.speed_after(leg.time(down / limits.gravity, limits), limits);
        let (mut slope, mut too_steep) = (0.0, down / lasting().map(speed).fold(1e-9, f64::max));
        for _ in 0..24 {
            let middle = 0.5 * (slope + too_steep);
            if self.height_left(middle) >= 0.0 {
                slope = middle;
            } else {
                too_steep = middle;
            }
        }
        // At terminal speed the slope gets no steeper, so the fastest leg takes the height left.
        let extra = self.height_left(slope) / limits.terminal_speed;
        let across = |leg: &Leg, extra| {
            leg.across(leg.time(leg.fall_to(slope, limits), limits) + extra, limits)
        };
        let gain = lasting().map(|leg| across(leg, extra) - across(leg, 0.0)).fold(0.0, f64::max);
        Some((
            height,
            self.across + gain + self.legs.iter().map(|leg| across(leg, 0.0)).sum::<f64>(),
        ))
    }
}
