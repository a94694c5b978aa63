//! The stored form of a controller. It names nothing of statig's, so the machine can be rearranged
//! without stranding saved games.

use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::clock::Clock;
use crate::live::Live;
use crate::machine::{Leaf, Machine, Memory, Orders};
use crate::motion::Motion;
use crate::schema::Schema;
use crate::set::Set;
use crate::{Config, Controller, State, Timer, Vec2};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Snapshot {
    #[serde(default)]
    schema: Schema,
    config: Config,
    state: State,
    grounded: bool,
    cuttable: bool,
    air_jumps_used: u8,
    timers: Timers,
    velocity: Vec2,
    axis: f32,
    facing: f32,
    wall_side: f32,
    orders: Orders,
    ordered_velocity: Vec2,
}

/// Stored by name. One that is absent has never run, so a new timer changes nothing here.
struct Timers([StoredTimer; Timer::COUNT]);

impl Serialize for Timers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Timer::ALL.iter().zip(&self.0))
    }
}

impl<'de> Deserialize<'de> for Timers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(
            [StoredTimer { running: false, age: Clock::LONG_AGO }; Timer::COUNT],
        ))
    }
}

impl<'de> de::Visitor<'de> for Timers {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("timers by name")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((timer, stored)) = map.next_entry::<Timer, _>()? {
            self.0[timer as usize] = stored;
        }
        Ok(self)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTimer {
    running: bool,
    age: f64,
}

impl From<Controller> for Snapshot {
    fn from(controller: Controller) -> Self {
        let Live { machine, orders, clock, motion, lull: _ } = &controller.live;
        let (leaf, memory) = (machine.leaf(), machine.memory());
        let timers = core::array::from_fn(|index| StoredTimer {
            running: memory.running.has(Timer::ALL[index]),
            age: clock.ages[index],
        });
        Self {
            schema: Schema,
            config: *controller.config(),
            state: leaf.state(),
            grounded: leaf.grounded(),
            cuttable: leaf == Leaf::Jump { cuttable: true },
            air_jumps_used: memory.air_jumps_used,
            timers: Timers(timers),
            velocity: motion.velocity,
            axis: motion.axis,
            facing: motion.facing,
            wall_side: motion.wall_side,
            orders: *orders,
            ordered_velocity: motion.ordered_velocity,
        }
    }
}

impl TryFrom<Snapshot> for Controller {
    type Error = &'static str;

    fn try_from(snapshot: Snapshot) -> Result<Self, Self::Error> {
        snapshot.check()?;
        let timers = snapshot.timers.0;
        let memory = Memory {
            running: Set::matching(Timer::ALL, |timer| timers[timer as usize].running),
            air_jumps_used: snapshot.air_jumps_used,
        };
        let Snapshot { velocity, ordered_velocity, axis, facing, wall_side, .. } = snapshot;
        let mut controller = Self::new(snapshot.config).map_err(|error| error.field())?;
        controller.live = Live {
            machine: Machine::at(snapshot.leaf(), memory),
            orders: snapshot.orders,
            clock: Clock { ages: timers.map(|timer| timer.age) },
            motion: Motion { velocity, ordered_velocity, axis, facing, wall_side },
            lull: None,
        };
        Ok(controller)
    }
}

impl Snapshot {
    fn leaf(&self) -> Leaf {
        match self.state {
            State::Idle => Leaf::Idle,
            State::Run => Leaf::Run,
            State::Jump => Leaf::Jump { cuttable: self.cuttable },
            State::Fall => Leaf::Fall,
            State::WallSlide => Leaf::WallSlide,
            State::Dashing => Leaf::Dashing { grounded: self.grounded },
        }
    }

    /// Refuses a damaged snapshot, which could otherwise hold a NaN or a dash that never ends.
    fn check(&self) -> Result<(), &'static str> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let ordered = self.ordered_velocity;
        require(
            self.velocity == self.velocity.tamed() && ordered == ordered.tamed(),
            "the snapshot's velocity or ordered_velocity is not a finite speed",
        )?;
        require(
            if self.state == State::Jump { self.velocity.y >= 0.0 } else { self.velocity.y <= 0.0 },
            "the snapshot's velocity contradicts its state",
        )?;
        require(
            self.leaf().grounded() == self.grounded,
            "the snapshot's grounded contradicts its state",
        )?;
        require(
            self.orders
                .push
                .map_or(ordered == Vec2::ZERO, |push| push.is_upward() == (ordered.y > 0.0)),
            "the snapshot's ordered_velocity contradicts its orders",
        )?;
        require(self.axis.abs() <= 1.0, "the snapshot's axis must be from -1 to 1")?;
        require(
            self.facing.abs() == 1.0 && self.wall_side.abs() == 1.0,
            "the snapshot's facing and wall_side must each be -1 or 1",
        )?;
        require(
            self.timers.0.iter().all(|timer| timer.age.is_finite() && timer.age >= 0.0),
            "the age of each of the snapshot's timers must be finite, and zero or more",
        )?;
        require(
            self.timers.0[Timer::Dash as usize].running == (self.state == State::Dashing),
            "the snapshot's timers.dash contradicts its state",
        )
    }
}
